package dev.assay.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** The PDF of the invoice example. */
public final class SampleInvoice {
  public static final Path FILE = Path.of("examples/invoice/sample.pdf");

  /** What it says, as the example's record. */
  public static final String JSON =
      Results.json(
          "{'vendor':'Harbor Supply"
              + " Ltd','number':'INV-2041','issued':'2026-03-04','lines':[{'item':'Mooring"
              + " rope','quantity':2,'unitPrice':12.50},{'item':'Marker"
              + " buoy','quantity':1,'unitPrice':40.00}],'tax':13.00,'total':78.00}");

  private SampleInvoice() {}

  public static byte[] attachedToAMail() throws IOException {
    return """
    From: accounts@example.com
    To: office@example.org
    Subject: A reminder
    MIME-Version: 1.0
    Content-Type: multipart/mixed; boundary=part

    --part
    Content-Type: text/plain

    The attached is still open.
    --part
    Content-Type: application/pdf
    Content-Disposition: attachment; filename=invoice.pdf
    Content-Transfer-Encoding: base64

    %s
    --part--
    """
        .formatted(Base64.getMimeEncoder().encodeToString(Files.readAllBytes(FILE)))
        .getBytes(UTF_8);
  }
}
