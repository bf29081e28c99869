/** The threads that Assay starts. All are daemons, and end by themselves when they are idle. */
@NullMarked
package dev.assay.internal.threads;

import org.jspecify.annotations.NullMarked;
