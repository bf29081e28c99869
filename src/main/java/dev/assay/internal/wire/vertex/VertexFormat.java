package dev.assay.internal.wire.vertex;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.anthropic.AnthropicFormat;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The format of a model's maker, on Vertex AI's routes. It follows {@code @google/genai} 2.32.0 and
 * {@code @anthropic-ai/vertex-sdk} 1.2.3.
 *
 * @param parent the segments that name the project and the location; none in express mode
 */
record VertexFormat(WireFormat maker, boolean claude, List<String> parent, String modelId)
    implements WireFormat {
  @Override
  public List<String> route(ApiCall call) {
    List<String> route = new ArrayList<>(List.of(claude ? "v1" : "v1beta1"));
    route.addAll(parent);
    route.addAll(
        List.of("publishers", claude ? "anthropic" : "google", "models", modelId + method(call)));
    return route;
  }

  private String method(ApiCall call) {
    if (claude) {
      return call.streams() ? ":streamRawPredict" : ":rawPredict";
    }
    return call.streams() ? ":streamGenerateContent" : ":generateContent";
  }

  @Override
  public Map<String, String> query(ApiCall call) {
    return maker.query(call);
  }

  /** Claude takes no API key here, so whatever is given as one can only be a token. */
  @Override
  public String keyHeader() {
    return claude ? BEARER : maker.keyHeader();
  }

  @Override
  public ObjectNode write(ApiCall call) {
    ObjectNode body = maker.write(call);
    if (claude) {
      body.remove("model");
      // Only the older version takes sampling parameters, and Vertex AI has its own name for it.
      body.put(
          "anthropic_version",
          call.options().samples() ? "vertex-2023-10-16" : AnthropicFormat.VERSION);
    }
    return body;
  }

  @Override
  public Optional<Reply> read(JsonNode response, ApiCall call) throws ProviderException {
    return maker.read(response, call);
  }

  @Override
  public Assembler assembler() {
    return maker.assembler();
  }
}
