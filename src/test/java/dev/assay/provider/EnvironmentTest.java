package dev.assay.provider;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.support.ModelServer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentTest {
  private static HttpProvider from(String assignments) {
    return Providers.fromEnvironment(
        Stream.of(assignments.split(" "))
            .map(assignment -> assignment.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1])));
  }

  @ParameterizedTest
  @CsvSource({
    "OPENAI_API_KEY=k, openai:gpt-6-luna at https://api.openai.com/v1",
    "ASSAY_MODEL= OPENAI_API_KEY= GROQ_API_KEY=k, groq:openai/gpt-oss-20b at"
        + " https://api.groq.com/openai/v1",
    "GOOGLE_API_KEY=k GEMINI_API_KEY=k, gemini:gemini-3.5-flash-lite at"
        + " https://generativelanguage.googleapis.com/",
    "ANTHROPIC_API_KEY=k OLLAMA_API_KEY=k, anthropic:claude-haiku-5-5 at"
        + " https://api.anthropic.com/",
    "ASSAY_MODEL=mistral MISTRAL_API_KEY=k GROQ_API_KEY=k, mistral:mistral-small-latest at"
        + " https://api.mistral.ai/v1",
    "ASSAY_MODEL=Ollama:qwen3:8b, ollama:qwen3:8b at http://localhost:11434/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=box, ollama:m at http://box:11434/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=:99, ollama:m at http://localhost:99/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=ollama.com, ollama:m at https://ollama.com/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=Ollama.com:443/, ollama:m at https://ollama.com/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=ollama.community, ollama:m at http://ollama.community:11434/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=\"box:99\", ollama:m at http://box:99/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST='https://box', ollama:m at https://box/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=::1, ollama:m at http://[::1]:11434/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=fd00::12/ai, ollama:m at http://[fd00::12]:11434/ai",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=https://fd00::12, ollama:m at https://[fd00::12]/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=[::1]:99, ollama:m at http://[::1]:99/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=10.0.0.2:99, ollama:m at http://10.0.0.2:99/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=[::1], ollama:m at http://[::1]:11434/",
    "ASSAY_MODEL=ollama:m OLLAMA_HOST=a:1 ASSAY_BASE_URL=http://b:2, ollama:m at http://b:2/",
    "ASSAY_MODEL=vertex GOOGLE_API_KEY=k, vertex:gemini-3.5-flash-lite at"
        + " https://aiplatform.googleapis.com/",
    "ASSAY_MODEL=Vertex:g GOOGLE_CLOUD_PROJECT=p GOOGLE_CLOUD_LOCATION=eu CLOUD_ML_REGION=us,"
        + " vertex:g at https://aiplatform.eu.rep.googleapis.com/",
    "ASSAY_MODEL=vertex:claude-x@1 GOOGLE_CLOUD_PROJECT=p GOOGLE_CLOUD_LOCATION=eu"
        + " CLOUD_ML_REGION=us-east5, vertex:claude-x@1 at"
        + " https://us-east5-aiplatform.googleapis.com/",
    "GOOGLE_API_KEY=k GOOGLE_GENAI_USE_VERTEXAI=true GOOGLE_CLOUD_PROJECT=p"
        + " GOOGLE_CLOUD_LOCATION=eu, gemini:gemini-3.5-flash-lite at"
        + " https://generativelanguage.googleapis.com/",
    "ANTHROPIC_API_KEY=k ANTHROPIC_VERTEX_PROJECT_ID=p CLOUD_ML_REGION=eu,"
        + " anthropic:claude-haiku-5-5 at https://api.anthropic.com/",
    "ASSAY_MODEL=llamacpp, llamacpp:default at http://localhost:9931/",
    "ASSAY_MODEL=vllm:m, vllm:m at http://localhost:8000/v1",
    "ASSAY_MODEL=sglang:m, sglang:m at http://localhost:30000/v1",
    "ASSAY_MODEL=deepseek:m ASSAY_API_KEY=k, deepseek:m at https://api.deepseek.com/",
    "ASSAY_MODEL=openrouter:a/b:free OPENROUTER_API_KEY=k, openrouter:a/b:free at"
        + " https://openrouter.ai/api/v1",
    "ASSAY_MODEL=openai-chat:m OPENAI_API_KEY=k OPENAI_BASE_URL=http://b/v1?key=k, openai-chat:m at"
        + " http://b/v1",
    "ASSAY_MODEL=azure:d AZURE_OPENAI_KEY=k AZURE_OPENAI_ENDPOINT=https://b, azure:d at https://b/"
  })
  void chooses(String variables, String expected) {
    assertThat(from(variables)).hasToString("HttpProvider[" + expected + "]");
  }

  @ParameterizedTest
  @CsvSource({
    "HOME=/, No model is configured",
    "ASSAY_MODEL=none OPENAI_API_KEY=SECRET, ASSAY_MODEL is none",
    "OPENAI_API_KEY=SECRET GEMINI_API_KEY=SECRET, 'OPENAI_API_KEY, GEMINI_API_KEY'",
    "OPENAI_API_KEY=SECRET ASSAY_BASE_URL=http://b, set ASSAY_MODEL too",
    "ASSAY_API_KEY=SECRET, set ASSAY_MODEL too",
    "ASSAY_MODEL=SECRET, with a vendor among openai",
    "ASSAY_MODEL=vertex GEMINI_API_KEY=SECRET, a project in GOOGLE_CLOUD_PROJECT",
    "ASSAY_MODEL=vertex GOOGLE_API_KEY=SECRET GOOGLE_CLOUD_LOCATION=eu, Set GOOGLE_CLOUD_PROJECT",
    "ASSAY_MODEL=vertex GOOGLE_CLOUD_PROJECT=p, Set GOOGLE_CLOUD_LOCATION",
    "ASSAY_MODEL=vertex:claude-x GOOGLE_API_KEY=SECRET, Set ANTHROPIC_VERTEX_PROJECT_ID or",
    "ASSAY_MODEL=vertex GOOGLE_CLOUD_PROJECT=p GOOGLE_CLOUD_LOCATION=SECRET, The location must be",
    "ASSAY_MODEL=vertex:meta/SECRET GOOGLE_API_KEY=k, ASSAY_MODEL cannot be used",
    "ASSAY_MODEL=ollama:, Set ASSAY_MODEL to ollama:NAME",
    "AZURE_OPENAI_API_KEY=SECRET, Set ASSAY_MODEL to azure:NAME",
    "ASSAY_MODEL=anthropic:m OPENAI_API_KEY=SECRET, Set ASSAY_API_KEY or ANTHROPIC_API_KEY",
    "ASSAY_MODEL=compatible:m OPENAI_BASE_URL=http://b, Set ASSAY_BASE_URL",
    "ASSAY_MODEL=compatible:m ASSAY_BASE_URL=SECRET, ASSAY_BASE_URL cannot be used",
    "ASSAY_MODEL=compatible:m ASSAY_BASE_URL=http://u:SECRET@b, must not hold a user name",
    "OPENAI_API_KEY=SECRET“, OPENAI_API_KEY cannot be used"
  })
  void saysWhatToSetWithoutQuotingValues(String variables, String expected) {
    assertThatThrownBy(() -> from(variables))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(expected)
        .hasMessageNotContaining("SECRET");
  }

  @ParameterizedTest
  @CsvSource({
    "ASSAY_MODEL=compatible:m OPENAI_API_KEY=theirs,",
    "ASSAY_MODEL=vllm:m OPENAI_API_KEY=theirs ANTHROPIC_AUTH_TOKEN=theirs,",
    "ASSAY_MODEL=groq:m OPENAI_API_KEY=theirs GROQ_API_KEY=own, Bearer own",
    "ASSAY_MODEL=groq:m GROQ_API_KEY=usual ASSAY_API_KEY=own, Bearer own"
  })
  void sendsOnlyTheChosenVendorsKey(String variables, String authorization) throws Exception {
    try (var server = ModelServer.replying("{}")) {
      from(variables + " OPENAI_ORG_ID=org ASSAY_BASE_URL=" + server.url())
          .complete(Wire.request(Mode.PROMPTED));

      assertThat(server.requests().get(0).header("Authorization")).isEqualTo(authorization);
      assertThat(server.requests().get(0).header("OpenAI-Organization")).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "vertex:g GOOGLE_CLOUD_PROJECT=p GOOGLE_OAUTH_ACCESS_TOKEN=t, /v1beta1/projects/p/, Bearer t,",
    "vertex:g GOOGLE_CLOUD_PROJECT=p ASSAY_API_KEY=own, /v1beta1/projects/p/, , own",
    "vertex:g GOOGLE_CLOUD_PROJECT=p, /v1beta1/projects/p/, ,",
    "vertex:claude-x GOOGLE_CLOUD_PROJECT=p ANTHROPIC_VERTEX_PROJECT_ID=q ASSAY_API_KEY=t,"
        + " /v1/projects/q/, Bearer t,",
    "vertex:g GOOGLE_OAUTH_ACCESS_TOKEN=t, /v1beta1/publishers/, , express"
  })
  void vertexGetsTheCredentialThatSuitsItsRoute(
      String variables, String path, String authorization, String key) throws Exception {
    Wire wire = variables.contains("claude") ? Wire.ANTHROPIC : Wire.GEMINI;
    try (var server = ModelServer.start(wire.says("{}"))) {
      String location = variables.contains("PROJECT") ? " GOOGLE_CLOUD_LOCATION=eu" : "";
      String others =
          " GOOGLE_API_KEY=express ANTHROPIC_API_KEY=theirs GOOGLE_VERTEX_BASE_URL=%s"
              + " ANTHROPIC_VERTEX_BASE_URL=%<s/v1";
      HttpProvider provider =
          from("ASSAY_MODEL=" + variables + location + others.formatted(server.url()));
      assertThat(provider.toString()).contains(server.url());

      provider.complete(Wire.request(Mode.PROMPTED));

      ModelServer.Received sent = server.requests().get(0);
      assertThat(sent.path()).startsWith(path);
      assertThat(sent.header("Authorization")).isEqualTo(authorization);
      assertThat(sent.header("x-goog-api-key")).isEqualTo(key);
    }
  }

  @Test
  void anthropicsTokenStandsInForItsKey() throws Exception {
    try (var server = ModelServer.start(Wire.ANTHROPIC.says("{}"))) {
      from("ASSAY_MODEL=anthropic ANTHROPIC_AUTH_TOKEN=t ANTHROPIC_BASE_URL=" + server.url())
          .complete(Wire.request(Mode.PROMPTED));

      assertThat(server.requests().get(0).header("Authorization")).isEqualTo("Bearer t");
      assertThat(server.requests().get(0).header("x-api-key")).isNull();
    }
  }
}
