package dev.assay.internal.types;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.hibernate.validator.HibernateValidator;

/** What reflection may reach. */
final class Access {
  private static final Module ASSAY = Access.class.getModule();

  private Access() {}

  static boolean isJdk(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
  }

  /** Passes the user's {@code opens} on to the libraries, so that they need name Assay alone. */
  static void require(Site site) {
    for (Class<?> type = site.raw(); type != null && !isJdk(type); type = type.getSuperclass()) {
      Module module = type.getModule();
      String name = type.getPackageName();
      if (!module.isOpen(name, ASSAY)) {
        String directive =
            "opens " + name + (ASSAY.isNamed() ? " to " + ASSAY.getName() : "") + ";";
        throw site.refuse(
            "is in a package that module " + module.getName() + " does not open",
            "add \"" + directive + "\" to its module-info.java");
      }
      module.addOpens(name, ObjectMapper.class.getModule());
      module.addOpens(name, HibernateValidator.class.getModule());
    }
  }
}
