package dev.assay.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.DeadLetter;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.provider.Attachment;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLetterFileTest {
  @TempDir Path folder;
  private Path file;
  private Extractor<Part> failing;

  @BeforeEach
  void open() throws IOException {
    file = folder.resolve("new/letters.jsonl");
    failing = Letters.failing().withDeadLetters(DeadLetterFile.open(file));
  }

  @Test
  void givesBackEveryCharacterAndByte() throws IOException {
    String text = "\uFEFFa\r\nb\u2028c\u2029d\u0085e\0 \uD800 \uDC00 😀 日本 \"\\u0041 \uD83D";
    Attachment scan = Attachment.of("application/pdf", new byte[16_000_000]);

    failing.extract(Input.of(text).withId(text).withContext(text).withAttachment(scan));

    Input back = Letters.in(file).get(0).input();
    assertThat(List.of(back.text(), back.id().orElseThrow(), back.context().orElseThrow()))
        .containsOnly(text);
    assertThat(back.attachments()).containsExactly(scan);
    assertThat(Files.readString(file).split("\\R", -1).length).isEqualTo(2);
  }

  @Test
  void manyThreadsAndInstancesAppendWhileOthersRead() throws Exception {
    List<String> texts = IntStream.range(0, 200).mapToObj(i -> i + "x".repeat(i * 50)).toList();
    ExecutorService threads = Executors.newFixedThreadPool(16);
    List<Callable<Object>> jobs = new ArrayList<>();
    for (String text : texts) {
      jobs.add(() -> Letters.failing().withDeadLetters(DeadLetterFile.open(file)).extract(text));
      if (text.length() % 20 == 2) {
        jobs.add(() -> Letters.in(file));
      }
    }

    for (Future<Object> job : threads.invokeAll(jobs)) {
      job.get();
    }
    threads.shutdown();

    assertThat(Letters.textsIn(file)).containsExactlyInAnyOrderElementsOf(texts);
    assertThat(Files.readAllLines(file)).hasSameSizeAs(texts);
  }

  @Test
  void aCancelledExtractionGetsItsLetterAndStaysInterrupted() throws IOException {
    Thread.currentThread().interrupt();
    failing.extract("cancelled");
    assertThat(Thread.interrupted()).isTrue();
    failing.extract("next");

    assertThat(Letters.in(file))
        .extracting(letter -> letter.error().kind())
        .containsExactly(ExtractionError.Kind.CANCELLED, ExtractionError.Kind.INVALID_OUTPUT);
  }

  @Test
  void interruptsDuringAWriteLoseNothing() throws Exception {
    Thread writer =
        new Thread(() -> IntStream.range(0, 30).forEach(i -> failing.extract("text " + i)));
    writer.start();
    while (writer.isAlive()) {
      writer.interrupt();
      writer.join(1);
    }

    assertThat(Letters.in(file)).hasSize(30);
  }

  @Test
  void aLineTornAtAnyByteIsReportedAndHidesNothing() throws IOException {
    byte[] whole = Letters.of(Input.of("é😀\uD800\n")).toJson().getBytes(UTF_8);
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int length = 1; length < whole.length; length++) {
        out.write(whole, 0, length);
        out.write('\n');
        out.write(whole);
        out.write('\n');
      }
      out.write(whole, 0, 100);
      out.write(new byte[50]);
    }
    failing.extract("after");

    List<Long> torn = new ArrayList<>();
    try (Stream<DeadLetter> letters = DeadLetterFile.read(file, torn::add)) {
      assertThat(letters.map(letter -> letter.input().text()))
          .hasSize(whole.length)
          .endsWith("after");
    }
    assertThat(torn)
        .isEqualTo(LongStream.range(0, whole.length).map(i -> 2 * i + 1).boxed().toList());
  }

  @Test
  void aTornLineIsLoggedByDefaultHoweverLong() throws IOException {
    failing.extract("whole");
    Files.writeString(
        file,
        "{\"format\":\"assay-dead-letter\",\"long\":\"" + "x".repeat(21_000_000),
        StandardOpenOption.APPEND);

    try (LogCapture log = new LogCapture();
        Stream<DeadLetter> letters = DeadLetterFile.read(file)) {
      assertThat(letters).hasSize(1);
      assertThat(log.warnings()).singleElement().asString().contains("line 2", "cut off");
    }
  }

  @Test
  void aReplayIntoTheSameFileEnds() throws IOException {
    failing.extract(Input.of("late").withDeadline(Instant.EPOCH));
    failing.extract("wrong");

    try (Stream<DeadLetter> letters = DeadLetterFile.read(file)) {
      letters.map(DeadLetter::input).forEach(failing::extract);
    }

    assertThat(Letters.textsIn(file)).containsExactly("late", "wrong", "late", "wrong");
    assertThat(Letters.in(file).get(2).error().kind())
        .isEqualTo(ExtractionError.Kind.INVALID_OUTPUT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r", "\n\n \t\n", "\n\uFEFF"})
  void aResavedFileReadsLikeACleanOne(String lineBreak) throws IOException {
    List<String> lines = Files.readAllLines(Letters.SAMPLE);
    Files.writeString(file, "\uFEFF" + String.join(lineBreak, lines));
    failing.extract("after");

    assertThat(Letters.in(file))
        .extracting(DeadLetter::toJson)
        .hasSize(3)
        .startsWith(lines.get(0), lines.get(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "formatVersion":1 | "formatVersion":2     | format version 2 is newer than 1
          assay-dead-letter | other                 | another kind of file
          "text":           | "body":               | input: "text" is missing
          "text":           | "text":secret,"a":    | near column
          RATE_LIMITED      | SLOW                  | "SLOW" is not one of
          PT1H              | soon                  | "retryAfter" must be a duration
          "fallbacks":[]}}  | "fallbacks":[]}}{"a": | expected one JSON object
          """)
  void aDamagedLineIsAnErrorThatNamesItAndComesNoSooner(String good, String bad, String cause)
      throws IOException {
    List<String> lines = Files.readAllLines(Letters.SAMPLE);
    Files.write(file, List.of(lines.get(0), "", lines.get(1).replace(good, bad)));

    try (Stream<DeadLetter> letters = DeadLetterFile.read(file)) {
      Iterator<DeadLetter> each = letters.iterator();
      assertThat(each.next().input().id()).contains("mail-17");
      assertThatThrownBy(each::next)
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContainingAll("letters.jsonl, line 3", cause)
          .hasMessageNotContaining("secret");
    }
  }

  @Test
  void aDamagedLineHidesNoLetterBehindItAndIsNeverPassedInSilence() throws IOException {
    Files.writeString(file, "a note\n");
    failing.extract("first");
    Files.writeString(file, "[]\n", StandardOpenOption.APPEND);
    failing.extract("second");

    List<String> texts = new ArrayList<>();
    try (Stream<DeadLetter> letters = DeadLetterFile.read(file)) {
      assertThatThrownBy(() -> letters.forEach(letter -> texts.add(letter.input().text())))
          .hasMessageContainingAll("line 1", "later lines that cannot be read: 1");
    }
    assertThat(texts).containsExactly("first", "second");

    Stream<DeadLetter> leftEarly = DeadLetterFile.read(file);
    assertThat(leftEarly.findFirst()).isPresent();
    assertThatThrownBy(leftEarly::close).hasMessageContaining("line 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "windows-1252"})
  void anotherEncodingIsAnError(String encoding) throws IOException {
    Files.writeString(file, Files.readString(Letters.SAMPLE), Charset.forName(encoding));

    assertThatThrownBy(() -> Letters.in(file)).hasMessageContainingAll("line 1", "not UTF-8");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheOwnerCanReadItAlsoAfterARename() throws IOException {
    assertThat(permissions()).isEqualTo("rw-------");

    Files.move(file, folder.resolve("old.jsonl"));
    failing.extract("new");
    assertThat(permissions()).isEqualTo("rw-------");
    assertThat(Letters.textsIn(file)).containsExactly("new");

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    failing.extract("again");
    assertThat(permissions()).isEqualTo("rw-------");
  }

  private String permissions() throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  @Test
  void aPathThatCannotWorkFailsAtOnce() {
    assertThatThrownBy(() -> DeadLetterFile.open(folder))
        .hasMessageContaining("not a regular file");
    assertThatThrownBy(() -> DeadLetterFile.open(file.resolve("below")))
        .isInstanceOf(IOException.class);
    assertThatThrownBy(() -> Letters.in(folder.resolve("typo")))
        .isInstanceOf(NoSuchFileException.class);
  }
}
