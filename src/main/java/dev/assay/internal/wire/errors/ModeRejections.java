package dev.assay.internal.wire.errors;

import dev.assay.internal.wire.ServerError;
import dev.assay.provider.Mode;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Recognizes a server turning down a mode, or a schema in it. An error counts only if it speaks of
 * what this mode added to the request, so that no other fault weakens the guarantee.
 */
final class ModeRejections {
  private static final Set<Integer> REJECTING_STATUSES = Set.of(400, 404, 422, 501);

  private static final String[] FORMAT_FIELDS = {"response_format", "text.format", "format"};
  private static final String[] TOOL_FIELDS = {"tools", "tool_choice", "parallel_tool_calls"};

  private static final String[] FORMAT_WORDS = {
    "response_format",
    "response format",
    "text.format",
    "output_config.format",
    "support output format",
    "response_mime_type",
    "json_object",
    "json mode",
    "structured output",
    "structured_output",
    // Bedrock, as its users have published it. Its effort is in outputConfig too.
    "the outputconfig field",
    "outputconfig.textformat"
  };
  private static final String[] SCHEMA_WORDS = {
    "json_schema",
    "json schema",
    "jsonschema",
    "invalid schema",
    "response_schema",
    "schema is too",
    "grammar",
    "with union types",
    "too many optional parameters",
    "too many states",
    "ref loops"
  };
  private static final String[] TOOL_WORDS = {
    "tools",
    "tool_choice",
    "tool choice",
    "tool use",
    "tool calling",
    "tool-call-parser",
    "function calling",
    "function_declarations",
    // Bedrock: pydantic/pydantic-ai issue 2091, and published responses
    "toolconfig.toolchoice",
    "support the strict field"
  };

  /** These speak of tools, but the fault is in the conversation. */
  private static final String[] THREADING_WORDS = {
    "thought_signature", "bound to a different conversation", "ids were found without"
  };

  /** Local engines raise these lasting faults as HTTP 500. */
  private static final String[] ENGINE_WORDS = {
    "invalid json schema in format",
    "json schema conversion failed",
    "failed to parse grammar",
    "vocabulary required for format",
    "requires --jinja"
  };

  private ModeRejections() {}

  static boolean includes(ServerError error, Mode mode, FailedCall call) {
    if (mode == Mode.PROMPTED || error.mentions(THREADING_WORDS)) {
      return false;
    }
    // Ollama names its field, and may then quote the whole schema before it says any more.
    if (mode != Mode.TOOL_CALL && error.words().matches("(?s)invalid format(:.*)?")) {
      return true;
    }
    if (!REJECTING_STATUSES.contains(error.status())) {
      return error.status() == 500 && error.mentions(ENGINE_WORDS);
    }
    if (error.status() == 404) {
      // OpenRouter's answer when no backend has the feature; any other 404 is a wrong address.
      return error.mentions("no endpoints found that");
    }
    if (error.hasCode("invalid_json_schema")
        || (mode == Mode.TOOL_CALL && error.mentions("function tools with reasoning_effort"))) {
      return true;
    }
    if (!error.param().isEmpty()) {
      return Stream.of(mode == Mode.TOOL_CALL ? TOOL_FIELDS : FORMAT_FIELDS)
          .anyMatch(error.param()::startsWith);
    }
    return error.mentions(mode == Mode.TOOL_CALL ? TOOL_WORDS : FORMAT_WORDS)
        || (mode != Mode.JSON_MODE && blamesSchema(error, call));
  }

  /** Gemini often says no more of a schema than it says of an unreadable PDF. */
  private static boolean blamesSchema(ServerError error, FailedCall call) {
    return error.mentions(SCHEMA_WORDS)
        || (error.words().equals("Request contains an invalid argument.")
            && !call.hasAttachments());
  }
}
