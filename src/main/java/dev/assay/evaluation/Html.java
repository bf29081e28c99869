package dev.assay.evaluation;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** A piece of markup. Whatever goes into one is escaped, unless it is itself a piece of markup. */
final class Html {
  static final Html NONE = new Html("");

  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /**
   * Fills a template as {@link String#format} does, in no locale.
   *
   * @param template trusted markup, never the user's text
   */
  @SuppressWarnings("AnnotateFormatMethod") // That would add Error Prone's annotations to the jar.
  static Html of(String template, Object... values) {
    Object[] safe =
        Stream.of(values)
            .map(
                value ->
                    value instanceof Html || value instanceof Number
                        ? value
                        : escape(value.toString()))
            .toArray();
    return new Html(String.format(Locale.ROOT, template, safe));
  }

  /** Markup that is part of Assay, as it is. */
  static Html trusted(String markup) {
    return new Html(markup);
  }

  /** A piece for each element, one after another. */
  static <E> Html each(Collection<E> elements, Function<E, Html> piece) {
    return new Html(elements.stream().map(piece).map(Html::toString).collect(joining("\n")));
  }

  /** The pieces with nothing between them, for where white space shows. */
  static Html joined(List<Html> pieces) {
    return new Html(pieces.stream().map(Html::toString).collect(joining()));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  @Override
  public String toString() {
    return markup;
  }
}
