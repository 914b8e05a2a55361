package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Terminal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A finding as text, at three lengths. */
public final class FindingText {
    private static final String INDENT = FiguresText.INDENT;
    private static final int BRIEF_FRAMES = 3;

    private FindingText() {}

    public static String headline(Finding finding) {
        return Terminal.hanging("", INDENT, label(finding) + ": " + finding.headline());
    }

    /** With its evidence and advice, the top of its stack, and the rules and remedies of its consequences. */
    public static String brief(Finding finding) {
        String text = Terminal.hanging("", INDENT, label(finding) + ": " + finding.message() + seen(finding, false));
        if (!finding.stack().isEmpty()) {
            text += Terminal.paragraph(INDENT + "at ", top(finding.stack()));
        }
        StringBuilder out = new StringBuilder(text + advice(finding));
        Set<String> rules = new HashSet<>();
        for (Finding consequence : finding.consequences()) {
            if (rules.add(consequence.rule())) {
                out.append(Terminal.hanging(
                        INDENT,
                        INDENT + INDENT,
                        "It led to " + consequence.rule() + "." + ownRemedy(consequence, finding)));
            }
        }
        return out.toString();
    }

    private static String ownRemedy(Finding consequence, Finding cause) {
        return consequence.advice().equals(cause.advice()) ? "" : " -> " + consequence.advice();
    }

    public static String whole(Finding finding) {
        StringBuilder out = new StringBuilder(Terminal.paragraph(label(finding)));
        out.append(Terminal.paragraph(INDENT, finding.message() + seen(finding, true)));
        finding.stack().forEach(frame -> out.append(Terminal.paragraph(INDENT + INDENT + "at ", frame)));
        out.append(advice(finding));
        for (Finding consequence : finding.consequences()) {
            out.append(Terminal.hanging(
                    INDENT,
                    INDENT + INDENT,
                    "It led to " + consequence.rule() + ": " + consequence.message()
                            + ownRemedy(consequence, finding)));
        }
        return out.toString();
    }

    /** A sentence on when it was first and last seen, to follow its message. */
    static String seen(Finding finding, boolean withDate) {
        long first = finding.seen().fromNanos();
        long last = finding.seen().toNanos();
        if (finding.seen().isEmpty()) {
            return "";
        } else if (Clock.dateAndTime(first).equals(Clock.dateAndTime(last))) {
            return " Seen at " + (withDate ? Clock.moment(first) : Clock.time(first)) + ".";
        }
        return withDate || !Clock.at(first).toLocalDate().equals(Clock.at(last).toLocalDate())
                ? " Seen from " + Clock.span(first, last) + "."
                : " Seen from " + Clock.time(first) + " to " + Clock.time(last) + ".";
    }

    private static String top(List<String> stack) {
        return stack.stream().limit(BRIEF_FRAMES).map(Names::brief).collect(Collectors.joining(" < "));
    }

    private static String advice(Finding finding) {
        return Terminal.paragraph(INDENT + "-> ", finding.advice());
    }

    private static String label(Finding finding) {
        return finding.severity().label().toUpperCase(Locale.ROOT) + " " + finding.rule();
    }
}
