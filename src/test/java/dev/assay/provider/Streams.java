package dev.assay.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer.Step;
import java.util.ArrayList;
import java.util.List;

/** What each API sends in a stream. The model always reasons first, and counts 7 and 9 tokens. */
final class Streams {
  static final String DRAFT = "{\"name\":\"gasket\"}";
  static final String SIGNATURE = "signed-by-the-server";

  private Streams() {}

  /** The events of a whole reply, each with its framing. */
  static List<String> events(Wire wire, Mode mode, String... chunks) {
    boolean tool = mode == Mode.TOOL_CALL;
    String whole = String.join("", chunks);
    List<String> events = new ArrayList<>();
    for (String template : templates(wire, tool).lines().toList()) {
      String event =
          template
              .replace('\'', '"')
              .replace("$DRAFT", Json.quote(DRAFT))
              .replace("$SIGNATURE", Json.quote(SIGNATURE))
              .replace("$WHOLE", Json.quote(whole))
              .replace("$RAW", whole);
      for (String chunk : event.contains("$CHUNK") ? chunks : new String[] {""}) {
        events.add(framed(wire, event.replace("$CHUNK", Json.quote(chunk))));
      }
    }
    return events;
  }

  static String framed(Wire wire, String event) {
    return wire == Wire.OLLAMA ? event + "\n" : ": alive\r\n\r\ndata: " + event + "\r\n\r\n";
  }

  /** An outage that is reported after the stream has begun. */
  static String outage(Wire wire, String words) {
    String event =
        switch (wire) {
          case CHAT ->
              "{'error':{'code':502,'message':$WORDS},'choices':[{'finish_reason':'error'}]}";
          case RESPONSES -> "{'type':'error','code':'server_error','message':$WORDS}";
          case ANTHROPIC -> "{'type':'error','error':{'type':'overloaded_error','message':$WORDS}}";
          case GEMINI -> "{'error':{'code':503,'status':'UNAVAILABLE','message':$WORDS}}";
          case OLLAMA -> "{'error':$WORDS}";
        };
    return framed(wire, event.replace('\'', '"').replace("$WORDS", Json.quote(words)));
  }

  static Step serve(List<String> pieces) {
    return (exchange, request) -> {
      exchange.sendResponseHeaders(200, 0);
      for (String piece : pieces) {
        exchange.getResponseBody().write(piece.getBytes(UTF_8));
        exchange.getResponseBody().flush();
      }
    };
  }

  private static String templates(Wire wire, boolean tool) {
    return switch (wire) {
      case CHAT -> chat(tool);
      case RESPONSES -> responses(tool);
      case ANTHROPIC -> anthropic(tool);
      case GEMINI -> gemini(tool);
      case OLLAMA -> ollama(tool);
    };
  }

  private static String chat(boolean tool) {
    return """
    {'choices':[]}
    {'choices':[{'delta':{'role':'assistant','content':null,'reasoning':$DRAFT}}]}
    {'choices':[{'delta':{'reasoning_details':[{'type':'t','index':0,'text':$DRAFT}]}}]}
    {'choices':[{'delta':{'reasoning_details':[{'type':'t','index':0,'signature':$SIGNATURE}]}}]}
    """
        + (tool
            ? """
            {'choices':[{'delta':{'content':$DRAFT}}]}
            {'choices':[{'delta':{'tool_calls':[{'index':0,'id':'c1','function':{'name':'Part'}}]}}]}
            {'choices':[{'delta':{'tool_calls':[{'index':0,'id':'','function':{'arguments':$CHUNK}}]}}]}
            """
            : "{'choices':[{'delta':{'content':$CHUNK},'finish_reason':null}]}\n")
        + """
        {'choices':[{'delta':{},'finish_reason':'stop'}],'usage':null}
        {'choices':[],'usage':{'prompt_tokens':7,'completion_tokens':9}}
        [DONE]
        """;
  }

  private static String responses(boolean tool) {
    return """
    {'type':'response.created','response':{'error':null,'output':[]}}
    {'type':'response.reasoning_summary_text.delta','output_index':0,'delta':$DRAFT}
    {'type':'response.output_item.added','output_index':1,'item':{'phase':'commentary'}}
    {'type':'response.output_text.delta','output_index':1,'delta':$DRAFT}
    {'type':'response.$KIND.delta','output_index':2,'delta':$CHUNK}
    {'type':'response.completed','response':{'status':'completed',\
    'usage':{'input_tokens':7,'output_tokens':9},\
    'output':[{'type':'reasoning','encrypted_content':$SIGNATURE},$ITEM]}}
    """
        .replace("$KIND", tool ? "function_call_arguments" : "output_text")
        .replace(
            "$ITEM",
            tool
                ? "{'type':'function_call','call_id':'c1','arguments':$WHOLE}"
                : "{'type':'message','content':[{'type':'output_text','text':$WHOLE}]}");
  }

  private static String anthropic(boolean tool) {
    return """
    {'type':'message_start','message':{'usage':{'input_tokens':7,'output_tokens':1}}}
    {'type':'content_block_start','index':0,'content_block':{'type':'thinking','thinking':''}}
    {'type':'content_block_delta','index':0,'delta':{'type':'thinking_delta','thinking':$DRAFT}}
    {'type':'content_block_delta','index':0,'delta':{'type':'signature_delta','signature':$SIGNATURE}}
    {'type':'ping'}
    {'type':'content_block_start','index':1,'content_block':{'type':'text','text':''}}
    """
        + (tool
            ? """
            {'type':'content_block_start','index':2,'content_block':{'type':'tool_use','id':'c1','input':{}}}
            {'type':'content_block_delta','index':2,'delta':{'type':'input_json_delta','partial_json':$CHUNK}}
            """
            : "{'type':'content_block_delta','index':1,'delta':{'type':'text_delta','text':$CHUNK}}\n")
        + """
        {'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'input_tokens':null,'output_tokens':9}}
        {'type':'message_stop'}
        """;
  }

  private static String gemini(boolean tool) {
    return """
    {'candidates':[{'content':{'parts':[{'text':$DRAFT,'thought':true}]}}]}
    {'candidates':[{'content':{'parts':[$PART]}}],'usageMetadata':{'promptTokenCount':7}}
    {'candidates':[{'content':{'parts':[{'text':'','thoughtSignature':$SIGNATURE}]},\
    'finishReason':'STOP'}],'usageMetadata':{'promptTokenCount':7,'candidatesTokenCount':9}}
    """
        .replace(
            "$PART",
            tool ? "{'functionCall':{'id':'c1','name':'Part','args':$RAW}}" : "{'text':$CHUNK}");
  }

  private static String ollama(boolean tool) {
    return """
    {'message':{'role':'assistant','content':'','thinking':$DRAFT},'done':false}
    {'message':{'role':'assistant','content':'','thinking':$SIGNATURE},'done':false}
    {'message':{'role':'assistant',$PART},'done':false}
    {'message':{'role':'assistant','content':''},'done':true,'done_reason':'stop',\
    'prompt_eval_count':7,'eval_count':9}
    """
        .replace(
            "$PART",
            tool
                ? "'content':'','tool_calls':[{'id':'c1','function':{'name':'Part','arguments':$RAW}}]"
                : "'content':$CHUNK");
  }
}
