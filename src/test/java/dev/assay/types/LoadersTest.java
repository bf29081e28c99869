package dev.assay.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extractor;
import dev.assay.support.Javac;
import dev.assay.support.Results;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LoadersTest {
  @TempDir Path folder;

  @Test
  @Timeout(60)
  void anExtractionPinsNoClassLoader() throws Exception {
    Javac.compile(
        folder,
        Map.of(
            "Plugin.java",
            "public record Plugin(@jakarta.validation.constraints.Min(1) int n,"
                + " java.util.List<Kind> kinds) { enum Kind { A } }"));

    WeakReference<ClassLoader> loader = useAndDrop();

    for (int i = 0; i < 50 && loader.get() != null; i++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(loader.get()).isNull();
  }

  private WeakReference<ClassLoader> useAndDrop() throws Exception {
    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Class<?> plugin = loader.loadClass("Plugin");
      assertThat(Results.issuesOf(Extractor.of(plugin), "{'n':0,'kinds':['A']}")).hasSize(1);
      assertThat(Results.accepted(Extractor.listOf(plugin), "[{'n':1,'kinds':[]}]")).hasSize(1);
      return new WeakReference<>(loader);
    }
  }

  @Test
  void aRecordInAnUnopenedModuleIsToldWhatToOpen() throws Exception {
    Javac.compile(
        folder,
        Map.of(
            "module-info.java",
            "module shop { opens shop.shown; }",
            "shop/hidden/Order.java",
            "package shop.hidden; record Order(int n) {}",
            "shop/shown/Order.java",
            "package shop.shown; record Order(int n) {}"));
    var configuration =
        ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(folder), ModuleFinder.of(), Set.of("shop"));
    ClassLoader shop =
        ModuleLayer.boot()
            .defineModulesWithOneLoader(configuration, getClass().getClassLoader())
            .findLoader("shop");
    Class<?> hidden = shop.loadClass("shop.hidden.Order");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(hidden))
        .withMessageContainingAll("module shop", "add \"opens shop.hidden;\"");
    assertThat(
            Results.accepted(Extractor.of(shop.loadClass("shop.shown.Order")), "{'n':1}")
                .toString())
        .isEqualTo("Order[n=1]");
  }
}
