package dev.assay.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extractor;
import dev.assay.TypeToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceInReportTest {
  record Sale(String seller, String brand, LocalDate day, BigDecimal total) {}

  private static final String SALE =
      "{'seller':'Smith & <b>Acme</b> Ltd','brand':'Acme','day':'2026-03-04','total':1234.5}";
  private static final String TEXT = "😀 SMITH & <b>Acme</b> Ltd\\n4 March 2026 <script> 1.234,50";

  @TempDir Path folder;

  private EvaluationResult run(String label) throws IOException {
    Evaluation evaluation =
        Runs.of(folder, "{'id':1,'text':'" + TEXT + "','expected':" + label + "}");
    return Runs.run(evaluation, Extractor.of(Sale.class), SALE);
  }

  private String page(EvaluationResult result) throws IOException {
    result.writeHtml(folder.resolve("page.html"));
    return Files.readString(folder.resolve("page.html"));
  }

  @ParameterizedTest
  @ValueSource(strings = {SALE, "{'total':7}"})
  void highlightsEachValueInARowWithOrWithoutAMiss(String label) throws IOException {
    String page = page(run(label));

    assertThat(
            Pattern.compile("<mark title=\"(.*?)\".*?>(.*?)</mark>")
                .matcher(page)
                .results()
                .map(mark -> mark.group(1) + ": " + mark.group(2)))
        .containsExactly(
            "seller: SMITH &amp; &lt;b&gt;",
            "seller, brand: Acme",
            "seller: &lt;/b&gt; Ltd",
            "day: 4 March 2026",
            "total: 1.234,50");
    assertThat(page.replaceAll("</?mark.*?>", ""))
        .contains(
            """
            >
            😀 SMITH &amp; &lt;b&gt;Acme&lt;/b&gt; Ltd
            4 March 2026 &lt;script&gt; 1.234,50</pre>\
            """);
  }

  @Test
  void aSavedResultGivesTheSamePage() throws IOException {
    EvaluationResult result = run("{'total':7}");
    result.save(folder.resolve("result.json"));

    assertThat(page(EvaluationResult.load(folder.resolve("result.json"))))
        .contains("<mark")
        .isEqualTo(page(result));
  }

  @Test
  void aKeyThatTheModelChoseStaysText() throws IOException {
    Extractor<Map<String, String>> maps = Extractor.of(new TypeToken<Map<String, String>>() {});

    String page =
        page(Runs.run(Runs.of(folder, Runs.row(1, "{}")), maps, "{'\\'><script>':'text'}"));

    assertThat(page).contains("&gt;&lt;script&gt;&quot;]\">text</mark>").doesNotContain("<script");
  }
}
