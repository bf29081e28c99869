package dev.assay.internal.wire;

import static dev.assay.internal.wire.WireJson.text;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.http.Response;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An error from any server, with the differences in layout taken out. */
public final class ServerError {
  /** How many characters of a server's words an exception keeps. */
  public static final int LONGEST_DETAIL = 2_000;

  /** A message says what is wrong at its start; further on, it may be quoting the request. */
  private static final int SEARCHED_LENGTH = 500;

  private final Response response;
  private final JsonNode error;
  private final String words;
  private final String searched;
  private final Set<String> codes;

  private ServerError(Response response, JsonNode error) {
    this.response = response;
    this.error = error;
    String message = messageOf(error);
    // Printing JSON again undoes any escapes that would hide an echoed key from redaction.
    String whole = error.isMissingNode() ? response.body().strip() : error.toString();
    this.words = message.isBlank() ? whole : message;
    // A body that is JSON but has no message may be an echo of the request.
    this.searched =
        Json.shorten(error.isMissingNode() ? words : message, SEARCHED_LENGTH)
            .toLowerCase(Locale.ROOT);
    Stream<String> inBody =
        Stream.concat(
                Stream.of("/code", "/type", "/status", "/details/error_code").map(error::at),
                error.path("details").findValues("reason").stream())
            .map(WireJson::text);
    this.codes =
        Stream.concat(inBody, awsClass(response).stream())
            .map(code -> code.toLowerCase(Locale.ROOT))
            .collect(toUnmodifiableSet());
  }

  /** AWS names the class in a header, perhaps between a namespace and a URL. */
  private static Optional<String> awsClass(Response response) {
    return response.header("x-amzn-errortype").map(type -> type.replaceAll("^[^:]*#|:.*", ""));
  }

  /** The error in a response, which gateways and the Responses API also put under HTTP 200. */
  public static Optional<ServerError> in(Response response, JsonNode body) {
    JsonNode root = body.isArray() && !body.isEmpty() ? body.path(0) : body;
    for (JsonNode holder : List.of(root, root.path("choices").path(0))) {
      if (holder.has("error") && saysAnything(holder.path("error"))) {
        return Optional.of(new ServerError(response, holder.path("error")));
      }
    }
    // SGLang and older vLLM; AWS
    boolean flat = text(root.path("object")).equals("error") || awsClass(response).isPresent();
    return response.isSuccess() && !flat
        ? Optional.empty()
        : Optional.of(new ServerError(response, root));
  }

  /** Some servers put an error with nothing in it beside every good reply. */
  private static boolean saysAnything(JsonNode node) {
    return !text(node).isEmpty()
        || node.longValue() != 0
        || Json.elements(node).anyMatch(ServerError::saysAnything);
  }

  private static String messageOf(JsonNode error) {
    return Stream.of(
            error,
            error.path("message"),
            error.path("Message"),
            error.at("/message/detail"),
            error.path("detail"),
            error.at("/metadata/raw"))
        .map(ServerError::wordsOf)
        .filter(part -> !part.isBlank())
        .collect(joining(": "));
  }

  /** A string, or the list of places and complaints that a Python server's validation gives. */
  private static String wordsOf(JsonNode part) {
    if (!part.isArray()) {
      return text(part);
    }
    return Json.elements(part)
        .map(item -> item.path("loc") + " " + text(item.path("msg")))
        .collect(joining("; "));
  }

  public Response response() {
    return response;
  }

  /** The HTTP status, or under HTTP 200 the one that the body stands for, if it says. */
  public int status() {
    return !response.isSuccess()
        ? response.status()
        : Stream.of("code", "status_code", "status")
            .map(field -> error.path(field).asInt())
            .filter(inner -> inner >= 400 && inner < 600)
            .findFirst()
            .orElse(response.status());
  }

  /** The part of the body that is the error, or the missing node if the body is not JSON. */
  public JsonNode json() {
    return error;
  }

  /** The start of the message in lower case, which is where wordings are looked for. */
  public String searched() {
    return searched;
  }

  /** What the server said. It may quote the input or the key. */
  public String words() {
    return words;
  }

  /** The request field that the server blames, or an empty string. */
  public String param() {
    String param = text(error.path("param"));
    return param.equals("None") ? "" : param; // a Python gateway's way to say null
  }

  /** Whether the message has any of these lower-case phrases. */
  public boolean mentions(String... phrases) {
    return Stream.of(phrases).anyMatch(searched::contains);
  }

  /** Whether the request was refused over a field, which the pattern matches as a whole word. */
  public boolean rejects(String field) {
    return (response.status() == 400 || response.status() == 422)
        && Pattern.compile("\\b(?:" + field + ")\\b").matcher(param() + " " + searched).find();
  }

  /**
   * Whether the error is about a setting, which the pattern matches with no letter on either side.
   * An error that names a field is about that one, whatever its message quotes.
   */
  public boolean blames(String setting) {
    String place = param().isEmpty() ? searched : param().toLowerCase(Locale.ROOT);
    return Pattern.compile("(?<!\\p{L})(?:" + setting + ")(?!\\p{L})").matcher(place).find();
  }

  /** Whether any of the error's machine-readable names is one of these, in lower case. */
  public boolean hasCode(String... names) {
    return Stream.of(names).anyMatch(codes::contains);
  }

  /** Whether any of those names holds this lower-case word. */
  public boolean hasCodeWith(String word) {
    return codes.stream().anyMatch(code -> code.contains(word));
  }
}
