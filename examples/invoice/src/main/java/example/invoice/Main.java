package example.invoice;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Extracts an invoice from a UTF-8 text file, or from a sample, with the environment's model. */
public final class Main {
  private static final String SAMPLE =
      """
      Harbor Supply Ltd
      Invoice INV-2041
      Date: 2026-03-04

      2 x Mooring rope at 12.50 each
      1 x Marker buoy at 40.00 each

      Total due: 65.00
      """;

  private Main() {}

  /** Exits with 0 for an invoice, 1 for a typed error, and 2 for a file that cannot be read. */
  public static void main(String[] args) {
    try {
      Input input = args.length == 0 ? Input.of(SAMPLE) : read(Path.of(args[0]));
      System.exit(extract(input) ? 0 : 1);
    } catch (CharacterCodingException e) {
      System.err.println(args[0] + " is not UTF-8 text. Save it as UTF-8, and try again.");
      System.exit(2);
    } catch (IOException e) {
      System.err.println("Cannot read " + args[0] + ": " + e);
      System.exit(2);
    }
  }

  /** Assay sends a text unchanged, so what an editor added to the file is taken off here. */
  private static Input read(Path file) throws IOException {
    String text = Files.readString(file).replace("\uFEFF", "");
    return Input.of(String.join("\n", text.strip().lines().toList())).withId(file.toString());
  }

  private static boolean extract(Input input) {
    // A small model can loop inside a string, and a cap ends that soon.
    Extraction<Invoice> result =
        Extractor.of(Invoice.class).withMaxOutputTokens(2_000).extract(input);

    System.out.println(result.map(Invoice::toString).orElseGet(Main::explain));
    System.out.println();
    System.out.println(result.trace().render());
    return result.isSuccess();
  }

  private static String explain(ExtractionError error) {
    return error.kind() + ": " + error.message() + error.hint().map(hint -> "\n" + hint).orElse("");
  }
}
