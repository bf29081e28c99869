package dev.assay.provider;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What a model can do, apart from how it is reached. Immutable. */
public final class Capabilities {
  private final String model;
  private final String vendor;
  private final Set<Mode> modes;
  private final Dialect dialect;
  private final boolean showsSchema;
  private final boolean forcesTool;
  private final int outputTokens;
  private final int outputCeiling;
  private final Set<String> mediaTypes;

  private Capabilities(
      String model,
      String vendor,
      Set<Mode> modes,
      Dialect dialect,
      boolean showsSchema,
      boolean forcesTool,
      int outputTokens,
      int outputCeiling,
      Set<String> mediaTypes) {
    this.model = requireNonNull(model, "model");
    this.vendor = requireNonNull(vendor, "vendor");
    this.modes = modes;
    this.dialect = requireNonNull(dialect, "dialect");
    this.showsSchema = showsSchema;
    this.forcesTool = forcesTool;
    this.outputTokens = outputTokens;
    this.outputCeiling = outputCeiling;
    this.mediaTypes = mediaTypes;
  }

  /** A model that offers these modes, in any order. The accessors give the other defaults. */
  public static Capabilities of(String model, Mode mode, Mode... more) {
    return new Capabilities(
        model,
        "custom",
        modeSet(mode, more),
        Dialect.STANDARD,
        false,
        true,
        4_096,
        16_384,
        Set.of());
  }

  private static Set<Mode> modeSet(Mode mode, Mode... more) {
    return Collections.unmodifiableSet(EnumSet.of(mode, more));
  }

  /** A copy with this {@link #vendor()}. */
  public Capabilities withVendor(String name) {
    return new Capabilities(
        model,
        name,
        modes,
        dialect,
        showsSchema,
        forcesTool,
        outputTokens,
        outputCeiling,
        mediaTypes);
  }

  /** A copy that offers these modes and no others. */
  public Capabilities withModes(Mode mode, Mode... more) {
    return new Capabilities(
        model,
        vendor,
        modeSet(mode, more),
        dialect,
        showsSchema,
        forcesTool,
        outputTokens,
        outputCeiling,
        mediaTypes);
  }

  /** A copy with this {@link #dialect()}. */
  public Capabilities withDialect(Dialect subset) {
    return new Capabilities(
        model,
        vendor,
        modes,
        subset,
        showsSchema,
        forcesTool,
        outputTokens,
        outputCeiling,
        mediaTypes);
  }

  /** A copy with this {@link #showsSchema()}. */
  public Capabilities withShowsSchema(boolean shows) {
    return new Capabilities(
        model, vendor, modes, dialect, shows, forcesTool, outputTokens, outputCeiling, mediaTypes);
  }

  /** A copy with this {@link #forcesTool()}. */
  public Capabilities withForcesTool(boolean forces) {
    return new Capabilities(
        model,
        vendor,
        modes,
        dialect,
        showsSchema,
        forces,
        outputTokens,
        outputCeiling,
        mediaTypes);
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
    return new Capabilities(
        model, vendor, modes, dialect, showsSchema, forcesTool, first, ceiling, mediaTypes);
  }

  /** A copy that takes these {@link #mediaTypes()} and no others. */
  public Capabilities withMediaTypes(String... types) {
    Set<String> lowerCase =
        Stream.of(types).map(type -> type.toLowerCase(Locale.ROOT)).collect(toUnmodifiableSet());
    return new Capabilities(
        model,
        vendor,
        modes,
        dialect,
        showsSchema,
        forcesTool,
        outputTokens,
        outputCeiling,
        lowerCase);
  }

  /** The model's name, for traces and logs. */
  public String model() {
    return model;
  }

  /**
   * Who serves the model, such as {@code openai}, for traces and metrics. Defaults to {@code
   * custom}.
   */
  public String vendor() {
    return vendor;
  }

  /** The modes on offer, strongest first. There is at least one. */
  public Set<Mode> modes() {
    return modes;
  }

  /** The schemas that the server takes. Defaults to {@link Dialect#STANDARD}. */
  public Dialect dialect() {
    return dialect;
  }

  /**
   * Whether the model sees a strict schema, as hosted ones do. Defaults to false: the server only
   * enforces it, so the prompt has to carry the descriptions.
   */
  public boolean showsSchema() {
    return showsSchema;
  }

  /**
   * Whether {@link Mode#TOOL_CALL} makes the model call the tool, or only asks. Defaults to true.
   */
  public boolean forcesTool() {
    return forcesTool;
  }

  /** The output cap of a first request, reasoning included. Defaults to 4,096. */
  public int outputTokens() {
    return outputTokens;
  }

  /** The largest cap to try after a reply was cut off. Defaults to 16,384. */
  public int outputCeiling() {
    return outputCeiling;
  }

  /**
   * The types of {@link Attachment} that the model takes, such as {@code image/png}. Defaults to
   * none.
   */
  public Set<String> mediaTypes() {
    return mediaTypes;
  }

  @Override
  public String toString() {
    return "Capabilities[" + vendor + ":" + model + ", " + modes + ", " + dialect + "]";
  }
}
