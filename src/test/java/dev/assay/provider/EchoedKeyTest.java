package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Streams.serve;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.ModelServer.status;
import static dev.assay.support.Watched.chunks;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extractor;
import dev.assay.deadletter.DeadLetterFile;
import dev.assay.support.ModelServer;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EchoedKeyTest {
  private static final String KEY = "sk-Zq7/0123456789+abc&def==";

  @TempDir Path folder;

  private static String eachCharacter(String format) {
    return KEY.chars().mapToObj(format::formatted).collect(joining());
  }

  static Stream<String> echoes() {
    String percent = URLEncoder.encode(KEY, UTF_8);
    return Stream.of(
        percent,
        percent.replace("%2F", "%2f").replace("%3D", "="),
        URLEncoder.encode(percent, UTF_8),
        eachCharacter("%%%02X"),
        eachCharacter("\\u%04x"),
        eachCharacter("&#%d;"),
        KEY.replace("&", "&amp;").replace("/", "&#x2F;").replace("+", "&plus;"),
        KEY.replace("/", "\\\\\\/"),
        HexFormat.of().formatHex(KEY.getBytes(UTF_8)),
        Base64.getEncoder().encodeToString(KEY.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("echoes")
  void reachesNoErrorOrDeadLetterInAnyEncoding(String echo) throws IOException {
    Path letters = folder.resolve("letters.jsonl");
    try (var server =
        ModelServer.start(error(400, "Bad: (" + echo + ")"), status(400, "Bad: (" + echo + ")"))) {
      Extractor<Part> parts =
          parts(server.provider().withApiKey(KEY)).withDeadLetters(DeadLetterFile.open(letters));

      assertThat(errorOf(parts.extract(ORDER)).message()).contains("Bad: ([redacted])");
      assertThat(errorOf(parts.extract(ORDER)).message()).contains("Bad: ([redacted])");
      assertThat(Files.readString(letters))
          .contains("[redacted]")
          .doesNotContain("0123456789", echo);
    }
  }

  @ParameterizedTest
  @MethodSource("echoes")
  void reachesNoReplyOrPieceOfOne(String echo) throws Exception {
    String text = "100% (" + echo + ") sk-Z & \\";
    try (var server =
        ModelServer.start(serve(Streams.events(Wire.CHAT, Mode.PROMPTED, chunks(text, 1))))) {
      List<String> pieces = new ArrayList<>();

      Reply reply =
          server.provider().withApiKey(KEY).stream(Wire.request(Mode.PROMPTED), pieces::add);

      assertThat(List.of(reply.text(), String.join("", pieces)))
          .containsOnly("100% ([redacted]) sk-Z & \\");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bearer ", "key=", "user:", "token:"})
  void isMaskedInsideLongerBase64(String before) {
    String whole = Base64.getUrlEncoder().encodeToString((before + KEY + ";x").getBytes(UTF_8));
    try (var server = ModelServer.start(error(400, "Bad: " + whole))) {
      String message = errorOf(parts(server.provider().withApiKey(KEY)).extract(ORDER)).message();

      assertThat(message).contains("[redacted]").doesNotContain(whole.substring(12, 20));
    }
  }
}
