package dev.assay.benchmark;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static java.util.stream.Collectors.joining;

import dev.assay.Extractor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.AwkwardSizes;
import dev.assay.testing.FakeProvider;
import jakarta.validation.constraints.Pattern;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Prints how much longer an awkward input takes at ten times its size. Tenfold is linear. */
final class Growth {
  private static final int ROUNDS = 7;
  private static final long LEAST_NANOS_A_ROUND = 100_000_000;
  private static final String TEXT = "A hinge. ".repeat(50);

  /** The work is made for a size, and only running it is timed. */
  private record Case(String name, int size, IntFunction<Runnable> work) {}

  private static final List<Case> CASES =
      List.of(
          new Case("Recursive sealed type in parts, depth", 10, Growth::sealedTypeInParts),
          new Case("Evidence in a recursive oneOf, depth", 6, Growth::evidenceInUnion),
          new Case("Backtracking @Pattern, characters", 48, Growth::backtrackingPattern),
          new Case("Recursing @Pattern, characters", 2_000, Growth::recursingPattern),
          new Case("Unions that name the next twice", 26, Growth::doublingUnions),
          new Case("Chained definitions in parts", 200, Growth::chainedDefinitions),
          new Case("Loading a saved evaluation, rows", 16_000, StoredFileWork::loadEvaluation),
          new Case("Recording, calls", 100, StoredFileWork::record),
          new Case("Recording, calls", 1_000, StoredFileWork::record),
          new Case("A set of an enum, parts", 100, Growth::setInParts),
          new Case("A conflict, parts that differ", 100, Growth::conflict),
          new Case("Equal lines among notes, lines", 2_000, Growth::equalLines),
          new Case("Grounding optional enums, characters", 40_000, GroundingCost::optionalEnums),
          new Case("Grounding absent values, characters", 40_000, GroundingCost::absentValues),
          new Case("Grounding 15 paraphrases, characters", 40_000, GroundingCost::paraphrases),
          new Case("Evidence of like lines, lines", 1_000, GroundingCost::evidenceOfLines));

  record Company(@Pattern(regexp = "([A-Za-z]+ ?){1,20}") String name) {}

  record Remark(@Pattern(regexp = "(\\w|\\s)*") String text) {}

  enum Colour {
    RED
  }

  record Palette(Set<Colour> colours) {}

  record Deal(String law) {}

  private Growth() {}

  static void print() {
    System.out.printf("%n%-44s %9s %10s %10s %6s%n", "Input", "n", "n, ms", "10 n, ms", "ratio");
    for (Case input : CASES) {
      Runnable small = input.work().apply(input.size());
      Runnable large = input.work().apply(10 * input.size());
      double least = Double.MAX_VALUE;
      double most = Double.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        least = Math.min(least, millis(small));
        most = Math.min(most, millis(large));
      }
      System.out.printf(
          Locale.ROOT,
          "%-44s %9d %10.2f %10.2f %6.1f%n",
          input.name(),
          input.size(),
          least,
          most,
          most / least);
    }
  }

  private static double millis(Runnable work) {
    long start = System.nanoTime();
    int times = 0;
    do {
      work.run();
      times++;
    } while (System.nanoTime() - start < LEAST_NANOS_A_ROUND);
    return (System.nanoTime() - start) / 1e6 / times;
  }

  private static <T> Extractor<T> answering(Extractor<T> extractor, String reply) {
    return extractor.withProvider(request -> Reply.of(json(reply)));
  }

  private static Runnable succeeding(Extractor<?> extractor, String text) {
    return () -> extractor.extract(text).orElseThrow();
  }

  private static Runnable sealedTypeInParts(int depth) {
    return succeeding(
        answering(Extractor.of(AwkwardSizes.Step.class), AwkwardSizes.steps(depth))
            .withPartLength(200),
        TEXT);
  }

  private static Runnable evidenceInUnion(int depth) {
    Extractor<?> extractor =
        answering(Extractor.ofSchema(AwkwardSizes.RECURSIVE_ONE_OF), AwkwardSizes.nested(depth));
    return () -> extractor.extract(TEXT).trace().evidence().values().iterator().next();
  }

  private static Runnable backtrackingPattern(int length) {
    String name = "International Business Machines Corporation".repeat(length / 43) + ", Inc";
    Extractor<?> extractor =
        answering(Extractor.of(Company.class), "{'name':'" + name + "'}").withMaxAttempts(1);
    return () -> errorOf(extractor.extract(TEXT));
  }

  private static Runnable recursingPattern(int length) {
    return succeeding(
        answering(Extractor.of(Remark.class), "{'text':'" + "a".repeat(length) + "'}"), TEXT);
  }

  /** The schema is read each time, and is tried in a dialect that writes it out. */
  private static Runnable doublingUnions(int count) {
    String schema = AwkwardSizes.doublingUnions(count);
    Capabilities model =
        Capabilities.of("model", Mode.STRICT_SCHEMA, Mode.PROMPTED).withDialect(Dialect.OPENAI);
    return () ->
        Extractor.ofSchema(schema)
            .withProvider(FakeProvider.replying(json("{'word':'hinge'}")).offering(model))
            .extract(TEXT)
            .orElseThrow();
  }

  private static Runnable chainedDefinitions(int count) {
    String schema = AwkwardSizes.chainedDefinitions(count);
    return () ->
        answering(Extractor.ofSchema(schema), "{}").withPartLength(200).extract(TEXT).orElseThrow();
  }

  private static String paragraphs(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "State" + i + " " + "z".repeat(170))
        .collect(joining("\n\n"));
  }

  private static Runnable setInParts(int parts) {
    return succeeding(
        answering(Extractor.of(Palette.class), "{'colours':['red']}").withPartLength(200),
        paragraphs(parts));
  }

  /** The model gives the first state that it is shown. */
  private static Runnable conflict(int parts) {
    Provider model =
        request -> {
          String shown = request.messages().get(0).text();
          return Reply.of(json(shown.replaceFirst("(?s).*?(State\\d+).*", "{'law':'$1'}")));
        };
    return succeeding(
        Extractor.of(Deal.class).withProvider(model).withPartLength(200), paragraphs(parts));
  }

  private static Runnable equalLines(int lines) {
    Provider model =
        request ->
            Reply.of(
                request
                    .messages()
                    .get(0)
                    .text()
                    .lines()
                    .filter("Rope"::equals)
                    .map(line -> "\"Rope\"")
                    .toList()
                    .toString());
    return succeeding(
        Extractor.listOf(String.class).withProvider(model).withPartLength(400),
        ("Rope\n".repeat(19) + "Rope takes 2 weeks\n").repeat(lines / 20));
  }
}
