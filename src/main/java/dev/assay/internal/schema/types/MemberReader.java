package dev.assay.internal.schema.types;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.schema.rules.BeanValidation;
import dev.assay.internal.schema.shape.Binding;
import dev.assay.internal.schema.shape.Constrained;
import dev.assay.internal.schema.shape.Maybe;
import dev.assay.internal.schema.shape.Member;
import dev.assay.internal.schema.shape.Scalar;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.StrictParser;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.metadata.BeanDescriptor;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the properties of one class. */
final class MemberReader {
  private static final List<Class<? extends Annotation>> UNSUPPORTED =
      List.of(
          JsonUnwrapped.class,
          JacksonInject.class,
          JsonBackReference.class,
          JsonAnySetter.class,
          JsonIncludeProperties.class,
          JsonTypeInfo.class);

  private final TypeReader reader;
  private final Site owner;
  private final BeanDescriptor constraints;
  private final BeanValidation rules;
  private final List<String> hidden = new ArrayList<>();

  MemberReader(TypeReader reader, Site owner, BeanDescriptor constraints, BeanValidation rules) {
    this.reader = reader;
    this.owner = owner;
    this.constraints = constraints;
    this.rules = rules;
  }

  /** Whether an annotation keeps the property from the model, which is then remembered. */
  boolean hides(BeanPropertyDefinition property) {
    if (!reader.readsForeign()) {
      return false;
    }
    Declarations declared = Declarations.of(owner.raw(), property);
    boolean isHidden =
        ForeignMember.of(owner, property.getName(), declared, reader)
            .isHidden(siteOf(property, declared));
    if (isHidden) {
      hidden.add(declared.javaName());
    }
    return isHidden;
  }

  /** Whether the property that Bean Validation calls this has been hidden. */
  boolean hasHidden(String property) {
    return hidden.stream().anyMatch(name -> Member.isSameProperty(name, property));
  }

  private Site siteOf(BeanPropertyDefinition property, Declarations declared) {
    return owner.member(
        declared.javaName(), typeOf(property), declared.types(), declared.metadataIn(constraints));
  }

  Member read(BeanPropertyDefinition property) {
    Declarations declared = Declarations.of(owner.raw(), property);
    Site site = siteOf(property, declared);
    if (!reader.readsForeign()) {
      return read(property, declared, site, false);
    }
    ForeignMember foreign = ForeignMember.of(owner, property.getName(), declared, reader);
    Jackson3.warnOfUnread(site, foreign.declared().annotations(), reader);
    // Swagger's defaultValue then only documents a default that is applied.
    SchemaHints hints =
        foreign.initialized() || property.getMetadata().hasDefaultValue()
            ? foreign.hints().without("defaultValue")
            : foreign.hints();
    Member member =
        read(
            property,
            foreign.declared(),
            site.with(foreign.type(), hints),
            foreign.hasDefault(site));
    if (foreign.hints().allowsEmpty() && !(member.shape() instanceof Maybe)) {
      reader.warn(
          site,
          "is required, whatever its annotation says, since its type cannot be null; use one that"
              + " can, or give it a default");
    }
    return member;
  }

  private Member read(
      BeanPropertyDefinition property, Declarations declared, Site site, boolean hasDefault) {
    AnnotatedMember mutator = property.getMutator();
    String javaName = declared.javaName();
    requireSupported(site, mutator);
    SkippedRules.requireKnown(site, declared.annotations());
    boolean nullable = site.isNullable() || Site.hasNullable(declared.annotations());
    Shape shape =
        reader.read(
            site.with(site.kotlin(), site.hints().undescribed()),
            nullable && !hasDefault,
            content ->
                grounded(
                    new WrapperReader(reader, content)
                        .custom(mutator)
                        .orElseGet(() -> reader.bare(content)),
                    content,
                    declared));
    if (hasDefault) {
      shape = new Maybe(shape, Maybe.Holder.NULLABLE, true);
    }
    JsonNode fallback = fallback(property.getMetadata().getDefaultValue(), site, javaName, shape);
    if (site.raw().isPrimitive() && shape.isOptional() && fallback == null && !hasDefault) {
      throw site.refuse(
          "is a primitive, which cannot be null",
          "use its wrapper class, or give it a defaultValue");
    }
    return new Member(
        property.getName(),
        javaName,
        shape,
        description(property, declared, site.hints()),
        fallback,
        hasDefault,
        declared.reader(site.chain()));
  }

  private Shape grounded(Shape shape, Site site, Declarations declared) {
    Shape marked =
        reader.markIfGrounded(shape, declared.annotations(), Trait.GROUNDED, Trait.NAMED);
    if (!marked.equals(shape)
        && marked instanceof Constrained constrained
        && constrained.traits().contains(Trait.GROUNDED)
        && shape instanceof Scalar scalar
        && (scalar.jsonType().equals("boolean") || scalar.traits().contains(Trait.REWORDED))) {
      throw site.refuse(
          "is @Grounded, but is no text, number or date that a document could hold",
          "remove the annotation");
    }
    // A variant of a union is read on its own, so its class's annotation goes on each member.
    return reader.markIfGrounded(marked, owner.raw().getAnnotations(), Trait.GROUNDED);
  }

  private void requireSupported(Site site, AnnotatedMember mutator) {
    for (Class<? extends Annotation> annotation : UNSUPPORTED) {
      if (reader.find(mutator, annotation) != null) {
        throw site.refuse(
            "has @" + annotation.getSimpleName() + ", which Assay does not support on a member",
            "remove it, or extract into a type without it");
      }
    }
    if (!JsonIgnoreProperties.Value.from(reader.find(mutator, JsonIgnoreProperties.class))
        .findIgnoredForDeserialization()
        .isEmpty()) {
      throw site.refuse(
          "has @JsonIgnoreProperties, which Assay does not support on a member",
          "move it to the class that has those properties");
    }
    if (Maybe.Holder.of(site.raw()) != Maybe.Holder.NULLABLE
        && WrapperReader.isCustom(mutator, reader)) {
      throw site.refuse(
          "is an optional with a custom deserializer",
          "move that to the class inside, or make the member @Nullable");
    }
  }

  /** Jackson reads a builder's annotations alone, though a description is usually on the field. */
  private static String description(
      BeanPropertyDefinition property, Declarations declared, SchemaHints hints) {
    String known = property.getMetadata().getDescription();
    return known != null
        ? known
        : Stream.of(declared.annotations())
            .filter(JsonPropertyDescription.class::isInstance)
            .map(annotation -> ((JsonPropertyDescription) annotation).value())
            .findFirst()
            .orElse(hints.description());
  }

  private JavaType typeOf(BeanPropertyDefinition property) {
    AnnotatedMember mutator = property.getMutator();
    JavaType type =
        mutator instanceof AnnotatedMethod setter ? setter.getParameterType(0) : mutator.getType();
    DeserializationConfig config = reader.mapper().getDeserializationConfig();
    try {
      return config.getAnnotationIntrospector().refineDeserializationType(config, mutator, type);
    } catch (JsonMappingException e) {
      throw owner.refuse(
          "has annotations that Jackson rejects (" + e.getOriginalMessage() + ")", "correct them");
    }
  }

  private @Nullable JsonNode fallback(
      @Nullable String text, Site site, String javaName, Shape shape) {
    if (text == null) {
      return null;
    }
    if (!shape.isOptional()) {
      reader.warn(
          site, "is required, so its defaultValue is never used; make it Optional or @Nullable");
      return null;
    }
    JsonNode json = shape.jsonType().equals("string") ? TextNode.valueOf(text) : parse(text, site);
    reader.checkLast(() -> requireValid(json, site, javaName, shape));
    return json;
  }

  private static JsonNode parse(String text, Site site) {
    try {
      return StrictParser.DEFAULT.parse(text);
    } catch (StrictParser.Unreadable e) {
      throw site.refuse(
          "has the defaultValue " + Json.quote(text) + ", which is not JSON",
          "write it as it would stand in a reply");
    }
  }

  private void requireValid(JsonNode fallback, Site site, String javaName, Shape shape) {
    IssueFactory refusing =
        (path, code, detail) -> {
          throw badDefault(fallback, site, detail);
        };
    Object value = shape.bind(fallback, FieldPath.ROOT, new Binding(false, refusing));
    String complaint =
        rules.check(javaName, value).stream()
            .map(ConstraintViolation::getMessage)
            .sorted()
            .collect(joining(", "));
    if (!complaint.isEmpty()) {
      throw badDefault(fallback, site, complaint);
    }
  }

  private static IllegalArgumentException badDefault(
      JsonNode fallback, Site site, String complaint) {
    return site.refuse(
        "has the defaultValue " + fallback + ", which breaks its own rules (" + complaint + ")",
        "correct the default");
  }
}
