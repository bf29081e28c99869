package dev.assay.provider;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a model can do, apart from how it is reached. Immutable. */
public final class Capabilities {
  private static final int LATEST_PROMPT = 2;

  private final Values values;

  /** Changed only before it is handed to the constructor. */
  private static final class Values {
    String model = "";
    String vendor = "custom";
    Set<Mode> modes = Set.of();
    Dialect dialect = Dialect.STANDARD;
    String options = "";
    boolean showsSchema;
    boolean constrainsDecoding;
    int promptVersion = LATEST_PROMPT;
    boolean deterministic;
    boolean forcesTool = true;
    int outputTokens = 4_096;
    int outputCeiling = 16_384;
    Set<String> mediaTypes = Set.of();
    Optional<Price> price = Optional.empty();
  }

  private Capabilities(Values values) {
    this.values = values;
  }

  private Capabilities with(Consumer<Values> change) {
    Values copy = new Values();
    copy.model = model();
    copy.vendor = vendor();
    copy.options = optionsLabel();
    copy.modes = modes();
    copy.dialect = dialect();
    copy.showsSchema = showsSchema();
    copy.constrainsDecoding = constrainsDecoding();
    copy.promptVersion = promptVersion();
    copy.forcesTool = forcesTool();
    copy.deterministic = isDeterministic();
    copy.outputTokens = outputTokens();
    copy.outputCeiling = outputCeiling();
    copy.mediaTypes = mediaTypes();
    copy.price = price();
    change.accept(copy);
    return new Capabilities(copy);
  }

  /** A model that offers these modes, in any order. The accessors give the other defaults. */
  public static Capabilities of(String model, Mode mode, Mode... more) {
    return new Capabilities(new Values())
        .with(copy -> copy.model = requireNonNull(model, "model"))
        .withModes(mode, more);
  }

  /** A copy with this {@link #vendor()}. */
  public Capabilities withVendor(String name) {
    return with(copy -> copy.vendor = requireNonNull(name, "vendor"));
  }

  /** A copy with these {@link #optionsLabel()}. */
  public Capabilities withOptionsLabel(String description) {
    return with(copy -> copy.options = requireNonNull(description, "description"));
  }

  /**
   * What else shapes the model's answers, such as {@code effort high}; empty by default. It is
   * stored and logged, and a review policy is refused if it changes.
   */
  public String optionsLabel() {
    return values.options;
  }

  /** A copy that offers these modes and no others. */
  public Capabilities withModes(Mode mode, Mode... more) {
    return with(copy -> copy.modes = Collections.unmodifiableSet(EnumSet.of(mode, more)));
  }

  /** A copy with this {@link #dialect()}. */
  public Capabilities withDialect(Dialect subset) {
    return with(copy -> copy.dialect = requireNonNull(subset, "dialect"));
  }

  /** A copy with this {@link #showsSchema()}. */
  public Capabilities withShowsSchema(boolean shows) {
    return with(copy -> copy.showsSchema = shows);
  }

  /** A copy with this {@link #constrainsDecoding()}. */
  public Capabilities withConstrainsDecoding(boolean constrains) {
    return with(copy -> copy.constrainsDecoding = constrains);
  }

  /**
   * A copy with this {@link #promptVersion()}.
   *
   * @throws IllegalArgumentException if this release has no such version
   */
  public Capabilities withPromptVersion(int version) {
    if (version < 1 || version > LATEST_PROMPT) {
      throw new IllegalArgumentException(
          "The prompt version must be from 1 to " + LATEST_PROMPT + ", got " + version);
    }
    return with(copy -> copy.promptVersion = version);
  }

  /** A copy with this {@link #isDeterministic()}. */
  public Capabilities withDeterministic(boolean deterministic) {
    return with(copy -> copy.deterministic = deterministic);
  }

  /** A copy with this {@link #forcesTool()}. */
  public Capabilities withForcesTool(boolean forces) {
    return with(copy -> copy.forcesTool = forces);
  }

  /**
   * A copy with this {@link #outputTokens()} and {@link #outputCeiling()}.
   *
   * @throws IllegalArgumentException unless {@code 0 < first <= ceiling}
   */
  public Capabilities withOutputTokens(int first, int ceiling) {
    if (first < 1 || ceiling < first) {
      throw new IllegalArgumentException(
          "Output tokens need 0 < first <= ceiling, got " + first + " and " + ceiling);
    }
    return with(
        copy -> {
          copy.outputTokens = first;
          copy.outputCeiling = ceiling;
        });
  }

  /** A copy that takes these {@link #mediaTypes()} and no others. */
  public Capabilities withMediaTypes(String... types) {
    Set<String> lowerCase =
        Stream.of(types).map(type -> type.toLowerCase(Locale.ROOT)).collect(toUnmodifiableSet());
    return with(copy -> copy.mediaTypes = lowerCase);
  }

  /** A copy with this {@link #price()}. */
  public Capabilities withPrice(Price price) {
    return with(copy -> copy.price = Optional.of(requireNonNull(price, "price")));
  }

  /** The model's name, for traces and logs. */
  public String model() {
    return values.model;
  }

  /**
   * Who serves the model, such as {@code openai}, for traces and metrics. Defaults to {@code
   * custom}.
   */
  public String vendor() {
    return values.vendor;
  }

  /**
   * Whether the same request gets the same reply, as at temperature 0. A reply that was cut off is
   * then not asked for again under the same cap. Defaults to false.
   */
  public boolean isDeterministic() {
    return values.deterministic;
  }

  /** The modes on offer, strongest first. There is at least one. */
  public Set<Mode> modes() {
    return values.modes;
  }

  /** The schemas that the server takes. Defaults to {@link Dialect#STANDARD}. */
  public Dialect dialect() {
    return values.dialect;
  }

  /**
   * Whether the model sees a strict schema, as hosted ones do. Defaults to false: the server only
   * enforces it, so the prompt has to carry the descriptions.
   */
  public boolean showsSchema() {
    return values.showsSchema;
  }

  /**
   * Whether the server holds the model to a strict schema token by token, as local engines do. If
   * it does not show the schema either, the model copies dates and amounts as they are written, and
   * Assay converts them. Defaults to false.
   */
  public boolean constrainsDecoding() {
    return values.constrainsDecoding;
  }

  /**
   * Which version of Assay's own prompts, schemas and follow-up questions is sent. Defaults to the
   * latest, 2. A recording keeps the version with which it was made, so that it still replays.
   */
  public int promptVersion() {
    return values.promptVersion;
  }

  /**
   * Whether {@link Mode#TOOL_CALL} makes the model call the tool, or only asks. Defaults to true.
   */
  public boolean forcesTool() {
    return values.forcesTool;
  }

  /** The output cap of a first request, reasoning included. Defaults to 4,096. */
  public int outputTokens() {
    return values.outputTokens;
  }

  /** The largest cap to try after a reply was cut off. Defaults to 16,384. */
  public int outputCeiling() {
    return values.outputCeiling;
  }

  /**
   * The types of {@link Attachment} that the model takes, such as {@code image/png}. Defaults to
   * none.
   */
  public Set<String> mediaTypes() {
    return values.mediaTypes;
  }

  /** What the model charges. By default that is unknown, and so is the cost of its replies. */
  public Optional<Price> price() {
    return values.price;
  }

  @Override
  public String toString() {
    return "Capabilities[" + vendor() + ":" + model() + ", " + modes() + ", " + dialect() + "]";
  }
}
