/** Finds the one JSON answer in the text of a reply, in time linear in its length. */
@NullMarked
package dev.assay.internal.reply;

import org.jspecify.annotations.NullMarked;
