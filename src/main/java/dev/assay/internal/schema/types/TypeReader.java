package dev.assay.internal.schema.types;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.databind.util.LookupCache;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.assay.Grounded;
import dev.assay.NotGrounded;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.kotlin.KotlinType;
import dev.assay.internal.schema.rules.Constraints;
import dev.assay.internal.schema.rules.Keyword;
import dev.assay.internal.schema.rules.Keywords;
import dev.assay.internal.schema.rules.Validators;
import dev.assay.internal.schema.shape.Constrained;
import dev.assay.internal.schema.shape.Maybe;
import dev.assay.internal.schema.shape.Reference;
import dev.assay.internal.schema.shape.Scalar;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.schema.shape.Wrapper;
import jakarta.validation.metadata.ConstraintDescriptor;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which shape each type has. One reader serves one root type.
 *
 * <p>A plain reader knows Java, Jackson 2 and Bean Validation, as version 1 of Assay's prompts did.
 * One {@link #withForeign() with foreign annotations} knows Kotlin and the other libraries too.
 */
final class TypeReader {
  private static final int DEEPEST_CHAIN = 100;

  /** The same class has other rules in other validation groups, or for nullable arguments. */
  private record Key(JavaType type, List<Class<?>> groups, List<KotlinType> arguments) {}

  private final TypeSettings settings;

  private final Validators validators;
  private final ObjectMapper mapper;
  private final Map<Key, Shape> finished = new HashMap<>();
  private final Map<Key, Reference> inProgress = new HashMap<>();
  private final Set<Reference> recursive = new HashSet<>();
  private final List<Runnable> finalChecks = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  private final @Nullable KotlinClasses kotlin;
  private boolean passedForeign;

  TypeReader(TypeSettings settings) {
    this(settings, new Validators(settings.validatorFactory()), null);
  }

  private TypeReader(TypeSettings settings, Validators validators, @Nullable KotlinClasses kotlin) {
    this.settings = settings;
    this.validators = validators;
    this.kotlin = kotlin;
    // After the validators, as the warm-up is loading Jackson meanwhile.
    this.mapper = kotlin == null ? newMapper() : newMapper(ForeignIntrospector.of(kotlin));
  }

  /** A fresh reader that also reads {@link ForeignAnnotations}. */
  TypeReader withForeign() {
    return new TypeReader(settings, validators, new KotlinClasses());
  }

  static ObjectMapper newMapper() {
    return newMapper(new JacksonAnnotationIntrospector());
  }

  /** A mapper with caches of its own, since Jackson's shared ones would pin the user's classes. */
  private static ObjectMapper newMapper(JacksonAnnotationIntrospector annotations) {
    LookupCache<Object, JavaType> types = new LRUMap<>(16, 200);
    return JsonMapper.builder()
        .typeFactory(TypeFactory.defaultInstance().withCache(types))
        .annotationIntrospector(annotations)
        .addModules(new Jdk8Module(), new JavaTimeModule())
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        .defaultLocale(Locale.ROOT)
        .build();
  }

  ObjectMapper mapper() {
    return mapper;
  }

  TypeSettings settings() {
    return settings;
  }

  Validators validators() {
    return validators;
  }

  /** The validators for the class at a site. */
  Validators validatorsOf(Site site) {
    return kotlin == null ? validators : KotlinConstraints.validatorsOf(site, kotlin, this);
  }

  boolean readsForeign() {
    return kotlin != null;
  }

  /** Notes a class that is being read. */
  void visit(Class<?> type) {
    passedForeign = passedForeign || (kotlin == null && ForeignAnnotations.areIn(type));
  }

  /** Whether this plain reader has passed over something that the other would read. */
  boolean passedForeign() {
    return passedForeign;
  }

  KotlinClasses kotlin() {
    return requireNonNull(kotlin);
  }

  @Nullable KotlinClass kotlinClass(Class<?> type) {
    return kotlin == null ? null : kotlin.of(type).orElse(null);
  }

  SchemaHints hintsIn(Annotation[] annotations) {
    return kotlin == null ? SchemaHints.NONE : SchemaHints.of(annotations);
  }

  /** One of Jackson's annotations, wherever this reader can find it. */
  <A extends Annotation> @Nullable A find(Annotated annotated, Class<A> type) {
    return kotlin == null
        ? annotated.getAnnotation(type)
        : ForeignIntrospector.find(annotated, type, this);
  }

  /** A class's description: Jackson's if it has one, and otherwise another library's. */
  String describe(Class<?> type, @Nullable String jacksons) {
    return jacksons != null ? jacksons : hintsIn(type.getDeclaredAnnotations()).description();
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  void warn(Site site, String advice) {
    warnings.add(site.chain() + " " + advice);
  }

  void warnOfUnapplied(Site site, Object rule, String why) {
    warn(site, "has " + rule + ", which is not applied: " + why);
  }

  /** Puts off a check that binds values until no reference is left open. */
  void checkLast(Runnable check) {
    finalChecks.add(check);
  }

  /**
   * The shape with these traits, if one of the annotations asks for grounding, or else exempt if
   * one says so.
   */
  Shape markIfGrounded(Shape shape, Annotation[] annotations, Trait... traits) {
    if (Stream.of(annotations).anyMatch(NotGrounded.class::isInstance)) {
      return new Constrained(shape, List.of(), Set.of(Trait.UNGROUNDED));
    }
    return Stream.of(annotations).anyMatch(Grounded.class::isInstance)
        ? new Constrained(shape, List.of(), Set.of(traits))
        : shape;
  }

  Shape readRoot(Site root) {
    if (Maybe.Holder.of(root.raw()) != Maybe.Holder.NULLABLE) {
      throw root.refuse(
          "is optional as a whole",
          "extract the value itself, and let withAbstention() report its absence");
    }
    Shape shape = read(root);
    finalChecks.forEach(Runnable::run);
    return shape;
  }

  Shape read(Site site) {
    return read(site, site.isNullable(), this::bare);
  }

  /** The shape at a site, with its constraints and its leave to be empty. */
  Shape read(Site site, boolean nullable, Function<Site, Shape> bare) {
    Maybe.Holder holder = Maybe.Holder.of(site.raw());
    Site content = contentOf(site, holder);
    Shape shape =
        restrict(
            constrain(
                bare.apply(content), content, holder == Maybe.Holder.OPTIONAL ? site : content),
            content,
            content.hints());
    if (holder == Maybe.Holder.NULLABLE && !nullable) {
      return shape;
    }
    Optional<ConstraintDescriptor<?>> demand =
        content.constraints().stream().filter(Constraints::rejectsNull).findFirst();
    demand.ifPresent(
        constraint ->
            warn(
                site,
                "is required after all, since "
                    + Constraints.nameOf(constraint)
                    + " rejects an empty value; to keep it optional, use a constraint that does"
                    + " not, such as @Size(min = 1)"));
    return new Maybe(shape, holder, demand.isEmpty() && !site.hints().demandsValue());
  }

  private Site contentOf(Site site, Maybe.Holder holder) {
    Site content =
        switch (holder) {
          case NULLABLE -> site;
          case OPTIONAL -> site.argument(0, site.type().containedTypeOrUnknown(0), "");
          case OPTIONAL_INT -> site.unwrapped(mapper.constructType(Integer.class));
          case OPTIONAL_LONG -> site.unwrapped(mapper.constructType(Long.class));
          case OPTIONAL_DOUBLE -> site.unwrapped(mapper.constructType(Double.class));
        };
    return content.with(content.kotlin(), site.hints());
  }

  private Shape restrict(Shape shape, Site site, SchemaHints hints) {
    return hints.isEmpty() ? shape : Restrictions.apply(hints, shape, site, this);
  }

  /** The shape of a class, with what other libraries' annotations on that class demand. */
  Shape restrictAsClass(Shape shape, Site site) {
    if (kotlin == null) {
      return shape;
    }
    Annotation[] annotations = site.raw().getDeclaredAnnotations();
    Jackson3.warnOfUnread(site, annotations, this);
    return restrict(
        shape, site, SchemaHints.of(annotations).undescribed().without("requiredProperties"));
  }

  private Shape constrain(Shape shape, Site content, Site holder) {
    SkippedRules.requireValidators(holder, this);
    SkippedRules.requireValidators(content, this);
    Keywords translation =
        new Keywords(shape instanceof Wrapper ? Keywords.CONVERTED : shape.jsonType(), validators);
    List<Keyword> keywords = new ArrayList<>();
    for (ConstraintDescriptor<?> constraint : content.constraints()) {
      try {
        keywords.addAll(translation.of(constraint));
      } catch (IllegalArgumentException e) {
        throw content.refuseAttributes(constraint, e);
      }
    }
    return Constrained.of(shape, keywords);
  }

  /** The shape of the type itself, whatever is said about this use of it. */
  Shape bare(Site site) {
    Class<?> raw = site.raw();
    Class<?> valueClass = site.kotlin() == null ? null : site.kotlin().valueClass();
    if (valueClass != null && valueClass != raw) {
      return ValueClassReader.unboxed(site, valueClass, this);
    }
    Scalar usersOwn = settings.scalars().get(raw);
    if (usersOwn != null) {
      return new WrapperReader(this, site).validated(usersOwn);
    }
    Scalar scalar = Scalars.of(raw, mapper);
    if (scalar != null) {
      return scalar;
    }
    if (site.type().isContainerType() || raw == Iterable.class) {
      return new ContainerReader(this, site).read();
    }
    if (raw.isEnum()) {
      return markIfGrounded(
          restrictAsClass(EnumReader.read(site, this), site),
          raw.getAnnotations(),
          Trait.GROUNDED,
          Trait.NAMED);
    }
    return once(site);
  }

  private Shape once(Site site) {
    KotlinType written = site.kotlin();
    Key key =
        new Key(
            site.type(),
            site.nestedGroups(),
            written != null && written.hasNullableArgument() ? written.arguments() : List.of());
    Reference open = inProgress.get(key);
    if (open != null) {
      recursive.add(open);
      return open;
    }
    Shape known = finished.get(key);
    if (known != null) {
      return known;
    }
    if (inProgress.size() == DEEPEST_CHAIN) {
      throw site.refuse(
          "nests more than " + DEEPEST_CHAIN + " types deep",
          "a generic type must not hold itself with a larger type argument");
    }
    Reference reference = new Reference(site.raw().getSimpleName());
    inProgress.put(key, reference);
    Shape shape =
        markIfGrounded(
            restrictAsClass(ClassReader.open(this, site).read(), site),
            site.raw().getAnnotations(),
            Trait.GROUNDED);
    inProgress.remove(key);
    if (recursive.contains(reference)) {
      reference.resolveTo(shape);
      shape = reference;
      checkLast(() -> requireEnd(site, reference));
    }
    finished.put(key, shape);
    return shape;
  }

  private static void requireEnd(Site site, Reference reference) {
    if (!reference.canEnd(new HashSet<>())) {
      throw site.refuse(
          "must always hold another " + Site.nameOf(site.type()) + ", so no value could end",
          "make that member Optional or a list");
    }
  }
}
