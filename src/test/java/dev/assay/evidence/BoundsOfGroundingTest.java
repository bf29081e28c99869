package dev.assay.evidence;

import static dev.assay.support.Results.errorOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.provider.Reply;
import dev.assay.testing.FakeProvider;
import java.io.File;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Grounding within the bounds of time and memory, and without its optional library. */
@Timeout(300)
class BoundsOfGroundingTest {
  private static String runJvm(Class<?> main, Predicate<String> onClassPath, String... options)
      throws Exception {
    String classPath =
        Stream.of(System.getProperty("java.class.path"), System.getProperty("jdk.module.path", ""))
            .flatMap(path -> Stream.of(path.split(File.pathSeparator)))
            .filter(onClassPath)
            .collect(joining(File.pathSeparator));
    ProcessBuilder command =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.command().addAll(List.of(options));
    command.command().addAll(List.of("-cp", classPath, main.getName()));
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void fourMillionChineseCharactersFitASmallHeap() throws Exception {
    assertThat(runJvm(LongChineseText.class, entry -> true, "-Xmx128m"))
        .contains("dropped [note, fee, due], placed [seller, total, issued]");
  }

  public static final class LongChineseText {
    public record Fapiao(
        String seller,
        BigDecimal total,
        LocalDate issued,
        Optional<String> note,
        Optional<BigDecimal> fee,
        Optional<LocalDate> due) {}

    public static void main(String[] arguments) {
      Random random = new Random(1);
      StringBuilder text = new StringBuilder(4_000_000);
      while (text.length() < 3_999_900) {
        random.ints(30, 0x4E00, 0x5E00).forEach(text::appendCodePoint);
        text.append("，共").append(random.nextInt(50_000)).append("件。\n");
      }
      String input = text.append("北京华信科技有限公司 2026年3月4日 合计120万元").toString();
      text = null;
      String reply =
          "{\"seller\":\"北京华信科技有限公司\",\"total\":1200000,\"issued\":\"2026-03-04\",\"note\":\"没有这句话\",\"fee\":0.37,\"due\":\"2031-07-09\"}";
      Extraction<Fapiao> result =
          Extractor.of(Fapiao.class)
              .withGrounding()
              .withProvider(FakeProvider.replying(reply))
              .extract(input);
      System.out.println(
          "dropped "
              + result.trace().dropped().stream().map(issue -> issue.path()).toList()
              + ", placed "
              + result.trace().evidence().keySet());
    }
  }

  @Test
  void withoutIcuEnglishWordsAreStillReadAndOthersAreNeverTradedForAWrongNumber() throws Exception {
    assertThat(runJvm(WithoutIcu.class, entry -> !entry.contains("icu4j")))
        .contains(
            "english 224", "scaled 1200000", "german not offered a choice", "com.ibm.icu:icu4j");
  }

  public static final class WithoutIcu {
    public record Bill(int total) {}

    public static void main(String[] arguments) {
      Extractor<Bill> bills = Extractor.of(Bill.class).withGrounding();
      System.out.println(
          "english "
              + bills
                  .withProvider(FakeProvider.replying("{\"total\":224}"))
                  .extract("two hundred and twenty-four")
                  .orElseThrow()
                  .total());
      System.out.println(
          "scaled "
              + bills
                  .withProvider(FakeProvider.replying("{\"total\":1200000}"))
                  .extract("合計 120万円")
                  .orElseThrow()
                  .total());
      String reply = "{\"total\":200}";
      FakeProvider fake = FakeProvider.replying(reply, reply, reply);
      ExtractionError error =
          ((Extraction.Failure<Bill>)
                  bills.withProvider(fake).extract("Rechnung 4711 über zweihundert Euro"))
              .error();
      boolean wasOffered =
          fake.requests().stream().anyMatch(request -> request.schema().contains("4711"));
      System.out.println(
          "german "
              + (wasOffered ? "offered" : "not offered")
              + " a choice: "
              + error.hint().orElseThrow());
    }
  }

  @Test
  void anExtractionWithoutGroundingLoadsNoLocaleTable() throws Exception {
    List<String> loaded =
        runJvm(Ungrounded.class, entry -> true, "-verbose:class")
            .lines()
            .filter(line -> line.contains(" dev.assay.") || line.contains(" com.ibm."))
            .toList();

    assertThat(loaded).anyMatch(line -> line.contains("dev.assay.Extractor "));
    assertThat(loaded)
        .filteredOn(
            line ->
                line.matches(
                    ".* (com\\.ibm\\.|\\S+\\.(Scales|Currencies|DateWords|NumberWords|PerScript)"
                        + " ).*"))
        .isEmpty();
  }

  public static final class Ungrounded {
    public static void main(String[] arguments) {
      Extractor.of(WithoutIcu.Bill.class)
          .withProvider(FakeProvider.replying("{\"total\":2}"))
          .extract("zwei Paletten")
          .orElseThrow();
    }
  }

  @Test
  void anInterruptEndsTheSearchAsACancel() {
    record Bill(BigDecimal total) {}
    Extractor<Bill> bills =
        Extractor.of(Bill.class)
            .withGrounding()
            .withProvider(
                request -> {
                  Thread.currentThread().interrupt();
                  return Reply.of("{\"total\":7}");
                });

    Extraction<Bill> result = bills.extract("Total 7");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.CANCELLED);
  }

  @Test
  void theDeadlineEndsASearchThatWouldTakeFarLonger() {
    record Bill(BigDecimal total) {}
    Extractor<Bill> bills =
        Extractor.of(Bill.class)
            .withGrounding()
            .withProvider(FakeProvider.replying("{\"total\":7}"))
            .withTimeout(Duration.ofMillis(100));

    assertThat(errorOf(bills.extract("2 ropes 3 buoys ".repeat(240_000))).kind())
        .isEqualTo(ExtractionError.Kind.TIMEOUT);
  }

  @Test
  void evidenceIsFoundOnAnInterruptedThread() {
    Extraction<Integer> result =
        Extractor.of(Integer.class)
            .withProvider(FakeProvider.replying("{\"value\":2}"))
            .extract("дві книги");

    Thread.currentThread().interrupt();
    int found = result.trace().evidence().size();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(found).isEqualTo(1);
  }
}
