package dev.tickswap.analyzer.findings;

/**
 * Something that a rule found: its evidence in {@code message}, and a remedy in {@code advice}.
 *
 * @param scheduler the scheduler's name; empty if the finding is about no single one
 * @param subject what tells it from the rule's other findings, and is the same in every JVM of a fleet
 * @param extent how bad it is, on a scale of the rule's own
 * @param headline the gist in one short sentence, for the diagnosis
 */
public record Finding(
        String rule,
        Severity severity,
        String scheduler,
        String subject,
        long extent,
        String headline,
        String message,
        String advice) {}
