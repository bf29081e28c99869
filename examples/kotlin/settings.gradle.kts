pluginManagement { repositories { mavenCentral() } }

rootProject.name = "orders"
