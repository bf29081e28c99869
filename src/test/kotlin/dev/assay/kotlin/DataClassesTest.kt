package dev.assay.kotlin

import com.fasterxml.jackson.annotation.JsonCreator
import com.fasterxml.jackson.annotation.JsonIgnore
import com.fasterxml.jackson.annotation.JsonProperty
import com.fasterxml.jackson.annotation.JsonPropertyDescription
import com.fasterxml.jackson.annotation.JsonTypeName
import com.fasterxml.jackson.annotation.JsonValue
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy
import com.fasterxml.jackson.databind.annotation.JsonNaming
import dev.assay.Extractor
import dev.assay.TypeToken
import io.swagger.v3.oas.annotations.media.Schema
import jakarta.validation.constraints.Min
import java.time.LocalDate
import java.util.Optional
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatIllegalArgumentException
import org.junit.jupiter.api.Test

class DataClassesTest {
  data class Part(val name: String, val note: String?, val qty: Int = 1, val due: LocalDate? = null)

  @Test
  fun `only what is neither nullable nor defaulted is required`() {
    val parts = extractor<Part>()

    assertThat(parts.shown()).contains("'required':['name']", "'note':{'type':['string','null']}")
    assertThat(parts.accepted("{'name':'nut'}")).isEqualTo(Part("nut", null))
    assertThat(parts.accepted("{'name':'nut','qty':0}").qty).isZero()
    assertThat(parts.issues("{'name':null}")).containsExactly("name: expected a string, got null")
    assertThat(parts.ruleWarnings()).isEmpty()
  }

  @Test
  fun `null takes the default, and the trace says so`() {
    val result = extractor<Part>().replying("{'name':'nut','qty':null,'due':null}").extract("nut")

    assertThat(result.orElseThrow().qty).isEqualTo(1)
    assertThat(result.trace().defaultsApplied()).containsExactly("qty")
  }

  data class Span(
    val from: Int,
    val to: Int = from + 1,
    val unit: Optional<String> = Optional.of("m"),
  )

  @Test
  fun `a default may depend on another argument`() {
    assertThat(extractor<Span>().accepted("{'from':4}")).isEqualTo(Span(4, 5))
  }

  data class Wide(
    val p0: Int = 0,
    val p1: Int = 1,
    val p2: Int = 2,
    val p3: Int = 3,
    val p4: Int = 4,
    val p5: Int = 5,
    val p6: Int = 6,
    val p7: Int = 7,
    val p8: Int = 8,
    val p9: Int = 9,
    val p10: Int = 10,
    val p11: Int = 11,
    val p12: Int = 12,
    val p13: Int = 13,
    val p14: Int = 14,
    val p15: Int = 15,
    val p16: Int = 16,
    val p17: Int = 17,
    val p18: Int = 18,
    val p19: Int = 19,
    val p20: Int = 20,
    val p21: Int = 21,
    val p22: Int = 22,
    val p23: Int = 23,
    val p24: Int = 24,
    val p25: Int = 25,
    val p26: Int = 26,
    val p27: Int = 27,
    val p28: Int = 28,
    val p29: Int = 29,
    val p30: Int = 30,
    val p31: Int = 31,
    val p32: Int = 32,
    val p33: Int = 33,
  )

  @Test
  fun `defaults apply past the thirty-second parameter`() {
    assertThat(extractor<Wide>().accepted("{'p0':7,'p32':8}")).isEqualTo(Wide(p0 = 7, p32 = 8))
  }

  data class Page<T>(val first: T, val rest: List<T>)

  data class Sheet(
    val cells: List<List<String?>>,
    val totals: Map<String, Int?>,
    val loose: Page<String?>,
    val strict: Page<String>,
  )

  @Test
  fun `type arguments are nullable as written`() {
    val loose = "'totals':{'a':null},'loose':{'first':null,'rest':[null]}"

    assertThat(
        extractor<Sheet>().accepted("{'cells':[[null]],$loose,'strict':{'first':'a','rest':[]}}")
      )
      .isEqualTo(
        Sheet(
          listOf(listOf(null)),
          mapOf("a" to null),
          Page(null, listOf(null)),
          Page("a", listOf()),
        )
      )
    assertThat(extractor<Sheet>().issues("{'cells':[null],$loose,'strict':{'rest':[null]}}"))
      .containsExactly(
        "cells[0]: expected an array, got null",
        "strict.first: is required but missing",
        "strict.rest[0]: expected a string, got null",
      )
    assertThat(
        Extractor.of(object : TypeToken<Page<Part>>() {})
          .accepted("{'first':{'name':'nut'},'rest':[]}")
      )
      .isEqualTo(Page(Part("nut", null), listOf()))
  }

  open class Shelf<T> {
    var items: List<T> = listOf()
  }

  class Labelled<L, T>(val label: L) : Shelf<T>()

  data class Room(val shelf: Labelled<String?, String>)

  @Test
  fun `a supertype's parameter does not take another's nullability`() {
    assertThat(extractor<Room>().issues("{'shelf':{'label':null,'items':[null]}}"))
      .containsExactly("shelf.items[0]: expected a string, got null")
  }

  data class Names(
    val isPaid: Boolean = false,
    val xCoord: Int = 0,
    val URL: String = "",
    internal val ledger: String = "",
    private val secret: String = "",
    val `net total`: Int = 0,
  ) {
    val twice = xCoord * 2
    val lazily by lazy { xCoord }
    var remark: String? = null
    lateinit var owner: String
  }

  @Test
  fun `every property that can be given is asked for, under its own name`() {
    val reply =
      "{'isPaid':true,'xCoord':2,'URL':'u','ledger':'l','secret':'s','net total':3," +
        "'remark':'r','owner':'o'}"
    val names = extractor<Names>().accepted(reply)

    assertThat(names).isEqualTo(Names(true, 2, "u", "l", "s", 3))
    assertThat(names.twice).isEqualTo(4)
    assertThat(extractor<Names>().toJson(names)).isEqualTo(json(reply))
    assertThat(extractor<Names>().shown()).contains("'required':['owner']")
  }

  data class Bean(var isPaid: Boolean = false)

  data class NoBean(var isPaid: Boolean)

  @Test
  fun `a class that is also a Java bean keeps a bean's names`() {
    assertThat(extractor<Bean>().accepted("{'paid':true}").isPaid).isTrue()
    assertThat(extractor<NoBean>().accepted("{'isPaid':true}").isPaid).isTrue()
  }

  class Seeded(val id: Long, seed: Long) {
    var name = "No. $seed"

    constructor() : this(0, 0)
  }

  data class Titled(val title: String = "") {
    val slug = title.lowercase()
  }

  class Renamed(fullName: String = "") {
    val name = fullName
  }

  @Test
  fun `a reply that was scripted for the first release binds, unless a value would be lost`() {
    assertThat(extractor<Seeded>().accepted("{'id':1,'name':'n'}").name).isEqualTo("n")
    assertThat(extractor<Titled>().accepted("{'title':'AB','slug':'ab'}").slug).isEqualTo("ab")
    assertThat(extractor<Renamed>().issues("{'name':'n'}")).hasSize(1)
  }

  @JsonNaming(SnakeCaseStrategy::class)
  data class Annotated(
    @param:JsonProperty("no") val number: String,
    @get:JsonPropertyDescription("As printed") val dueDate: String,
    @field:JsonProperty("by") val sender: String,
    @param:Schema(description = "Out of 100", maximum = "100") val score: Int,
    @get:JsonIgnore val cache: String = "kept",
    @field:Schema(hidden = true) val id: Long = -1,
  )

  @Test
  fun `Jackson's and Swagger's annotations apply`() {
    val annotated = extractor<Annotated>()

    assertThat(annotated.shown()).contains("As printed", "Out of 100").doesNotContain("'id'")
    assertThat(annotated.accepted("{'no':'1','due_date':'d','by':'s','score':9}"))
      .isEqualTo(Annotated("1", "d", "s", 9, "kept", -1))
    assertThat(annotated.issues("{'no':'1','due_date':'d','by':'s','score':900}"))
      .containsExactly("score: expected at most 100, got 900")
  }

  data class Code(@get:JsonValue val text: String)

  data class Amount @JsonCreator constructor(val text: String)

  data class Range(val low: Int, val high: Int) {
    @JsonCreator constructor(@JsonProperty("only") only: Int?) : this(only ?: 0, only ?: 0)
  }

  data class Quote(val code: Code, val amount: Amount, val range: Range)

  @Test
  fun `a creator of the user's own comes first`() {
    assertThat(extractor<Quote>().accepted("{'code':'c','amount':'a','range':{'only':null}}"))
      .isEqualTo(Quote(Code("c"), Amount("a"), Range(0, 0)))
  }

  data class Made(val name: String?, val note: String, val qty: Int) {
    companion object {
      @JvmStatic
      @JsonCreator
      fun of(@JsonProperty("title") name: String, note: String?, @Min(1) qty: Int = 5) =
        Made(name, note ?: "none", qty)
    }
  }

  @Test
  fun `a factory function has its own names, nullability, defaults and constraints`() {
    val made = extractor<Made>()

    assertThat(made.accepted("{'title':'nut'}")).isEqualTo(Made("nut", "none", 5))
    assertThat(made.issues("{'qty':0}"))
      .containsExactly("title: is required but missing", "qty: must be greater than or equal to 1")
    assertThat(made.ruleWarnings()).isEmpty()
  }

  data class NotStatic(val name: String) {
    companion object {
      @JsonCreator fun of(name: String) = NotStatic(name.trim())
    }
  }

  data class Overloaded(val a: String, val b: Int) {
    companion object {
      @JvmStatic
      @JsonCreator
      fun of(@JsonProperty("a") a: String, @JsonProperty("b") b: Int = 1) = Overloaded(a, b)

      fun of(a: Int, b: Int) = Overloaded("$a", b)
    }
  }

  @Test
  fun `a factory function that cannot be seen is warned of`() {
    assertThat(extractor<NotStatic>().ruleWarnings().single()).endsWith("add @JvmStatic")
    assertThat(extractor<Overloaded>().ruleWarnings().single()).endsWith("a name of its own")
    assertThat(extractor<Overloaded>().issues("{'a':'a'}"))
      .containsExactly("b: is required but missing")
  }

  enum class Method {
    CARD,
    @JsonProperty("wire")
    TRANSFER {
      override fun toString() = "a transfer"
    },
  }

  sealed interface Payment {
    data object Unpaid : Payment

    @JsonTypeName("paid") data class Paid(val method: Method, val cents: Long = 0) : Payment

    sealed class Disputed(val level: Int) : Payment

    class Escalated(val next: Payment?) : Disputed(2)
  }

  @Test
  fun `a sealed type is a choice, and an object is its one instance`() {
    val payments = extractor<Payment>()

    assertThat(payments.accepted("{'type':'Unpaid'}")).isSameAs(Payment.Unpaid)
    assertThat(payments.accepted("{'type':'paid','method':'wire'}"))
      .isEqualTo(Payment.Paid(Method.TRANSFER))
    assertThat(payments.toJson(payments.accepted("{'type':'Escalated','next':{'type':'Unpaid'}}")))
      .isEqualTo(json("{'type':'Escalated','next':{'type':'Unpaid'}}"))
  }

  @Test
  fun `a local class works, and a failed require is an issue`() {
    data class Even(val n: Int = 0) {
      init {
        require(n % 2 == 0) { "n must be even" }
      }
    }

    assertThat(extractor<Even>().issues("{'n':1}").single()).contains("n must be even")
  }

  data class Loose(val extra: Any)

  data class Ignored(val name: String, @get:JsonIgnore val id: String)

  data class Unsigned(val count: UInt)

  @Test
  fun `what cannot work is refused by name`() {
    assertThatIllegalArgumentException()
      .isThrownBy { extractor<Loose>() }
      .withMessageStartingWith("Loose.extra is an Object")
    assertThatIllegalArgumentException()
      .isThrownBy { extractor<Ignored>() }
      .withMessageStartingWith("Ignored.id is ignored, but cannot be null")
    assertThatIllegalArgumentException()
      .isThrownBy { extractor<Unsigned>() }
      .withMessageStartingWith("Unsigned.count is a kotlin.UInt")
  }
}
