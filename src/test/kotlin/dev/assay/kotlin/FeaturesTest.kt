package dev.assay.kotlin

import dev.assay.NotGrounded
import dev.assay.StreamEvent
import dev.assay.provider.Capabilities
import dev.assay.provider.Dialect
import dev.assay.provider.Mode
import dev.assay.testing.FakeProvider
import jakarta.validation.constraints.Min
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

/** Kotlin's types together with the rest of Assay. */
class FeaturesTest {
  @JvmInline value class Sku(val code: String)

  data class Line(val sku: Sku, @param:Min(1) val qty: Int = 1)

  data class Order(
    val buyer: String,
    val lines: List<Line>,
    val currency: String = "EUR",
    @param:NotGrounded val summary: String? = null,
  )

  private val orders = extractor<Order>()
  private val order = Order("Ada", listOf(Line(Sku("AB"), 2), Line(Sku("CD"))))

  @Test
  fun `a value that the text lacks gives way to the default`() {
    val result =
      orders
        .withGrounding()
        .replying(
          "{'buyer':'Ada','lines':[{'sku':'AB','qty':2},{'sku':'CD','qty':7}]," +
            "'currency':'USD','summary':'Two items'}"
        )
        .extract("Ada orders 2 of AB, and CD.")

    assertThat(result.orElseThrow()).isEqualTo(order.copy(summary = "Two items"))
    assertThat(result.trace().evidence()["lines[0].sku"]?.text()).isEqualTo("AB")
  }

  @Test
  fun `a stream shows typed elements, and none that breaks a rule`() {
    val fake =
      FakeProvider.replying()
        .thenStream(json("{'buyer':'Ada','lines':[{'sku':'XX','qty':0},"), json("{'sku':'CD'}]}"))
        .thenReply(orders.toJson(order))

    orders.withProvider(fake).stream("a text").use { stream ->
      val shown = stream.filterIsInstance<StreamEvent.Element>().map { it.value() }

      assertThat(shown).endsWith(order.lines[0], order.lines[1]).doesNotContain(Line(Sku("XX"), 0))
      assertThat(stream.result().orElseThrow()).isEqualTo(order)
    }
  }

  @Test
  fun `a default waits for all the parts of a long text`() {
    val filler = "Nothing else of note is said here. ".repeat(4)
    val result =
      orders
        .withPartLength(200)
        .withMaxConcurrentParts(1)
        .replying(
          "{'buyer':'Ada','lines':[{'sku':'AB','qty':2}],'currency':null}",
          "{'buyer':null,'lines':[{'sku':'CD'}],'currency':'NOK'}",
        )
        .extract("Ada orders 2 of AB. $filler\n\n$filler And CD, in NOK.")

    assertThat(result.orElseThrow()).isEqualTo(order.copy(currency = "NOK"))
  }

  @Test
  fun `every dialect carries the type and an example of it`() {
    val reply =
      "{'buyer':'Ada','lines':[{'sku':'AB','qty':2},{'sku':'CD','qty':null}]," +
        "'currency':null,'summary':null}"
    for (dialect in Dialect.values()) {
      val model = Capabilities.of("model", Mode.STRICT_SCHEMA).withDialect(dialect)
      val fake = FakeProvider.replying(json(reply)).offering(model)
      val result = orders.withExample("An order", order).withProvider(fake).extract("a text")

      assertThat(result.orElseThrow()).describedAs("$dialect").isEqualTo(order)
      assertThat(fake.requests()[0].system()).contains(json("{'sku':'CD','qty':1}"))
    }
  }
}
