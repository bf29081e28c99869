package example.compatibility;

import static example.compatibility.Invoice.ANSWER;
import static example.compatibility.Invoice.INVALID;
import static example.compatibility.Invoice.TEXT;
import static example.compatibility.Main.INVOICES;
import static example.compatibility.Main.print;
import static example.compatibility.Main.printFailure;
import static example.compatibility.Main.printResult;

import dev.assay.Extractor;
import dev.assay.StreamEvent;
import dev.assay.Verdict;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.testing.FakeProvider;

/** A user's scripted tests, which break if Assay makes one call more or fewer. */
final class Scripts {
  private Scripts() {}

  static void play() {
    play("plain", INVOICES, FakeProvider.replying(ANSWER));
    play("fenced", INVOICES, FakeProvider.replying("Here:\n```json\n" + ANSWER + "\n```"));
    play("repaired", INVOICES, FakeProvider.replying(INVALID, ANSWER));
    play("never valid", INVOICES, FakeProvider.replying(INVALID, INVALID, INVALID));
    play("refused", INVOICES, FakeProvider.replying().thenRefuse("I cannot help with that."));
    play("cut off", INVOICES, FakeProvider.replying().thenCutOff("{\"ven").thenReply(ANSWER));
    play("outage", INVOICES, FakeProvider.replying().thenFail(Kind.UNAVAILABLE).thenReply(ANSWER));
    play(
        "mode rejected",
        INVOICES,
        FakeProvider.replying().thenFail(Kind.MODE_REJECTED).thenReply(ANSWER));
    play(
        "rejected by a check",
        INVOICES.withCheck((invoice, input) -> Verdict.reject("total", "is over the limit")),
        FakeProvider.replying(ANSWER));
    printFailure(
        "beyond the script",
        () -> INVOICES.withProvider(FakeProvider.replying(INVALID)).extract(TEXT));
    stream();
  }

  private static void play(String name, Extractor<Invoice> extractor, FakeProvider model) {
    printResult("scripted, " + name, extractor.withProvider(model).extract(TEXT));
    model.requests().forEach(sent -> print("  request", sent.mode(), sent.messages().size()));
  }

  private static void stream() {
    FakeProvider model = FakeProvider.replying().thenStream(ANSWER.split("(?<=,)", -1));
    try (var stream = INVOICES.withProvider(model).stream(TEXT)) {
      for (StreamEvent event : stream) {
        if (event instanceof StreamEvent.Element element) {
          print("streamed", element.list(), element.index(), element.value());
        }
      }
      printResult("scripted, streamed", stream.result());
    }
  }
}
