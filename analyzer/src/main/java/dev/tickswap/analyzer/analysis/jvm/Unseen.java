package dev.tickswap.analyzer.analysis.jvm;

/** A timer facility that the JVM uses and the recording lacks, with what shows that it is in use. */
public record Unseen(String name, String evidence) {}
