/** JSON trees, paths into them, and what can be wrong with them. Depends on nothing else here. */
@NullMarked
package dev.assay.internal.support.json;

import org.jspecify.annotations.NullMarked;
