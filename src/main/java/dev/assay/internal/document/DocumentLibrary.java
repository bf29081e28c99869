package dev.assay.internal.document;

import dev.assay.document.DocumentException;
import dev.assay.internal.support.OptionalLibrary;

/** The optional libraries that read files. Require one before loading a class that uses it. */
public enum DocumentLibrary {
  PDFBOX("org.apache.pdfbox:pdfbox:3.0.8", "org.apache.pdfbox", "org.apache.pdfbox.Loader");

  private final String artifact;
  private final String module;
  private final String className;

  DocumentLibrary(String artifact, String module, String className) {
    this.artifact = artifact;
    this.module = module;
    this.className = className;
  }

  /** Makes the library usable, or says what to add. The need is such as "A PDF needs". */
  public void require(String need) {
    try {
      new OptionalLibrary(artifact, "requires " + module + ";").require(className, need);
    } catch (IllegalStateException missing) {
      throw new DocumentException(
          DocumentException.Kind.NOT_INSTALLED, String.valueOf(missing.getMessage()), null);
    }
  }
}
