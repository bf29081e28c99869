package dev.assay.kotlin

import dev.assay.Extraction
import dev.assay.Extractor
import java.io.ByteArrayOutputStream
import java.io.DataOutputStream
import kotlin.random.Random
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatIllegalArgumentException
import org.junit.jupiter.api.Test

data class Sample(val name: String, val tags: List<String?>, val qty: Int = 1) {
  var note: String? = null
}

/** On copies of a class whose metadata has been damaged. */
class MetadataTest {
  private val metadata = Sample::class.java.getAnnotation(Metadata::class.java)
  private val data = metadata.data1.single()

  /** A string as a class file holds it, one byte to a character. */
  private fun constant(text: String): String =
    ByteArrayOutputStream()
      .also { DataOutputStream(it).writeUTF(text) }
      .toString(Charsets.ISO_8859_1)

  private fun sampleWith(original: String, replacement: String): Class<*> {
    val file = checkNotNull(javaClass.getResource("Sample.class")).readText(Charsets.ISO_8859_1)
    check(constant(original) in file)
    val bytes =
      file.replace(constant(original), constant(replacement)).toByteArray(Charsets.ISO_8859_1)
    val loader =
      object : ClassLoader(Sample::class.java.classLoader) {
        fun define(): Class<*> = defineClass(null, bytes, 0, bytes.size)
      }
    return loader.define()
  }

  @Test
  fun `metadata that is empty or cut short is refused by name`() {
    for (damaged in listOf("", data.dropLast(1), data.take(5))) {
      assertThatIllegalArgumentException()
        .isThrownBy { Extractor.of(sampleWith(data, damaged)) }
        .withMessageStartingWith("Sample has Kotlin metadata that cannot be read (it is")
    }
  }

  @Test
  fun `a damaged byte gives a message, a failure or the right value`() {
    val random = Random(17)
    var refused = 0
    var accepted = 0
    repeat(400) {
      val damaged = StringBuilder(data)
      damaged.setCharAt(random.nextInt(data.length), random.nextInt(256).toChar())
      val samples =
        try {
          Extractor.of(sampleWith(data, damaged.toString()))
        } catch (refusal: IllegalArgumentException) {
          assertThat(refusal.message).startsWith("Sample").doesNotContain("(null)", "Index")
          refused++
          return@repeat
        }
      val result = samples.replying("{'name':'a','tags':['b']}").withMaxAttempts(1).extract("a b")
      if (result is Extraction.Success) {
        assertThat(result.value()).hasToString("Sample(name=a, tags=[b], qty=1)")
        accepted++
      }
    }

    assertThat(refused).isPositive()
    assertThat(accepted).isPositive()
  }
}
