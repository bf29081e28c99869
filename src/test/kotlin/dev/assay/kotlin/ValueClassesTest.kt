package dev.assay.kotlin

import com.fasterxml.jackson.annotation.JsonCreator
import com.fasterxml.jackson.annotation.JsonProperty
import io.swagger.v3.oas.annotations.media.Schema
import jakarta.validation.constraints.Max
import jakarta.validation.constraints.Min
import jakarta.validation.constraints.Size
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

class ValueClassesTest {
  @JvmInline
  value class Sku(@param:Size(min = 2) val code: String) {
    init {
      require(code != "void") { "is not in use" }
    }
  }

  @JvmInline value class Qty(@param:Schema(description = "Pieces", maximum = "99") val n: Int)

  @JvmInline value class Id<T>(private val sku: Sku)

  @JvmInline value class Tags(val all: List<String?>)

  data class Line(
    @param:JsonProperty("article") @get:Size(max = 4) val sku: Sku,
    @param:Min(1) @field:Max(50) val qty: Qty = Qty(1),
    val spare: Qty? = null,
    val other: Sku? = null,
    val kit: Map<Sku, List<Qty>> = mapOf(),
    val id: Id<Line> = Id(Sku("none")),
    val tags: Tags = Tags(listOf()),
  )

  @JvmInline value class Remark(val text: String?)

  data class Slip(val remark: Remark = Remark("none"), val copies: Int = 1)

  @Test
  fun `one that may hold null has its default too`() {
    assertThat(extractor<Slip>().accepted("{}")).isEqualTo(Slip())
    assertThat(extractor<Slip>().accepted("{'remark':'r'}")).isEqualTo(Slip(Remark("r")))
  }

  @JvmInline
  value class Country private constructor(val code: String) {
    companion object {
      @JvmStatic
      @JsonCreator
      fun of(code: String): Country {
        require(code.length == 2) { "must have two letters" }
        return Country(code.uppercase())
      }
    }
  }

  data class Route(val from: Country, val via: List<Country>)

  @Test
  fun `its creator is called`() {
    assertThat(extractor<Route>().accepted("{'from':'no','via':['se']}"))
      .isEqualTo(Route(Country.of("NO"), listOf(Country.of("SE"))))
    assertThat(extractor<Route>().issues("{'from':'Norway','via':[]}"))
      .containsExactly("from: must have two letters")
  }

  private val lines = extractor<Line>()

  @Test
  fun `a value class is the value inside it, boxed or not`() {
    val reply =
      "{'article':'AB','qty':2,'spare':3,'other':'CD','kit':{'EF':[4]},'id':'GH','tags':[null]}"
    val line =
      Line(
        Sku("AB"),
        Qty(2),
        Qty(3),
        Sku("CD"),
        mapOf(Sku("EF") to listOf(Qty(4))),
        Id(Sku("GH")),
        Tags(listOf(null)),
      )

    assertThat(lines.accepted(reply)).isEqualTo(line)
    assertThat(lines.toJson(line)).isEqualTo(json(reply))
    assertThat(lines.accepted("{'article':'AB'}")).isEqualTo(Line(Sku("AB")))
    assertThat(extractor<Qty>().replying("{'value':7}").extract("7").orElseThrow())
      .isEqualTo(Qty(7))
    assertThat(lines.ruleWarnings()).noneMatch { it.startsWith("Line") }
  }

  @Test
  fun `the rules of the class and of its use both hold`() {
    assertThat(lines.shown())
      .contains("'article':{'type':'string','minLength':2,'maxLength':4}", "'minimum':1", "Pieces")
    assertThat(lines.issues("{'article':'AB','qty':0,'spare':100,'other':'void','id':'G'}"))
      .containsExactlyInAnyOrder(
        "qty: must be greater than or equal to 1",
        "spare: expected at most 99, got 100",
        "other: is not in use",
        "id: size must be between 2 and 2147483647",
      )
    assertThat(lines.issues("{'article':'ABCDE'}"))
      .containsExactly("article: size must be between 0 and 4")
  }
}
