package dev.assay.pdf;

import static dev.assay.document.DocumentException.Kind.OCR_FAILED;
import static dev.assay.support.SamplePdf.SCAN;
import static dev.assay.support.SamplePdf.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Box;
import dev.assay.Input;
import dev.assay.document.DocumentOptions;
import dev.assay.document.Documents;
import dev.assay.document.Ocr;
import dev.assay.support.SamplePdf;
import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.optionalcontent.PDOptionalContentGroup;
import org.apache.pdfbox.pdmodel.graphics.optionalcontent.PDOptionalContentProperties;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.junit.jupiter.api.Test;

/** What counts as a page's text: its fields and visible layers, or else what OCR reads. */
class PdfContentTest {
  private static final DocumentOptions WITH_OCR =
      DocumentOptions.defaults()
          .withOcr(png -> List.of(List.of(Ocr.Word.of("Scanned", 250, 500, 250, 40, 0.9))));

  private static COSDictionary addField(PDPage page, String type, int top) throws IOException {
    PDAnnotationWidget widget = new PDAnnotationWidget();
    widget.setRectangle(new PDRectangle(150, 796 - top, 150, 14));
    widget.getCOSObject().setName(COSName.FT, type);
    page.getAnnotations().add(widget);
    return widget.getCOSObject();
  }

  @Test
  void aFieldsValueStandsBesideItsLabelThoughItWasNeverDrawn() throws IOException {
    SamplePdf pdf = new SamplePdf();
    PDPage page =
        pdf.addPage(
            text(60, 100, "Name:")
                + text(60, 120, "Paid:")
                + text(60, 140, "Late:")
                + text(60, 160, "PIN:"));
    addField(page, "Tx", 100).setString(COSName.V, "Żaneta Ōno");
    addField(page, "Btn", 120).setName(COSName.V, "Yes");
    addField(page, "Btn", 140);
    COSDictionary secret = addField(page, "Tx", 160);
    secret.setString(COSName.V, "1234");
    secret.setInt(COSName.FF, 1 << 13);
    Input input = Documents.read(pdf.bytes());

    assertThat(input.text().strip()).isEqualTo("Name:\tŻaneta Ōno\nPaid:\t[x]\nLate:\t[ ]\nPIN:");
    Box box = PdfLayoutTest.boxesOf("Żaneta Ōno", input).get(0);
    assertThat(600 * box.left()).isCloseTo(150, within(0.5));
    assertThat(800 * box.top()).isCloseTo(91, within(1.5));
  }

  @Test
  void aLayerThatIsTurnedOffIsLeftOut() throws IOException {
    SamplePdf pdf = new SamplePdf();
    PDOptionalContentGroup draft = new PDOptionalContentGroup("Draft");
    PDOptionalContentProperties layers = new PDOptionalContentProperties();
    layers.addGroup(draft);
    layers.setGroupEnabled(draft, false);
    pdf.document.getDocumentCatalog().setOCProperties(layers);
    pdf.resources.put(COSName.getPDFName("Draft"), draft);
    pdf.addPage("/OC /Draft BDC " + text(60, 100, "Total 99") + "EMC " + text(60, 120, "Total 40"));

    assertThat(Documents.read(pdf.bytes()).text().strip()).isEqualTo("Total 40");
  }

  @Test
  void onlyAPageWhoseTextIsInAPictureGoesToOcr() throws IOException {
    String ocrLayer = SCAN + "3 Tr " + text(60, 100, "Layer");
    String stampedScan = SCAN + text(60, 20, "Received");
    Input input =
        Documents.read(SamplePdf.of(text(60, 100, "Typed"), "", ocrLayer, stampedScan), WITH_OCR);

    assertThat(input.text()).isEqualTo("Typed\n\f\fLayer\n\fScanned\n\f");
    Box box = PdfLayoutTest.boxesOf("Scanned", input).get(0);
    assertThat(box.page()).isEqualTo(4);
    assertThat(box.left()).isCloseTo(0.1, within(0.001));
  }

  @Test
  void aPageThatOcrCannotReadIsNamed() throws IOException {
    Ocr broken =
        png -> {
          throw new IOException("no engine");
        };

    BadPdfsTest.assertFails(
        SamplePdf.of(text(60, 100, "Typed"), SCAN),
        DocumentOptions.defaults().withOcr(broken),
        OCR_FAILED,
        "page 2");
  }
}
