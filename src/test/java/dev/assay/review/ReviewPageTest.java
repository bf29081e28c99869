package dev.assay.review;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.ReviewPage;
import dev.assay.document.DocumentOptions;
import dev.assay.document.Documents;
import dev.assay.document.Ocr;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import dev.assay.support.Results;
import dev.assay.support.SimplePdf;
import dev.assay.testing.FakeProvider;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the review page's file holds. {@link ReviewPageBrowserTest} works it. */
class ReviewPageTest {
  record Bill(String vendor) {}

  private static final Extractor<Bill> BILLS = Extractor.of(Bill.class);

  @TempDir Path folder;

  private Document page(Input... inputs) throws IOException {
    List<Extraction<Bill>> results =
        Stream.of(inputs)
            .map(
                it ->
                    BILLS.withProvider(FakeProvider.replying("{\"vendor\":\"Acme\"}")).extract(it))
            .toList();
    Path file = folder.resolve("new").resolve("review.html");
    ReviewPage.of(BILLS, results).write(file);
    return Jsoup.parse(Files.readString(file));
  }

  private static JsonNode firstItem(Document page) {
    return Results.tree(page.expectFirst("script.item").data());
  }

  private static BufferedImage imageOf(JsonNode shown) throws IOException {
    byte[] bytes = Base64.getDecoder().decode(shown.get("image").asText().split(",", 2)[1]);
    return ImageIO.read(new ByteArrayInputStream(bytes));
  }

  private static long darkPixels(BufferedImage image, JsonNode box) {
    int left = (int) (box.get("left").asDouble() * image.getWidth());
    int top = (int) (box.get("top").asDouble() * image.getHeight());
    int width = (int) (box.get("right").asDouble() * image.getWidth()) - left;
    int height = (int) (box.get("bottom").asDouble() * image.getHeight()) - top;
    return Arrays.stream(image.getRGB(left, top, width, height, null, 0, width))
        .filter(rgb -> (rgb & 255) < 128)
        .count();
  }

  @Test
  void aDocumentAddsNoElementAndThePageNamesNoAddress() throws IOException {
    String markup = "Acme </script><!-- <img src=x> ${data}";

    Document page = page(Input.of(markup).withId(markup));

    assertThat(firstItem(page).at("/row/text").asText()).isEqualTo(markup);
    assertThat(page.getAllElements()).hasSize(page().getAllElements().size() + 1);
    assertThat(page.select("[src], [href]").eachAttr("href")).containsExactly("data:,");
    assertThat(page.select("meta[http-equiv]").attr("content")).startsWith("default-src 'none'");
  }

  @Test
  void filesOfOneNameOnTwoPagesGetRowsThatDoNotReplaceEachOther() throws IOException {
    Path file = folder.resolve("invoice.txt");

    JsonNode monday = firstItem(page(Documents.read(Files.writeString(file, "Acme 1"))));
    JsonNode friday = firstItem(page(Documents.read(Files.writeString(file, "Acme 2"))));

    assertThat(friday.get("name").asText()).isEqualTo("invoice.txt");
    assertThat(friday.at("/row/id")).isNotEqualTo(monday.at("/row/id"));
    assertThat(firstItem(page(Documents.read(file))).at("/row/id")).isEqualTo(friday.at("/row/id"));
    assertThat(firstItem(page(Documents.read(file).withId("7"))).at("/row/id").asText())
        .isEqualTo("7");
  }

  @Test
  void aFailureNamesTheAttachmentThatWasNotRead() throws IOException {
    String mail = "MIME-Version: 1.0\nContent-Type: application/pdf; name=bill.pdf\n\n%PDF-1.7";
    Extraction<Bill> failed =
        BILLS
            .withProvider(FakeProvider.replying("{}"))
            .withMaxAttempts(1)
            .extract(Documents.read(Files.writeString(folder.resolve("a.eml"), mail)));
    Path file = folder.resolve("review.html");

    ReviewPage.of(BILLS, List.of(failed)).write(file);

    assertThat(Results.errorOf(failed).message()).contains("bill.pdf");
    assertThat(Results.errorOf(failed).toString()).doesNotContain("bill.pdf");
    assertThat(firstItem(Jsoup.parse(Files.readString(file))).get("reasons").toString())
        .contains("bill.pdf", "cut short");
  }

  @Test
  void aTurnedAndEncryptedPageIsDrawnUnderItsBoxAndThePasswordIsLeftOut() throws IOException {
    Path file = folder.resolve("locked.pdf");
    try (PDDocument pdf = Loader.loadPDF(SimplePdf.of("Acme"))) {
      pdf.getPage(0).setRotation(90);
      pdf.protect(new StandardProtectionPolicy("owner", "sesame!", new AccessPermission()));
      pdf.save(file.toFile());
    }

    Document page = page(Documents.read(file, DocumentOptions.defaults().withPassword("sesame!")));

    JsonNode item = firstItem(page);
    BufferedImage image = imageOf(item.at("/pages/0"));
    assertThat(image.getWidth()).isGreaterThan(image.getHeight());
    assertThat(darkPixels(image, item.at("/notes/~1vendor/boxes/0"))).isGreaterThan(50);
    assertThat(page.html()).doesNotContain("sesame!");
  }

  @Test
  void ofALongPdfThePagesWithValuesAreDrawnFirst() throws IOException {
    String[] texts = new String[25];
    Arrays.fill(texts, "Terms");
    texts[23] = "Acme";

    JsonNode pages = firstItem(page(Documents.read(SimplePdf.of(texts)))).get("pages");

    assertThat(pages).hasSize(25);
    assertThat(
            Json.elements(pages)
                .filter(it -> !it.has("image"))
                .map(it -> it.get("caption").asText()))
        .containsExactly("Page 20", "Page 21", "Page 22", "Page 23", "Page 25");
  }

  @Test
  void aPhotoIsNarrowedAndKeptAsAJpeg() throws IOException {
    BufferedImage photo = new BufferedImage(1600, 400, BufferedImage.TYPE_INT_RGB);
    photo.setRGB(0, 0, 1600, 400, new Random(1).ints(1600 * 400).toArray(), 0, 1600);
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(photo, "png", png);
    Ocr ocr = unused -> List.of(List.of(Ocr.Word.of("Acme", 400, 100, 400, 40, 1)));

    JsonNode item =
        firstItem(page(Documents.read(png.toByteArray(), DocumentOptions.defaults().withOcr(ocr))));

    assertThat(item.at("/pages/0/image").asText()).startsWith("data:image/jpeg");
    assertThat(imageOf(item.at("/pages/0")).getWidth()).isEqualTo(1240);
    assertThat(item.at("/notes/~1vendor/boxes/0/left").asDouble()).isEqualTo(0.25);
  }

  @Test
  void attachmentsAreShownAndOneThatCannotBeDrawnSaysSo() throws IOException {
    Input input =
        Input.of("Acme")
            .withAttachment(Attachment.of("application/pdf", SimplePdf.of("One", "Two")))
            .withAttachment(Attachment.of("image/png", new byte[] {1, 2, 3}));

    assertThat(firstItem(page(input)).get("pages").findValuesAsText("caption"))
        .containsExactly(
            "", "Attachment 1 · Page 1", "Attachment 1 · Page 2", "Attachment 2 cannot be shown");
  }
}
