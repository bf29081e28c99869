package dev.assay.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A JSON object from a file, whose accessors fail with its place and what is wrong there.
 *
 * @param place such as {@code rows.jsonl, line 3}
 */
public record Stored(JsonNode json, String place) {
  private static final ObjectReader READER =
      Json.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

  /** Jackson tells of its own settings, which whoever wrote the file cannot reach. */
  private static final Pattern PARSER_ADVICE =
      Pattern.compile(
          ": enable `.*| \\((not recognized as one|start marker at|for \\w+ starting at|bound as)"
              + " .*");

  private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");
  private static final ObjectWriter INDENTED =
      Json.writer()
          .with(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                          .withObjectEmptySeparator("")
                          .withArrayEmptySeparator(""))
                  .withObjectIndenter(INDENT)
                  .withArrayIndenter(INDENT));

  /** Reads a file in UTF-8 that is one JSON object. */
  public static Stored read(Path file) throws IOException {
    return parse(decode(Files.readAllBytes(file), file.toString()), file.toString());
  }

  /** Writes an indented document, with the same bytes on every system. */
  public static void write(Path file, JsonNode document) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    INDENTED.writeValue(bytes, document);
    bytes.write('\n');
    writeBytes(file, bytes.toByteArray());
  }

  /**
   * Replaces a file in one step, so that a kill or a full disk leaves the old one whole. A missing
   * folder is made; a link and the file's permissions stay.
   */
  public static void writeBytes(Path file, byte[] bytes) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (!Files.isRegularFile(file)) {
      Files.write(file, bytes);
      return;
    }
    Path target = file.toRealPath();
    if (!Files.isWritable(target)) {
      throw new AccessDeniedException(file.toString());
    }
    Path draft = Files.createTempFile(requireNonNull(target.getParent()), ".assay", ".tmp");
    try {
      Files.write(draft, bytes);
      if (target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The start of a document that {@link #requireFormat} accepts. */
  public static ObjectNode header(String format, int version) {
    return Json.object().put("format", format).put("formatVersion", version);
  }

  static String decode(byte[] bytes, String place) throws IOException {
    try {
      return withoutMark(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new IOException(place + ": the text is not UTF-8; save the file as UTF-8", e);
    }
  }

  private static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public static Stored parse(String text, String place) throws IOException {
    JsonNode json;
    try {
      json = READER.readTree(withoutMark(text));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new IOException(
          place
              + (at != null && text.contains("\n") ? ", line " + at.getLineNr() : "")
              + ": expected a JSON object in UTF-8: "
              + PARSER_ADVICE.matcher(e.getOriginalMessage()).replaceAll(""),
          e);
    }
    if (!json.isObject()) {
      throw new IOException(
          place
              + ": expected a JSON object, got "
              + (json.isMissingNode() ? "nothing" : Json.describe(json)));
    }
    return new Stored(json, place);
  }

  /** Checks that this is a document of that format, in a version that can be read. */
  public Stored requireFormat(String format, int newest) throws IOException {
    if (!format.equals(json.path("format").textValue())) {
      throw error("\"format\" is not " + Json.quote(format) + ", so this is another kind of file");
    }
    long version = count("formatVersion");
    if (version > newest) {
      throw error(
          "format version "
              + version
              + " is newer than "
              + newest
              + ", the last that this Assay reads; upgrade Assay");
    }
    return this;
  }

  public boolean has(String key) {
    return json.hasNonNull(key);
  }

  public String text(String key) throws IOException {
    return get(key, JsonNode::isTextual, "a string").textValue();
  }

  public Optional<String> optionalText(String key) throws IOException {
    return has(key) ? Optional.of(text(key)) : Optional.empty();
  }

  public boolean flag(String key) throws IOException {
    return get(key, JsonNode::isBoolean, "true or false").booleanValue();
  }

  public long count(String key) throws IOException {
    Predicate<JsonNode> isCount =
        value -> value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0;
    return get(key, isCount, "a whole number from 0 up").longValue();
  }

  public int smallCount(String key) throws IOException {
    return get(key, value -> value.isInt() && value.intValue() >= 0, "a whole number from 0 up")
        .intValue();
  }

  /** Any value, null included, that is there. */
  public JsonNode value(String key) throws IOException {
    return get(key, value -> true, "a value");
  }

  public <E extends Enum<E>> E constant(String key, Class<E> type) throws IOException {
    return constantNamed(text(key), type);
  }

  public <E extends Enum<E>> E constantNamed(String name, Class<E> type) throws IOException {
    return EnumSet.allOf(type).stream()
        .filter(constant -> constant.name().equals(name))
        .findFirst()
        .orElseThrow(() -> error(Json.quote(name) + " is not one of " + EnumSet.allOf(type)));
  }

  public Stored object(String key) throws IOException {
    return new Stored(get(key, JsonNode::isObject, "an object"), place + ", " + key);
  }

  public List<Stored> objects(String key) throws IOException {
    JsonNode array = array(key, JsonNode::isObject, "objects");
    return IntStream.range(0, array.size())
        .mapToObj(i -> new Stored(array.get(i), place + ", " + key + "[" + i + "]"))
        .toList();
  }

  public List<String> texts(String key) throws IOException {
    return Json.elements(array(key, JsonNode::isTextual, "strings")).map(JsonNode::asText).toList();
  }

  private JsonNode array(String key, Predicate<JsonNode> element, String what) throws IOException {
    return get(
        key,
        value -> value.isArray() && Json.elements(value).allMatch(element),
        "a list of " + what);
  }

  /** The value under a key, which must be there and be what {@code wanted} says in words. */
  public JsonNode get(String key, Predicate<JsonNode> test, String wanted) throws IOException {
    JsonNode value = json.get(key);
    if (value == null) {
      throw error(Json.quote(key) + " is missing");
    }
    if (!test.test(value)) {
      throw error(Json.quote(key) + " must be " + wanted + ", got " + Json.describe(value));
    }
    return value;
  }

  public IOException error(String cause) {
    return new IOException(place + ": " + cause);
  }
}
