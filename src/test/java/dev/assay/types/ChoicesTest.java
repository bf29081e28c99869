package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.schemaOf;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.support.Zoo;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ChoicesTest {
  record Expense(String category, Optional<String> project, int amount) {}

  record Report(List<Expense> expenses, List<String> tags) {}

  private final Extractor<Report> reports = Extractor.of(Report.class);
  private final Extractor<Report> narrowed =
      reports
          .withChoices("expenses[].category", List.of("Travel", "Food"))
          .withChoices("expenses[].project", List.of("Apollo"))
          .withChoices("tags[]", List.of("urgent"));

  @Test
  void theSchemaListsTheChoicesAndTheOriginalIsUntouched() {
    assertThat(schemaOf(narrowed).findValues("enum"))
        .isEqualTo(
            Json.elements(tree(json("[['Travel','Food'],['Apollo',null],['urgent']]"))).toList());
    assertThat(reports.jsonSchema()).doesNotContain("enum");
  }

  @Test
  void aChoiceIsReadLikeAnEnumConstant() {
    assertThat(
            accepted(
                    narrowed,
                    "{'expenses':[{'category':'food','project':null,'amount':1}],'tags':[]}")
                .expenses()
                .get(0)
                .category())
        .isEqualTo("Food");
    assertThat(
            issuesOf(narrowed, "{'expenses':[{'category':'Gifts','amount':1.5}],'tags':['late']}"))
        .containsExactlyInAnyOrder(
            "expenses[0].category: expected one of \"Travel\", \"Food\", got the string \"Gifts\"",
            "tags[0]: expected one of \"urgent\", got the string \"late\"",
            "expenses[0].amount: expected a whole number, got 1.5");
  }

  @Test
  void aSecondCallForAFieldReplacesTheFirst() {
    assertThat(
            accepted(
                    narrowed.withChoices("tags[]", List.of("late")),
                    "{'expenses':[],'tags':['late']}")
                .tags())
        .containsExactly("late");
  }

  @Test
  void aSharedDefinitionIsNarrowedAtThatPathAlone() {
    Extractor<Zoo.Forest> forests =
        Extractor.of(Zoo.Forest.class).withChoices("first.name", List.of("oak"));

    assertThat(
            issuesOf(
                forests,
                "{'first':{'name':'elm','children':[]},'last':{'name':'elm','children':[]}}"))
        .singleElement()
        .asString()
        .startsWith("first.name:");
    assertThat(schemaOf(forests).findValues("enum")).hasSize(1);
  }

  @Test
  void choicesThatCannotWorkThrowAtOnce() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> reports.withChoices("expenses.category", List.of("a")))
        .withMessageContainingAll(
            "Report.expenses.category is no string field", "expenses[].category");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> reports.withChoices("expenses[].amount", List.of("1")));
    assertThatIllegalArgumentException().isThrownBy(() -> reports.withChoices("tags[]", List.of()));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                reports
                    .withExample("late", new Report(List.of(), List.of("late")))
                    .withChoices("tags[]", List.of("urgent")))
        .withMessageContaining("An example breaks");
  }
}
