package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import java.util.List;

/**
 * All that {@code report} shows, in any format.
 *
 * @param diagnosis a few sentences: what was how late behind what, and whether another engine would help
 * @param findings gravest first
 * @param warnings the analysis's own, after those about files that were left out
 */
public record Report(Analysis analysis, List<String> diagnosis, List<Finding> findings, List<String> warnings) {}
