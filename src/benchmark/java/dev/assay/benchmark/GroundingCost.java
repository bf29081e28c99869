package dev.assay.benchmark;

import static java.util.stream.Collectors.joining;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What grounding costs: its work for {@link Growth}, and its locale tables on first use. */
final class GroundingCost {
  private static final List<String> WORDS =
      List.of(
          "the parties shall deliver all goods within days after notice of any order item and pay each invoice"
              .split(" "));

  private record FirstUse(String text, Class<?> type, String value) {}

  private static final List<FirstUse> FIRST_USES =
      List.of(
          new FirstUse("Acme Ltd", String.class, "\"Acme\""),
          new FirstUse("Total 65.00", BigDecimal.class, "65"),
          new FirstUse("4 March 2026", LocalDate.class, "\"2026-03-04\""),
          new FirstUse("5 €", Currency.class, "\"EUR\""),
          new FirstUse("120万円", BigDecimal.class, "1200000"),
          new FirstUse("2 ropes", BigDecimal.class, "2"),
          new FirstUse("4. März 2026", LocalDate.class, "\"2026-03-04\""),
          new FirstUse("zwei Paletten", BigDecimal.class, "2"));

  enum Colour {
    DEEP_PURPLE,
    PALE_YELLOW
  }

  record Paint(Optional<Colour> colour) {}

  record Item(Optional<String> name, Optional<BigDecimal> price) {}

  record Line(String name, int quantity, BigDecimal price) {}

  private GroundingCost() {}

  /** Each first use is in a JVM of its own. */
  static void printFirstUses() throws IOException, InterruptedException {
    System.out.printf("%n%-20s %s%n", "First text", "Processor time of grounding, ms");
    for (int i = 0; i < FIRST_USES.size(); i++) {
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      new ProcessBuilder(
              java,
              "-cp",
              System.getProperty("java.class.path"),
              GroundingCost.class.getName(),
              Integer.toString(i))
          .inheritIO()
          .start()
          .waitFor();
    }
  }

  public static void main(String[] arguments) {
    FirstUse use = FIRST_USES.get(Integer.parseInt(arguments[0]));
    Extractor<?> extractor = Extractor.of(use.type());
    String reply = "{\"value\":" + use.value() + "}";
    extractor.withProvider(FakeProvider.replying(reply)).extract(use.text()).orElseThrow();
    long start = processorMillis();
    extractor
        .withGrounding()
        .withProvider(FakeProvider.replying(reply))
        .extract(use.text())
        .orElseThrow();
    System.out.printf("%-20s %d%n", use.text(), processorMillis() - start);
  }

  private static long processorMillis() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }

  /** One value for each 400 characters. */
  static Runnable optionalEnums(int characters) {
    return grounding(
        Extractor.listOf(Paint.class),
        characters,
        list(characters / 400, i -> "{\"colour\":\"DEEP_PURPLE\"}"));
  }

  /** One value for each 40 characters. The names start as many words of the text do. */
  static Runnable absentValues(int characters) {
    return grounding(
        Extractor.listOf(Item.class),
        characters,
        list(
            characters / 80,
            i -> "{\"name\":\"the order item " + i + "x\",\"price\":" + i + ".37}"));
  }

  /** Fifteen at any size, which is the most that a narrowed question asks about. */
  static Runnable paraphrases(int characters) {
    return grounding(
        Extractor.listOf(String.class),
        characters,
        list(15, i -> "\"" + prose(300, i + 1).replace('\n', ' ') + " thereof\""));
  }

  static Runnable evidenceOfLines(int lines) {
    String text =
        IntStream.range(0, lines).mapToObj(i -> "Rope " + i % 7 + " 1 4.50").collect(joining("\n"));
    String reply =
        list(lines, i -> "{\"name\":\"Rope " + i % 7 + "\",\"quantity\":1,\"price\":4.5}");
    Extraction<?> result =
        Extractor.listOf(Line.class).withProvider(FakeProvider.replying(reply)).extract(text);
    return () -> result.trace().evidence().values().iterator().next();
  }

  private static Runnable grounding(Extractor<?> extractor, int characters, String reply) {
    String text = prose(characters, 0);
    return () ->
        extractor
            .withGrounding()
            .withMaxAttempts(2)
            .withProvider(
                FakeProvider.replying(reply, reply)
                    .offering(Capabilities.of("model", Mode.STRICT_SCHEMA)))
            .extract(text);
  }

  private static String list(int size, IntFunction<String> element) {
    return IntStream.range(0, size).mapToObj(element).collect(joining(",", "[", "]"));
  }

  private static String prose(int characters, int seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    while (text.length() < characters) {
      text.append(
          random.nextInt(12) == 0
              ? random.nextInt(10_000)
              : WORDS.get(random.nextInt(WORDS.size())));
      text.append(random.nextInt(14) == 0 ? ".\n" : " ");
    }
    return text.toString();
  }
}
