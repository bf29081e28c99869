/** Runs the loop for real: waiting, interrupts, threads, and runs over many inputs. */
@NullMarked
package dev.assay.internal.engine.run;

import org.jspecify.annotations.NullMarked;
