package dev.assay.internal.wire.http;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Where a server is. It prints without its query, which may hold a key. */
public final class Address {
  private final HttpUrl url;

  private Address(HttpUrl url) {
    this.url = url;
  }

  /** Errors never quote the text, since a key passed in the wrong place would end up in a log. */
  public static Address parse(String baseUrl) {
    HttpUrl url = HttpUrl.parse(baseUrl);
    if (url == null) {
      throw new IllegalArgumentException(
          "The base URL must be an http or https URL, such as http://localhost:8000/v1");
    }
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      throw new IllegalArgumentException(
          "The base URL must not hold a user name or password; send them in a header");
    }
    return new Address(url);
  }

  /**
   * This address followed by a route, less any start of the route that it already ends with:
   * vendors disagree on whether {@code /v1} belongs to a base URL, so users give it either way.
   */
  public Address resolve(List<String> route) {
    List<String> base = url.pathSegments().stream().filter(part -> !part.isEmpty()).toList();
    int shared = Math.min(base.size(), route.size());
    while (!base.subList(base.size() - shared, base.size()).equals(route.subList(0, shared))) {
      shared--;
    }
    HttpUrl.Builder resolved = url.newBuilder().encodedPath("/");
    base.forEach(resolved::addPathSegment);
    route.subList(shared, route.size()).forEach(resolved::addPathSegment);
    return new Address(resolved.build());
  }

  /** This address with another last segment. */
  public Address sibling(String segment) {
    return new Address(url.newBuilder().setPathSegment(url.pathSize() - 1, segment).build());
  }

  /** This address with these parameters in its query, in place of any of the same names. */
  public Address with(Map<String, String> parameters) {
    HttpUrl.Builder changed = url.newBuilder();
    parameters.forEach(changed::setQueryParameter);
    return new Address(changed.build());
  }

  /** The query's parameters by name, each both as it is sent and as a server decodes it. */
  public List<Map.Entry<String, String>> parameters() {
    if (url.query() == null) {
      return List.of();
    }
    return Stream.of(url.encodedQuery(), url.query())
        .flatMap(query -> Stream.of(query.split("&")))
        .map(parameter -> parameter.split("=", 2))
        .filter(pair -> pair.length == 2)
        .map(pair -> Map.entry(pair[0], pair[1]))
        .toList();
  }

  public boolean isHttps() {
    return url.isHttps();
  }

  HttpUrl url() {
    return url;
  }

  @Override
  public String toString() {
    return url.newBuilder().query(null).fragment(null).toString();
  }
}
