/** Why a fire was late: its skew, divided among its causes. */
@NullMarked
package dev.tickswap.analyzer.analysis.skew;

import org.jspecify.annotations.NullMarked;
