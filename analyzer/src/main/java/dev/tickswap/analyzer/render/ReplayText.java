package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.replay.Counts;
import dev.tickswap.analyzer.replay.Outcome;
import dev.tickswap.analyzer.replay.Replay;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A replay for the terminal. */
public final class ReplayText {
    private ReplayText() {}

    public static String of(Replay replay) {
        Table table = new Table("options", ">ns/op", ">range", ">vs jdk", ">moved", ">wake-ups", ">peak queue")
                .drop("range", "wake-ups", "moved", "peak queue");
        for (Outcome outcome : replay.distinctOutcomes()) {
            Counts counts = outcome.counts();
            if (outcome.cutOff()) {
                table.row(outcome.options(), cost(outcome), "cut off", "-", "-", "-", "-");
            } else {
                table.row(
                        outcome.options(),
                        cost(outcome),
                        range(outcome),
                        ratio(outcome, replay),
                        Units.count(counts.moved()),
                        Units.count(counts.wakeups()),
                        Units.count(counts.peakQueue()));
            }
        }
        StringBuilder out = new StringBuilder(Terminal.paragraph("", replay.source() + ": " + scope(replay)));
        out.append(Terminal.paragraph("", replay.reach()));
        out.append('\n').append(table.render("  ")).append('\n');
        notes(replay).forEach(note -> out.append(Terminal.paragraph("", note)));
        String options = replay.recommendation().options();
        return out.append('\n')
                .append(options == null ? "No recommendation.\n" : Terminal.paragraph("", "Recommended: " + options))
                .append(Terminal.paragraph("", replay.recommendation().reason()))
                .toString();
    }

    static String scope(Replay replay) {
        return Units.count(replay.operations(), "operation") + " (adds, cancels and fires) on "
                + Units.count(replay.schedulers().size(), "scheduler") + " in "
                + Units.duration(replay.durationNanos());
    }

    static String cost(Outcome outcome) {
        return (outcome.cutOff() ? ">" : "") + Units.count(Math.round(outcome.nanosPerOperation()));
    }

    static String range(Outcome outcome) {
        return Units.count(Math.round(outcome.leastNanos())) + "-" + Units.count(Math.round(outcome.mostNanos()));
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
        if (!replay.outcomes().get(0).candidate().winsOnCost()) {
            notes.add("Cost alone never earns a list or a wake policy the recommendation: a list becomes slow when the"
                    + " delays change, and a wake policy changes skew.");
        }
        if (!replay.policiesDiffer()) {
            notes.add("No cancelled task stays queued here, so cancel=remove gives the same figures.");
        }
        notes.addAll(Replay.LIMITS);
        return notes;
    }
}
