package dev.assay.provider;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Examples;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.StreamEvent;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Orders.Line;
import dev.assay.provider.Orders.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * With a perfect model, no mix of features changes the result. Each dialect meets all 64 mixes, in
 * a random mode and on a random order. {@code -Dassay.seed=N} draws others.
 */
@ParameterizedClass
@EnumSource(Dialect.class)
class FeaturePairsTest {
  private enum Feature {
    GROUNDING,
    PARTS,
    STREAMING,
    ABSTENTION,
    CHOICES,
    EXAMPLES
  }

  private static final Extractor<Order> ORDERS = Extractor.of(Order.class);

  @Parameter Dialect dialect;
  @TempDir Path folder;
  private PerfectModel model;
  private Random random;

  @BeforeEach
  void start() {
    model = new PerfectModel(dialect);
    random = new Random(31L * Integer.getInteger("assay.seed", 1) + dialect.name().hashCode());
  }

  @AfterEach
  void stop() {
    model.close();
  }

  private static List<List<Feature>> mixes() {
    Feature[] all = Feature.values();
    return IntStream.range(0, 1 << all.length)
        .mapToObj(
            bits ->
                IntStream.range(0, all.length)
                    .filter(i -> (bits >> i & 1) == 1)
                    .mapToObj(i -> all[i])
                    .toList())
        .toList();
  }

  @Test
  void aRecord() {
    everyMixGives(ORDERS, "", Order::lines);
  }

  @Test
  void aList() {
    everyMixGives(Extractor.listOf(Line.class), "/lines", lines -> lines);
  }

  @Test
  void aRunTimeSchema() {
    everyMixGives(
        Extractor.ofSchema(ORDERS.jsonSchema()),
        "",
        order -> (List<?>) ((Map<?, ?>) order).get("lines"));
  }

  @Test
  void aTextWithNoOrderIsNotFound() {
    for (List<Feature> mix : mixes()) {
      if (mix.contains(Feature.ABSTENTION)) {
        Extraction<Order> result =
            run(with(mix, ORDERS, "lines[].item"), mix, Orders.NOTHING, new ArrayList<>());

        assertThat(errorOf(result).kind())
            .as(() -> story(mix, result))
            .isEqualTo(ExtractionError.Kind.NOT_FOUND);
      }
    }
  }

  /** The pointer says which part of the order the extractor is for. */
  private <T> void everyMixGives(Extractor<T> plain, String pointer, Function<T, List<?>> lines) {
    String item = pointer.isEmpty() ? "lines[].item" : "[].item";
    for (List<Feature> mix : mixes()) {
      Order order = Orders.random(random);
      List<Object> streamed = new ArrayList<>();

      Extraction<T> result = run(with(mix, plain, item), mix, Orders.text(order), streamed);

      String story = story(mix, result);
      assertThat(result.isSuccess()).as(story).isTrue();
      assertThat(stated(plain, result.orElseThrow()))
          .as(story)
          .isEqualTo(stated(ORDERS, order).at(pointer));
      assertThat(result.trace().attempts()).as(story).allMatch(each -> each.issues().isEmpty());
      assertThat(result.trace().parts().size() > 1)
          .as(story)
          .isEqualTo(mix.contains(Feature.PARTS));
      if (mix.contains(Feature.STREAMING)) {
        assertThat(streamed).as(story).isEqualTo(lines.apply(result.orElseThrow()));
      }
    }
  }

  /** Under a run-time schema, parts leave out an optional key where a whole reply has null. */
  private static <T> JsonNode stated(Extractor<T> extractor, T value) {
    JsonNode json = tree(extractor.toJson(value));
    return json instanceof ObjectNode object ? object.removeNulls() : json;
  }

  private <T> Extractor<T> with(List<Feature> mix, Extractor<T> plain, String item) {
    List<Mode> modes = List.copyOf(model.capabilities().modes());
    Extractor<T> extractor =
        plain.withProvider(model).withMode(modes.get(random.nextInt(modes.size())));
    for (Feature feature : mix) {
      extractor =
          switch (feature) {
            case GROUNDING -> extractor.withGrounding();
            case PARTS -> extractor.withPartLength(random.nextInt(200, 250));
            case STREAMING -> extractor;
            case ABSTENTION -> extractor.withAbstention();
            case CHOICES -> extractor.withChoices(item, Orders.ITEMS);
            case EXAMPLES -> extractor.withExamples(examples(item.startsWith("[") ? "/lines" : ""));
          };
    }
    return extractor;
  }

  /** Another order from the same vendor. */
  private Examples examples(String pointer) {
    Order order = Orders.random(random);
    ObjectNode row = Json.object().put("id", "earlier").put("text", Orders.text(order));
    row.set("expected", tree(ORDERS.toJson(order)).at(pointer));
    try {
      return Examples.load(Files.writeString(folder.resolve("rows.jsonl"), row.toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> Extraction<T> run(
      Extractor<T> extractor, List<Feature> mix, String text, List<Object> streamed) {
    if (!mix.contains(Feature.STREAMING)) {
      return extractor.extract(text);
    }
    try (var stream = extractor.stream(text)) {
      for (StreamEvent event : stream) {
        assertThat(event).isNotInstanceOf(StreamEvent.Discard.class);
        if (event instanceof StreamEvent.Element element) {
          streamed.add(element.value());
        }
      }
      return stream.result();
    }
  }

  private static String story(List<Feature> mix, Extraction<?> result) {
    return mix + " on\n" + result.trace().input().text() + "\n" + result.trace().render();
  }
}
