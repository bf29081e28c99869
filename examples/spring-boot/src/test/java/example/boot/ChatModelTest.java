package example.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.Extractor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** Spring AI's bean is the model. The blanks hide any ASSAY_ variables of this machine. */
@SpringBootTest({"assay.model=", "assay.api-key=", "assay.base-url="})
class ChatModelTest {
  @AutoClose private static final LoopbackOllama OLLAMA = new LoopbackOllama();

  @DynamicPropertySource
  static void address(DynamicPropertyRegistry properties) {
    properties.add("spring.ai.ollama.base-url", OLLAMA::url);
  }

  @Test
  void anOrderIsReadAndRepaired(@Autowired Extractor<Order> orders) {
    Extraction<Order> result = orders.extract("Two of ROPE-12 by 4 March 2026.");

    assertThat(result.orElseThrow()).isEqualTo(LoopbackOllama.REPAIRED);
    assertThat(result.trace().attempts()).hasSize(2);
  }
}
