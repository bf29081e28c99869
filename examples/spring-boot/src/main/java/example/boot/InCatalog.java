package example.boot;

import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A rule whose validator has a bean injected. */
@Constraint(validatedBy = InCatalog.Lookup.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface InCatalog {
  String message() default "must be a product code from the catalog";

  Class<?>[] groups() default {};

  Class<? extends Payload>[] payload() default {};

  class Lookup implements ConstraintValidator<InCatalog, String> {
    private final Catalog catalog;

    Lookup(Catalog catalog) {
      this.catalog = catalog;
    }

    @Override
    public boolean isValid(String product, ConstraintValidatorContext context) {
      return catalog.has(product);
    }
  }
}
