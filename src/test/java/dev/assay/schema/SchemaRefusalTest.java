package dev.assay.schema;

import static dev.assay.schema.RuntimeSchemaTest.extractor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.support.ModelServer;
import dev.assay.support.SharedData;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A schema that cannot work is refused when it is given. */
class SchemaRefusalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'properties':{'a':{'type':'strin'}}}        | "type" at #/properties/a
          {'properties':{'a':{'required':true}}}       | "required" at #/properties/a
          {'items':{'minimum':'1'}}                    | "minimum" at #/items
          {'items':{'pattern':'('}}                    | "pattern" at #/items
          {'patternProperties':{'[':{}}}               | "patternProperties" at #
          {'items':{'$ref':'#/$defs/none'}}            | "$ref" at #/items
          {'items':{'$ref':'#/%zz'}}                   | "$ref" at #/items
          {'items':{'$ref':7}}                         | "$ref" at #/items
          {'$ref':'#/other','other':{'type':7}}        | "type" at #/other
          {'$ref':'#'}                                 | loop
          {'anyOf':[{'type':'null'},{'not':{'$ref':'#'}}]} | loop
          {'items':{'$dynamicRef':'#a'}}               | "$dynamicRef" at #/items
          {'$ref':'classpath:draft-07/schema'}         | Nothing is fetched
          {'type':'string','type':'number'}            | "type" at #
          {'maximum':1e99999}                          | "maximum" at #
          {'type':                                     | invalid JSON
          []                                           | must be a JSON object
          """)
  void namesTheKeywordAndItsPlace(String schema, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> extractor(schema))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'$ref':'%s/a'}", "{'$schema':'%s/a'}", "{'$id':'%s/a','items':{'$ref':'b'}}"})
  void fetchesNothing(String schema) throws Exception {
    try (ModelServer server = ModelServer.start(ModelServer.ok("{}"))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> extractor(schema.formatted(server.url())))
          .withMessageContaining("fetched");
      assertThat(server.requests()).isEmpty();
    }
  }

  @Test
  void readsNoFile(@TempDir Path folder) throws IOException {
    URI file = Files.writeString(folder.resolve("a.json"), "{}").toUri();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> extractor("{'$ref':'" + file + "'}"))
        .withMessageContaining("Nothing is fetched");
  }

  @Test
  void namesTheArtifactWhenTheValidatorIsMissing() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.contains("json-schema-validator")) {
        jars.add(Path.of(entry).toUri().toURL());
      }
    }
    try (var loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Method ofSchema =
          loader.loadClass(Extractor.class.getName()).getMethod("ofSchema", String.class);

      assertThatThrownBy(() -> ofSchema.invoke(null, "{}"))
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("com.networknt:json-schema-validator");
    }
  }

  @Test
  @SharedData.Required
  void realSchemasLoad() throws IOException {
    List<JsonNode> rows = SharedData.rows("data/schemas.jsonl");

    assertThat(rows)
        .hasSize(100)
        .allSatisfy(
            row ->
                assertThat(Extractor.ofSchema(row.path("schema").toString()).jsonSchema())
                    .isNotEmpty());
  }
}
