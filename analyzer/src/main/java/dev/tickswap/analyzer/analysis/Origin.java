package dev.tickswap.analyzer.analysis;

import java.util.Map;

/**
 * What is known of a recording only once it has been read, and what its summaries are labelled with.
 *
 * @param jvm see {@link Jvm#label}
 * @param taskSites where each task was first scheduled
 */
record Origin(Window window, String source, String host, String jvm, Map<String, String> taskSites) {}
