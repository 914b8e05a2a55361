package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Intervals;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.replay.Outcome;
import dev.tickswap.analyzer.replay.Replay;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.table.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A replay as one HTML file. */
public final class ReplayPage {
    private ReplayPage() {}

    public static String of(Replay replay) {
        String options = replay.recommendation().options();
        List<Page.Section> sections = List.of(
                new Page.Section(
                        "Recommendation",
                        options == null
                                ? new Block.Lead(List.of("No recommendation."))
                                : new Block.Code("Agent options to copy", List.of(options)),
                        new Block.Lead(Stream.of(
                                        List.of(replay.recommendation().reason()),
                                        ReplayText.nextStep(replay),
                                        List.of(replay.reach()))
                                .flatMap(List::stream)
                                .toList()),
                        Block.Cards.ofWarnings(replay.warnings())),
                new Page.Section("Engines", engines(replay)),
                new Page.Section("Schedulers", schedulers(replay)));
        return new Page("Replay of " + replay.source(), ReplayText.scope(replay), sections).html();
    }

    private static Intervals ratios(Replay replay) {
        double stockNanos = replay.stock().nanosPerOperation();
        return new Intervals(
                "Cost against the JDK's queue",
                "Each dot is the median of the rounds, and each bar their range. Left is cheaper.",
                replay.distinctOutcomes().stream()
                        .filter(outcome -> !outcome.cutOff())
                        .map(outcome -> new Intervals.Row(
                                outcome.options(),
                                "",
                                outcome.nanosPerOperation() / stockNanos,
                                outcome.leastNanos() / stockNanos,
                                outcome.mostNanos() / stockNanos,
                                ReplayText.ratio(outcome, replay),
                                isRecommended(outcome, replay) ? "recommended" : "",
                                isRecommended(outcome, replay) ? Tone.GOOD : Tone.PLAIN,
                                replay.whyPassedOver(outcome)
                                        .map(why -> "Passed over: " + why + ".")
                                        .orElse("")))
                        .toList());
    }

    private static List<Block> engines(Replay replay) {
        List<Block> blocks = new ArrayList<>(List.of(ratios(replay)));
        blocks.addAll(Grid.of(
                "Work done; ns/op is the CPU time of one operation", "Cheapest first.", ReplayText.engines(replay)));
        blocks.add(new Block.Notes(ReplayText.notes(replay)));
        return blocks;
    }

    private static List<Block> schedulers(Replay replay) {
        return Grid.of(
                "Replayed",
                "Busiest first.",
                new Table<>(replay.schedulers())
                        .names("Scheduler", one -> Cell.of(one.name()).withDetail(one.createdAt()))
                        .text("Kind", one -> one.kind())
                        .count("Timers queued", one -> one.queued())
                        .count("Cancelled", one -> one.cancelled()));
    }

    private static boolean isRecommended(Outcome outcome, Replay replay) {
        return outcome.options().equals(replay.recommendation().options());
    }
}
