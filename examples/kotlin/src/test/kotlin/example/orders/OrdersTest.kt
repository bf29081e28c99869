package example.orders

import dev.assay.provider.Provider
import dev.assay.provider.Reply
import dev.assay.testing.FakeProvider
import kotlin.test.Test
import kotlin.test.assertContains
import kotlin.test.assertEquals

class OrdersTest {
  private fun reply(lines: String) =
    """{"customer": "Ada", "lines": [$lines], "delivery": {"type": "Pickup"}}"""

  @Test
  fun `a broken rule is repaired, and what is left out takes its default`() {
    val model =
      FakeProvider.replying(
        reply("""{"sku": "BR-310", "quantity": 0}"""),
        reply("""{"sku": "BR-310"}"""),
      )

    val order = orders.withProvider(model).extract("Ada will fetch a BR-310.").orElseThrow()

    assertEquals(Order("Ada", listOf(Line(Sku("BR-310"))), Delivery.Pickup, null), order)
    assertContains(model.requests()[1].messages().last().text(), "lines[0].quantity: must be")
  }

  @Test
  fun `an order that stays wrong is a failure`() {
    val stubborn = Provider { Reply.of(reply("""{"sku": "BR-310"}, {"sku": "BR-310"}""")) }

    val result = orders.withProvider(stubborn).extract("Ada will fetch a BR-310.")

    assertContains(summary(result), "must name each article once")
  }
}
