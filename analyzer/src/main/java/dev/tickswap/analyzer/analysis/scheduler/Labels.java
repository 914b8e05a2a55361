package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Window;
import java.util.Map;

/**
 * What is known of a recording only once it has been read, and what its summaries are labelled with.
 *
 * @param jvm see {@link Jvm#label}
 * @param taskSites where each task was first scheduled
 */
public record Labels(Window window, String source, String host, String jvm, Map<String, String> taskSites) {}
