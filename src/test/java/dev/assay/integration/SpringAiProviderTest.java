package dev.assay.integration;

import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.integration.springai.SpringAiProvider;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import jakarta.validation.constraints.Min;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.metadata.ChatGenerationMetadata;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.StructuredOutputChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.function.FunctionToolCallback;
import reactor.core.publisher.Flux;

/** Chat models such as an application writes. The vendors' clients are in src/integration. */
@Timeout(60)
class SpringAiProviderTest {
  record Order(@Min(1) int count) {}

  private static final ChatOptions PLAIN = ChatOptions.builder().model("own").build();

  private final List<Prompt> prompts = new CopyOnWriteArrayList<>();

  private SpringAiProvider provider(ChatOptions options, Supplier<AssistantMessage> answers) {
    return provider(() -> options, answers);
  }

  private SpringAiProvider provider(
      Supplier<ChatOptions> options, Supplier<AssistantMessage> answers) {
    return SpringAiProvider.of(
        new ChatModel() {
          @Override
          public ChatOptions getOptions() {
            return options.get();
          }

          @Override
          public ChatResponse call(Prompt prompt) {
            prompts.add(prompt);
            return new ChatResponse(List.of(new Generation(answers.get())));
          }
        });
  }

  private static AssistantMessage two() {
    return new AssistantMessage("{\"count\":2}");
  }

  private static Extraction<Order> extract(SpringAiProvider provider) {
    return Extractor.of(Order.class).withProvider(provider).extract("Two, please");
  }

  @Test
  void aLambdaIsPromptedAndAnswersAStreamWhole() throws Exception {
    var provider = SpringAiProvider.of(prompt -> new ChatResponse(List.of(new Generation(two()))));
    List<String> pieces = new ArrayList<>();
    Request request = Request.of(Mode.PROMPTED, "", List.of(Message.user("Two")));

    assertThat(provider.capabilities().modes()).containsExactly(Mode.PROMPTED);
    assertThat(extract(provider).orElseThrow()).isEqualTo(new Order(2));
    assertThat(provider.stream(request, pieces::add).text()).isEqualTo("{\"count\":2}");
    assertThat(pieces).isEmpty();
  }

  @Test
  void theSchemaIsAddedToACopyOfTheModelsOptions() {
    var own =
        (StructuredOutputChatOptions)
            StructuredOutputChatOptions.builder().temperature(0.3).maxTokens(77).build();

    assertThat(extract(provider(own, SpringAiProviderTest::two)).orElseThrow().count())
        .isEqualTo(2);

    var sent = (StructuredOutputChatOptions) prompts.get(0).getOptions();
    assertThat(sent.getOutputSchema()).contains("\"count\"");
    assertThat(sent.getTemperature()).isEqualTo(0.3);
    assertThat(sent.getMaxTokens()).isEqualTo(77);
    assertThat(own.getOutputSchema()).isNull();
  }

  @Test
  void aToolCallIsRepairedThroughItsResult() {
    Supplier<AssistantMessage> calls =
        () -> {
          String arguments = "{\"count\":" + (prompts.size() - 1) + "}";
          var call = new AssistantMessage.ToolCall("c1", "function", "Order", arguments);
          return AssistantMessage.builder().toolCalls(List.of(call)).build();
        };

    Order order = extract(provider(ToolCallingChatOptions.builder().build(), calls)).orElseThrow();

    assertThat(order).isEqualTo(new Order(1));
    var result = (ToolResponseMessage) prompts.get(1).getInstructions().get(3);
    assertThat(result.getResponses().get(0).id()).isEqualTo("c1");
    assertThat(result.getResponses().get(0).responseData()).contains("greater than or equal to 1");
  }

  @Test
  void theModelsOwnToolsAreNotOffered() {
    var refund =
        FunctionToolCallback.builder("refund", (Order order) -> "done")
            .inputType(Order.class)
            .build();
    var own = ToolCallingChatOptions.builder().toolCallbacks(refund).build();

    assertThat(extract(provider(own, SpringAiProviderTest::two)).orElseThrow().count())
        .isEqualTo(2);

    assertThat(((ToolCallingChatOptions) prompts.get(0).getOptions()).getToolCallbacks())
        .map(tool -> tool.getToolDefinition().name())
        .containsExactly("Order");
  }

  @Test
  void aCallOfTheModelsOwnToolIsNoAnswer() {
    var refund =
        FunctionToolCallback.builder("refund", (Order order) -> "done")
            .inputType(Order.class)
            .build();
    var own = ToolCallingChatOptions.builder().toolCallbacks(refund).build();
    var call = new AssistantMessage.ToolCall("c1", "function", "refund", "{\"count\":9}");
    var calling = AssistantMessage.builder().toolCalls(List.of(call)).build();

    assertThat(extract(provider(own, () -> prompts.size() == 1 ? calling : two())).orElseThrow())
        .isEqualTo(new Order(2));
  }

  @Test
  void aClientThatLogsThePromptDoesNotShowTheInput() {
    extract(provider(PLAIN, SpringAiProviderTest::two)).orElseThrow();

    Prompt sent = prompts.get(0);
    assertThat(sent.getContents()).contains("Two, please");
    assertThat(sent + " " + new Prompt(sent.getInstructions())).doesNotContain("Two, please");
  }

  @Test
  void aLaterChunkDoesNotHideThatTheReplyWasCutOff() throws Exception {
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatResponse call(Prompt prompt) {
            throw new AssertionError("It streams");
          }

          @Override
          public Flux<ChatResponse> stream(Prompt prompt) {
            return Flux.just("STOP", "MAX_TOKENS", "STOP")
                .map(word -> ChatGenerationMetadata.builder().finishReason(word).build())
                .map(ended -> new ChatResponse(List.of(new Generation(two(), ended))));
          }
        };
    Request request = Request.of(Mode.PROMPTED, "", List.of(Message.user("Two")));

    assertThat(SpringAiProvider.of(model).stream(request, piece -> {}).stopReason())
        .isEqualTo(StopReason.TRUNCATED);
  }

  @Test
  void aBrokenConnectionIsRetriedAndABugIsNot() {
    Supplier<AssistantMessage> failing =
        () -> {
          throw prompts.size() == 1
              ? new UncheckedIOException(new IOException("reset"))
              : new IllegalStateException("a bug");
        };

    assertThat(errorOf(extract(provider(PLAIN, failing))).kind()).isEqualTo(Kind.PROVIDER_FAILED);
    assertThat(prompts).hasSize(2);
  }

  @Test
  void theDeadlineHoldsAgainstAModelThatIgnoresInterrupts() {
    Semaphore released = new Semaphore(0);
    Supplier<AssistantMessage> stuck =
        () -> {
          released.acquireUninterruptibly();
          return two();
        };

    Extraction<Order> result =
        Extractor.of(Order.class)
            .withProvider(provider(PLAIN, stuck))
            .withTimeout(Duration.ofMillis(300))
            .extract("Two, please");
    released.release();

    assertThat(errorOf(result).kind()).isEqualTo(Kind.TIMEOUT);
  }

  @Test
  void theOptionsDecideWhichRepliesAreShared() {
    assertThat(optionsAt(0.5)).isEqualTo(optionsAt(0.5)).isNotEqualTo(optionsAt(0.6));
  }

  @Test
  void aRefreshedModelIsCalledAndStoredWithItsNewOptions() {
    AtomicReference<ChatOptions> current = new AtomicReference<>(PLAIN);
    SpringAiProvider provider =
        provider(current::get, SpringAiProviderTest::two)
            .withCapabilities(c -> c.withVendor("ours"));
    String before = provider.capabilities().optionsLabel();

    current.set(ChatOptions.builder().model("own").temperature(0.9).build());
    extract(provider).orElseThrow();

    assertThat(provider.capabilities().optionsLabel()).isNotEqualTo(before);
    assertThat(provider).hasToString("SpringAiProvider[ours:own]");
    assertThat(prompts.get(0).getOptions().getTemperature()).isEqualTo(0.9);
  }

  private String optionsAt(double topP) {
    return provider(ChatOptions.builder().topP(topP).build(), SpringAiProviderTest::two)
        .capabilities()
        .optionsLabel();
  }
}
