package dev.assay.internal.schema.runtime;

import java.util.Optional;
import java.util.stream.Stream;

/** The versions of JSON Schema that can be read. */
enum Draft {
  DRAFT_4("http://json-schema.org/draft-04/schema#"),
  DRAFT_6("http://json-schema.org/draft-06/schema#"),
  DRAFT_7("http://json-schema.org/draft-07/schema#"),
  DRAFT_2019_09("https://json-schema.org/draft/2019-09/schema"),
  DRAFT_2020_12("https://json-schema.org/draft/2020-12/schema");

  /** Once the address of whichever draft was the newest. */
  private static final String NEWEST = "json-schema.org/schema";

  private final String id;

  Draft(String id) {
    this.id = id;
  }

  String id() {
    return id;
  }

  /** The draft that a {@code $schema} names, whichever scheme and fragment it is written with. */
  static Optional<Draft> named(String address) {
    return bare(address).equals(NEWEST)
        ? Optional.of(DRAFT_2020_12)
        : Stream.of(values()).filter(draft -> bare(draft.id).equals(bare(address))).findFirst();
  }

  private static String bare(String address) {
    return address.replaceAll("^https?://|#$", "");
  }
}
