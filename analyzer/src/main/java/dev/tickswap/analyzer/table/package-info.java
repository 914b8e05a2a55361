/** The one model of a table, which the terminal, JSON and the pages all show. */
@NullMarked
package dev.tickswap.analyzer.table;

import org.jspecify.annotations.NullMarked;
