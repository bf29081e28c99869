package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.internal.schema.rules.Constraints;
import jakarta.validation.Constraint;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import org.hibernate.validator.HibernateValidator;

/** What reflection may reach. */
final class Access {
  private static final Module ASSAY = Access.class.getModule();

  private Access() {}

  static boolean isJdk(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
  }

  /** Makes a class and its constraints reachable, or says which package to open. */
  static void require(Site site) {
    for (Class<?> type = site.raw(); type != null && !isJdk(type); type = type.getSuperclass()) {
      passOn(site, type, "is");
    }
    if (site.raw().getModule().isNamed()) {
      SkippedRules.writtenIn(site.raw()).forEach(constraint -> requireConstraint(site, constraint));
    }
  }

  /** Makes a deserializer, a converter or a builder reachable. */
  static void requireHandler(Site site, Class<?> handler) {
    requireHelper(site, handler, ObjectMapper.class.getModule());
  }

  private static void requireConstraint(Site site, Annotation constraint) {
    Class<?> type = constraint.annotationType();
    Constraint definition = type.getAnnotation(Constraint.class);
    if (definition != null) {
      Module hibernate = HibernateValidator.class.getModule();
      requireHelper(site, type, hibernate);
      for (Class<?> validator : definition.validatedBy()) {
        requireHelper(site, validator, hibernate);
      }
      Constraints.among(type.getAnnotations()).forEach(part -> requireConstraint(site, part));
    }
  }

  /** A helper may be another library's, which exports it and cannot be opened by the user. */
  private static void requireHelper(Site site, Class<?> helper, Module caller) {
    Module module = helper.getModule();
    String name = helper.getPackageName();
    boolean isPublished =
        Modifier.isPublic(helper.getModifiers()) && module.isExported(name, caller);
    if (module.isOpen(name, ASSAY) || !(isPublished || module.isOpen(name, caller))) {
      passOn(site, helper, "uses " + helper.getSimpleName() + ", which is");
    }
  }

  /** Passes the user's {@code opens} on to the libraries, so that they need name Assay alone. */
  private static void passOn(Site site, Class<?> type, String subject) {
    Module module = type.getModule();
    String name = type.getPackageName();
    if (!module.isOpen(name, ASSAY)) {
      String directive = "opens " + name + (ASSAY.isNamed() ? " to " + ASSAY.getName() : "") + ";";
      throw site.refuse(
          subject + " in a package that module " + module.getName() + " does not open",
          "add \"" + directive + "\" to its module-info.java");
    }
    module.addOpens(name, ObjectMapper.class.getModule());
    module.addOpens(name, HibernateValidator.class.getModule());
  }
}
