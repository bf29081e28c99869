package dev.assay.integration.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.integration.springboot.BootApp.Stock;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each optional library may be missing, with or without the others. */
class FewLibrariesTest {
  /** Runs in the class loader that lacks them. */
  public static final class Program implements UnaryOperator<String> {
    @Override
    public String apply(String url) {
      try (var context =
          BootApp.of(Stock.class)
              .property("assay.model", "compatible:m")
              .property("assay.base-url", url)
              .start()) {
        return BootApp.parts(context).extract("6 hinges").orElseThrow()
            + BootApp.of(Stock.class).failure();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"micrometer|spring-ai|langchain4j", "micrometer-core|spring-ai"})
  @SuppressWarnings("unchecked") // It is a Program of another loader.
  void propertiesWorkAndAMissingModelIsReported(String missing) throws Exception {
    Pattern absent = Pattern.compile(missing);
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!absent.matcher(new File(entry).getName()).lookingAt()) {
        path.add(new File(entry).toURI().toURL());
      }
    }
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (var server = ModelServer.replying(Part.BAD, Part.GOOD);
        var loader =
            new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(loader);
      var program =
          (UnaryOperator<String>)
              loader.loadClass(Program.class.getName()).getConstructor().newInstance();

      assertThat(program.apply(server.url())).startsWith(Part.HINGE + "No model is configured.");
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
