package dev.assay.internal.document;

import dev.assay.document.DocumentException;
import dev.assay.internal.support.OptionalLibrary;
import java.util.List;

/**
 * An optional library that reads files. Require it before loading a class that uses it.
 *
 * @param classNames a class from each of its jars that Assay calls
 */
public record DocumentLibrary(String artifact, String module, List<String> classNames) {
  public static final DocumentLibrary PDFBOX =
      of(
          "org.apache.pdfbox:pdfbox:3.0.8",
          "org.apache.pdfbox",
          "org.apache.pdfbox.Loader",
          "org.apache.pdfbox.io.RandomAccessRead",
          "org.apache.fontbox.FontBoxFont");
  public static final DocumentLibrary TIKA =
      of(
          "org.apache.tika:tika-core:3.3.3",
          "org.apache.tika.core",
          "org.apache.tika.mime.MimeTypes",
          "org.apache.commons.io.ByteOrderMark");
  public static final DocumentLibrary TIKA_MICROSOFT =
      of(
          "org.apache.tika:tika-parser-microsoft-module:3.3.3",
          // POI's libraries use java.sql, which nothing else would resolve.
          "org.apache.tika.parser.microsoft; requires java.sql",
          "java.sql.SQLException",
          "org.apache.tika.parser.microsoft.OfficeParserConfig",
          "org.apache.poi.poifs.crypt.Decryptor",
          "org.apache.commons.compress.archivers.zip.ZipFile");
  public static final DocumentLibrary MIME4J =
      of(
          "org.apache.james:apache-mime4j-dom:0.8.15",
          "apache.mime4j.dom",
          "org.apache.james.mime4j.dom.Message",
          "org.apache.james.mime4j.stream.MimeConfig");
  public static final DocumentLibrary TIKA_HTML =
      of(
          "org.apache.tika:tika-parser-html-module:3.3.3",
          "org.apache.tika.parser.html",
          "org.apache.tika.parser.html.HtmlMapper",
          "org.jsoup.Jsoup");
  public static final DocumentLibrary TIKA_TEXT =
      of(
          "org.apache.tika:tika-parser-text-module:3.3.3",
          "org.apache.tika.parser.txt",
          "org.apache.tika.parser.txt.UniversalEncodingDetector");
  public static final DocumentLibrary METADATA_EXTRACTOR =
      of(
          "com.drewnoakes:metadata-extractor:2.22.0",
          "com.drew.metadata",
          "com.drew.metadata.Metadata");

  private static DocumentLibrary of(String artifact, String module, String... classNames) {
    return new DocumentLibrary(artifact, module, List.of(classNames));
  }

  /** Makes the library usable, or says what to add. The need is such as "A PDF needs". */
  public void require(String need) {
    OptionalLibrary library = new OptionalLibrary(artifact, "requires " + module + ";");
    try {
      classNames.forEach(name -> library.require(name, need));
    } catch (IllegalStateException missing) {
      throw new DocumentException(
          DocumentException.Kind.NOT_INSTALLED, String.valueOf(missing.getMessage()), null);
    }
  }
}
