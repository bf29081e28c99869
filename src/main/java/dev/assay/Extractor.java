package dev.assay;

import static dev.assay.Arguments.atLeast;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Labels;
import dev.assay.internal.engine.Reviewing;
import dev.assay.internal.engine.parts.ReadingPassages;
import dev.assay.internal.engine.run.BackgroundExtraction;
import dev.assay.internal.engine.run.BlockingExtraction;
import dev.assay.internal.engine.run.Estimator;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.engine.settings.SettingsSummary;
import dev.assay.internal.evidence.Exemption;
import dev.assay.internal.prompt.Advice;
import dev.assay.internal.prompt.Prompt;
import dev.assay.internal.prompt.RequestedSchema;
import dev.assay.internal.schema.NarrowedSchema;
import dev.assay.internal.schema.runtime.RuntimeSchema;
import dev.assay.internal.schema.types.ListOf;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.internal.support.json.StrictParser;
import dev.assay.provider.Mode;
import dev.assay.provider.Price;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.store.ReplyStore;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Turns text into a value that meets every rule of its type, or into a typed error.
 *
 * <pre>{@code
 * record Invoice(@NotBlank String vendor, LocalDate issued, @DecimalMin("0") BigDecimal total) {}
 *
 * Invoice invoice = Extractor.of(Invoice.class).extract(text).orElseThrow();
 * }</pre>
 *
 * <p>An extractor is immutable and thread-safe. Each {@code with…} method returns a copy in which
 * that setting is replaced, unless it says that it adds. A type or a setting that cannot work
 * throws an {@link IllegalArgumentException} at once, which names the remedy.
 *
 * @param <T> the type of the value
 */
public final class Extractor<T> {
  private final Settings<T> settings;

  private Extractor(Settings<T> settings) {
    Optional<String> misfit = Reviewing.misfit(settings, settings.models().provider());
    if (misfit.isPresent()) {
      throw new IllegalArgumentException(misfit.get());
    }
    this.settings = settings;
  }

  /**
   * An extractor for a record or any other supported type. The type is read once, so this is cheap.
   */
  public static <T> Extractor<T> of(Class<T> type) {
    return of(type, TypeOptions.defaults());
  }

  /** Like {@link #of(Class)}, with your own scalars, validator or validation groups. */
  public static <T> Extractor<T> of(Class<T> type, TypeOptions options) {
    return new Extractor<>(Settings.of(options.promptFor(requireNonNull(type, "type"))));
  }

  /** An extractor for a generic type: {@code of(new TypeToken<Page<Part>>() {})}. */
  public static <T> Extractor<T> of(TypeToken<T> type) {
    return of(type, TypeOptions.defaults());
  }

  /** Like {@link #of(TypeToken)}, with your own scalars, validator or validation groups. */
  public static <T> Extractor<T> of(TypeToken<T> type, TypeOptions options) {
    return new Extractor<>(Settings.of(options.promptFor(type.type())));
  }

  /** An extractor for every such value in a text, perhaps none. One bad element fails the list. */
  public static <E> Extractor<List<E>> listOf(Class<E> element) {
    return listOf(element, TypeOptions.defaults());
  }

  /** Like {@link #listOf(Class)}, with your own scalars, validator or validation groups. */
  public static <E> Extractor<List<E>> listOf(Class<E> element, TypeOptions options) {
    return new Extractor<>(
        Settings.of(options.promptFor(new ListOf(requireNonNull(element, "element")))));
  }

  /**
   * An extractor for a JSON Schema that is known only at run time. Values are plain maps, lists,
   * strings, booleans and exact numbers. No remote {@code $ref} is ever fetched.
   *
   * @throws IllegalStateException if {@code com.networknt:json-schema-validator} 2.x is missing
   */
  public static Extractor<Object> ofSchema(String jsonSchema) {
    return new Extractor<>(
        Settings.of(new Prompt<>(RuntimeSchema.of(requireNonNull(jsonSchema, "jsonSchema")))));
  }

  /** Short for {@code extract(Input.of(text))}. */
  public Extraction<T> extract(String text) {
    return extract(Input.of(text));
  }

  /**
   * Calls the model, and repairs its reply if need be. It blocks until there is a result, and
   * throws only for a null argument. Interrupting the thread stops the call in flight.
   */
  public Extraction<T> extract(Input input) {
    return extraction(input).run();
  }

  /** Short for {@code extractAsync(Input.of(text))}. */
  public CompletableFuture<Extraction<T>> extractAsync(String text) {
    return extractAsync(Input.of(text));
  }

  /**
   * Starts {@link #extract(Input)} on a daemon thread, virtual from Java 24 on, which does not see
   * the caller's thread locals. A failure is a result, and no exception. Cancelling or completing
   * this future, though not one made from it, stops the call in flight; listeners and the
   * dead-letter sink hear of {@code CANCELLED} soon after, unless the result was just being handed
   * over.
   */
  public CompletableFuture<Extraction<T>> extractAsync(Input input) {
    return new BackgroundExtraction<>(extraction(input)).future();
  }

  /** Like {@link #extractAll(Iterable, RunOptions)}, eight at a time and in the inputs' order. */
  public ExtractionRun<T> extractAll(Iterable<Input> inputs) {
    return extractAll(inputs, RunOptions.defaults());
  }

  /**
   * Extracts from many inputs, which are read lazily: nothing starts until the run is iterated.
   * That throws a {@link RunStoppedException} if the run ends early. Close the run.
   */
  public ExtractionRun<T> extractAll(Iterable<Input> inputs, RunOptions options) {
    return new ExtractionRun<>(
        settings.inEffect(),
        SystemEnvironment.INSTANCE,
        requireNonNull(inputs, "inputs"),
        options,
        () -> {});
  }

  /** Like {@link #extractAll(Iterable)}. Closing the run closes the stream. */
  public ExtractionRun<T> extractAll(Stream<Input> inputs) {
    return extractAll(inputs, RunOptions.defaults());
  }

  /** Like {@link #extractAll(Iterable, RunOptions)}. Closing the run closes the stream. */
  public ExtractionRun<T> extractAll(Stream<Input> inputs, RunOptions options) {
    Iterator<Input> iterator = inputs.iterator();
    return new ExtractionRun<>(
        settings.inEffect(), SystemEnvironment.INSTANCE, () -> iterator, options, inputs::close);
  }

  /**
   * What {@link #extractAll(Iterable)} would cost, with no call. The inputs are read one by one,
   * and not kept. Stored replies go through the checks, but no listener or sink hears of anything,
   * and no budget applies.
   *
   * @throws RunStoppedException if the run would be {@code MISCONFIGURED}, or on an interrupt
   */
  public CostEstimate estimate(Iterable<Input> inputs) {
    Estimator<T> estimator = new Estimator<>(settings.inEffect(), SystemEnvironment.INSTANCE);
    for (Input input : inputs) {
      Optional<Ending> stop = estimator.add(requireNonNull(input, "input"));
      if (stop.isPresent()) {
        throw new RunStoppedException(stop.get(), estimator.inputs());
      }
    }
    return new CostEstimate(estimator.inputs(), estimator.storedReplies(), estimator.requests());
  }

  /** Like {@link #estimate(Iterable)}. It closes the stream. */
  public CostEstimate estimate(Stream<Input> inputs) {
    try (inputs) {
      Iterator<Input> iterator = inputs.iterator();
      return estimate(() -> iterator);
    }
  }

  /** Like {@link #batch(String, Iterable, BatchOptions)}, with the default options. */
  public BatchJob<T> batch(String name, Iterable<Input> inputs) {
    return batch(name, inputs, BatchOptions.defaults());
  }

  /**
   * A job that extracts these inputs through the vendor's batches. Nothing is sent until it is
   * advanced.
   *
   * @param name by which any process finds the job in the reply store; up to 64 characters
   * @param inputs iterated once for each round, and must be the same each time
   * @throws IllegalStateException if there is no reply store, or the provider takes no batches
   */
  public BatchJob<T> batch(String name, Iterable<Input> inputs, BatchOptions options) {
    return new BatchJob<>(name, settings.inEffect(), inputs, options);
  }

  /** Short for {@code stream(Input.of(text))}. */
  public ExtractionStream<T> stream(String text) {
    return stream(Input.of(text));
  }

  /**
   * Starts the extraction that {@link #extract(Input)} would make, and returns at once with a
   * stream of list elements and snapshots. Close it, as that is what cancels the call.
   */
  public ExtractionStream<T> stream(Input input) {
    return new ExtractionStream<>(settings.inEffect(), requireNonNull(input, "input"));
  }

  /** The schema that every value meets, before any dialect. Its bytes are the same in every JVM. */
  public String jsonSchema() {
    return schema().output().schema().toString();
  }

  /** The name from {@link #withSchemaVersion}, or else the type's, such as {@code Invoice}. */
  public String schemaName() {
    return settings.reporting().schemaName();
  }

  /** The version from {@link #withSchemaVersion}. */
  public Optional<String> schemaVersion() {
    return Optional.ofNullable(settings.reporting().schemaVersion());
  }

  /**
   * A value as JSON in the schema's own names and forms, to store or to send on. Sets and maps are
   * sorted, so equal values give equal text. The value is not validated again.
   */
  public String toJson(T value) {
    return schema().output().write(requireNonNull(value, "value")).toString();
  }

  /**
   * The settings that bear on which values come out, by name, but for those at their default. Texts
   * show as fingerprints, so this is safe to log. Evaluations and review policies store it.
   */
  public Map<String, String> settings() {
    return SettingsSummary.of(
        settings.inEffect(), Reviewing.firstModel(settings, SystemEnvironment.INSTANCE));
  }

  /** Advice on the schema: missing descriptions, deep nesting, a size beyond a strict mode. */
  public List<String> warnings() {
    Settings<T> used = settings.inEffect();
    return Stream.of(
            used.prompt().warnings(),
            Advice.on(schema()),
            ReadingPassages.adviceOn(used).stream().toList())
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Uses this model. Without one, {@link Providers#fromEnvironment()} decides at the first call.
   */
  public Extractor<T> withProvider(Provider provider) {
    return new Extractor<>(
        settings.with(settings.models().withProvider(requireNonNull(provider, "provider"))));
  }

  /**
   * Turns to these models in order when the one before fails; see {@link #withFallbackOn}. Each
   * gets its own attempts, and all share the deadline, the budgets and the transport retries.
   */
  public Extractor<T> withFallbacks(Provider... providers) {
    return new Extractor<>(settings.with(settings.models().withFallbacks(List.of(providers))));
  }

  /**
   * Says which errors lead to the next model. The default is {@code INVALID_OUTPUT}, {@code
   * TRUNCATED}, {@code RATE_LIMITED} and {@code UNAVAILABLE}. Kinds that end the whole extraction,
   * such as {@code TIMEOUT}, are not allowed.
   */
  public Extractor<T> withFallbackOn(ExtractionError.Kind... kinds) {
    return new Extractor<>(
        settings.with(settings.models().withFallbackKinds(Arguments.fallbackKinds(kinds))));
  }

  /**
   * Uses this mode and no other. A rejection is then an error, as is a mode that the model lacks.
   */
  public Extractor<T> withMode(Mode mode) {
    return new Extractor<>(settings.with(settings.models().withMode(requireNonNull(mode, "mode"))));
  }

  /** Tells the model how to read every input. For a single one, see {@link Input#withContext}. */
  public Extractor<T> withInstructions(String instructions) {
    requireNonNull(instructions, "instructions");
    return withPrompt(prompt -> prompt.withInstructions(instructions));
  }

  /** Adds an example to the prompt. The value must meet the schema and the constraints. */
  public Extractor<T> withExample(String text, T value) {
    requireNonNull(text, "text");
    requireNonNull(value, "value");
    return withPrompt(prompt -> prompt.withExample(text, value, HiddenConstructors.INSTANCE));
  }

  /**
   * Shows each input the labelled rows that are most like it, and sends them to the vendor with it.
   * A value of theirs that the input lacks is never returned.
   *
   * @throws IllegalArgumentException if a row breaks the schema or a constraint; it names the line
   */
  public Extractor<T> withExamples(Examples examples) {
    examples.choice().requireFit(schema().output(), HiddenConstructors.INSTANCE);
    return new Extractor<>(settings.with(examples.choice()));
  }

  /** Adds a rule of your own. All checks run, in order, once the constraints have passed. */
  public Extractor<T> withCheck(Check<? super T> check) {
    var checks = Arguments.plus(settings.acceptance().checks(), requireNonNull(check, "check"));
    return new Extractor<>(settings.with(settings.acceptance().withChecks(checks)));
  }

  /**
   * Narrows a string field to values that are known only at run time, such as a tenant's
   * categories. A second call for the same field replaces the first.
   *
   * @param path in the names that the JSON uses, with {@code []} for the elements of a list: {@code
   *     lines[].category}
   */
  public Extractor<T> withChoices(String path, Collection<String> values) {
    List<String> choices = List.copyOf(values);
    return withSchema(
        schema -> schema.withOutput(NarrowedSchema.of(schema.output(), path, choices)));
  }

  /**
   * Says how the texts order a date such as 04/03/26. Every model is told, and a date that a local
   * model copies as it is written is read in this order where it has several readings.
   */
  public Extractor<T> withDateOrder(DateOrder order) {
    requireNonNull(order, "order");
    return withPrompt(prompt -> prompt.withDateOrder(order));
  }

  /**
   * Lets the model say that the text holds no such value, or lacks a required part of it, and not
   * invent one. That ends the extraction as {@code NOT_FOUND}, with no repair.
   */
  public Extractor<T> withAbstention() {
    return withSchema(RequestedSchema::withAbstention);
  }

  /**
   * Never returns a text, a number or a date that is not in the input's text, as if the whole type
   * were {@link Grounded}. An optional one comes back empty; a required one is repaired. An
   * optional enum also comes back empty, if the text does not hint at the constant's name.
   *
   * @see #withoutGrounding
   */
  public Extractor<T> withGrounding() {
    return new Extractor<>(settings.with(settings.acceptance().withGrounding(true)));
  }

  /**
   * Leaves one field out of grounding, with all that is in it: a value that the model works out,
   * such as a summary. It is {@code @NotGrounded} for a run-time schema, or for a type that you
   * cannot annotate. Call it once for each such field.
   *
   * @param path in the names that the JSON uses, with {@code []} for the elements of a list: {@code
   *     lines[].note}
   * @throws IllegalArgumentException if there is no such field
   */
  public Extractor<T> withoutGrounding(String path) {
    Exemption field = Exemption.of(requireNonNull(path, "path"), schema().output().tree());
    var exemptions = Arguments.plus(settings.acceptance().exemptions(), field);
    return new Extractor<>(settings.with(settings.acceptance().withExemptions(exemptions)));
  }

  /**
   * Fills {@link Trace#confidence()}, with no further call. A model that is known to give token
   * probabilities is asked for them; any other is scored without.
   */
  public Extractor<T> withConfidence() {
    return new Extractor<>(settings.with(settings.reporting().withConfidence()));
  }

  /**
   * Lists in {@link Trace#needsReview()} the values that this policy does not vouch for, with no
   * further call. Call it last.
   *
   * @throws IllegalArgumentException if the policy was calibrated with other {@link #settings()}. A
   *     later change of one throws too; another model from the environment is {@code MISCONFIGURED}
   */
  public Extractor<T> withReview(ReviewPolicy policy) {
    return new Extractor<>(
        settings.with(settings.reporting().withReview(requireNonNull(policy, "policy").rule())));
  }

  /**
   * Reads a longer text in overlapping parts of at most this many characters, at least 200, and
   * merges what they give. Lists keep the order of the source; where single values differ, the
   * model chooses. The merged value must meet every rule, and a part that fails, fails it all.
   *
   * <p>All parts share the deadline and the budgets. Each has its own attempts and retries.
   *
   * @see Trace#parts()
   */
  public Extractor<T> withPartLength(int characters) {
    return new Extractor<>(
        settings.with(settings.sizes().withPartLength(atLeast(200, characters, "characters"))));
  }

  /**
   * Shows the model at most this many characters of a longer text, at least 500: its start, its
   * end, and the passages whose words are most like each field's name and description. That takes
   * no further call. It suits single values; a list holds only what the passages hold.
   *
   * <p>This and {@link #withPartLength} replace each other.
   *
   * @see Trace#parts()
   */
  public Extractor<T> withPassageBudget(int characters) {
    return new Extractor<>(
        settings.with(settings.sizes().withPassagesLength(atLeast(500, characters, "characters"))));
  }

  /** Limits the parts of one text; more are {@code INPUT_TOO_LARGE}. Defaults to 5,000. */
  public Extractor<T> withMaxParts(int parts) {
    return new Extractor<>(settings.with(settings.limits().withParts(atLeast(1, parts, "parts"))));
  }

  /** Limits how many parts of one text are read at a time, each on a thread. Defaults to 4. */
  public Extractor<T> withMaxConcurrentParts(int parts) {
    return new Extractor<>(
        settings.with(settings.sizes().withConcurrentParts(atLeast(1, parts, "parts"))));
  }

  /**
   * Sends bounds, lengths and patterns as words only. A server that enforces {@code minimum: 0} can
   * turn a credit of -40 into 40; this way the -40 arrives, and is rejected in the open.
   */
  public Extractor<T> withBoundsAsDescriptions() {
    return withSchema(RequestedSchema::withBoundsAsDescriptions);
  }

  /** Forgives these and nothing else. The default is all but {@link Forgiveness#LOOSE_SYNTAX}. */
  public Extractor<T> withForgiveness(Forgiveness... forgiven) {
    return new Extractor<>(
        settings.with(settings.acceptance().withForgiveness(Set.copyOf(List.of(forgiven)))));
  }

  /** Limits the replies from a model, the first included. Defaults to 3; 1 turns repair off. */
  public Extractor<T> withMaxAttempts(int attempts) {
    return new Extractor<>(
        settings.with(settings.limits().withAttempts(atLeast(1, attempts, "attempts"))));
  }

  /** Limits retries after a rate limit or an outage, over the whole extraction. Defaults to 4. */
  public Extractor<T> withMaxTransportRetries(int retries) {
    return new Extractor<>(
        settings.with(settings.limits().withTransportRetries(atLeast(0, retries, "retries"))));
  }

  /**
   * Limits the time for all calls, waits and checks together. At the deadline the thread is
   * interrupted. Defaults to 10 minutes.
   */
  public Extractor<T> withTimeout(Duration timeout) {
    return new Extractor<>(
        settings.with(settings.limits().withTimeout(Arguments.timeout(timeout))));
  }

  /**
   * Limits the tokens, in and out, of one extraction; by default there is no limit. No request is
   * sent once they are spent, and none may write more than is left, so the last can pass the budget
   * by its input. Where a server reports no usage, four characters count as a token.
   */
  public Extractor<T> withTokenBudget(long tokens) {
    return new Extractor<>(
        settings.with(settings.limits().withTokens(atLeast(1L, tokens, "tokens"))));
  }

  /**
   * Limits what one extraction costs, with its repairs, parts and fallbacks; by default there is no
   * limit. A request is sent only if what is left covers its estimated input, and may write no more
   * than the rest pays for. So the limit is passed only by what a server counts above that
   * estimate. A model without a {@link Price}, even a fallback, is {@code MISCONFIGURED} before any
   * call.
   *
   * @param amount positive, in the currency of the prices
   */
  public Extractor<T> withCostBudget(BigDecimal amount) {
    return new Extractor<>(settings.with(settings.limits().withCost(Arguments.budget(amount))));
  }

  /**
   * Caps each reply, reasoning included. This cap is never raised; without it, the model's own is
   * doubled after a reply that was cut off, up to a ceiling.
   */
  public Extractor<T> withMaxOutputTokens(int tokens) {
    return new Extractor<>(
        settings.with(settings.sizes().withOutputTokens(atLeast(1, tokens, "tokens"))));
  }

  /**
   * Limits an input's text and context together; for a text in parts, the context counts once for
   * each. Defaults to 4 million characters.
   */
  public Extractor<T> withMaxInputLength(int characters) {
    return new Extractor<>(
        settings.with(settings.sizes().withInputLength(atLeast(1, characters, "characters"))));
  }

  /** Limits how deep a reply's arrays and objects may nest. Defaults to 200, and is at most 500. */
  public Extractor<T> withMaxNesting(int levels) {
    return withParser(Arguments.nesting(levels), settings.acceptance().parser().maxDigits());
  }

  /** Limits the digits of a number in a reply, and its exponent. Defaults to 1,000. */
  public Extractor<T> withMaxNumberLength(int digits) {
    return withParser(settings.acceptance().parser().maxNesting(), atLeast(1, digits, "digits"));
  }

  /** Limits the issues that a repair lists; the rest are counted. Defaults to 20. */
  public Extractor<T> withMaxIssuesFedBack(int issues) {
    return new Extractor<>(
        settings.with(settings.sizes().withIssuesFedBack(atLeast(1, issues, "issues"))));
  }

  /**
   * Gives the schema your own name and version, which stand beside its fingerprint in traces, logs,
   * statistics and dead letters. The model sees neither, and no fingerprint changes.
   */
  public Extractor<T> withSchemaVersion(String name, String version) {
    return new Extractor<>(
        settings.with(
            settings
                .reporting()
                .withSchema(Arguments.label(name, "name"), Arguments.label(version, "version"))));
  }

  /** Adds a listener. Listeners hear each event in the order in which they were added. */
  public Extractor<T> withListener(ExtractionListener listener) {
    var all =
        Arguments.plus(settings.reporting().listeners(), requireNonNull(listener, "listener"));
    return new Extractor<>(settings.with(settings.reporting().withListeners(all)));
  }

  /**
   * Hands every failure to this sink before {@code extract} returns. If the sink throws, that is
   * logged and shows as {@link Trace#deadLetterFailure()}.
   */
  public Extractor<T> withDeadLetters(DeadLetterSink sink) {
    return new Extractor<>(
        settings.with(settings.reporting().withDeadLetters(requireNonNull(sink, "sink"))));
  }

  /**
   * Takes each reply from this store if it is there, and otherwise stores it before it is used. A
   * stored reply costs no budget, and is checked like a new one. Equal requests that are under way
   * at once make one call. If the store fails, the extraction goes on without it, and says so in
   * {@link Trace#replyStoreFailure()}.
   */
  public Extractor<T> withReplyStore(ReplyStore store) {
    ReplyTable replies = ReplyTable.of(requireNonNull(store, "store"));
    return new Extractor<>(settings.with(settings.models().withReplyStore(replies)));
  }

  private Extractor<T> withParser(int levels, int digits) {
    return new Extractor<>(
        settings.with(settings.acceptance().withParser(new StrictParser(levels, digits))));
  }

  private Extractor<T> withPrompt(UnaryOperator<Prompt<T>> edit) {
    return new Extractor<>(settings.with(settings.prompt().edited(edit)));
  }

  private Extractor<T> withSchema(UnaryOperator<RequestedSchema<T>> edit) {
    Extractor<T> edited =
        withPrompt(
            prompt -> prompt.withSchema(edit.apply(prompt.schema()), HiddenConstructors.INSTANCE));
    if (settings.examples() != null && !edited.schema().output().equals(schema().output())) {
      settings.examples().requireFit(edited.schema().output(), HiddenConstructors.INSTANCE);
    }
    return edited;
  }

  RequestedSchema<T> schema() {
    return settings.inEffect().prompt().schema();
  }

  private BlockingExtraction<T> extraction(Input input) {
    return new BlockingExtraction<>(settings.inEffect(), input, SystemEnvironment.INSTANCE, null);
  }

  /** The name and the fingerprint of the schema. */
  @Override
  public String toString() {
    Labels labels = Labels.of(settings.inEffect());
    return "Extractor[" + labels.schema() + ", schema " + labels.schemaFingerprint() + "]";
  }
}
