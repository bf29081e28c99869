package example.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.testing.FakeProvider;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.test.context.bean.override.convention.TestBean;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.test.web.servlet.assertj.MvcTestResult;
import org.springframework.web.context.WebApplicationContext;

@SpringBootTest
class OrdersTest {
  private static final FakeProvider MODEL = FakeProvider.replying();
  private static final String TEXT = "Ada Lovelace wants two of ROPE-12 by 4 March 2026.";

  @TestBean Provider provider;
  private final MockMvcTester web;

  OrdersTest(@Autowired WebApplicationContext context) {
    this.web = MockMvcTester.from(context);
  }

  static Provider provider() {
    return MODEL;
  }

  @Test
  void aProductThatTheCatalogLacksIsRepairedAndCounted() {
    MODEL.thenReply(order("rope")).thenReply(order("ROPE-12"));

    assertThat(post(TEXT))
        .hasStatusOk()
        .bodyJson()
        .isStrictlyEqualTo("{'product': 'ROPE-12', 'quantity': 2, 'deliver_by': '2026-03-04'}");
    assertThat(web.get().uri("/actuator/metrics/assay.results?tag=outcome:REPAIRED"))
        .bodyJson()
        .extractingPath("measurements[0].value")
        .isEqualTo(1.0);
  }

  @Test
  void aFailureShowsItsKindAndNothingOfTheText() {
    MODEL.thenRefuse("I will not discuss Ada Lovelace.");

    MvcTestResult response = post(TEXT);

    assertThat(response).hasStatus(422);
    assertThat(response).bodyText().contains("REFUSED").doesNotContain("Lovelace");
  }

  @Test
  void aRateLimitPassesItsWaitOn() {
    MODEL.then(
        request -> {
          throw ProviderException.of(ProviderException.Kind.RATE_LIMITED, "Slow down")
              .withRetryAfter(Duration.ofMinutes(10));
        });

    assertThat(post(TEXT))
        .hasStatus(HttpStatus.SERVICE_UNAVAILABLE)
        .hasHeader("Retry-After", "600");
  }

  @Test
  void aBlankTextIsTheCallersMistake() {
    assertThat(post(" ")).hasStatus(HttpStatus.BAD_REQUEST).bodyText().contains("EMPTY_INPUT");
  }

  private MvcTestResult post(String text) {
    return web.post().uri("/orders").contentType(MediaType.TEXT_PLAIN).content(text).exchange();
  }

  private static String order(String product) {
    return """
    {"product": "%s", "quantity": 2, "deliver_by": "2026-03-04"}
    """
        .formatted(product);
  }
}
