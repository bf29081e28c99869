package dev.assay.internal.schema.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainRegexTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          INV-\\d{4} -> ^(INV-[0-9]{4})$
          ^(?:a|b)+?$ -> ^((a|b)+)$
          a|b -> ^(a|b)$
          (?<year>\\d+)\\-\\D -> ^(([0-9]+)-[^0-9])$
          [\\w\\-.]+\\.com -> ^([A-Za-z0-9_.-]+\\.com)$
          """)
  void rewritesInThePlainestSyntax(String java, String plain) {
    assertThat(PlainRegex.of(java)).contains(plain);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(?i)a", "a++", "\\p{L}", "(?=a)a", "(a)\\1", "[a&&[^b]]", "\\Qa\\E", "\\bword"})
  void leavesJavasOwnSyntaxAlone(String java) {
    assertThat(PlainRegex.of(java)).isEmpty();
  }

  @Test
  void aRewriteMatchesExactlyWhatTheOriginalDoes() {
    List<String> tokens =
        List.of(
            "a", "c", "0", "-", "-", "[", "[", "[^", "]", "]", "]", "(", "(?:", ")", "|", "*", "?",
            "{2}", "^", "$", ".", "\\d", "\\w", "\\W", "\\-", "\\.", "\\]", "\\^");
    Random random = new Random(1);
    int rewritten = 0;
    for (int i = 0; i < 40_000; i++) {
      String java =
          random
              .ints(1 + random.nextInt(7), 0, tokens.size())
              .mapToObj(tokens::get)
              .collect(joining());
      Optional<String> plain = compiles(java) ? PlainRegex.of(java) : Optional.empty();
      if (plain.isPresent()) {
        rewritten++;
        Predicate<String> original = Pattern.compile(java).asMatchPredicate();
        Predicate<String> rewrite = Pattern.compile(plain.get()).asPredicate();
        for (int j = 0; j < 30; j++) {
          String text =
              random
                  .ints(random.nextInt(4), 0, 10)
                  .mapToObj(n -> "abc0-.]^_/".substring(n, n + 1))
                  .collect(joining());
          assertThat(rewrite.test(text))
              .as("%s as %s on %s", java, plain.get(), text)
              .isEqualTo(original.test(text));
        }
      }
    }
    assertThat(rewritten).isGreaterThan(5_000);
  }

  private static boolean compiles(String regex) {
    return catchThrowable(() -> Pattern.compile(regex)) == null;
  }
}
