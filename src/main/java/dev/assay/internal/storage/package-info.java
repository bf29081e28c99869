/** The stored forms of the provider's types, which several file formats share. */
@NullMarked
package dev.assay.internal.storage;

import org.jspecify.annotations.NullMarked;
