package example.compatibility;

import static example.compatibility.Invoice.ANSWER;
import static example.compatibility.Invoice.INVALID;
import static example.compatibility.Invoice.TEXT;
import static example.compatibility.Main.INVOICES;
import static example.compatibility.Main.print;
import static example.compatibility.Main.printFailure;
import static example.compatibility.Main.printResult;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.testing.FakeProvider;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A user's recorded tests, which break if Assay asks anything that the release did not. */
final class Recordings {
  private static final String SCHEMA =
      """
      {"type": "object",
       "properties": {"note": {"type": "string"}, "issued": {"type": "string", "format": "date"},
                      "total": {"type": "number", "minimum": 0}},
       "required": ["issued", "total"],
       "additionalProperties": false}\
      """;

  private static final String LONG_TEXT =
      """
      Invoice from Müller & Söhne, issued on 14 March 2026.

      2 x Rope

      The subtotal of this page is 34.50 EUR.

      Goods remain ours until they are paid for in full.

      Complaints must reach us in writing within a week.

      6 x Buoy

      Total: 1,234.50 EUR\
      """;

  /** The script stands in for a real model, and is only played while the file is written. */
  private record Case(String name, Extractor<?> extractor, String text, FakeProvider script) {
    Path file(Path folder) {
      return folder.resolve(name + ".recording.json");
    }
  }

  private static final Case PLAIN =
      new Case(
          "date-and-amount", INVOICES, TEXT, model(Mode.STRICT_SCHEMA, Dialect.OPENAI, ANSWER));

  private static final List<Case> CASES =
      List.of(
          PLAIN,
          new Case(
              "repair",
              INVOICES.withInstructions("Dates are written day first."),
              TEXT,
              model(Mode.PROMPTED, Dialect.STANDARD, INVALID, ANSWER)),
          new Case(
              "tool-repair",
              INVOICES.withChoices("lines[].item", List.of("Rope", "Buoy")),
              TEXT,
              model(Mode.TOOL_CALL, Dialect.ANTHROPIC, INVALID, ANSWER)),
          new Case(
              "narrowed-question",
              INVOICES.withGrounding(),
              TEXT,
              model(
                  Mode.STRICT_SCHEMA,
                  Dialect.LOCAL,
                  ANSWER
                      .replace("03-14", "03-15")
                      .replace("1234.50", "1243.50")
                      .replace("null", "\"Paid in cash\""),
                  ANSWER)),
          new Case(
              "parts-with-conflict",
              INVOICES.withPartLength(200).withMaxConcurrentParts(1),
              LONG_TEXT,
              model(
                  Mode.STRICT_SCHEMA,
                  Dialect.OPENAI,
                  """
                  {"vendor": "Müller & Söhne", "issued": "2026-03-14",
                   "lines": [{"item": "Rope", "quantity": 2}], "total": 34.50, "note": null}\
                  """,
                  """
                  {"vendor": null, "issued": null,
                   "lines": [{"item": "Buoy", "quantity": 6}], "total": 1234.50, "note": null}\
                  """,
                  "{\"total\": 1234.50}")),
          new Case(
              "run-time-schema",
              Extractor.ofSchema(SCHEMA),
              TEXT,
              model(
                  Mode.STRICT_SCHEMA,
                  Dialect.ANTHROPIC,
                  "{\"issued\": \"2026-03-14\", \"total\": 1234.50}")));

  private Recordings() {}

  private static FakeProvider model(Mode mode, Dialect dialect, String... replies) {
    return FakeProvider.replying(replies)
        .offering(Capabilities.of("scripted", mode).withDialect(dialect));
  }

  static void write(Path folder) throws IOException {
    for (Case each : CASES) {
      Provider recorder = Recording.record(each.script(), each.file(folder));
      each.extractor().withProvider(recorder).extract(each.text()).orElseThrow();
    }
  }

  static void replay(Path folder) throws IOException {
    for (Case each : CASES) {
      Provider replay = Recording.replay(each.file(folder));
      Extraction<?> result = each.extractor().withProvider(replay).extract(each.text());
      printResult("recorded, " + each.name(), result);
      print("  evidence of the date", result.trace().evidence().get("issued").text());
    }

    Provider replay = Recording.replay(PLAIN.file(folder));
    Extractor<Invoice> recorded = INVOICES.withProvider(replay);
    printFailure("the recorded input", () -> recorded.extract(TEXT));
    printFailure("another input", () -> recorded.extract(TEXT.replace("6 x", "7 x")));
    printFailure("another instruction", () -> recorded.withInstructions("Be brief.").extract(TEXT));
    printFailure(
        "another schema", () -> recorded.withChoices("vendor", List.of("Acme")).extract(TEXT));
  }
}
