package dev.assay.internal.support;

/**
 * An optional dependency.
 *
 * @param artifact how a build names it
 * @param directives what a module-info.java needs for it
 */
public record OptionalLibrary(String artifact, String directives) {
  /** Makes the library usable if this class of it is found, and says whether it is. */
  public boolean isPresent(String className) {
    try {
      require(className, "");
      return true;
    } catch (IllegalStateException missing) {
      return false;
    }
  }

  /**
   * Makes the library usable, wherever this class of it is found.
   *
   * @param need the start of the message, such as "Meters need"
   * @throws IllegalStateException if it is missing, saying what to add
   */
  public void require(String className, String need) {
    Module assay = OptionalLibrary.class.getModule();
    try {
      // Maven leaves a jar that no module requires on the class path, which a module does not read.
      assay.addReads(Class.forName(className).getModule());
    } catch (ClassNotFoundException e) {
      String inModule =
          assay.isNamed() ? ", and \"" + directives + "\" to your module-info.java" : "";
      throw new IllegalStateException(
          need + " the optional dependency " + artifact + "; add it to your build" + inModule, e);
    }
  }
}
