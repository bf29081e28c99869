/**
 * What Kotlin knows of a class and reflection does not: names, nullability and defaults.
 *
 * <p>The compiler leaves that in {@code @kotlin.Metadata}, as the messages of Kotlin's {@code
 * metadata.proto} and {@code jvm_metadata.proto}. The few fields that matter here are read
 * directly, so that a schema never depends on which Kotlin libraries an application has.
 */
@NullMarked
package dev.assay.internal.schema.kotlin;

import org.jspecify.annotations.NullMarked;
