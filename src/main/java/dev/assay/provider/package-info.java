/**
 * How Assay reaches a model. {@link dev.assay.provider.Providers} has the ready-made providers; to
 * write another, implement {@link dev.assay.provider.Provider}.
 */
@NullMarked
package dev.assay.provider;

import org.jspecify.annotations.NullMarked;
