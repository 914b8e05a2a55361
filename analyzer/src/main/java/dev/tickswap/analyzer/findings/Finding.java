package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Renaming;
import dev.tickswap.analyzer.recording.Span;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Something that a rule found: its evidence in {@code message}, and a remedy in {@code advice}.
 *
 * @param scheduler the scheduler's name; empty if the finding is about no single one
 * @param subject what tells it from the rule's other findings, and is the same in every JVM of a fleet
 * @param extent how bad it is, on a scale of the rule's own
 * @param headline the gist in one short sentence, for the diagnosis
 * @param tasks the tasks that it is about, the one at fault and those that suffer; empty if it touches them all
 * @param stack where a thread was, innermost frame first; empty if no stack was taken
 * @param followsFrom the findings of which this one would be a consequence, likeliest first
 * @param seen from when it was first seen to when it was last. Where a rule leaves this empty, {@link Findings} gives
 *     the time that its scheduler was recorded for, which is what the rule's figures are of
 * @param consequences the other findings of the same incident, which have none of their own
 */
public record Finding(
        String rule,
        Severity severity,
        String scheduler,
        String subject,
        long extent,
        String headline,
        String message,
        String advice,
        List<String> tasks,
        List<String> stack,
        List<Key> followsFrom,
        List<Finding> consequences,
        Span seen) {
    /** Tells a finding from all others of its JVM. */
    public record Key(String rule, String subject) {}

    public Finding(
            String rule,
            Severity severity,
            String scheduler,
            String subject,
            long extent,
            String headline,
            String message,
            String advice) {
        this(
                rule,
                severity,
                scheduler,
                subject,
                extent,
                headline,
                message,
                advice,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Span.NEVER);
    }

    Key key() {
        return new Key(rule, subject);
    }

    public Finding about(List<String> names) {
        return withDetails(names, stack, followsFrom, consequences, seen);
    }

    public Finding seen(Span when) {
        return withDetails(tasks, stack, followsFrom, consequences, when);
    }

    /** The same with the keys that it and its causes would have in an earlier build. */
    Finding renamed(Renaming renaming) {
        List<Key> causes = followsFrom.stream()
                .map(key -> new Key(key.rule, renaming.of(key.subject)))
                .toList();
        return restated(severity, renaming.of(subject), "").followingFrom(causes);
    }

    public Finding withStack(List<String> frames) {
        return withDetails(tasks, frames, followsFrom, consequences, seen);
    }

    /** The same with this before its headline and its message. */
    public Finding withPrefix(String prefix) {
        return restated(severity, subject, prefix);
    }

    public Finding followingFrom(List<Key> causes) {
        return withDetails(tasks, stack, causes, consequences, seen);
    }

    /** An incident is as grave as the gravest thing that came of it. */
    Finding withConsequences(List<Finding> effects) {
        Severity gravest = Stream.concat(Stream.of(this), effects.stream())
                .map(Finding::severity)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return restated(gravest, subject, "").withDetails(tasks, stack, followsFrom, effects, seen);
    }

    private Finding restated(Severity grade, String newSubject, String prefix) {
        return new Finding(rule, grade, scheduler, newSubject, extent, prefix + headline, prefix + message, advice)
                .withDetails(tasks, stack, followsFrom, consequences, seen);
    }

    private Finding withDetails(
            List<String> names, List<String> frames, List<Key> causes, List<Finding> effects, Span when) {
        return new Finding(
                rule, severity, scheduler, subject, extent, headline, message, advice, names, frames, causes, effects,
                when);
    }
}
