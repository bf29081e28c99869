package dev.assay.internal.evidence.texts;

import static java.util.stream.Collectors.toSet;

import java.lang.Character.UnicodeScript;
import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table of locale data for each script, built when a text first needs it. Loading every locale
 * takes seconds, and a text in one script has no use for the others.
 */
public final class PerScript<T> {
  private final Function<List<Locale>, T> builder;
  private final Map<UnicodeScript, SharedTable<T>> tables = new ConcurrentHashMap<>();

  /** The builder is given the JDK's locales that may be written in a script. */
  public PerScript(Function<List<Locale>, T> builder) {
    this.builder = builder;
  }

  /** The table for the script of the letter at an index. */
  public T at(Letters text, int index) {
    return tables
        .computeIfAbsent(
            text.scriptAt(index),
            script -> new SharedTable<>(() -> builder.apply(localesOf(script))))
        .get(text);
  }

  /** The locales of the forty or so most used languages, which are those that the JDK can sort. */
  public static Set<Locale> mostUsed() {
    return Set.copyOf(List.of(Collator.getAvailableLocales()));
  }

  /** Each language of these locales once for each script that it has, without a region. */
  public static List<Locale> languagesOf(List<Locale> locales) {
    return locales.stream()
        .map(
            locale ->
                new Locale.Builder()
                    .setLanguage(locale.getLanguage())
                    .setScript(locale.getScript())
                    .build())
        .distinct()
        .toList();
  }

  private static List<Locale> localesOf(UnicodeScript script) {
    Locale[] all = Locale.getAvailableLocales();
    Set<String> languages =
        Stream.of(all)
            .filter(locale -> isIn(script, locale))
            .map(Locale::getLanguage)
            .collect(toSet());
    // Only some locales of a language name their script. Those add nothing if it has no other.
    Set<String> inSeveral =
        Stream.of(all)
            .filter(locale -> !locale.getScript().isEmpty() && !isIn(script, locale))
            .map(Locale::getLanguage)
            .collect(toSet());
    return Stream.of(all)
        .filter(locale -> languages.contains(locale.getLanguage()))
        .filter(
            locale ->
                locale.getScript().isEmpty()
                    || (isIn(script, locale)
                        && (script == UnicodeScript.HAN
                            || locale.getCountry().isEmpty()
                            || inSeveral.contains(locale.getLanguage()))))
        .sorted(Comparator.comparing(Locale::toString))
        .toList();
  }

  private static boolean isIn(UnicodeScript script, Locale locale) {
    try {
      return switch (locale.getScript()) {
        case "" -> locale.equals(Locale.ROOT) && script == UnicodeScript.LATIN;
        case "Hans", "Hant" -> script == UnicodeScript.HAN;
        case "Jpan" -> script == UnicodeScript.HAN || script == UnicodeScript.KATAKANA;
        case "Kore" -> script == UnicodeScript.HANGUL;
        default -> script == UnicodeScript.forName(locale.getScript());
      };
    } catch (IllegalArgumentException notInUnicode) {
      return false;
    }
  }
}
