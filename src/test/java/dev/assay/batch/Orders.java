package dev.assay.batch;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.Input;
import dev.assay.batch.LoopbackVendor.Answer;
import dev.assay.batch.LoopbackVendor.Asked;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Numbered orders for parts, and models that read them. */
final class Orders {
  /** No lower than the output cap that any of the models starts with. */
  private static final int FIRST_CAP = 16_384;

  private Orders() {}

  /** Made anew for each pass, so that they need no room. */
  static Iterable<Input> upTo(int count) {
    return () -> IntStream.rangeClosed(1, count).mapToObj(Orders::numbered).iterator();
  }

  static Input numbered(int number) {
    return Input.of("Order " + number + " is for hinges, «größe» 大.").withId("o" + number);
  }

  static int numberOf(Asked asked) {
    return Integer.parseInt(asked.text().replaceAll("(?s)Order (\\d+) .*", "$1"));
  }

  static Answer part(int qty) {
    return Answer.of("{\"name\":\"hinge 大\",\"qty\":" + qty + "}");
  }

  static Answer perfect(Asked asked) {
    return part(numberOf(asked));
  }

  /**
   * Of every hundred orders, seven need one repair and one needs two, one is never right, one is
   * too large, and one is cut off at first.
   */
  static Answer fallible(Asked asked) {
    int number = numberOf(asked);
    int wrongTurns =
        switch (number % 100) {
          case 10, 20, 30, 40, 50, 60, 70 -> 1;
          case 80 -> 2;
          case 90 -> 3;
          default -> 0;
        };
    if (number % 100 == 33) {
      return Answer.error(400, "prompt is too long: 300000 tokens > 200000 maximum");
    }
    if (number % 100 == 66 && asked.cap() <= FIRST_CAP) {
      return new Answer(200, "{\"name\":\"hin", false);
    }
    return part(asked.turn() < wrongTurns ? 0 : number);
  }

  /** All that a result says, but for times, costs and where its replies came from. */
  static String describe(Extraction<?> result) {
    Object outcome =
        result instanceof Extraction.Failure<?> failure
            ? failure.error().kind()
                + " "
                + failure.error().message().replaceAll(":\\d+/", "/").replace('\n', ' ')
            : result.orElseThrow();
    return result.trace().input().id().orElse("")
        + " "
        + outcome
        + " after "
        + result.trace().attempts().stream().map(Attempt::rawOutput).toList();
  }

  static <T> List<Extraction<T>> all(ExtractionRun<T> run) {
    List<Extraction<T>> results = new ArrayList<>();
    try (run) {
      run.forEach(results::add);
    }
    return results;
  }

  static List<String> described(ExtractionRun<?> run) {
    return all(run).stream().map(Orders::describe).toList();
  }
}
