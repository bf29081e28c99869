package dev.assay.internal.schema.shape;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Builds an object from the values of its members, by the user's own code. */
@FunctionalInterface
public interface Factory {
  /** Throws whatever the constructor, a setter or a builder throws. */
  @Nullable Object create(@Nullable Object[] values) throws Exception;

  /** Builds the object. The user's code declining the values is something the model can repair. */
  default Object createOrReport(@Nullable Object[] values, FieldPath path, Binding binding) {
    try {
      Object created = create(values);
      return created != null
          ? created
          : binding.fail(
              binding.issues.issue(path, IssueFactory.CONSTRUCTOR, "is not a valid value"));
    } catch (Exception | AssertionError e) {
      Throwable thrown =
          e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
      if (thrown instanceof VirtualMachineError || thrown instanceof LinkageError) {
        throw new RuleFailure("A constructor could not run", thrown);
      }
      String complaint =
          thrown instanceof JsonProcessingException json
              ? json.getOriginalMessage()
              : thrown.getMessage();
      return binding.fail(
          binding.issues.issue(
              path,
              IssueFactory.CONSTRUCTOR,
              requireNonNullElse(
                  complaint, "was rejected with " + thrown.getClass().getSimpleName())));
    }
  }
}
