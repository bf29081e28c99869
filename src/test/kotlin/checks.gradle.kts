// .ci/check-kotlin adds this to a copy of the Kotlin example's build, along with the tests here.

val ktfmt = configurations.create("ktfmt")

dependencies {
  testImplementation("io.swagger.core.v3:swagger-annotations-jakarta:2.2.38")
  testImplementation("org.assertj:assertj-core:3.27.7")
  ktfmt("com.facebook:ktfmt:0.64")
}

tasks.register<JavaExec>("ktfmt") {
  classpath = ktfmt
  mainClass = "com.facebook.ktfmt.cli.Main"
  args("--google-style")
  if (!providers.gradleProperty("fix").isPresent) args("--dry-run", "--set-exit-if-changed")
  args(providers.gradleProperty("sources").get().split(","))
}

// Kotlin 1.9's class files, at its defaults: an annotation goes to the parameter alone, those in
// types are dropped, and the JVM knows nothing of sealed classes.
val isOlder = providers.gradleProperty("older").isPresent

if (isOlder) {
  kotlin.compilerOptions {
    freeCompilerArgs = listOf()
    languageVersion = org.jetbrains.kotlin.gradle.dsl.KotlinVersion.KOTLIN_1_9
    jvmTarget = org.jetbrains.kotlin.gradle.dsl.JvmTarget.JVM_11
  }
  tasks.withType<JavaCompile> { options.release = 11 }
  java.disableAutoTargetJvm()
}

tasks.test {
  systemProperty("emitsTypeAnnotations", !isOlder)
  systemProperty("org.slf4j.simpleLogger.defaultLogLevel", "off")
  testLogging.events("passed", "failed")
  testLogging.exceptionFormat = org.gradle.api.tasks.testing.logging.TestExceptionFormat.FULL
}
