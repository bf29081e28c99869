package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Providers;
import dev.assay.provider.Reply;
import dev.assay.provider.TokenProbability;
import dev.assay.provider.ToolCall;
import dev.assay.testing.FakeProvider;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An unlikely token lowers the value that it wrote, and no other. Here ~ marks such a token. */
class TokenAlignmentTest {
  enum Kind {
    coffee_shop,
    coffee_bar,
    pub
  }

  record Venue(String name, String city, int seats, Optional<Kind> kind) {}

  record Line(String item, int quantity) {}

  record Order(String buyer, List<Line> lines) {}

  private static final String TEXT =
      "The coffee shop Café \"東京\" 🙂 in Oslo has 12 seats, and 30 in summer.";
  private static final Capabilities MODEL =
      Capabilities.of("m", Mode.STRICT_SCHEMA).withDialect(Dialect.OPENAI);

  /** A token for each byte, so that characters are split. */
  private static List<TokenProbability> tokens(String marked, double unlikely) {
    List<TokenProbability> tokens = new ArrayList<>();
    boolean isMarked = false;
    for (byte each : marked.replace('\'', '"').getBytes(UTF_8)) {
      if (each != '~') {
        tokens.add(TokenProbability.of(new byte[] {each}, isMarked ? unlikely : 0));
      }
      isMarked = each == '~';
    }
    return tokens;
  }

  private static String plain(String marked) {
    return marked.replace("~", "").replace('\'', '"');
  }

  private static List<String> lowered(Extractor<?> extractor, String text, String... marked) {
    return lowered(
        extractor,
        text,
        unlikely ->
            Arrays.stream(marked)
                .map(each -> Reply.of(plain(each)).withTokenProbabilities(tokens(each, unlikely)))
                .toList());
  }

  /** The paths that score less than when every token is certain. */
  private static List<String> lowered(
      Extractor<?> extractor, String text, Function<Double, List<Reply>> replies) {
    List<Map<String, Double>> runs = new ArrayList<>();
    for (double unlikely : new double[] {0, -3}) {
      FakeProvider model = FakeProvider.replying().offering(MODEL);
      replies.apply(unlikely).forEach(model::thenReply);
      Extraction<?> result = extractor.withProvider(model).withConfidence().extract(text);
      result.orElseThrow();
      assertThat(model.requests())
          .hasSameSizeAs(replies.apply(unlikely))
          .allMatch(request -> request.wantsTokenProbabilities());
      runs.add(result.trace().confidence());
    }
    return runs.get(0).keySet().stream()
        .filter(path -> runs.get(1).get(path) < runs.get(0).get(path))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          {'name':'Café','city':'~Oslo','seats':12,'kind':null} | city
          {'name':'Café','city':'Osl~o','seats':12,'kind':null} | city
          {'name':'Café \\'東京\\' ~🙂','city':'Oslo','seats':12,'kind':null} | name
          {'name':'Caf\\u00e9 \\'東京\\' 🙂','city':'Oslo','seats':1~2,'kind':null} | seats
          {'name':'Oslo','city':'~Oslo','seats':12,'kind':null} | city
          {'name':'Café','city':'Oslo','seats':12,'kind':~null} | kind
          {'name':'Café','city':'Oslo','seats':12,'kind':'coffee_~shop'} | kind
          Søk: ```json {'name':'Café','city':'Oslo','seats':~12,'kind':null} ``` | seats
          <think>{'name':'~Café','city':'Oslo','seats':12,'kind':null}</think>{'name':'Café','city':'~Oslo','seats':12,'kind':null} | city
          """)
  void anUnlikelyTokenLowersItsOwnValue(String reply, String path) {
    assertThat(lowered(Extractor.of(Venue.class), TEXT, reply)).containsExactly(path);
  }

  @Test
  void whatAGrammarForcesDoesNotCount() {
    String reply = "~{'~name'~:'Café~'~,~ 'city':'Oslo','seats':12,'kind':'p~u~b~'~}";

    assertThat(lowered(Extractor.of(Venue.class), TEXT, reply)).isEmpty();
  }

  @Test
  void tokensMayHoldAToolCallsMarkupAndMarksForPartsOfCharacters() {
    String arguments = plain("{'name':'東京','city':'Oslo','seats':12,'kind':null}");
    String written =
        "<tool_call>{'name': 'Venue', 'arguments': {'name': '\uFFFD~\uFFFD', 'city': 'Oslo',"
            + " 'seats': 12, 'kind': null}}</tool_call>";

    assertThat(
            lowered(
                Extractor.of(Venue.class),
                TEXT,
                unlikely ->
                    List.of(
                        Reply.of("")
                            .withToolCalls(List.of(ToolCall.of("1", arguments)))
                            .withTokenProbabilities(tokens(written, unlikely)))))
        .containsExactly("name");
  }

  @Test
  void tokensThatSpellSomethingElseAreIgnored() {
    String reply = plain("{'name':'Café','city':'Oslo','seats':12,'kind':null}");

    assertThat(
            lowered(
                Extractor.of(Venue.class),
                TEXT,
                unlikely ->
                    List.of(
                        Reply.of(reply)
                            .withTokenProbabilities(
                                tokens("{'name':'~Café','city':'~Os", unlikely)))))
        .isEmpty();
  }

  @Test
  void valuesAreFollowedOutOfADialectsWrappers() {
    assertThat(lowered(Extractor.of(Kind.class), TEXT, "{'value':'~pub'}")).containsExactly("");
    assertThat(
            lowered(Extractor.of(new TypeToken<List<Integer>>() {}), TEXT, "{'value':[12,~12,30]}"))
        .containsExactly("[1]");
    assertThat(
            lowered(
                Extractor.of(new TypeToken<Map<String, Integer>>() {}),
                TEXT,
                "{'value':[{'key':'winter','value':12},{'key':'summer','value':~30}]}"))
        .containsExactly("summer");
  }

  @Test
  void aDateThatWasCopiedAsWrittenKeepsItsProbability() {
    record Visit(String city, LocalDate day) {}
    List<Double> scores = new ArrayList<>();
    for (double unlikely : new double[] {0, -3}) {
      String reply = "{'city':'Oslo','day':'2~5/03/2018'}";
      FakeProvider model =
          FakeProvider.replying()
              .offering(Providers.ollama("m").capabilities())
              .thenReply(Reply.of(plain(reply)).withTokenProbabilities(tokens(reply, unlikely)));
      scores.add(
          Extractor.of(Visit.class)
              .withProvider(model)
              .withConfidence()
              .extract("Oslo, 25/03/2018")
              .trace()
              .confidence()
              .get("day"));
    }

    assertThat(scores.get(1)).isLessThan(scores.get(0));
  }

  @Test
  void aRepairReplacesEveryProbability() {
    assertThat(
            lowered(
                Extractor.of(Venue.class),
                TEXT,
                "{'name':'~Café','city':'Oslo','seats':'many','kind':null}",
                "{'name':'Café','city':'~Oslo','seats':12,'kind':null}"))
        .containsExactly("city");
  }

  @Test
  void aFollowUpReplacesOnlyThoseOfItsValues() {
    Extractor<Order> orders = Extractor.of(Order.class).withGrounding();
    String text = "Oslo buys\nseats, quantity 12\nsummer, quantity 13570";
    String first =
        "{'buyer':'~Oslo','lines':[{'item':'seats','quantity':12},{'item':'summer','quantity':%s}]}";

    assertThat(lowered(orders, text, first.formatted("~13560"), "{'lines[1].quantity':13570}"))
        .containsExactly("buyer");
    assertThat(lowered(orders, text, first.formatted("13560"), "{'lines[1].quantity':~13570}"))
        .containsExactly("buyer", "lines[1].quantity");
  }

  @Test
  void valuesAreFollowedFromThePartsIntoTheMergedList() {
    String text = "Jo buys 2 bolts.\n" + "Nothing here.\n".repeat(18) + "And 5 nuts.";

    assertThat(
            lowered(
                Extractor.of(Order.class).withPartLength(200).withMaxConcurrentParts(1),
                text,
                "{'buyer':'Jo','lines':[{'item':'bolts','quantity':2}]}",
                "{'buyer':null,'lines':[{'item':'nuts','quantity':~5}]}"))
        .containsExactly("lines[1].quantity");
  }
}
