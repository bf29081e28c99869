package dev.assay;

/**
 * How a text orders the figures of a date such as 04/03/26.
 *
 * @see Extractor#withDateOrder
 */
public enum DateOrder {
  /** 04/03/26 is 4 March 2026. */
  DAY_FIRST,
  /** 04/03/26 is 3 April 2026. */
  MONTH_FIRST,
  /** 04/03/26 is 26 March 2004. */
  YEAR_FIRST
}
