package dev.assay;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Demands that every text, number and date in this component or record is in the input's text. An
 * optional value that is not comes back empty; a required one is an issue, and is repaired. On a
 * component that is an enum, it demands that the text names the constant. An enum deeper down is
 * left alone if it is required, and if optional, is kept only where the text hints at its name.
 *
 * <p>Put {@link NotGrounded} on a value that the model works out, such as a summary or a sum.
 *
 * @see Extractor#withGrounding()
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({
  ElementType.RECORD_COMPONENT,
  ElementType.FIELD,
  ElementType.METHOD,
  ElementType.PARAMETER,
  ElementType.TYPE
})
public @interface Grounded {}
