package dev.assay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.assay");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void providersAndInternalsKnowNothingOfTheExtractor() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.assay.provider", "dev.assay.internal..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.assay")
        .check(SOURCE);
  }

  @Test
  void providersKnowNothingOfTypesOrPrompts() {
    noClasses()
        .that()
        .resideInAPackage("dev.assay.provider")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.schema..", "..prompt", "..internal.reply")
        .check(SOURCE);
  }

  @Test
  void theLoopKnowsNoVendorAndNoTransport() {
    noClasses()
        .that()
        .resideInAPackage("dev.assay")
        .and()
        .haveNameNotMatching(".*\\.(DefaultProvider|WarmUp)")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "okhttp3\\..*|java\\.net\\..*|.*\\.internal\\.wire\\..*|.*\\.(Providers|HttpProvider)")
        .check(SOURCE);
  }

  @Test
  void publicSignaturesShowNoJacksonOkHttpOrInternals() {
    List<String> signatures =
        SOURCE.stream()
            .filter(
                type ->
                    !type.getPackageName().contains(".internal")
                        && !type.getSimpleName().equals("OkHttpAdapter"))
            .<Class<?>>map(type -> type.reflect())
            .filter(ArchitectureTest::isPublished)
            .flatMap(
                type ->
                    Stream.<Executable>concat(
                        Stream.of(type.getMethods()), Stream.of(type.getConstructors())))
            .map(Executable::toGenericString)
            .toList();

    assertThat(signatures)
        .isNotEmpty()
        .noneMatch(signature -> signature.matches(".*(com\\.fasterxml|okhttp3|\\.internal\\.).*"));
  }

  private static boolean isPublished(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isPublished(type.getEnclosingClass()));
  }
}
