package dev.assay.kotlin

import dev.assay.Extractor
import dev.assay.TypeOptions
import io.swagger.v3.oas.annotations.media.Schema
import jakarta.validation.Constraint
import jakarta.validation.ConstraintValidator
import jakarta.validation.ConstraintValidatorContext
import jakarta.validation.ConstraintValidatorFactory
import jakarta.validation.Payload
import jakarta.validation.Validation
import jakarta.validation.constraints.AssertTrue
import jakarta.validation.constraints.Max
import jakarta.validation.constraints.Min
import jakarta.validation.constraints.NotBlank
import jakarta.validation.constraints.NotNull
import jakarta.validation.constraints.Pattern
import jakarta.validation.constraints.Size
import kotlin.reflect.KClass
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatIllegalArgumentException
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator
import org.junit.jupiter.api.Test

class ConstraintsTest {
  @Constraint(validatedBy = [EvenValidator::class])
  annotation class Even(
    val message: String = "must be even",
    val groups: Array<KClass<*>> = [],
    val payload: Array<KClass<out Payload>> = [],
  )

  class EvenValidator(private val remainder: Int = 0) : ConstraintValidator<Even, Int> {
    override fun isValid(value: Int?, context: ConstraintValidatorContext) =
      value == null || value % 2 == remainder
  }

  data class Everywhere(
    @Min(1) val plain: Int = 1,
    @param:Min(1) val parameter: Int = 1,
    @field:Min(1) val field: Int = 1,
    @get:Min(1) val getter: Int = 1,
    @property:Even val property: Int = 2,
    @setparam:Min(1) var setter: Int = 1,
  ) {
    @Even var body: Int = 2

    @Even
    val computed
      get() = plain + 1

    @get:AssertTrue(message = "field must not pass getter")
    val isOrdered
      get() = this.field <= getter
  }

  @Test
  fun `a constraint is checked wherever Kotlin put it`() {
    val everywhere = extractor<Everywhere>()

    assertThat(everywhere.accepted("{}")).isEqualTo(Everywhere())
    assertThat(
        everywhere.issues(
          "{'plain':0,'parameter':0,'field':0,'getter':-1,'property':1,'setter':0,'body':1}"
        )
      )
      .containsExactlyInAnyOrder(
        "plain: must be greater than or equal to 1",
        "parameter: must be greater than or equal to 1",
        "field: must be greater than or equal to 1",
        "getter: must be greater than or equal to 1",
        "setter: must be greater than or equal to 1",
        "property: must be even",
        "body: must be even",
        "must be even",
        "field must not pass getter",
      )
    assertThat(everywhere.shown()).contains("'parameter':{'type':['integer','null'],'minimum':1}")
    assertThat(everywhere.ruleWarnings()).isEmpty()
  }

  data class Consent(@get:NotNull @get:AssertTrue val isGiven: Boolean?)

  @Test
  fun `a constraint holds on a getter that Java would not call one`() {
    assertThat(extractor<Consent>().accepted("{'isGiven':true}").isGiven).isTrue()
    assertThat(extractor<Consent>().issues("{'isGiven':false}"))
      .containsExactly("isGiven: must be true")
    assertThat(extractor<Consent>().issues("{}"))
      .containsExactly("isGiven: is required but missing")
  }

  data class Defaults(
    @param:NotBlank val currency: String = "EUR",
    @param:Min(1) val qty: Int = 0,
    @param:Schema(minLength = 1) val name: String = "",
    @param:NotNull val id: String? = null,
  )

  @Test
  fun `a default meets the rules too`() {
    val defaults = extractor<Defaults>()

    assertThat(defaults.accepted("{'qty':1,'name':'n','id':'i'}").currency).isEqualTo("EUR")
    assertThat(defaults.issues("{'id':'i'}"))
      .containsExactlyInAnyOrder(
        "qty: must be greater than or equal to 1",
        "name: expected a length of at least 1, got the string \"\"",
      )
    assertThat(defaults.issues("{'qty':1}")).containsExactly("id: is required but missing")
  }

  enum class Grade {
    GOOD,
    @Schema(hidden = true) UNKNOWN,
  }

  data class Cents(val n: Long)

  data class Unspoken(
    val grade: Grade = Grade.UNKNOWN,
    val price: Cents = Cents(0),
    val ratio: Double = Double.NaN,
    @param:Schema(allowableValues = ["net", "gross"]) val basis: String = "",
  )

  @Test
  fun `a default need not be one that a reply could give`() {
    val options =
      TypeOptions.defaults().withScalar(Cents::class.java, "cents") { Cents(it.toLong()) }
    val unspoken = Extractor.of(Unspoken::class.java, options)

    assertThat(unspoken.accepted("{'basis':'net'}")).isEqualTo(Unspoken(basis = "net"))
    assertThat(unspoken.issues("{}").single()).startsWith("basis: expected one of")
  }

  interface Counted {
    @Even val count: Int
  }

  open class Named(
    @param:Pattern(regexp = "[a-z]+") @param:Pattern(regexp = ".{2}") val name: String
  )

  class Child(@NotBlank name: String, override val count: Int) : Named(name), Counted

  @Test
  fun `the constraints of supertypes hold`() {
    assertThat(extractor<Child>().issues("{'name':' ','count':1}"))
      .containsExactlyInAnyOrder(
        "name: must not be blank",
        "name: must match \"[a-z]+\"",
        "name: must match \".{2}\"",
        "count: must be even",
      )
  }

  interface Strict

  data class Grouped(@param:Max(9, groups = [Strict::class]) @param:Even val n: Int)

  @Test
  fun `groups and an injecting factory apply to a parameter`() {
    val configuration = Validation.byDefaultProvider().configure()
    val usual = configuration.defaultConstraintValidatorFactory
    val injecting =
      object : ConstraintValidatorFactory by usual {
        override fun <T : ConstraintValidator<*, *>> getInstance(key: Class<T>): T =
          if (key.simpleName == "EvenValidator") key.cast(EvenValidator(remainder = 1))
          else usual.getInstance(key)
      }
    val factory =
      configuration
        .messageInterpolator(ParameterMessageInterpolator())
        .constraintValidatorFactory(injecting)
        .buildValidatorFactory()
    fun with(options: TypeOptions) = Extractor.of(Grouped::class.java, options)

    assertThat(with(TypeOptions.defaults()).accepted("{'n':10}").n).isEqualTo(10)
    assertThat(with(TypeOptions.defaults().withGroups(Strict::class.java)).issues("{'n':11}"))
      .containsExactly("n: must be less than or equal to 9")
    assertThat(with(TypeOptions.defaults().withValidatorFactory(factory)).accepted("{'n':3}").n)
      .isEqualTo(3)
  }

  data class Tagged(@field:Size(max = 9) val tags: List<@Size(min = 2) String>, val n: @Min(1) Int)

  @Test
  fun `a constraint in a type is checked, or else said to be dropped`() {
    val tagged = extractor<Tagged>()

    if (java.lang.Boolean.getBoolean("emitsTypeAnnotations")) {
      assertThat(tagged.issues("{'tags':['ab','c'],'n':0}").map { it.substringBefore(':') })
        .containsExactly("n", "tags[1]")
      assertThat(tagged.ruleWarnings()).isEmpty()
    } else {
      assertThat(tagged.ruleWarnings())
        .allMatch { it.endsWith("-Xemit-jvm-type-annotations") }
        .anyMatch { it.startsWith("Tagged.tags has @Size in its type") }
        .anyMatch { it.startsWith("Tagged.n has @Min in its type") }
    }
  }

  class Unkept(@Min(1) half: Int) {
    val whole = half * 2
  }

  data class Mistyped(@param:NotBlank val n: Int)

  @Test
  fun `a constraint that could never be checked is refused`() {
    assertThatIllegalArgumentException()
      .isThrownBy { extractor<Unkept>() }
      .withMessageStartingWith("Unkept.half has @Min on a parameter")
    assertThatIllegalArgumentException()
      .isThrownBy { extractor<Mistyped>() }
      .withMessageStartingWith("Mistyped.n has @NotBlank, which cannot check")
  }

  data class OnceAccepted(@param:NotBlank val n: Int = 0)

  @Test
  fun `a class that was once accepted is warned of, and not refused`() {
    assertThat(extractor<OnceAccepted>().accepted("{'n':3}").n).isEqualTo(3)
    assertThat(extractor<OnceAccepted>().ruleWarnings().single())
      .contains("is read as plain Java", "OnceAccepted.n has @NotBlank, which cannot check")
  }
}
