package dev.assay.internal.engine;

import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Hidden;
import dev.assay.Input;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.prompt.Prompt;
import dev.assay.internal.schema.types.JavaSchema;
import dev.assay.internal.schema.types.TypeSettings;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The loop by itself: time passes only when the fake says so, and no provider is ever called. */
class AttemptLoopTest {
  private static final Duration LATENCY = ofSeconds(2);
  private static final Input TEXT = Input.of("6 hinges, one hinge for each door");

  private final Provider model =
      FakeProvider.replying().offering(Mode.STRICT_SCHEMA, Mode.JSON_MODE);
  private final World world = new World();
  private Settings<Part> settings =
      Settings.of(new Prompt<>(JavaSchema.<Part>of(Part.class, TypeSettings.DEFAULT)));

  private final class World implements Environment, Caller {
    final ModeMemory memory = new ModeMemory();
    final Deque<Object> script = new ArrayDeque<>();
    final List<Order> orders = new ArrayList<>();
    Duration clock = ZERO;
    boolean lucky = true;

    @Override
    public Result call(Order order, Session<?> session) {
      orders.add(order);
      clock = clock.plus(order.delay()).plus(LATENCY);
      Object next = script.remove();
      return next instanceof Throwable failure
          ? new Threw(failure)
          : new Replied(order.request(), Reply.of((String) next));
    }

    @Override
    public <V> V interruptingAtDeadline(Budget budget, Supplier<V> work) {
      return work.get();
    }

    @Override
    public long nanoTime() {
      return clock.toNanos();
    }

    @Override
    public Instant now() {
      return Instant.EPOCH.plus(clock);
    }

    @Override
    public long random(long bound) {
      return lucky ? 0 : bound - 1;
    }

    @Override
    public Provider defaultProvider() {
      return model;
    }

    @Override
    public ModeMemory modeMemory() {
      return memory;
    }

    @Override
    public Constructors constructors() {
      return Hidden.CONSTRUCTORS;
    }
  }

  private Extraction<Part> run(Object... script) {
    return run(TEXT, new NarrowedQuestion(), script);
  }

  private Extraction<Part> run(Input input, Strategy strategy, Object... script) {
    world.orders.clear();
    world.script.addAll(List.of(script));
    Budget budget = new Budget(settings.limits(), input, world, null);
    Session<Part> session =
        new Session<>(
            settings,
            input,
            Purpose.ANSWER,
            new Session.Shared(world, world, List.of(strategy), budget));
    Extraction<Part> result = session.result(session.run());
    assertThat(world.script).isEmpty();
    return result;
  }

  private static ExtractionError errorOf(Extraction<Part> result) {
    return ((Extraction.Failure<Part>) result).error();
  }

  private List<Duration> delays() {
    return world.orders.stream().map(Caller.Order::delay).toList();
  }

  private List<Mode> modes() {
    return world.orders.stream().map(order -> order.request().mode()).toList();
  }

  @Test
  void timesEachAttemptWithTheWaitsBeforeIt() {
    Extraction<Part> result = run(BAD, new IOException(), GOOD);

    assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
    assertThat(result.trace().attempts())
        .extracting(Attempt::duration)
        .containsExactly(ofSeconds(2), ofMillis(4_250));
    assertThat(result.trace().duration()).isEqualTo(ofMillis(6_250));
  }

  @Test
  void doublesTheWaitAndAddsUpToAsMuchByChance() {
    IOException down = new IOException();

    run(down, down, down, down, GOOD);
    assertThat(delays())
        .containsExactly(ZERO, ofMillis(250), ofMillis(500), ofSeconds(1), ofSeconds(2));

    world.lucky = false;
    Extraction<Part> result = run(down, down, down, down, down);
    assertThat(delays())
        .containsExactly(ZERO, ofMillis(500), ofSeconds(1), ofSeconds(2), ofSeconds(4));
    assertThat(errorOf(result).message()).contains("withMaxTransportRetries");
  }

  @Test
  void waitsAsLongAsAskedUnlessThatPassesTheDeadline() {
    ProviderException later =
        ProviderException.of(ProviderException.Kind.RATE_LIMITED, "429")
            .withRetryAfter(ofMinutes(3));
    Input input = TEXT.withDeadline(Instant.EPOCH.plus(ofMinutes(5)));

    Extraction<Part> result = run(input, new NarrowedQuestion(), later, later);

    assertThat(delays()).containsExactly(ZERO, ofMinutes(3));
    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.RATE_LIMITED);
    assertThat(errorOf(result).message()).contains("would pass the deadline");
  }

  @Test
  void remembersARejectedModeForAnHour() {
    run(ProviderException.of(ProviderException.Kind.MODE_REJECTED, "400"), GOOD);
    assertThat(modes()).containsExactly(Mode.STRICT_SCHEMA, Mode.JSON_MODE);

    world.clock = world.clock.plusMinutes(59);
    run(GOOD);
    assertThat(modes()).containsExactly(Mode.JSON_MODE);

    world.clock = world.clock.plusMinutes(1);
    run(GOOD);
    assertThat(modes()).containsExactly(Mode.STRICT_SCHEMA);
  }

  @Test
  void givesAFallbackItsOwnAttempts() {
    Provider spare = FakeProvider.replying();
    settings = settings.with(settings.models().withFallbacks(List.of(spare)));

    Extraction<Part> result = run(BAD, BAD, BAD, BAD, BAD, GOOD);

    assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
    assertThat(world.orders)
        .extracting(Caller.Order::provider)
        .containsExactly(model, model, model, spare, spare, spare);
  }

  @Test
  void repairsInWordsAfterAFruitlessNarrowedQuestion() {
    settings = settings.with(settings.acceptance().withGrounding(true));

    Extraction<Part> result = run("{\"name\":\"hinge\",\"qty\":7}", "{\"qty\":null}", GOOD);

    assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
    assertThat(result.trace().attempts())
        .extracting(Hidden::purposeOf)
        .containsExactly(Purpose.ANSWER, Purpose.NARROWED_QUESTION, Purpose.ANSWER);
  }

  @Test
  void aStrategysStepsSpendTheBudgetAndJoinTheTrace() {
    settings = settings.with(settings.limits().withTokens(1));
    Strategy twice =
        new Strategy() {
          @Override
          public <T> Outcome<T> answer(Session<T> session, Supplier<Outcome<T>> ordinary) {
            if (session.purpose() == Purpose.ANSWER) {
              session.include(session.step(Purpose.PART, session.settings(), session.input()));
            }
            return ordinary.get();
          }
        };

    Extraction<Part> result = run(TEXT, twice, GOOD);

    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.BUDGET_EXHAUSTED);
    assertThat(result.trace().attempts())
        .extracting(Hidden::purposeOf)
        .containsExactly(Purpose.PART);
  }
}
