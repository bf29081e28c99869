package dev.assay;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.ModularApp;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A user's module, compiled and run against the module {@code dev.assay} in a JVM of its own. */
@Timeout(120)
class ModulePathTest {
  private static final Pattern ADVICE = Pattern.compile("\"((?:opens|requires) [^\"]+;)\"");

  private static final Map<String, String> SHOP =
      Map.of(
          "shop/order/Order.java",
          """
          package shop.order;
          public record Order(
              @jakarta.validation.constraints.Min(1) int number,
              shop.size.Size size,
              java.time.@org.jspecify.annotations.Nullable LocalDate due) {}
          """,
          "shop/size/Size.java",
          """
          package shop.size;
          public enum Size { @com.fasterxml.jackson.annotation.JsonProperty("s") SMALL }
          """,
          "shop/pair/Pair.java",
          "package shop.pair; public record Pair(@shop.rule.Even(but = 1) int shoes) {}",
          "shop/rule/Even.java",
          """
          package shop.rule;
          import java.lang.annotation.*;
          @jakarta.validation.Constraint(validatedBy = shop.check.IsEven.class)
          @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.FIELD)
          public @interface Even {
            int but();
            String message() default "must be even or {but}";
            Class<?>[] groups() default {};
            Class<? extends jakarta.validation.Payload>[] payload() default {};
          }
          """,
          "shop/check/IsEven.java",
          """
          package shop.check;
          import jakarta.validation.*;
          public class IsEven implements ConstraintValidator<shop.rule.Even, Integer> {
            public boolean isValid(Integer n, ConstraintValidatorContext c) { return n % 2 == 0; }
          }
          """,
          "shop/tag/Tag.java",
          """
          package shop.tag;
          import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
          public record Tag(@JsonDeserialize(using = shop.reader.Loud.class) String word) {}
          """,
          "shop/reader/Loud.java",
          """
          package shop.reader;
          import com.fasterxml.jackson.databind.*;
          public class Loud extends JsonDeserializer<String> {
            public String deserialize(com.fasterxml.jackson.core.JsonParser p, DeserializationContext c)
                throws java.io.IOException { return p.getText() + "!"; }
          }
          """);

  @TempDir Path folder;

  @Test
  void followingTheAdviceOnWhatToOpenIsEnough() throws Exception {
    var app =
        new ModularApp(
            folder,
            SHOP,
            """
            show(() -> Extractor.of(shop.order.Order.class),
                "{'number':0,'size':'s'}", "{'number':1,'size':'s','due':'2026-03-04'}");
            show(() -> Extractor.of(shop.pair.Pair.class), "{'shoes':3}", "{'shoes':4}");
            show(() -> Extractor.of(shop.tag.Tag.class,
                TypeOptions.defaults().withWireType(shop.reader.Loud.class, String.class)), "{'word':'a'}");
            """);

    String directives = "requires dev.assay; requires com.fasterxml.jackson.databind;";
    String output = app.run(directives);
    assertThat(output).contains("add \"opens shop.order to dev.assay;\" to its module-info.java");
    for (String advice = adviceIn(output); !advice.isEmpty(); advice = adviceIn(output)) {
      assertThat(directives).doesNotContain(advice);
      directives += advice;
      output = app.run(directives);
    }

    assertThat(output.lines())
        .containsExactly(
            "Order[number=1, size=SMALL, due=2026-03-04] after [number: must be greater than or"
                + " equal to 1]",
            "Pair[shoes=4] after [shoes: must be even or 1]",
            "Tag[word=a!] after []");
  }

  @Test
  void optionalLibrariesWorkAsModulesAndFromTheClassPathAndAreMissedByName() throws Exception {
    var app =
        new ModularApp(
            folder,
            Map.of(),
            """
            show(() -> Extractor.ofSchema("{'type':'array','items':{'format':'date-time'}}".replace('\\'', '"')),
                "['noon']", "['2026-03-04T12:00:00Z']");
            show(() -> Extractor.listOf(Integer.class)
                .withListener(dev.assay.monitoring.MicrometerListeners.meters()), "[1]");
            """);

    String missing = app.run("requires dev.assay;");
    assertThat(missing)
        .contains("com.networknt:json-schema-validator", "io.micrometer:micrometer-core");

    for (String output :
        new String[] {
          app.run("requires dev.assay;" + adviceIn(missing)),
          app.runWithTheRestOnTheClassPath("requires dev.assay;" + adviceIn(missing)),
          app.runWithTheRestOnTheClassPath("requires dev.assay;")
        }) {
      assertThat(output).startsWith("[2026-03-04T12:00:00Z] after [[0]: ").endsWith("[1] after []");
    }
  }

  @Test
  void aChatModelOfEitherFrameworkWorksWithItsModuleRequired() throws Exception {
    var app =
        new ModularApp(
            folder,
            Map.of(),
            """
            var spring = dev.assay.integration.springai.SpringAiProvider.of(prompt ->
                new org.springframework.ai.chat.model.ChatResponse(java.util.List.of(
                    new org.springframework.ai.chat.model.Generation(
                        new org.springframework.ai.chat.messages.AssistantMessage("[1]")))));
            var langChain = dev.assay.integration.langchain4j.LangChain4jProvider.of(
                new dev.langchain4j.model.chat.ChatModel() {
                  public dev.langchain4j.model.chat.response.ChatResponse doChat(
                      dev.langchain4j.model.chat.request.ChatRequest request) {
                    return dev.langchain4j.model.chat.response.ChatResponse.builder()
                        .aiMessage(dev.langchain4j.data.message.AiMessage.from("[2]")).build();
                  }
                });
            for (var provider : java.util.List.of(spring, langChain)) {
              System.out.println(Extractor.listOf(Integer.class).withProvider(provider).extract("x").orElseThrow());
            }
            """);

    String output =
        app.runWithTheRestOnTheClassPath(
            "requires dev.assay; requires langchain4j.core; requires spring.ai.model; requires"
                + " spring.ai.commons; requires reactor.core; requires org.reactivestreams;");

    assertThat(output.lines()).containsExactly("[1]", "[2]");
  }

  private static String adviceIn(String output) {
    return ADVICE.matcher(output).results().map(found -> found.group(1)).collect(joining());
  }
}
