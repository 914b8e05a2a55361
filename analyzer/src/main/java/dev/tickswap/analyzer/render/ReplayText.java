package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.replay.Outcome;
import dev.tickswap.analyzer.replay.Replay;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Column;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.table.Tone;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A replay for the terminal. */
public final class ReplayText {
    private ReplayText() {}

    public static String of(Replay replay) {
        Table<Outcome> table = engines(replay)
                .only("options", "ns/op", "range", "vs jdk", "moved", "wake-ups", "peak queue")
                .drop("range", "wake-ups", "moved", "peak queue");
        String options = replay.recommendation().options();
        StringBuilder out = new StringBuilder(
                Terminal.paragraph(options == null ? "No recommendation." : "Recommended: " + options));
        out.append(Terminal.paragraph(replay.recommendation().reason()));
        out.append(Terminal.paragraphs("", nextStep(replay)));
        out.append('\n').append(Terminal.paragraph(replay.source() + ": " + scope(replay)));
        out.append(Terminal.paragraph(replay.reach()));
        out.append('\n').append(table.render("  ")).append('\n');
        if (options != null) {
            out.append("Passed over\n");
            for (Outcome outcome : replay.distinctOutcomes()) {
                replay.whyPassedOver(outcome)
                        .ifPresent(why -> out.append(Terminal.hanging("  ", "    ", outcome.options() + ": " + why)));
            }
            out.append('\n');
        }
        return out + Terminal.paragraphs("", notes(replay));
    }

    /** What to do about the recommendation, if there is one. */
    static List<String> nextStep(Replay replay) {
        String options = replay.recommendation().options();
        if (options == null) {
            return List.of();
        }
        return List.of(
                options.equals(replay.stock().options())
                        ? "Keep the JDK's queue."
                        : "Confirm it on the running JVM: tickswap ab --pid PID --arm engine=jdk --arm " + options);
    }

    static String scope(Replay replay) {
        return Units.count(replay.operations(), "operation")
                + " (adds, cancels and fires, with an add for each period) on "
                + Units.count(replay.schedulers().size(), "scheduler") + " in "
                + Units.duration(replay.durationNanos());
    }

    static Table<Outcome> engines(Replay replay) {
        return new Table<>(replay.distinctOutcomes())
                .text("Options", Outcome::options)
                .figures("ns/op", ReplayText::cost)
                .add(new Column("Range", true, null), ReplayText::range)
                .figures(
                        "Vs JDK",
                        outcome -> finished(outcome, Cell.of(outcome.nanosPerOperation(), ratio(outcome, replay))))
                .figures(
                        "Moved",
                        outcome -> finished(outcome, Cell.count(outcome.counts().moved())))
                .figures(
                        "Wake-ups",
                        outcome -> finished(outcome, Cell.count(outcome.counts().wakeups())))
                .figures(
                        "Peak queue",
                        outcome -> finished(outcome, Cell.count(outcome.counts().peakQueue())));
    }

    private static Cell finished(Outcome outcome, Cell cell) {
        return outcome.cutOff() ? Cell.MISSING : cell;
    }

    private static Cell cost(Outcome outcome) {
        double nanos = outcome.nanosPerOperation();
        return Cell.of(nanos, (outcome.cutOff() ? ">" : "") + Units.count(Math.round(nanos)));
    }

    private static Cell range(Outcome outcome) {
        String range =
                Units.count(Math.round(outcome.leastNanos())) + "-" + Units.count(Math.round(outcome.mostNanos()));
        return outcome.cutOff()
                ? Cell.of(Double.NaN, "cut off").withTone(Tone.BAD)
                : Cell.of(outcome.leastNanos(), range);
    }

    static String ratio(Outcome outcome, Replay replay) {
        return String.format(
                Locale.ROOT,
                "%.2fx",
                outcome.nanosPerOperation() / replay.stock().nanosPerOperation());
    }

    static List<String> notes(Replay replay) {
        List<String> notes = new ArrayList<>();
        if (replay.outcomes().stream().anyMatch(Outcome::cutOff)) {
            notes.add("An engine that was cut off is too slow for these timers, and did not finish.");
        }
        if (!replay.policiesDiffer()) {
            notes.add("No cancelled task stays queued here, so cancel=remove gives the same figures.");
        }
        notes.addAll(Replay.LIMITS);
        return notes;
    }
}
