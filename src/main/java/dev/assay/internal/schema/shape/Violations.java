package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Issue;
import dev.assay.internal.schema.rules.BeanValidation;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns Bean Validation's findings, which use Java's names, into issues at paths in the JSON. */
final class Violations {
  /** The validator's order changes from run to run, and a repair prompt should not. */
  private static final Comparator<Issue> STABLE_ORDER =
      Comparator.comparing(Issue::path).thenComparing(Issue::code).thenComparing(Issue::message);

  private Violations() {}

  /** A place in the JSON, with its shape. */
  private record Place(Shape shape, JsonNode json, FieldPath path) {}

  static void report(
      Collection<? extends ConstraintViolation<?>> violations,
      Shape shape,
      JsonNode json,
      FieldPath path,
      Binding binding) {
    if (!violations.isEmpty()) {
      Set<Issue> sorted = new TreeSet<>(STABLE_ORDER);
      violations.forEach(
          violation -> sorted.add(issue(violation, new Place(shape, json, path), binding.issues)));
      sorted.forEach(binding::fail);
    }
  }

  /** Follows the violation's path for as long as the JSON has a counterpart. */
  private static Issue issue(ConstraintViolation<?> violation, Place start, IssueFactory issues) {
    String code =
        violation.getConstraintDescriptor().getAnnotation().annotationType().getSimpleName();
    String message = violation.getMessage();
    Place place = start;
    for (Path.Node node : violation.getPropertyPath()) {
      if (node.isInIterable()) {
        Place element = element(place, node, violation.getInvalidValue(), issues);
        if (element == null) {
          break;
        }
        place = element;
        message = "<map key>".equals(node.getName()) ? "the key " + message : message;
      }
      if (node.getKind() == ElementKind.PROPERTY) {
        Place member = member(place, node.getName());
        if (member == null) {
          message =
              BeanValidation.aboutGetter(node.getName(), violation.getMessageTemplate(), message);
          break;
        }
        place = member;
      }
    }
    return issues.issue(place.path(), code, message);
  }

  private static @Nullable Place member(Place place, String javaName) {
    Shape shape = place.shape().core();
    if (shape instanceof Wrapper wrapper) {
      return new Place(wrapper.content(), place.json(), place.path());
    }
    Member member = shape instanceof Struct struct ? struct.memberFor(javaName).orElse(null) : null;
    return member == null
        ? null
        : new Place(
            member.shape(), place.json().path(member.name()), place.path().property(member.name()));
  }

  private static @Nullable Place element(
      Place place, Path.Node node, @Nullable Object invalid, IssueFactory issues) {
    Shape shape = place.shape().core();
    if (shape instanceof Dictionary map && node.getKey() != null) {
      String key = map.key().write(node.getKey()).asText();
      return new Place(map.value(), place.json().path(key), place.path().key(key));
    }
    if (shape instanceof Sequence sequence) {
      int index =
          node.getIndex() != null
              ? node.getIndex()
              : indexInSet(sequence.element(), place, invalid, issues);
      return index < 0
          ? null
          : new Place(sequence.element(), place.json().path(index), place.path().index(index));
    }
    return null;
  }

  /** Bean Validation gives no position within a set, but the JSON has one. */
  private static int indexInSet(
      Shape element, Place set, @Nullable Object invalid, IssueFactory issues) {
    return IntStream.range(0, set.json().size())
        .filter(
            i ->
                Objects.equals(
                    invalid,
                    element.bind(set.json().get(i), set.path(), new Binding(true, issues))))
        .findFirst()
        .orElse(-1);
  }
}
