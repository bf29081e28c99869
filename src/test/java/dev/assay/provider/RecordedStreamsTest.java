package dev.assay.provider;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Watched.watch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.RecordedExchangesTest.Author;
import dev.assay.provider.RecordedExchangesTest.Book;
import dev.assay.support.ModelServer;
import dev.assay.support.SharedData;
import dev.assay.support.Watched;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.ResponseBody;
import okio.Okio;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Serves the streams that vendors really gave, cut at every byte. */
@SharedData.Required
class RecordedStreamsTest {
  private static final Book BOOK =
      new Book("THE NAME OF THE WIND", new Author("Patrick", "Rothfuss"), 7);

  /** Every place takes minutes; the run in single bytes makes all the cuts at once anyway. */
  private static final int STRIDE = Integer.getInteger("assay.stride", 97);

  private final AtomicReference<InputStream> nextBody = new AtomicReference<>();

  /** A socket may join what was written apart, so exact cuts are made in place of one. */
  private final OkHttpAdapter cutting =
      OkHttpAdapter.of(
          new OkHttpClient.Builder()
              .addInterceptor(
                  chain ->
                      new okhttp3.Response.Builder()
                          .request(chain.request())
                          .protocol(Protocol.HTTP_1_1)
                          .code(200)
                          .message("OK")
                          .body(
                              ResponseBody.create(
                                  Okio.buffer(Okio.source(nextBody.get())), null, -1))
                          .build())
              .build());

  static List<String> recordings() throws IOException {
    try (Stream<Path> files = Files.walk(SharedData.path("data/wire"))) {
      return files
          .map(file -> file.getParent().getFileName() + "/" + file.getFileName())
          .filter(name -> name.endsWith("-stream.json"))
          .sorted()
          .toList();
    }
  }

  private static byte[] bodyOf(String name) throws IOException {
    return Json.read(Files.readString(SharedData.path("data/wire/" + name)))
        .at("/response/body")
        .asText()
        .getBytes(UTF_8);
  }

  private static Wire wireOf(String name) {
    return Wire.valueOf(name.replace("openai/", "").split("[/-]", -1)[0].toUpperCase(Locale.ROOT));
  }

  private static Mode modeOf(String name) {
    return name.contains("tool") ? Mode.TOOL_CALL : Mode.STRICT_SCHEMA;
  }

  private static Watched<Book> watchOn(String name, Provider provider) {
    return watch(
        Extractor.of(Book.class).withProvider(provider).withMode(modeOf(name)).withMaxAttempts(1));
  }

  private static void assertRight(String name, Watched<Book> seen) {
    if (name.contains("truncated")) {
      assertThat(errorOf(seen.result()).kind()).isEqualTo(Kind.TRUNCATED);
      assertThat(seen.events()).isEmpty();
    } else {
      assertThat(seen.result().orElseThrow()).isEqualTo(BOOK);
      assertThat(seen.story()).isEmpty();
      assertThat(seen.snapshots()).hasSizeGreaterThan(name.startsWith("gemini") ? 0 : 5);
    }
    assertThat(seen.result().trace().usage().inputTokens()).isPositive();
    assertThat(seen.result().trace().usage().outputTokens()).isGreaterThan(20);
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void givesTheRightResultByteByByteAndWhenCutInTwoAnywhere(String name) throws IOException {
    byte[] body = bodyOf(name);
    ModelServer.Step byteByByte =
        (exchange, request) -> {
          exchange.sendResponseHeaders(200, 0);
          for (byte each : body) {
            exchange.getResponseBody().write(each);
            exchange.getResponseBody().flush();
          }
        };
    try (var server = ModelServer.start(byteByByte)) {
      Watched<Book> overSocket = watchOn(name, wireOf(name).at(server));
      assertRight(name, overSocket);

      Provider provider = wireOf(name).at(server).withHttpClient(cutting);
      nextBody.set(
          new SequenceInputStream(
              Collections.enumeration(
                  IntStream.range(0, body.length)
                      .mapToObj(at -> new ByteArrayInputStream(body, at, 1))
                      .toList())));
      assertRight(name, watchOn(name, provider));
      for (int cut = 1; cut < body.length; cut += STRIDE) {
        nextBody.set(
            new SequenceInputStream(
                new ByteArrayInputStream(body, 0, cut),
                new ByteArrayInputStream(body, cut, body.length - cut)));
        Watched<Book> seen = watchOn(name, provider);
        assertRight(name, seen);
        assertThat(seen.snapshots()).isEqualTo(overSocket.snapshots());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void isNoReplyIfItEndsAtAnyByteBeforeItsStopReason(String name) throws IOException {
    byte[] body = bodyOf(name);
    Matcher stop =
        Pattern.compile("message_stop|finishReason|\"finish_reason\":\"|response\\.completed")
            .matcher(new String(body, StandardCharsets.ISO_8859_1));
    assertThat(stop.find()).isTrue();
    try (var server = ModelServer.start(ModelServer.stall())) {
      Provider provider = wireOf(name).at(server).withHttpClient(cutting);
      for (int end = 0; end <= stop.end(); end += STRIDE) {
        nextBody.set(new ByteArrayInputStream(body, 0, end));
        assertThat(catchThrowable(() -> provider.stream(Wire.request(modeOf(name)), piece -> {})))
            .as("ended at %d", end)
            .isInstanceOf(EOFException.class);
      }
    }
  }
}
