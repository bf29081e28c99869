/** Listeners that show how extractions are going: statistics, a threshold, and Micrometer. */
@NullMarked
package dev.assay.monitoring;

import org.jspecify.annotations.NullMarked;
