package dev.assay.internal.document;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.document.DocumentException;
import dev.assay.internal.document.Layout.Page;
import dev.assay.internal.document.Layout.Row;
import dev.assay.internal.document.Layout.Section;
import dev.assay.internal.document.Layout.Stretch;
import dev.assay.internal.document.Layout.Word;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A layout and its files as JSON, so that a document can be run again without being read again. A
 * password is never written.
 */
public final class StoredLayout {
  /** Two offsets, four edges and a confidence. As JSON they would outweigh the file many times. */
  private static final int BYTES_OF_A_WORD = 2 * Integer.BYTES + 5 * Float.BYTES;

  private final UnaryOperator<String> names;
  private final Function<Attachment, Optional<Attachment>> contents;

  /** The functions say what to keep of a name or a message, and of a file's content. */
  public StoredLayout(
      UnaryOperator<String> names, Function<Attachment, Optional<Attachment>> contents) {
    this.names = names;
    this.contents = contents;
  }

  /**
   * The files, of which the first is the one that was read, and the map; or why there are none.
   *
   * @param text what is stored beside this. If it is not the layout's own, the map is left out.
   */
  public ObjectNode write(Layout layout, String text) {
    ObjectNode json = Json.object();
    if (layout.failure().isPresent()) {
      DocumentException failure = layout.failure().get();
      json.putObject("failure")
          .put("kind", failure.kind().name())
          .put("message", names.apply(String.valueOf(failure.getMessage())));
      return json;
    }
    List<SourceFile> files =
        Stream.concat(layout.file().stream(), layout.pages().stream().map(Page::file))
            .distinct()
            .toList();
    ArrayNode list = json.putArray("files");
    files.forEach(file -> write(file, list.addObject()));
    layout.unread().forEach(problem -> json.withArrayProperty("unread").add(names.apply(problem)));
    if (text.equals(layout.toInput().text())) {
      writeMap(layout, text, files, json.putObject("layout"));
    }
    return json;
  }

  private void write(SourceFile file, ObjectNode json) {
    file.path().ifPresent(path -> json.put("path", names.apply(path.toString())));
    json.put("mediaType", file.mediaType());
    if (file.bytes().length > 0) {
      contents
          .apply(Attachment.of(file.mediaType(), file.bytes()))
          .ifPresent(
              kept -> json.put("mediaType", kept.mediaType()).put("base64", base64(kept.bytes())));
    }
  }

  private void writeMap(Layout layout, String text, List<SourceFile> files, ObjectNode json) {
    json.put("textFingerprint", Fingerprint.of(text));
    ArrayNode pages = json.putArray("pages");
    for (Page page : layout.pages()) {
      add(page, pages)
          .put("number", page.number())
          .put("file", files.indexOf(page.file()))
          .put("scanned", page.scanned());
    }
    ArrayNode sections = json.putArray("sections");
    layout
        .sections()
        .forEach(section -> add(section, sections).put("source", names.apply(section.source())));
    ArrayNode rows = json.putArray("rows");
    layout.rows().forEach(row -> add(row, rows));
    List<Word> words = layout.words(0, text.length());
    ByteBuffer packed = ByteBuffer.allocate(words.size() * BYTES_OF_A_WORD);
    for (Word word : words) {
      Area area = word.area();
      packed.putInt(word.start()).putInt(word.end());
      packed
          .putFloat(area.left())
          .putFloat(area.top())
          .putFloat(area.right())
          .putFloat(area.bottom());
      packed.putFloat(word.confidence());
    }
    json.put("words", base64(packed.array()));
  }

  private static ObjectNode add(Stretch stretch, ArrayNode list) {
    return list.addObject().put("start", stretch.start()).put("end", stretch.end());
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /**
   * A text that was changed since, as by hand before a replay, keeps its file but has no places.
   */
  public static Layout read(Stored json, String text) throws IOException {
    if (json.has("failure")) {
      Stored failure = json.object("failure");
      return Layout.ofFailure(
          new DocumentException(
              failure.constant("kind", DocumentException.Kind.class),
              failure.text("message"),
              null));
    }
    List<SourceFile> files = new ArrayList<>();
    for (Stored file : json.objects("files")) {
      byte[] content = file.has("base64") ? file.bytes("base64") : new byte[0];
      files.add(new SourceFile(pathOf(file), file.text("mediaType"), content, ""));
    }
    if (files.isEmpty()) {
      throw json.error("\"files\" is empty");
    }
    List<String> unread = json.has("unread") ? json.texts("unread") : List.of();
    return json.has("layout")
            && json.object("layout").text("textFingerprint").equals(Fingerprint.of(text))
        ? readMap(json.object("layout"), text, files, unread)
        : new Layout(
            text, new PlacedWords(), List.of(), List.of(), List.of(), unread, files.get(0));
  }

  /** A redactor, or another system, may have made a name that is no path here. */
  private static @Nullable Path pathOf(Stored file) throws IOException {
    try {
      return file.optionalText("path").map(Path::of).orElse(null);
    } catch (InvalidPathException e) {
      return null;
    }
  }

  private static Layout readMap(
      Stored json, String text, List<SourceFile> files, List<String> unread) throws IOException {
    List<Page> pages = new ArrayList<>();
    for (Stored page : json.objects("pages")) {
      int file = page.smallCount("file");
      if (file >= files.size()) {
        throw page.error("there is no file " + file);
      }
      pages.add(
          new Page(
              page.smallCount("start"),
              page.smallCount("end"),
              page.smallCount("number"),
              files.get(file),
              page.flag("scanned")));
    }
    List<Section> sections = new ArrayList<>();
    for (Stored section : json.objects("sections")) {
      sections.add(
          new Section(
              section.smallCount("start"), section.smallCount("end"), section.text("source")));
    }
    List<Row> rows = new ArrayList<>();
    for (Stored row : json.objects("rows")) {
      rows.add(new Row(row.smallCount("start"), row.smallCount("end")));
    }
    List<Word> read = readWords(json);
    PlacedWords words = new PlacedWords();
    read.forEach(word -> words.add(word.start(), word.end(), word.area(), word.confidence()));
    Layout layout = new Layout(text, words, pages, sections, rows, unread, files.get(0));
    if (!Stream.of(pages, sections, rows, read).allMatch(all -> areInOrder(all, text.length()))
        || read.stream().anyMatch(word -> layout.pageAt(word.start()).isEmpty())) {
      throw json.error("the offsets do not fit the text; remove \"layout\" to do without boxes");
    }
    return layout;
  }

  private static List<Word> readWords(Stored json) throws IOException {
    ByteBuffer packed = ByteBuffer.wrap(json.bytes("words"));
    if (packed.remaining() % BYTES_OF_A_WORD != 0) {
      throw json.error("\"words\" is cut short");
    }
    List<Word> words = new ArrayList<>();
    while (packed.hasRemaining()) {
      words.add(
          new Word(
              packed.getInt(),
              packed.getInt(),
              Area.of(packed.getFloat(), packed.getFloat(), packed.getFloat(), packed.getFloat()),
              packed.getFloat()));
    }
    return words;
  }

  private static boolean areInOrder(List<? extends Stretch> stretches, int length) {
    int at = 0;
    for (Stretch stretch : stretches) {
      if (stretch.start() < at || stretch.end() < stretch.start()) {
        return false;
      }
      at = stretch.end();
    }
    return at <= length;
  }
}
