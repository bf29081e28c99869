package dev.assay.integration;

import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.integration.langchain4j.LangChain4jProvider;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Request;
import dev.assay.support.Part;
import dev.assay.testing.Recording;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.DefaultChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Chat models such as an application writes. The vendors' clients are in src/integration. */
@Timeout(60)
class LangChain4jProviderTest {
  private static final Request ASK = Request.of(Mode.PROMPTED, "", List.of(Message.user("x")));

  private final List<ChatRequest> requests = new CopyOnWriteArrayList<>();

  private static ChatRequestParameters parameters(String model, double temperature) {
    return ChatRequestParameters.builder().modelName(model).temperature(temperature).build();
  }

  private static ChatResponse response(String text) {
    return ChatResponse.builder().aiMessage(AiMessage.from(text)).build();
  }

  /** The function is given the number of the call, from 1. */
  private LangChain4jProvider provider(IntFunction<String> answers, Capability... declared) {
    return LangChain4jProvider.of(
        new ChatModel() {
          @Override
          public ChatRequestParameters defaultRequestParameters() {
            return parameters("own", 0.3);
          }

          @Override
          public Set<Capability> supportedCapabilities() {
            return Set.of(declared);
          }

          @Override
          public ChatResponse doChat(ChatRequest request) {
            requests.add(request);
            return response(answers.apply(requests.size()));
          }
        });
  }

  private static StreamingChatModel streaming(
      ChatRequestParameters own, Consumer<StreamingChatResponseHandler> stream) {
    return new StreamingChatModel() {
      @Override
      public ChatRequestParameters defaultRequestParameters() {
        return own;
      }

      @Override
      public void doChat(ChatRequest request, StreamingChatResponseHandler handler) {
        stream.accept(handler);
      }
    };
  }

  private static Extraction<Part> extract(Provider provider) {
    return Extractor.of(Part.class).withProvider(provider).extract("Six hinges");
  }

  @Test
  void aModelThatDeclaresNothingIsPromptedAndRepaired() {
    LangChain4jProvider provider = provider(call -> call == 1 ? BAD : GOOD);

    assertThat(provider.capabilities().modes()).containsExactly(Mode.PROMPTED);
    assertThat(extract(provider).orElseThrow()).isEqualTo(HINGE);
    assertThat(requests.get(1).messages()).hasSize(4).contains(AiMessage.from(BAD));
  }

  @Test
  void aModelThatDeclaresSchemasGetsOneBesideItsOwnParameters() {
    Provider provider = provider(call -> GOOD, Capability.RESPONSE_FORMAT_JSON_SCHEMA);

    assertThat(extract(provider).orElseThrow()).isEqualTo(HINGE);
    assertThat(requests.get(0).responseFormat().jsonSchema().toString()).contains("qty");
    assertThat(requests.get(0).temperature()).isEqualTo(0.3);
  }

  @Test
  void aRateLimitIsRetriedAndDeniedAccessIsNot() {
    Provider provider =
        provider(
            call -> {
              throw call == 1 ? new RateLimitException("wait") : new AuthenticationException("no");
            });

    assertThat(errorOf(extract(provider)).kind()).isEqualTo(Kind.ACCESS_DENIED);
    assertThat(requests).hasSize(2);
  }

  /** It keeps its count of retries where LangChain4j's own models do. */
  private record Retrying(int maxRetries, Supplier<ChatResponse> calls) implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
      return calls.get();
    }
  }

  /** As the AWS SDK's exceptions, it holds the response's status and headers. */
  @SuppressWarnings({"serial", "unused"}) // The adapter reads the fields.
  private static final class Throttled extends RuntimeException {
    final int statusCode = 429;
    final Map<String, List<String>> headers = Map.of("retry-after-ms", List.of("300"));
  }

  @Test
  void aRateLimitThatTheClientRetriedEndsAtOnceAndStillHoldsBackARun() {
    List<Long> calls = new CopyOnWriteArrayList<>();
    Supplier<ChatResponse> throttled =
        () -> {
          calls.add(System.nanoTime());
          throw new Throttled();
        };
    Extractor<Part> parts =
        Extractor.of(Part.class).withProvider(LangChain4jProvider.of(new Retrying(2, throttled)));

    Extraction<Part> alone = parts.extract("a");
    assertThat(errorOf(alone).kind()).isEqualTo(Kind.RATE_LIMITED);
    assertThat(errorOf(alone).message()).contains("client has already retried");
    assertThat(alone.trace().transportRetries()).isZero();
    assertThat(calls).hasSize(1);

    List<Input> inputs = List.of(Input.of("a"), Input.of("b"));
    RunOptions oneByOne = RunOptions.defaults().withConcurrency(1);
    try (var run = parts.extractAll(inputs, oneByOne)) {
      assertThat(run).map(each -> errorOf(each).kind()).containsOnly(Kind.RATE_LIMITED).hasSize(2);
    }
    assertThat(calls).hasSize(3);
    assertThat(Duration.ofNanos(calls.get(2) - calls.get(1)))
        .isGreaterThanOrEqualTo(Duration.ofMillis(300));
  }

  @Test
  void aFailureThatTheClientRetriedReplaysWithoutRetries(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("throttled.json");
    Supplier<ChatResponse> throttled =
        () -> {
          throw new Throttled();
        };
    Extractor<Part> parts = Extractor.of(Part.class);
    parts
        .withProvider(Recording.record(LangChain4jProvider.of(new Retrying(2, throttled)), file))
        .extract("a");

    Extraction<Part> replayed = parts.withProvider(Recording.replay(file)).extract("a");

    assertThat(errorOf(replayed).kind()).isEqualTo(Kind.RATE_LIMITED);
    assertThat(replayed.trace().transportRetries()).isZero();
  }

  @Test
  void aCallOfTheModelsOwnToolIsNoAnswer() {
    var order = ToolExecutionRequest.builder().name("order").arguments(GOOD).build();
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatRequestParameters defaultRequestParameters() {
            return ChatRequestParameters.builder()
                .toolSpecifications(ToolSpecification.builder().name("order").build())
                .build();
          }

          @Override
          public ChatResponse doChat(ChatRequest request) {
            return ChatResponse.builder().aiMessage(AiMessage.from(order)).build();
          }
        };

    var error = errorOf(extract(LangChain4jProvider.of(model)));

    assertThat(error.kind()).isEqualTo(Kind.INVALID_OUTPUT);
    assertThat(error.message()).contains("the chat model's own tools");
  }

  /** Parameters with an option that only one client has. */
  @SuppressWarnings("unused") // The adapter reads the field.
  private static final class Custom extends DefaultChatRequestParameters {
    final Object option;

    Custom(Object option) {
      super(DefaultChatRequestParameters.builder());
      this.option = option;
    }
  }

  @Test
  void everyChangeOfAnOptionChangesTheKeyOfStoredReplies() {
    record Pair(Object first, Object second) {}
    AtomicReference<Object> option = new AtomicReference<>("");
    Provider provider =
        LangChain4jProvider.of(
            new ChatModel() {
              @Override
              public ChatRequestParameters defaultRequestParameters() {
                return new Custom(option.get());
              }
            });
    Pair shared = new Pair(1, 2);
    List<Object> values =
        List.of(
            new int[] {1},
            new int[] {2},
            Locale.FRENCH,
            Locale.GERMAN,
            URI.create("adapter:a"),
            URI.create("adapter:b"),
            new Pair(shared, shared),
            new Pair(shared, null));

    assertThat(values)
        .map(
            value -> {
              option.set(value);
              return provider.capabilities().optionsLabel();
            })
        .doesNotHaveDuplicates();
  }

  @Test
  void aStreamingModelGivesPieces() throws Exception {
    Consumer<StreamingChatResponseHandler> twoPieces =
        handler -> {
          handler.onPartialResponse("{");
          handler.onPartialResponse("}");
          handler.onCompleteResponse(response("{}"));
        };
    Provider provider =
        provider(call -> GOOD).withStreaming(streaming(parameters("own", 0.3), twoPieces));
    List<String> pieces = new ArrayList<>();

    assertThat(provider.stream(ASK, pieces::add).text()).isEqualTo("{}");
    assertThat(pieces).containsExactly("{", "}");
    assertThat(requests).isEmpty();
  }

  @Test
  void anInterruptClosesTheStream() throws InterruptedException {
    CountDownLatch closed = new CountDownLatch(1);
    StreamingHandle handle =
        new StreamingHandle() {
          @Override
          public void cancel() {
            closed.countDown();
          }

          @Override
          public boolean isCancelled() {
            return closed.getCount() == 0;
          }
        };
    Consumer<StreamingChatResponseHandler> endless =
        handler ->
            handler.onPartialResponse(new PartialResponse("{"), new PartialResponseContext(handle));
    Provider provider =
        provider(call -> GOOD).withStreaming(streaming(parameters("own", 0.3), endless));

    assertThatThrownBy(() -> provider.stream(ASK, piece -> Thread.currentThread().interrupt()))
        .isInstanceOf(InterruptedException.class);
    closed.await();
  }

  @Test
  void aStreamingModelMustBeTheSameModelAndItsOwnOptionsCount() {
    LangChain4jProvider whole = provider(call -> GOOD);
    String options = whole.capabilities().optionsLabel();

    assertThat(
            whole
                .withStreaming(streaming(parameters("own", 0.3), any -> {}))
                .capabilities()
                .optionsLabel())
        .isEqualTo(options);
    assertThat(
            whole
                .withStreaming(streaming(parameters("own", 0.9), any -> {}))
                .capabilities()
                .optionsLabel())
        .isNotEqualTo(options);
    assertThatThrownBy(() -> whole.withStreaming(streaming(parameters("other", 0.3), any -> {})))
        .hasMessage("The streaming model is OTHER other, but the chat model is OTHER own");
  }
}
