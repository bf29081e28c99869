package dev.assay.internal.schema.types;

import com.fasterxml.jackson.core.TreeNode;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.kotlin.ValueClass;
import dev.assay.internal.schema.rules.BeanValidation;
import dev.assay.internal.schema.rules.Constraints;
import dev.assay.internal.schema.rules.Keyword;
import dev.assay.internal.schema.rules.Validators;
import dev.assay.internal.schema.shape.Member;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.schema.shape.Struct;
import jakarta.validation.ValidationException;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Optional;

/** Reads a class of the user's own as an object, a wrapper or a union. */
final class ClassReader {
  private final TypeReader reader;
  private final Site site;
  private final BeanDescription bean;
  private final Validators validators;
  private final BeanDescriptor constraints;

  private ClassReader(TypeReader reader, Site site) {
    this.reader = reader;
    this.site = site;
    this.bean = reader.mapper().getDeserializationConfig().introspect(site.type());
    this.validators = reader.validatorsOf(site);
    this.constraints = validators.describe(site.raw());
  }

  static ClassReader open(TypeReader reader, Site site) {
    requireUsersClass(site, reader);
    Access.require(site);
    reader.visit(site.raw());
    // Read first, since a fault in its metadata should not pass for one of Jackson's.
    KotlinClass kotlin = reader.kotlinClass(site.raw());
    ClassReader opened;
    try {
      opened = new ClassReader(reader, site);
      // Jackson collects properties lazily; its complaints should surface here, with the chain.
      opened.bean.findProperties();
    } catch (ValidationException e) {
      throw site.refuseConstraints(e);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw site.refuse(
          "has annotations that Jackson rejects (" + e.getMessage() + ")", "correct them");
    }
    SkippedRules.requireNone(site, opened.constraints, reader);
    if (kotlin != null) {
      warnOfUnseenCreators(kotlin, site, reader);
    }
    return opened;
  }

  private static void warnOfUnseenCreators(KotlinClass kotlin, Site site, TypeReader reader) {
    List<Method> creators = KotlinClasses.creatorFunctionsIn(site.raw()).toList();
    if (creators.isEmpty()
        && kotlin.companion().stream().flatMap(KotlinClasses::creatorFunctionsIn).count() > 0) {
      reader.warnOfUnapplied(site, "a @JsonCreator in its companion object", "add @JvmStatic");
    }
    if (creators.stream()
        .filter(creator -> creator.getParameterCount() > 1)
        .anyMatch(creator -> reader.kotlin().constructor(creator).isEmpty())) {
      reader.warn(
          site,
          "has an overloaded @JsonCreator, whose parameters are all required, since their defaults"
              + " and nullability cannot be seen; give it a name of its own");
    }
  }

  private static boolean isValueClass(Site site, TypeReader reader) {
    return reader.kotlinClass(site.raw()) != null && ValueClass.is(site.raw());
  }

  private static void requireUsersClass(Site site, TypeReader reader) {
    Class<?> type = site.raw();
    if (type == Object.class) {
      throw site.refuse(
          "is an Object or an open type argument, which has no schema",
          "use a record, an enum or a scalar, and give a generic root its arguments with a"
              + " TypeToken");
    }
    if (Date.class.isAssignableFrom(type) || Calendar.class.isAssignableFrom(type)) {
      throw site.refuse(
          "is a " + type.getName() + ", whose time zone is unclear", "use LocalDate or Instant");
    }
    if (Access.isJdk(type) || TreeNode.class.isAssignableFrom(type)) {
      throw site.refuse(
          "is a " + type.getName() + ", which has no schema",
          "use a record, an enum or a scalar, or parse it from a string with"
              + " TypeOptions.withScalar");
    }
    if (isValueClass(site, reader)) {
      if (type.getName().startsWith("kotlin.")) {
        throw site.refuse(
            "is a " + type.getName() + ", which has no schema",
            "use Long with @PositiveOrZero for an unsigned number, or java.time.Duration");
      }
    } else if (type.getTypeParameters().length > site.type().getBindings().size()) {
      throw site.refuse(
          "is the raw type " + type.getSimpleName(),
          "give it type arguments, with a TypeToken if it is the root");
    }
  }

  Shape read() {
    WrapperReader wrappers = new WrapperReader(reader, site);
    Optional<Shape> custom = wrappers.custom(bean.getClassInfo());
    if (custom.isPresent()) {
      return custom.get();
    }
    if (isValueClass(site, reader)) {
      return ValueClassReader.boxed(site, validators, description(List.of()), reader);
    }
    JsonDeserialize hints = reader.find(bean.getClassInfo(), JsonDeserialize.class);
    if (hints != null && hints.as() != Void.class && hints.as() != site.raw()) {
      return reader.bare(
          site.standIn(
              reader.mapper().getTypeFactory().constructSpecializedType(site.type(), hints.as())));
    }
    Shape wrapper = wrappers.delegating(bean, validators, description(List.of()));
    if (wrapper != null) {
      return wrapper;
    }
    return UnionReader.hasVariants(site.raw(), reader)
        ? new UnionReader(reader, site, bean).read()
        : struct();
  }

  Struct struct() {
    BeanValidation rules = validators.rulesOf(site.raw(), site.nestedGroups());
    KotlinClass kotlin = reader.kotlinClass(site.raw());
    if (kotlin != null && kotlin.isObject()) {
      return new Struct(List.of(), description(List.of()), values -> kotlin.instance(), rules);
    }
    MemberReader memberReader = new MemberReader(reader, site, constraints, rules);
    Assembly assembly = Assembly.of(site, bean, memberReader, reader);
    List<Member> members = assembly.properties().stream().map(memberReader::read).toList();
    return new Struct(members, description(rulesInWords(members, memberReader)), assembly, rules);
  }

  private String description(List<String> rules) {
    return rules.stream()
        .reduce(reader.describe(site.raw(), bean.findClassDescription()), Schemas::join);
  }

  /** The rules on the class and on getters that are no members, which only words can give. */
  private List<String> rulesInWords(List<Member> members, MemberReader memberReader) {
    List<String> rules = new ArrayList<>();
    Constraints.on(constraints, site.nestedGroups())
        .forEach(constraint -> rules.add(validators.wordingOf(constraint)));
    for (PropertyDescriptor getter : constraints.getConstrainedProperties()) {
      String name = getter.getPropertyName();
      if (members.stream().noneMatch(member -> member.answersTo(name))
          && !memberReader.hasHidden(name)) {
        SkippedRules.requireValidators(
            site.member(
                name,
                reader.mapper().constructType(getter.getElementClass()),
                List.of(),
                List.of(getter)),
            reader);
        Constraints.on(getter, site.nestedGroups())
            .forEach(
                constraint ->
                    rules.add(
                        BeanValidation.aboutGetter(
                            name,
                            constraint.getMessageTemplate(),
                            validators.wordingOf(constraint))));
      }
    }
    return rules.stream().sorted().map(Keyword::sentence).toList();
  }
}
