package dev.assay.internal.schema.runtime;

/** JSON pointers, as text. The root is the empty string. */
final class Pointers {
  private Pointers() {}

  static String append(String pointer, String key) {
    return pointer + "/" + key.replace("~", "~0").replace("/", "~1");
  }
}
