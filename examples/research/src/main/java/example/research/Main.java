package example.research;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Forgiveness;
import dev.assay.testing.FakeProvider;

/**
 * The austere setting: two attempts, and nothing forgiven but a code fence. The replies are
 * scripted, so that each way of going wrong shows every time; a real provider takes one line.
 */
public final class Main {
  private static final Extractor<Answer> ANSWERS =
      Extractor.of(Answer.class)
          .withInstructions("Answer the question from the sources alone.")
          .withCheck(Answer::doubts)
          .withMaxAttempts(2)
          .withForgiveness(Forgiveness.CODE_FENCE);

  private static final String QUESTION =
      """
      Question: When does the ferry stop running?
      [timetable] The last ferry of the season sails on 31 October.
      """;

  private static final String GOOD =
      """
      {"answer": "After 31 October.", "citations": ["timetable"], "confidence": 0.9, "needsHumanReview": false}\
      """;

  private Main() {}

  /** Prints what becomes of each reply. */
  public static void main(String[] args) {
    String overconfident = GOOD.replace("0.9", "7");

    show("A fenced reply", "```json\n" + GOOD + "\n```");
    show("Prose", "The ferry stops after 31 October.", GOOD);
    show("Prose around the JSON", "Certainly! " + GOOD, GOOD);
    show("Missing fields", "{\"answer\": \"After 31 October.\"}", GOOD);
    show("An extra field", GOOD.replace("}", ", \"mood\": \"sunny\"}"), GOOD);
    show("A source that does not exist", GOOD.replace("timetable", "brochure"));
    show("A confidence of 7, twice", overconfident, overconfident);
  }

  private static void show(String title, String... replies) {
    Extraction<Answer> result =
        ANSWERS.withProvider(FakeProvider.replying(replies)).extract(QUESTION);

    System.out.println(title);
    for (Attempt attempt : result.trace().attempts()) {
      attempt
          .issues()
          .forEach(
              issue -> System.out.println("  rejected, " + issue.code() + ": " + issue.message()));
    }
    result
        .trace()
        .needsReview()
        .forEach(doubt -> System.out.println("  accepted, for review: " + doubt.message()));
    result
        .trace()
        .rejectedAnswer()
        .ifPresent(last -> System.out.println("  for a person to correct: " + last.json()));
    System.out.println("  " + result.orElseGet(Answer::safeDefault) + "\n");
  }
}
