plugins {
  kotlin("jvm") version "2.4.21"
  application
}

repositories {
  mavenCentral()
  mavenLocal { content { includeGroup("dev.assay") } } // where ./mvnw install puts Assay
}

dependencies {
  implementation("dev.assay:assay:0.1.0-SNAPSHOT")
  runtimeOnly("org.slf4j:slf4j-simple:2.0.20")

  testImplementation(kotlin("test"))
}

kotlin.compilerOptions {
  allWarningsAsErrors = true
  // Without this, the compiler drops a constraint such as that in List<@NotBlank String>.
  freeCompilerArgs.add("-Xemit-jvm-type-annotations")
}

application.mainClass = "example.orders.OrdersKt"

tasks.test { useJUnitPlatform() }
