package dev.assay.extract;

import static dev.assay.support.Results.once;
import static dev.assay.support.Results.schemaOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Forgiveness;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.Documents;
import dev.assay.support.Noise;
import dev.assay.support.Part;
import dev.assay.support.Results;
import dev.assay.support.Zoo;
import dev.assay.testing.FakeProvider;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded properties over every type of the zoo. {@code DifferentialTest} has the one for paths. */
class PropertiesTest {
  private static final List<String> WRAPPINGS =
      List.of(
          "\uFEFF%s\r\n",
          "```json\n%s\n```",
          "```\n%s\n```",
          "Here it is, with {braces} and a 5\" gap:\n%s\nAnything else?",
          "Sure!\n```json\n%s\n```\nDone :-}",
          "<think>maybe {\"a\": [1}</think>\n%s",
          "no opening tag {\"a\": 1}</think>```json\n%s\n```");

  static Set<String> types() {
    return Zoo.TYPES.keySet();
  }

  @ParameterizedTest
  @MethodSource("types")
  void anyValidValueInAnyWrappingComesBackEqual(String name) {
    Extractor<?> extractor = Zoo.TYPES.get(name);
    Random random = new Random(name.hashCode());

    for (int i = 0; i < 25; i++) {
      JsonNode document = Documents.valid(schemaOf(extractor), random);
      String json =
          (document.isValueNode() ? Json.object().set("value", document) : document)
              .toPrettyString();
      Object plain = once(extractor, json).orElseThrow();

      for (String wrapping : WRAPPINGS) {
        Extraction<?> wrapped = once(extractor, wrapping.replace("%s", json));
        assertThat(wrapped.isSuccess()).as(() -> wrapped.trace().render()).isTrue();
        assertThat((Object) wrapped.orElseThrow()).usingRecursiveComparison().isEqualTo(plain);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void anyValueWrittenAsAnExampleReadsBackEqual(String name) {
    Random random = new Random(name.hashCode());
    for (int i = 0; i < 10; i++) {
      roundTrip(Zoo.TYPES.get(name), random);
    }
  }

  private static <T> void roundTrip(Extractor<T> extractor, Random random) {
    T value =
        once(extractor, Documents.valid(schemaOf(extractor), random).toString()).orElseThrow();
    Provider parrot =
        request ->
            Reply.of(
                request
                    .system()
                    .substring(request.system().lastIndexOf("\nAnswer: ") + "\nAnswer: ".length()));

    T echoed =
        extractor
            .withExample("a text", value)
            .withProvider(parrot)
            .withMaxAttempts(1)
            .extract("a text")
            .orElseThrow();

    assertThat(echoed).usingRecursiveComparison().ignoringCollectionOrder().isEqualTo(value);
  }

  @ParameterizedTest
  @MethodSource("types")
  void noReplyMakesExtractThrow(String name) {
    Extractor<?> extractor =
        Zoo.TYPES
            .get(name)
            .withForgiveness(Forgiveness.values())
            .withAbstention()
            .withMaxAttempts(2);
    Random random = new Random(name.hashCode());

    for (int i = 0; i < 200; i++) {
      String reply =
          i % 4 == 0
              ? Noise.reply(random)
              : Noise.damage(Documents.valid(schemaOf(extractor), random).toString(), random);
      Capabilities model =
          Capabilities.of("fake", anyOf(random, Mode.values()), Mode.PROMPTED)
              .withDialect(anyOf(random, Dialect.values()));

      Extraction<?> result =
          extractor
              .withProvider(FakeProvider.replying(reply, reply).offering(model))
              .extract("a text");

      assertThat(
              result.isSuccess()
                  || Results.errorOf(result).kind() == ExtractionError.Kind.INVALID_OUTPUT)
          .as(() -> result.trace().render())
          .isTrue();
    }
  }

  private static <E> E anyOf(Random random, E[] options) {
    return options[random.nextInt(options.length)];
  }

  @Test
  void oneExtractorServesManyThreads() {
    Extractor<Part> parts =
        Extractor.of(Part.class)
            .withProvider(
                request ->
                    Reply.of(
                        "{\"name\":\"pin\",\"qty\":"
                            + request.messages().get(0).text().replaceAll("\\D", "")
                            + "}"));

    assertThat(
            IntStream.rangeClosed(1, 2_000)
                .parallel()
                .map(n -> parts.extract(n + " pins").orElseThrow().qty())
                .boxed()
                .toList())
        .isEqualTo(IntStream.rangeClosed(1, 2_000).boxed().toList());
  }
}
