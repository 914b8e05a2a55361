package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Findings;
import dev.tickswap.core.config.SchedulerKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which kinds a report covers and which findings its gates count, as a mixin. */
final class ReportScope {
    @Option(
            names = "--kind",
            paramLabel = "KINDS",
            description = "Only the schedulers of these kinds, joined by +, such as executor+timer. Default: all.")
    private @Nullable String kinds;

    @Option(
            names = "--ignore",
            paramLabel = "RULE[:TEXT]",
            description =
                    "Leave this rule's findings, or those with TEXT in their message, out of the gates. May be repeated.")
    private final List<String> ignored = new ArrayList<>();

    /** Empty for all. */
    Set<SchedulerKind> kinds() {
        Set<SchedulerKind> chosen = EnumSet.noneOf(SchedulerKind.class);
        List<String> known =
                Stream.of(SchedulerKind.known()).map(SchedulerKind::toString).toList();
        for (String name : kinds == null ? new String[0] : kinds.split("[+,]", -1)) {
            chosen.add(SchedulerKind.known()[known.indexOf(oneOf("--kind", "kind", name, known))]);
        }
        return chosen;
    }

    Predicate<Finding> ignored() {
        Predicate<Finding> any = finding -> false;
        for (String pattern : ignored) {
            String[] parts = pattern.toLowerCase(Locale.ROOT).split(":", 2);
            String rule = oneOf("--ignore", "rule", parts[0], Findings.NAMES);
            String text = parts.length == 1 ? "" : parts[1].strip();
            // As from a variable that a build forgot to set. It would match every finding of the rule.
            require(parts.length == 1 || !text.isEmpty(), "--ignore " + rule + ": needs some text after the colon");
            any = any.or(finding -> finding.rule().equals(rule)
                    && finding.message().toLowerCase(Locale.ROOT).contains(text));
        }
        return any;
    }

    private static String oneOf(String option, String noun, String typed, List<String> known) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        if (!known.contains(name)) {
            throw new WrongUsageException(
                    "%s: unknown %s \"%s\"; %s".formatted(option, noun, name, FailIf.hint(name, known, noun + "s")));
        }
        return name;
    }
}
