package dev.assay.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.engine.written.AsWritten;
import dev.assay.internal.prompt.Prompt;
import dev.assay.internal.prompt.RequestTemplate;
import dev.assay.internal.prompt.dialect.Fit;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Request;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses the strongest mode of one model that can carry the schema, and steps down from it. */
final class ModeSelector {
  private final Session<?> session;
  private final Provider provider;
  private final Capabilities model;
  private final Prompt<?> prompt;
  private final Function<RequestTemplate, Request> firstRequest;
  private final Deque<Mode> weaker;
  private final Map<Mode, String> rejections = new EnumMap<>(Mode.class);
  private @Nullable RequestTemplate template;
  private boolean failedOnce;

  ModeSelector(
      Session<?> session,
      Provider provider,
      Capabilities model,
      Function<RequestTemplate, Request> firstRequest) {
    this.session = session;
    this.provider = provider;
    this.model = model;
    this.firstRequest = firstRequest;
    this.prompt = session.settings().prompt();
    Mode only = session.settings().models().mode();
    this.weaker = new ArrayDeque<>(only == null ? model.modes() : List.of(only));
  }

  /** The request's constant part in the current mode. */
  RequestTemplate template() {
    return requireNonNull(template);
  }

  /** Enters the first mode, or says why there is none. */
  Optional<String> start() {
    if (!model.modes().containsAll(weaker)) {
      return Optional.of(
          model.model()
              + " offers "
              + model.modes()
              + ", not "
              + weaker.element()
              + "; remove withMode, or override the provider's capabilities");
    }
    return enterNext()
        .map(reason -> "No allowed mode of " + model.model() + " can carry the schema: " + reason);
  }

  /** Enters a weaker mode, and says whether there was one. */
  boolean stepDown(String reason) {
    if (weaker.isEmpty()) {
      return false;
    }
    recordStep(template().mode(), reason);
    failedOnce = false;
    return enterNext().isEmpty();
  }

  boolean stepDownAfter(Ending rejection) {
    // The server's words may quote this input, so later extractions recall the safe part alone.
    rejections.put(
        template().mode(), "the server rejected it earlier (" + rejection.summary() + ")");
    return stepDown(
        "the server rejected it ("
            + rejection.summary()
            + ")"
            + (rejection.detail().isEmpty() ? "" : ": " + rejection.detail()));
  }

  /**
   * Notes a reply that held nothing. Some servers lose the answer in one mode only, so the second
   * in a row leads to the next mode; says whether it did.
   */
  boolean stepDownIfRepeated(Ending failure) {
    if (!failedOnce) {
      failedOnce = true;
      return false;
    }
    String reason = "it failed twice in a row (" + failure.summary() + ")";
    Mode failing = template().mode();
    if (!stepDown(reason)) {
      return false;
    }
    rejections.put(failing, reason);
    return true;
  }

  /** The current mode works, so the fault did lie with the stronger ones. */
  void confirm() {
    Environment environment = session.environment();
    rejections.forEach(
        (mode, reason) ->
            environment.modeMemory().remember(provider, key(mode), reason, environment.nanoTime()));
    rejections.clear();
    failedOnce = false;
  }

  /** Enters the strongest mode left that can carry the schema, or gives the last one's reason. */
  private Optional<String> enterNext() {
    Environment environment = session.environment();
    Mode paidFor = modeOfStoredReply();
    while (true) {
      Mode mode = weaker.remove();
      String obstacle =
          weaker.isEmpty() || mode == paidFor
              ? null
              : environment.modeMemory().recall(provider, key(mode), environment.nanoTime());
      if (obstacle == null) {
        Fit fit = prompt.schema().fit(model.dialect(), mode);
        if (fit instanceof Fit.Fits fits && (paidFor == null || mode == paidFor)) {
          template = templateFor(mode, fits.wire());
          return Optional.empty();
        }
        obstacle =
            fit instanceof Fit.Unfit unfit
                ? unfit.reason()
                : "an earlier run stepped down, and its reply is stored";
      }
      if (weaker.isEmpty()) {
        return Optional.of(obstacle);
      }
      recordStep(mode, obstacle);
    }
  }

  /**
   * The strongest mode left in which this input has been paid for. Remembered steps depend on the
   * other inputs and on the hour, so another run may not take the same. A batch job remembers none.
   */
  private @Nullable Mode modeOfStoredReply() {
    if (session.settings().models().replyStore() == null
        || weaker.size() == 1
        || !session.environment().buyer().equals(Buyer.LIVE)) {
      return null;
    }
    for (Mode mode : weaker) {
      if (prompt.schema().fit(model.dialect(), mode) instanceof Fit.Fits fits) {
        Supplier<Request> request = () -> firstRequest.apply(templateFor(mode, fits.wire()));
        if (session.caller().hasStored(model, request, mode != weaker.element(), session)) {
          return mode;
        }
      }
    }
    return null;
  }

  private RequestTemplate templateFor(Mode mode, WireSchema wire) {
    Optional<WireSchema> copying =
        isHeldUnawares(mode)
            ? AsWritten.of(wire, prompt, session.shown(), session.constructors())
            : Optional.empty();
    return copying
        .map(own -> prompt.templateForOneInput(model, mode, own))
        .orElseGet(() -> prompt.template(model, mode, wire));
  }

  /** Whether the model is held to a schema that it does not see. Version 1 made nothing of that. */
  boolean isHeldUnawares(Mode mode) {
    return mode == Mode.STRICT_SCHEMA
        && model.constrainsDecoding()
        && !model.showsSchema()
        && model.promptVersion() > 1;
  }

  private String key(Mode mode) {
    return prompt.schema().fingerprint() + mode;
  }

  private void recordStep(Mode from, String reason) {
    session
        .trace()
        .stepDowns
        .add(session.constructors().stepDown(model.model(), from, weaker.element(), reason));
  }
}
