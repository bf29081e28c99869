package example.orders

import com.fasterxml.jackson.annotation.JsonPropertyDescription
import dev.assay.Extraction
import dev.assay.Extractor
import dev.assay.Verdict
import jakarta.validation.constraints.Min
import jakarta.validation.constraints.NotBlank
import jakarta.validation.constraints.NotEmpty
import jakarta.validation.constraints.Pattern
import java.time.LocalDate

@JvmInline value class Sku(@Pattern(regexp = "[A-Z]{2}-\\d{3}") val code: String)

data class Line(val sku: Sku, @Min(1) val quantity: Int = 1)

sealed interface Delivery {
  data object Pickup : Delivery

  data class Courier(@NotBlank val city: String) : Delivery
}

data class Order(
  @JsonPropertyDescription("Who places the order") @NotBlank val customer: String,
  @NotEmpty val lines: List<Line>,
  val delivery: Delivery,
  val neededBy: LocalDate?,
)

val orders: Extractor<Order> =
  Extractor.of(Order::class.java).withCheck { order, _ ->
    if (order.lines.distinctBy { it.sku } == order.lines) Verdict.pass()
    else Verdict.repair("lines", "must name each article once")
  }

fun summary(result: Extraction<Order>): String =
  when (result) {
    is Extraction.Success -> result.value.toString()
    is Extraction.Failure -> "No order: ${result.error.message()}"
  }

/** Reads an order with the model that ASSAY_MODEL names. */
fun main(args: Array<String>) {
  val mail =
    args.firstOrNull()
      ?: "Please send 6 of HG-204 and one BR-310 by courier to Bergen. Regards, Ada Berg"
  println(summary(orders.extract(mail)))
}
