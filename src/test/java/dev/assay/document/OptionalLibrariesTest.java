package dev.assay.document;

import static dev.assay.document.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.ModularApp;
import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each format works with the libraries that the docs name for it, and names one that is missing.
 */
class OptionalLibrariesTest {
  private static final String REQUIRED = "classes|jackson-|slf4j-api|jspecify";
  private static final String TIKA = "tika-core|commons-io";
  private static final String HTML = "tika-parser-html|jsoup|commons-codec";
  private static final String TEXT = "tika-parser-text|juniversalchardet";
  private static final byte[] MAIL = Samples.mail(Samples.body("html", "<p>Total"));

  /** The text, or the message, with these jars and the required ones alone. */
  private static String readWith(byte[] file, String... jars) throws Exception {
    Pattern wanted =
        Pattern.compile(
            "(" + REQUIRED + (jars.length == 0 ? "" : "|") + String.join("|", jars) + ").*");
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (wanted.matcher(new File(entry).getName()).matches()) {
        path.add(new File(entry).toURI().toURL());
      }
    }
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object input =
          loader
              .loadClass(Documents.class.getName())
              .getMethod("read", byte[].class)
              .invoke(null, file);
      return (String) input.getClass().getMethod("text").invoke(input);
    } catch (InvocationTargetException e) {
      return e.getCause().toString();
    }
  }

  /** What to add, which must be as the docs have it. */
  private static String missed(byte[] file, String... jars) throws Exception {
    String message = readWith(file, jars);
    assertThat(message)
        .startsWith(DocumentException.class.getName())
        .endsWith("add it to your build");
    String coordinates = message.replaceFirst(".* dependency (\\S+);.*", "$1");
    assertThat(Files.readString(Path.of("docs/documents.md"))).contains("`" + coordinates + "`");
    return coordinates.split(":", -1)[1];
  }

  @Test
  void aPdfNeedsPdfBoxAlone() throws Exception {
    byte[] pdf = Samples.pdf("Total");

    assertThat(missed(pdf)).isEqualTo("pdfbox");
    assertThat(readWith(pdf, "pdfbox|fontbox|commons-logging")).startsWith("Total");
  }

  @Test
  void addingWhatEachMessageNamesIsEnough() throws Exception {
    assertThat(missed(MAIL)).isEqualTo("tika-core");
    assertThat(missed(MAIL, TIKA)).isEqualTo("apache-mime4j-dom");
    assertThat(missed(MAIL, TIKA, "apache-mime4j")).isEqualTo("tika-parser-html-module");
    assertThat(missed(MAIL, TIKA, "apache-mime4j", HTML)).isEqualTo("tika-parser-text-module");
    assertThat(readWith(MAIL, TIKA, "apache-mime4j", HTML, TEXT)).endsWith("Total\n");
  }

  @Test
  void officeFilesAndPhotosNameTheirLibraries() throws Exception {
    assertThat(missed(utf8(Samples.RTF), TIKA)).isEqualTo("tika-parser-microsoft-module");
    assertThat(missed(Samples.image("jpeg", 9, 9), TIKA)).isEqualTo("metadata-extractor");
  }

  @Test
  void aModuleIsToldWhatToRequireAndThenReadsEachFormat(@TempDir Path folder) throws Exception {
    Path inbox = Files.createDirectory(folder.resolve("in-box"));
    List<byte[]> files =
        List.of(Samples.pdf("Total"), MAIL, Samples.word(), Samples.image("jpeg", 9, 9));
    for (int i = 0; i < files.size(); i++) {
      Files.write(inbox.resolve("" + i), files.get(i));
    }
    var app =
        new ModularApp(
            folder,
            Map.of(),
            """
            var options = dev.assay.document.DocumentOptions.defaults().withOcr(png -> java.util.List.of(
                java.util.List.of(dev.assay.document.Ocr.Word.of("Scanned", 0, 0, 1, 1, 1))));
            for (int i = 0; i < 4; i++) {
              try {
                var file = java.nio.file.Path.of(java.net.URI.create("%s" + i));
                System.out.println(dev.assay.document.Documents.read(file, options).text());
              } catch (dev.assay.document.DocumentException e) {
                System.out.println(e.getMessage());
              }
            }
            """
                .formatted(inbox.toUri()));

    assertThat(app.run("requires dev.assay;"))
        .contains("\"requires org.apache.pdfbox;\"", "\"requires org.apache.tika.core;\"");
    String office = "requires org.apache.tika.parser.microsoft; requires java.sql;";
    assertThat(app.runWithTheRestOnTheClassPath("requires dev.assay;"))
        .containsSubsequence("Total", "Subject", "Total", office, "Scanned");
    String others =
        "requires org.apache.pdfbox; requires org.apache.tika.core; requires com.drew.metadata;";
    assertThat(app.runWithTheRestOnTheClassPath("requires dev.assay;" + office + others))
        .containsSubsequence("Total", "Subject", "Total", "Rope", "Scanned");
  }
}
