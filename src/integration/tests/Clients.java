package dev.assay.integration;

import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import java.util.List;

/** One framework's real clients, each behind Assay's adapter. */
public interface Clients {
  /** Those that the system property {@code assay.clients} names. */
  static Clients underTest() {
    return named(System.getProperty("assay.clients"));
  }

  List<Api> apis();

  Provider provider(Setup setup);

  default Mode strongest(Api api) {
    return Mode.STRICT_SCHEMA;
  }

  /** Whether the client says anything when a server closes a stream before its last event. */
  default boolean reportsAnEarlyEnd(Api api) {
    return true;
  }

  /** Whether the client's exceptions hold the headers of the response. */
  default boolean keepsHeaders(Api api) {
    return api == Api.BEDROCK;
  }

  private static Clients named(String name) {
    try {
      return Class.forName(Clients.class.getPackageName() + "." + name)
          .asSubclass(Clients.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("assay.clients must name a class in clients/", e);
    }
  }
}
