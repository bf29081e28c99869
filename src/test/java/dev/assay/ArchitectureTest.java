package dev.assay;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.AndFullName.Predicates.fullNameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.assay.document.Documents;
import dev.assay.provider.HttpProvider;
import dev.assay.provider.OkHttpAdapter;
import dev.assay.provider.Providers;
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

  /** The classes that put the internals together. The other public ones are values. */
  private static final DescribedPredicate<JavaClass> ENTRY =
      belongToAnyOf(
          Extractor.class,
          BatchJob.class,
          BatchOptions.class,
          BatchProgress.class,
          Documents.class,
          Examples.class,
          ReviewPage.class,
          ExtractionRun.class,
          ExtractionStream.class,
          TypeOptions.class,
          SystemEnvironment.class,
          WarmUp.class,
          Providers.class,
          HttpProvider.class,
          OkHttpAdapter.class);

  private static final DescribedPredicate<JavaClass> VALUES =
      resideInAnyPackage("dev.assay", "dev.assay.document", "dev.assay.provider", "dev.assay.store")
          .and(not(ENTRY));

  @Test
  void packagesHaveNoCyclesButThroughTheValueTypes() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(resideInAPackage("..internal.."), VALUES)
        .check(SOURCE);
  }

  @Test
  void eachLayerUsesOnlyThoseBeforeItOnTheWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .optionalLayer("springboot")
        .definedBy("dev.assay.integration.springboot..")
        .layer("adapters")
        .definedBy("dev.assay.integration.(springai|langchain4j)", "..internal.chatmodel")
        .layer("features")
        .definedBy("dev.assay.(evaluation|monitoring|deadletter|testing)")
        .layer("entry")
        .definedBy(ENTRY)
        .layer("engine")
        .definedBy("..internal.engine..")
        .layer("reviewpage")
        .definedBy("..internal.reviewpage..")
        .layer("examples")
        .definedBy("..internal.examples..")
        .layer("evidence")
        .definedBy("..internal.evidence..")
        .layer("prompt")
        .definedBy("..internal.prompt..")
        .layer("reply")
        .definedBy("..internal.reply..")
        .layer("schema")
        .definedBy("..internal.schema..")
        .layer("wire")
        .definedBy("..internal.wire..")
        .layer("batch")
        .definedBy("..internal.batch..")
        .layer("document")
        .definedBy("..internal.document..")
        .layer("review")
        .definedBy("..internal.review..")
        .layer("storage")
        .definedBy("..internal.storage..")
        .layer("support")
        .definedBy("..internal.support..")
        .whereLayer("springboot")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("adapters")
        .mayOnlyBeAccessedByLayers("springboot")
        .whereLayer("adapters")
        .mayOnlyAccessLayers("schema", "wire", "support")
        .whereLayer("features")
        .mayOnlyBeAccessedByLayers("springboot")
        .whereLayer("entry")
        .mayOnlyBeAccessedByLayers("features", "springboot")
        .whereLayer("engine")
        .mayOnlyBeAccessedByLayers("entry")
        .whereLayer("reviewpage")
        .mayOnlyBeAccessedByLayers("entry")
        .whereLayer("examples")
        .mayOnlyBeAccessedByLayers("engine", "entry")
        .whereLayer("wire")
        .mayOnlyBeAccessedByLayers("entry", "adapters")
        .whereLayer("evidence")
        .mayOnlyAccessLayers("document", "schema", "support")
        .whereLayer("prompt")
        .mayOnlyAccessLayers("reply", "schema", "support")
        .whereLayer("reply")
        .mayOnlyAccessLayers("schema", "support")
        .whereLayer("schema")
        .mayOnlyAccessLayers("support")
        .whereLayer("wire")
        .mayOnlyAccessLayers("batch", "support")
        .whereLayer("review")
        .mayOnlyAccessLayers("storage", "support")
        .whereLayer("storage")
        .mayOnlyAccessLayers("support")
        .whereLayer("batch")
        .mayNotAccessAnyLayer()
        .whereLayer("document")
        .mayOnlyAccessLayers("storage", "support")
        .whereLayer("support")
        .mayNotAccessAnyLayer()
        .check(SOURCE);
  }

  @Test
  void providersKnowNothingOfExtraction() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.assay.provider", "..internal.wire..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.assay", "..engine..", "..internal.schema..", "..prompt..", "..internal.reply")
        .check(SOURCE);
  }

  @Test
  void theEngineKnowsNoVendorAndNoTransport() {
    noClasses()
        .that(
            resideInAnyPackage("dev.assay", "..engine..")
                .and(not(belongToAnyOf(SystemEnvironment.class, WarmUp.class))))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "okhttp3\\..*|java\\.net\\..*|.*\\.internal\\.wire\\..*|.*\\.(Providers|HttpProvider)")
        .check(SOURCE);
  }

  @Test
  void theLoopHasNoClockChanceOrCallOfItsOwn() {
    String outside =
        "java\\.lang\\.System\\.(nanoTime|currentTimeMillis|getenv).*|java\\.time\\.\\w+\\.now.*|.*[Rr]andom\\..*|java\\.lang\\.Math\\.random.*"
            + "|.*\\.sleep\\(.*|.*\\.(Workers|Watch)\\..*|.*\\.Provider\\.(complete|stream)\\(.*";
    noClasses()
        .that()
        .resideInAPackage("..internal.engine")
        .should()
        .callMethodWhere(target(fullNameMatching(outside)))
        .check(SOURCE);
  }

  @Test
  void thePublicPackagesHideLittle() {
    assertThat(hiddenIn("dev.assay")).hasSizeBetween(1, 10);
    assertThat(hiddenIn("dev.assay.provider")).hasSizeLessThanOrEqualTo(5);
  }

  @Test
  void oneNameMeansOneThing() {
    assertThat(topLevel().map(JavaClass::getSimpleName)).isNotEmpty().doesNotHaveDuplicates();
  }

  private static List<JavaClass> hiddenIn(String packageName) {
    return topLevel()
        .filter(type -> type.getPackageName().equals(packageName) && !isPublished(type.reflect()))
        .toList();
  }

  private static Stream<JavaClass> topLevel() {
    return SOURCE.stream()
        .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("-info"));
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
