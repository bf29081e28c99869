package dev.assay.internal.wire.client;

import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.Transport;
import dev.assay.provider.ProviderException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a server is reached.
 *
 * @param headers the user's own, by lower-case name
 * @param readTimeout the user's own, where zero is none
 */
public record Connection(
    Address base,
    Optional<Credential> credential,
    Map<String, String> headers,
    Transport transport,
    Optional<Duration> readTimeout,
    int maxResponseBytes) {
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[\\t -~]*");

  /** A key and the header that carries it. */
  public record Credential(String header, Supplier<String> key) {
    private String headerValue() throws ProviderException {
      String current = key.get();
      if (!isKey(current)) {
        throw ProviderException.of(
            ProviderException.Kind.MISCONFIGURED,
            "The supplied API key is null or blank, or is not printable ASCII");
      }
      return (header.equals(WireFormat.BEARER) ? "Bearer " : "") + current.strip();
    }
  }

  /** Allows for the line break that a file or a shell leaves on a key. */
  public static boolean isKey(@Nullable String key) {
    return key != null && !key.isBlank() && HEADER_VALUE.matcher(key.strip()).matches();
  }

  public static Connection to(String baseUrl) {
    return new Connection(
        Address.parse(baseUrl),
        Optional.empty(),
        Map.of(),
        Transport.SHARED,
        Optional.empty(),
        16 << 20);
  }

  public Connection withBase(Address address) {
    return new Connection(address, credential, headers, transport, readTimeout, maxResponseBytes);
  }

  public Connection withCredential(String header, Supplier<String> key) {
    return new Connection(
        base,
        Optional.of(new Credential(header, key)),
        headers,
        transport,
        readTimeout,
        maxResponseBytes);
  }

  public Connection withHeader(String name, String value) {
    if (!HEADER_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "A header's name must be one word of letters, digits and hyphens, with no colon");
    }
    if (!HEADER_VALUE.matcher(value).matches()) {
      throw new IllegalArgumentException(
          "The value of the header " + name + " must be printable ASCII, on one line");
    }
    Map<String, String> more = new LinkedHashMap<>(headers);
    more.put(name.toLowerCase(Locale.ROOT), value.strip());
    return new Connection(base, credential, more, transport, readTimeout, maxResponseBytes);
  }

  public Connection withTransport(Transport own) {
    return new Connection(base, credential, headers, own, readTimeout, maxResponseBytes);
  }

  public Connection withReadTimeout(Duration limit) {
    return new Connection(
        base, credential, headers, transport, Optional.of(limit), maxResponseBytes);
  }

  public Connection withMaxResponseBytes(int limit) {
    return new Connection(base, credential, headers, transport, readTimeout, limit);
  }

  /** The headers of one call: the API's, then the key as it is now, then the user's over both. */
  Map<String, String> headersOver(Map<String, String> required) throws ProviderException {
    Map<String, String> all = new LinkedHashMap<>(required);
    if (credential.isPresent()) {
      all.put(credential.get().header(), credential.get().headerValue());
    }
    all.putAll(headers);
    return all;
  }

  /** Leaves out the headers, which may hold secrets. */
  @Override
  public String toString() {
    return base.toString();
  }
}
