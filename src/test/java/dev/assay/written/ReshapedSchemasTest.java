package dev.assay.written;

import static dev.assay.support.Results.json;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.Extractor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.testing.FakeProvider;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a local engine is held to is understood, however the dialect has reshaped the schema. */
class ReshapedSchemasTest {
  enum Rating {
    LOW,
    FIVE_STARS
  }

  record Scores(Map<String, Rating> byGuest, Map<Rating, Integer> counts) {}

  private static <T> T extract(Extractor<T> extractor, Dialect dialect, String reply) {
    Capabilities engine =
        Capabilities.of("m", Mode.STRICT_SCHEMA)
            .withDialect(dialect)
            .withShowsSchema(false)
            .withConstrainsDecoding(true);
    return extractor
        .withProvider(FakeProvider.replying(json(reply)).offering(engine))
        .withMaxAttempts(1)
        .extract("Paid 1.234,50 on 25/03/2018")
        .orElseThrow();
  }

  private static String spelledOut(String text) {
    return json(
        text.replace("RATING", "{'enum':['LOW','FIVE_STARS']}")
            .replace("FLAG", "{'type':'boolean'}")
            .replace("DATE", "{'type':'string','format':'date'}")
            .replace("COPY", "{'asWritten':'25/03/2018','datesAreWritten':'day first'}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          RATING | {'value':'5 stars'} | 'FIVE_STARS'
          {'properties':{'a':{'type':'string','allOf':[RATING]}}} \
            | {'a':'5 stars'} | {'a':'FIVE_STARS'}
          {'allOf':[{'properties':{'a':FLAG}},{'properties':{'a':FLAG}}]} | {'a':'no'} | {'a':false}
          {'oneOf':[{'properties':{'is':{'enum':['x']},'a':FLAG}}, \
                    {'properties':{'is':{'enum':['y']},'a':FLAG}}]} \
            | {'value':{'is':'y','a':'yes'}} | {'is':'y','a':true}
          {'anyOf':[{'properties':{'a':RATING,'x':FLAG}}, \
                    {'properties':{'a':{'type':'string'},'y':FLAG}}]} \
            | {'value':{'a':'low','x':'yes'}} | {'a':'LOW','x':true}
          {'anyOf':[{'properties':{'a':RATING,'x':FLAG}}, \
                    {'properties':{'a':{'type':'string'},'y':FLAG}}]} \
            | {'value':{'a':'low','y':'yes'}} | {'a':'low','y':true}
          {'properties':{'a':{'anyOf':[RATING,{}]}}} | {'a':'not stated'} | {'a':'not stated'}
          {'properties':{'a':{'type':['boolean','null']}}} | {'a':'not stated'} | {'a':null}
          {'prefixItems':[DATE,{'type':'number'}]} \
            | {'value':[COPY,{'asWritten':'1.234,50','value':123450}]} | ['2018-03-25',1234.5]
          {'type':'object','patternProperties':{'^d':DATE}} | {'due':COPY} | {'due':'2018-03-25'}
          """)
  void inARunTimeSchema(String schema, String reply, String meant) {
    Object value =
        extract(Extractor.ofSchema(spelledOut(schema)), Dialect.LOCAL, spelledOut(reply));

    JsonNode got = new ObjectMapper().valueToTree(value);
    assertThat(got).hasToString(tree(json(meant)).toString());
  }

  @Test
  void inASchemaThatIsSentAsItWasWritten() {
    String schema =
        """
        {'anyOf':[{'properties':{'is':{'const':'x'},'a':{'type':['string','null'],'format':'date'}}},
                  {'properties':{'is':{'const':'y'},'a':{'type':'string'}}}]}
        """;
    Extractor<Object> either = Extractor.ofSchema(json(schema));

    assertThat(extract(either, Dialect.STANDARD, "{'value':{'is':'x','a':'25/03/2018'}}"))
        .isEqualTo(Map.of("is", "x", "a", "2018-03-25"));
    assertThat(extract(either, Dialect.STANDARD, "{'value':{'is':'y','a':'25/03/2018'}}"))
        .isEqualTo(Map.of("is", "y", "a", "25/03/2018"));
  }

  @Test
  void inAMapThatIsSentAsPairs() {
    String reply =
        "{'byGuest':[{'key':'low','value':'5 stars'}],'counts':[{'key':'5 stars','value':1}]}";

    assertThat(extract(Extractor.of(Scores.class), Dialect.PORTABLE, reply))
        .isEqualTo(new Scores(Map.of("low", Rating.FIVE_STARS), Map.of(Rating.FIVE_STARS, 1)));
  }
}
