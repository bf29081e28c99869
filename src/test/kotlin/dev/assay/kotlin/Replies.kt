package dev.assay.kotlin

import dev.assay.Extraction
import dev.assay.Extractor
import dev.assay.testing.FakeProvider

inline fun <reified T : Any> extractor(): Extractor<T> = Extractor.of(T::class.java)

/** JSON that is written with apostrophes in place of quotes. */
fun json(apostrophes: String) = apostrophes.replace('\'', '"')

fun <T : Any> Extractor<T>.replying(vararg replies: String): Extractor<T> =
  withProvider(FakeProvider.replying(*replies.map(::json).toTypedArray()))

fun <T : Any> Extractor<T>.accepted(reply: String): T =
  replying(reply).withMaxAttempts(1).extract("a text").orElseGet {
    throw AssertionError(it.message(), it.cause().orElse(null))
  }

fun <T : Any> Extractor<T>.issues(reply: String): List<String> =
  when (val result = replying(reply).withMaxAttempts(1).extract("a text")) {
    is Extraction.Success -> throw AssertionError("Accepted ${result.value()}")
    is Extraction.Failure -> result.error().issues().map { it.message() }
  }

/** The schema, with apostrophes in place of quotes. */
fun Extractor<*>.shown() = jsonSchema().replace('"', '\'')

fun Extractor<*>.ruleWarnings() = warnings().filterNot { it.startsWith("No description") }
