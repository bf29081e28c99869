package dev.assay.internal.schema.shape;

import dev.assay.internal.schema.ListElement;
import jakarta.validation.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Binds one element of a list before the rest of the answer is there. */
public final class LoneElement {
  private LoneElement() {}

  /** The element, if records alone lead to its list, and it breaks no rule of its own. */
  public static Optional<Object> bind(Shape root, ListElement element, Binding binding) {
    Struct owner = null;
    Member member = null;
    Shape shape = root;
    for (String key : element.keys()) {
      owner = shape.core() instanceof Struct struct ? struct : null;
      member = owner == null ? null : owner.member(key);
      if (member == null) {
        return Optional.empty();
      }
      shape = member.shape();
    }
    if (!(shape.core() instanceof Sequence list)) {
      return Optional.empty();
    }
    Object value =
        list.element().bind(element.json(), element.listPath().index(element.index()), binding);
    if (value == null || binding.hasFailed()) {
      return Optional.empty();
    }
    return owner != null && member != null && objects(owner, member, list, value)
        ? Optional.empty()
        : Optional.of(value);
  }

  /** A constraint in a type argument is the owner's, so it judges a list of just this element. */
  private static boolean objects(Struct owner, Member member, Sequence list, Object value) {
    Collection<@Nullable Object> one = list.collector().get();
    one.add(value);
    Object declared = held(member.shape(), list.finisher().apply(one));
    return owner.rules().check(member.javaName(), declared).stream()
        .flatMap(
            violation -> StreamSupport.stream(violation.getPropertyPath().spliterator(), false))
        .anyMatch(Path.Node::isInIterable);
  }

  private static @Nullable Object held(Shape shape, Object list) {
    if (shape instanceof Maybe maybe) {
      return maybe.holder().wrap(held(maybe.present(), list));
    }
    return shape instanceof Constrained constrained ? held(constrained.plain(), list) : list;
  }
}
