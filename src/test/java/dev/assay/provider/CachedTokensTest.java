package dev.assay.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.ModelServer;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each server tells of 100 tokens in, 80 of them cached, and 9 out. */
class CachedTokensTest {
  private static final Price PRICE =
      Price.perMillionTokens(new BigDecimal("1000000"), BigDecimal.ZERO)
          .withCached(new BigDecimal("100000"))
          .withCacheWrite(new BigDecimal("2000000"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CHAT | 15 | 43 | 'prompt_tokens':100,'prompt_tokens_details':{'cached_tokens':80,'cache_write_tokens':15}
          CHAT | 15 | 43 | 'prompt_tokens':100,'prompt_tokens_details':{'cached_tokens':80},'cache_read_input_tokens':80,'cache_creation_input_tokens':15
          CHAT | 0 | 28 | 'prompt_tokens':100,'prompt_cache_hit_tokens':80,'prompt_cache_miss_tokens':20
          CHAT | 0 | 28 | 'prompt_tokens':100,'num_cached_tokens':80,'prompt_tokens_details':null
          CHAT | 0 | 28 | 'prompt_tokens':100,'cached_tokens':80
          RESPONSES | 15 | 43 | 'input_tokens':100,'input_tokens_details':{'cached_tokens':80,'cache_write_tokens':15}
          ANTHROPIC | 15 | 43 | 'input_tokens':5,'cache_read_input_tokens':80,'cache_creation_input_tokens':15
          GEMINI | 0 | 28 | 'promptTokenCount':90,'toolUsePromptTokenCount':10,'cachedContentTokenCount':80
          OLLAMA | 0 | 28 | 'prompt_eval_count':100,'prompt_eval_cached_count':80
          """)
  void theyArePricedWholeOrStreamed(Wire wire, int written, BigDecimal cost, String input)
      throws Exception {
    String counts = input.replace('\'', '"');
    List<String> events =
        Streams.events(wire, Mode.PROMPTED, Wire.GOOD).stream()
            .map(event -> event.replaceAll("\"\\w+\":7\\b", counts))
            .toList();
    Usage expected = Usage.of(100, 9).withCachedTokens(80).withCacheWriteTokens(written);

    try (var server = ModelServer.start(Streams.serve(events))) {
      assertThat(wire.at(server).stream(Wire.request(Mode.PROMPTED), piece -> {}).usage())
          .isEqualTo(expected);
    }
    Usage whole = wire.complete(Mode.PROMPTED, ModelServer.ok(bodyWith(wire, counts))).usage();
    assertThat(whole).isEqualTo(expected);
    assertThat(PRICE.costOf(whole)).isEqualTo(cost);
  }

  private static String bodyWith(Wire wire, String counts) {
    String body =
        switch (wire) {
          case CHAT -> "{'choices':[{'message':{}}],'usage':{$IN,'completion_tokens':9}}";
          case RESPONSES -> "{'output':[],'usage':{$IN,'output_tokens':9}}";
          case ANTHROPIC -> "{'content':[],'usage':{$IN,'output_tokens':9}}";
          case GEMINI -> "{'usageMetadata':{$IN,'candidatesTokenCount':9}}";
          case OLLAMA -> "{'message':{},'done':true,$IN,'eval_count':9}";
        };
    return body.replace('\'', '"').replace("$IN", counts);
  }
}
