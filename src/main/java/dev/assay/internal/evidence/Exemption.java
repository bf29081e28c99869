package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A field that grounding leaves alone, with all that is in it. */
public record Exemption(List<String> steps) {
  private static final String EACH = "[]";
  private static final Pattern STEP = Pattern.compile("\\[]|(?:(?!\\[])[^.])+");

  /**
   * Reads a path such as {@code lines[].note}.
   *
   * @throws IllegalArgumentException if the schema has no such field
   */
  public static Exemption of(String path, SchemaTree root) {
    List<String> steps = STEP.matcher(path).results().map(MatchResult::group).toList();
    SchemaTree tree = root;
    for (String step : steps) {
      if (step.equals(EACH)
          ? tree.all(Content.Items.class).findAny().isEmpty()
          : !tree.declares(step)) {
        throw new IllegalArgumentException(
            "There is no field \""
                + path
                + "\" to leave out of grounding; in place of "
                + step
                + " there is "
                + (tree.propertyNames().isEmpty() ? "no name" : tree.propertyNames())
                + ", and [] stands for the elements of a list");
      }
      tree = step.equals(EACH) ? tree.element() : tree.member(step);
    }
    if (steps.isEmpty()) {
      throw new IllegalArgumentException("The path of a field to leave out of grounding is empty");
    }
    return new Exemption(steps);
  }

  @Override
  public String toString() {
    return String.join(".", steps).replace("." + EACH, EACH);
  }

  public boolean covers(JsonPointer value) {
    JsonPointer rest = value;
    for (String step : steps) {
      if (rest.matches()
          || !(step.equals(EACH) ? rest.mayMatchElement() : rest.matchesProperty(step))) {
        return false;
      }
      rest = rest.tail();
    }
    return true;
  }
}
