/** Finds recordings in files and folders, and streams them as typed records. */
@NullMarked
package dev.tickswap.analyzer.recording;

import org.jspecify.annotations.NullMarked;
