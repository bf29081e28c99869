package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Content.Fields;
import dev.assay.internal.schema.Content.Items;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a schema says of one value, and of the values within it. References are resolved, and unions
 * are flattened into branches, each listed once: a step into a recursive union costs the same at
 * any depth. A node is read when it is first used. Thread-safe.
 */
public final class SchemaTree {
  /**
   * One thing that is said of the value.
   *
   * @param types the JSON types that it allows; none if it allows any
   */
  public record Branch(List<String> types, String description, Set<Trait> traits, Content content) {
    /** By its type and its tags, which is how the branches of a union differ. */
    boolean fits(JsonNode json) {
      return (types.isEmpty() || types.stream().anyMatch(type -> Schemas.isOfType(json, type)))
          && (!(content instanceof Fields fields) || fields.hasTagsOf(json));
    }
  }

  private final TreeReader reader;
  private final boolean isForbidden;
  private final Supplier<Stream<Branch>> source;
  private volatile @Nullable List<Branch> branches;

  SchemaTree(TreeReader reader, boolean isForbidden, Supplier<Stream<Branch>> source) {
    this.reader = reader;
    this.isForbidden = isForbidden;
    this.source = source;
  }

  public static SchemaTree of(JsonNode schema) {
    return of(schema, new Traits());
  }

  public static SchemaTree of(JsonNode schema, Traits traits) {
    return new TreeReader(schema, traits).treeOf(schema);
  }

  /** The value's own branch first. None if the schema says nothing of it. */
  public List<Branch> branches() {
    List<Branch> known = branches;
    if (known == null) {
      Set<Branch> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      known = source.get().filter(seen::add).toList();
      branches = known;
    }
    return known;
  }

  /** The content of each branch that has one of this kind. */
  public <C extends Content> Stream<C> all(Class<C> kind) {
    return branches().stream().map(Branch::content).filter(kind::isInstance).map(kind::cast);
  }

  /** The JSON types that are named for the value; none if it may have any. */
  public List<String> types() {
    return branches().stream().flatMap(branch -> branch.types().stream()).distinct().toList();
  }

  public List<String> descriptions() {
    return branches().stream()
        .map(Branch::description)
        .filter(text -> !text.isEmpty())
        .distinct()
        .toList();
  }

  public Set<String> propertyNames() {
    Set<String> names = new LinkedHashSet<>();
    all(Fields.class).forEach(fields -> names.addAll(fields.properties().keySet()));
    return names;
  }

  public boolean declares(String key) {
    return all(Fields.class).anyMatch(fields -> fields.properties().containsKey(key));
  }

  public boolean requires(String key) {
    return all(Fields.class).anyMatch(fields -> fields.required().contains(key));
  }

  public boolean isSet() {
    return all(Items.class).anyMatch(Items::isSet);
  }

  /** The property of that name if one is declared, and otherwise the values of a map. */
  public SchemaTree member(String key) {
    return union(
        declares(key)
            ? all(Fields.class)
                .flatMap(fields -> Stream.ofNullable(fields.properties().get(key)))
                .map(Content.Property::value)
            : all(Fields.class).map(Fields::others));
  }

  SchemaTree keys() {
    return union(all(Fields.class).map(Fields::keys));
  }

  public SchemaTree element() {
    return union(all(Items.class).map(Items::element));
  }

  /** The branches that a value has taken. */
  public SchemaTree takenBy(JsonNode json) {
    return new SchemaTree(
        reader, isForbidden, () -> branches().stream().filter(branch -> branch.fits(json)));
  }

  /** Whether any value of the whole schema has the trait. */
  public boolean hasAnywhere(Trait trait) {
    return traits().contains(trait);
  }

  /** Whether no value may stand here, as under an unknown key of a record. */
  public boolean isForbidden() {
    return isForbidden;
  }

  Traits traits() {
    return reader.traits;
  }

  /** The whole schema that this is a part of. */
  JsonNode document() {
    return reader.root;
  }

  private SchemaTree union(Stream<SchemaTree> alternatives) {
    List<SchemaTree> trees = alternatives.toList();
    return trees.size() == 1
        ? trees.get(0)
        : new SchemaTree(
            reader,
            trees.stream().anyMatch(SchemaTree::isForbidden),
            () -> trees.stream().flatMap(tree -> tree.branches().stream()));
  }
}
