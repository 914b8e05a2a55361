/** A recording's events as the rows of one table, for SQL engines and spreadsheets. */
@NullMarked
package dev.tickswap.analyzer.export;

import org.jspecify.annotations.NullMarked;
