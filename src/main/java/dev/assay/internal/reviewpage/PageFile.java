package dev.assay.internal.reviewpage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.internal.storage.DocumentFile;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes the review page. What comes from users goes in as JSON, and never as markup. */
public record PageFile(String name, String schema, List<ReviewItem> items) {
  private static final List<String> SCRIPTS =
      List.of("schema.js", "draft.js", "form.js", "viewer.js", "storage.js", "review.js");

  /** Shared evenly among the documents. Each may pass its share by one image. */
  private static final long IMAGE_BYTES = 40_000_000;

  public PageFile {
    items = items.stream().sorted(ReviewItem.DOUBTFUL_FIRST).toList();
  }

  public void write(Path file) throws IOException {
    String style = resource("page.css");
    StringBuilder script = new StringBuilder();
    for (String each : SCRIPTS) {
      script.append(resource(each));
    }
    String html =
        resource("page.html")
            .replace("${styleHash}", policyHash(style))
            .replace("${scriptHash}", policyHash(script.toString()))
            .replace("${style}", style)
            .replace("${script}", script);
    String[] aroundData = html.split("\\$\\{data}", 2);
    DocumentFile.replace(
        file,
        out -> {
          out.write(aroundData[0].getBytes(UTF_8));
          writeData(out, Fingerprint.of(html + name + schema));
          out.write(aroundData[1].getBytes(UTF_8));
        });
  }

  /** One document at a time, so that only its images are in memory. */
  private void writeData(OutputStream out, String seed) throws IOException {
    String hash = seed;
    Set<String> ids = new HashSet<>();
    for (ReviewItem item : items) {
      ObjectNode row = rowOf(item, ids);
      String data = dataElement("class=item", item.toJson(row, IMAGE_BYTES / items.size()));
      out.write(data.getBytes(UTF_8));
      hash = Fingerprint.of(hash + data);
    }
    ObjectNode page = Json.object().put("name", name).put("schema", schema).put("hash", hash);
    out.write(dataElement("id=page", page).getBytes(UTF_8));
  }

  /** An evaluation refuses an id that comes twice. */
  private static ObjectNode rowOf(ReviewItem item, Set<String> taken) {
    String given = item.rowId();
    String id = given;
    for (int copy = 2; !taken.add(id); copy++) {
      id = given + " (" + copy + ")";
    }
    Input input = item.input();
    ObjectNode row = Json.object().put("id", id);
    item.file().ifPresent(path -> row.put("file", path));
    row.put("text", input.text());
    input.context().ifPresent(context -> row.put("context", context));
    return row;
  }

  /** With no "&lt;" in it, nothing can end the element. As bytes, half a surrogate is escaped. */
  private static String dataElement(String attribute, JsonNode json) throws IOException {
    String text = new String(Json.bytes(json), UTF_8).replace("<", "\\u003c");
    return "<script type=application/json " + attribute + ">" + text + "</script>\n";
  }

  private static String policyHash(String source) {
    byte[] digest = Fingerprint.sha256().digest(source.getBytes(UTF_8));
    return "sha256-" + Base64.getEncoder().encodeToString(digest);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(PageFile.class.getResourceAsStream(name))) {
      // A browser hashes a script with its line ends as LF.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }
}
