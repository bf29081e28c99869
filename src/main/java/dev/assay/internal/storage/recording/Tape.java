package dev.assay.internal.storage.recording;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.storage.DocumentFile;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.storage.recording.Question.Prompt;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Price;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A recording as it is stored. Requests are sorted, so the bytes do not depend on the order of the
 * calls, and grouped by prompt, so a change to one shows once in a diff.
 *
 * @param exchanges the outcomes of each request, in the order in which they came
 */
record Tape(Capabilities capabilities, SortedMap<Question, List<RecordedOutcome>> exchanges) {
  private static final String FORMAT = "assay-recording";
  private static final int VERSION = 1;

  static Tape blank(Capabilities capabilities) {
    return new Tape(capabilities, new TreeMap<>(Question.ORDER));
  }

  void add(Question question, RecordedOutcome outcome) {
    exchanges.computeIfAbsent(question, first -> new ArrayList<>()).add(outcome);
  }

  void write(Path file) throws IOException {
    ObjectNode document = Stored.header(FORMAT, VERSION).set("capabilities", toJson(capabilities));
    ArrayNode prompts = document.putArray("prompts");
    Map<Prompt, ArrayNode> groups = new HashMap<>();
    exchanges.forEach(
        (question, outcomes) ->
            groups
                .computeIfAbsent(question.prompt(), prompt -> begin(prompt, prompts.addObject()))
                .add(exchange(question, outcomes)));
    DocumentFile.write(file, document);
  }

  /** An element of {@code prompts} for one call. Reading merges it with its like. */
  static ObjectNode entry(Question question, RecordedOutcome outcome) {
    ObjectNode json = Json.object();
    begin(question.prompt(), json).add(exchange(question, List.of(outcome)));
    return json;
  }

  private static ArrayNode begin(Prompt prompt, ObjectNode json) {
    json.put("mode", prompt.mode().name())
        .put("schemaName", prompt.schemaName())
        .put("schema", prompt.schema())
        .set("system", Lines.write(prompt.system()));
    return json.putArray("exchanges");
  }

  private static ObjectNode exchange(Question question, List<RecordedOutcome> outcomes) {
    ObjectNode json = Json.object();
    ArrayNode messages = json.putArray("messages");
    question.messages().forEach(text -> messages.addObject().set("text", Lines.write(text)));
    json.put("maxOutputTokens", question.maxOutputTokens());
    json.putArray("outcomes").addAll(outcomes.stream().map(RecordedOutcome::toJson).toList());
    return json;
  }

  private static ObjectNode toJson(Capabilities model) {
    ObjectNode json =
        Json.object()
            .put("model", model.model())
            .put("vendor", model.vendor())
            .put("dialect", model.dialect().name())
            .put("showsSchema", model.showsSchema())
            .put("constrainsDecoding", model.constrainsDecoding())
            .put("promptVersion", model.promptVersion())
            .put("forcesTool", model.forcesTool())
            .put("outputTokens", model.outputTokens())
            .put("outputCeiling", model.outputCeiling());
    if (!model.optionsLabel().isEmpty()) {
      json.put("options", model.optionsLabel());
    }
    if (model.isDeterministic()) {
      json.put("deterministic", true);
    }
    model.price().ifPresent(price -> json.set("price", toJson(price)));
    model.modes().stream().map(Mode::name).forEach(json.putArray("modes")::add);
    model.mediaTypes().stream().sorted().forEach(json.putArray("mediaTypes")::add);
    return json;
  }

  /** A replay makes no batch, so that price is not kept. */
  private static ObjectNode toJson(Price price) {
    return Json.object()
        .put("input", price.input().toPlainString())
        .put("cached", price.cached().toPlainString())
        .put("cacheWrite", price.cacheWrite().toPlainString())
        .put("output", price.output().toPlainString());
  }

  static Tape read(Path file) throws IOException {
    Stored document = DocumentFile.read(file).requireFormat(FORMAT, VERSION);
    Tape tape = blank(readCapabilities(document.object("capabilities")));
    for (Stored group : document.objects("prompts")) {
      Prompt prompt =
          new Prompt(
              group.constant("mode", Mode.class),
              group.text("schemaName"),
              group.text("schema"),
              Lines.read(group, "system"));
      for (Stored exchange : group.objects("exchanges")) {
        List<String> messages = new ArrayList<>();
        for (Stored message : exchange.objects("messages")) {
          messages.add(Lines.read(message, "text"));
        }
        Question question = new Question(prompt, messages, exchange.smallCount("maxOutputTokens"));
        for (Stored outcome : exchange.objects("outcomes")) {
          tape.add(question, RecordedOutcome.read(outcome));
        }
      }
    }
    return tape;
  }

  private static Capabilities readCapabilities(Stored json) throws IOException {
    List<Mode> modes = new ArrayList<>();
    for (String name : json.texts("modes")) {
      modes.add(json.constantNamed(name, Mode.class));
    }
    int first = json.smallCount("outputTokens");
    int ceiling = json.smallCount("outputCeiling");
    if (modes.isEmpty() || first == 0 || ceiling < first) {
      throw json.error("a model needs a mode, and 0 < outputTokens <= outputCeiling");
    }
    int promptVersion = json.has("promptVersion") ? json.smallCount("promptVersion") : 1;
    if (promptVersion == 0 || promptVersion > Capabilities.of("", modes.get(0)).promptVersion()) {
      throw json.error("this release has no promptVersion " + promptVersion + "; use a later one");
    }
    Capabilities model =
        Capabilities.of(json.text("model"), modes.get(0), modes.toArray(Mode[]::new))
            .withVendor(json.text("vendor"))
            .withDialect(json.constant("dialect", Dialect.class))
            .withShowsSchema(json.flag("showsSchema"))
            .withOptionsLabel(json.optionalText("options").orElse(""))
            .withDeterministic(json.has("deterministic") && json.flag("deterministic"))
            .withConstrainsDecoding(
                json.has("constrainsDecoding") && json.flag("constrainsDecoding"))
            .withPromptVersion(promptVersion)
            .withForcesTool(json.flag("forcesTool"))
            .withOutputTokens(first, ceiling)
            .withMediaTypes(json.texts("mediaTypes").toArray(String[]::new));
    return json.has("price") ? model.withPrice(readPrice(json.object("price"))) : model;
  }

  private static Price readPrice(Stored json) throws IOException {
    return Price.perMillionTokens(json.amount("input"), json.amount("output"))
        .withCached(json.amount("cached"))
        .withCacheWrite(json.amount("cacheWrite"));
  }
}
