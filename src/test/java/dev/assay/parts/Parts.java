package dev.assay.parts;

import static java.util.stream.Collectors.joining;

import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.support.Results;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Models that read only the part that they are sent. */
final class Parts {
  private Parts() {}

  /** Answers each part with JSON that is written with apostrophes. */
  static Provider reading(UnaryOperator<String> answer) {
    return request -> Reply.of(Results.json(answer.apply(documentOf(request))));
  }

  static String documentOf(Request request) {
    String message = request.messages().get(0).text();
    return message.substring(
        message.indexOf("<document>\n") + "<document>\n".length(),
        message.lastIndexOf("\n</document>"));
  }

  /** A JSON list with an element for each match, in which {@code $1} stands for a group. */
  static String list(Pattern pattern, String part, String element) {
    return pattern
        .matcher(part)
        .results()
        .map(match -> pattern.matcher(match.group()).replaceFirst(element))
        .collect(joining(",", "[", "]"));
  }

  /** A text that parts of 200 characters split into one for each paragraph. */
  static String paragraphs(String... openings) {
    return Stream.of(openings)
        .map(opening -> opening + " " + "z".repeat(170 - opening.length()))
        .collect(joining("\n\n"));
  }
}
