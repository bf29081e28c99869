package example.boot;

import dev.assay.ExtractionError;
import dev.assay.ExtractionException;
import dev.assay.Extractor;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
  private final Extractor<Order> orders;

  OrderController(Extractor<Order> orders) {
    this.orders = orders;
  }

  @PostMapping(path = "/orders", consumes = MediaType.TEXT_PLAIN_VALUE)
  Order read(@RequestBody String text) {
    return orders.extract(text).orElseThrow();
  }

  /** Answers with the kind alone: {@code error.message()} may quote the text, or the server. */
  @ExceptionHandler
  ResponseEntity<ProblemDetail> explain(ExtractionException failure) {
    ExtractionError error = failure.error();
    ProblemDetail problem = ProblemDetail.forStatus(statusOf(error.kind()));
    problem.setProperty("kind", error.kind());
    var response = ResponseEntity.status(problem.getStatus());
    error
        .retryAfter()
        .ifPresent(
            wait -> response.header(HttpHeaders.RETRY_AFTER, String.valueOf(wait.toSeconds())));
    return response.body(problem);
  }

  /** The model's 401 or 429 is this service's trouble and not the caller's, so it is no 4xx. */
  private static int statusOf(ExtractionError.Kind kind) {
    return switch (kind) {
      case EMPTY_INPUT -> 400;
      case INPUT_TOO_LARGE -> 413;
      case NOT_FOUND, INVALID_OUTPUT, RULE_VIOLATED, REFUSED -> 422;
      case TRUNCATED, REQUEST_REJECTED, PROVIDER_FAILED -> 502;
      case RATE_LIMITED, UNAVAILABLE -> 503;
      case TIMEOUT -> 504;
      default -> 500;
    };
  }
}
