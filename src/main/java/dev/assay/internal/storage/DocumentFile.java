package dev.assay.internal.storage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file in UTF-8 that is one document, and is read and replaced as a whole. */
public final class DocumentFile {
  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
  private static final ObjectWriter INDENTED =
      Json.writer()
          .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
          .with(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                          .withObjectEmptySeparator("")
                          .withArrayEmptySeparator(""))
                  .withObjectIndenter(INDENT)
                  .withArrayIndenter(INDENT));

  /** A consumer that may fail as a file does. */
  public interface Step<T> {
    void accept(T value) throws IOException;
  }

  private interface Parse {
    JsonNode from(JsonParser parser) throws IOException;
  }

  private DocumentFile() {}

  /** Reads a file that is one JSON object. */
  public static Stored read(Path file) throws IOException {
    return parse(file, JsonInput::take);
  }

  /**
   * Reads a document with one long list of objects, whose tree would take several times the size of
   * the file. Each is handed over as it is read, once the format has passed.
   */
  public static Stored read(Path file, String format, int newest, String list, Step<Stored> element)
      throws IOException {
    Stored document =
        parse(
            file,
            parser -> {
              if (!parser.isExpectedStartObjectToken()) {
                return JsonInput.take(parser);
              }
              ObjectNode json = Json.object();
              Stored soFar = new Stored(json, file.toString());
              parser.nextToken();
              while (parser.currentToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                boolean isList = parser.nextToken() == JsonToken.START_ARRAY && key.equals(list);
                if (isList && soFar.has("format") && soFar.has("formatVersion")) {
                  soFar.requireFormat(format, newest);
                  handOver(parser, file + ", " + list, element);
                  json.putArray(list);
                } else {
                  json.set(key, JsonInput.take(parser));
                }
              }
              parser.nextToken();
              return json;
            });
    // The list is still here if a tool has moved it before the format.
    for (Stored each : document.requireFormat(format, newest).objects(list)) {
      element.accept(each);
    }
    return document;
  }

  private static void handOver(JsonParser parser, String place, Step<Stored> element)
      throws IOException {
    parser.nextToken();
    for (int i = 0; parser.currentToken() != JsonToken.END_ARRAY; i++) {
      element.accept(Stored.of(JsonInput.take(parser), place + "[" + i + "]"));
    }
    parser.nextToken();
  }

  private static Stored parse(Path file, Parse parse) throws IOException {
    try (Reader text = Files.newBufferedReader(file);
        JsonParser parser = JsonInput.open(text)) {
      JsonNode json = parse.from(parser);
      JsonInput.requireEnd(parser);
      return Stored.of(json, file.toString());
    } catch (CharacterCodingException e) {
      throw JsonInput.notUtf8(file.toString(), e);
    } catch (JsonProcessingException e) {
      throw JsonInput.notJson(JsonInput.lineOf(file.toString(), e), e);
    }
  }

  /** Writes an indented document, with the same bytes on every system. */
  public static void write(Path file, JsonNode document) throws IOException {
    replace(
        file,
        out -> {
          INDENTED.writeValue(out, document);
          out.write('\n');
        });
  }

  /**
   * Replaces a file in one step, so that a kill or a full disk leaves the old one whole. A missing
   * folder is made; a link and the file's permissions stay.
   */
  public static void replace(Path file, Step<OutputStream> content, OpenOption... options)
      throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (!Files.isRegularFile(file)) {
      fill(file, content, options);
      return;
    }
    Path target = file.toRealPath();
    if (!Files.isWritable(target)) {
      throw new AccessDeniedException(file.toString());
    }
    Path draft = Files.createTempFile(requireNonNull(target.getParent()), ".assay", ".tmp");
    try {
      fill(draft, content, options);
      if (target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void fill(Path file, Step<OutputStream> content, OpenOption... options)
      throws IOException {
    try (OutputStream out = Files.newOutputStream(file, options)) {
      content.accept(out);
    }
  }
}
