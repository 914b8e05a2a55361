package dev.tickswap.benchmarks.suite;

import static dev.tickswap.benchmarks.suite.Contender.JDK;
import static dev.tickswap.benchmarks.suite.Contender.NETTY;
import static dev.tickswap.benchmarks.suite.Contender.NOTHING;
import static dev.tickswap.benchmarks.suite.Contender.STOCK;
import static dev.tickswap.benchmarks.suite.Contender.WHEEL;
import static dev.tickswap.benchmarks.suite.Contender.allBehindTimer;
import static dev.tickswap.benchmarks.suite.Lab.CPU;
import static dev.tickswap.benchmarks.suite.Lab.WALL;
import static dev.tickswap.benchmarks.suite.Markdown.times;
import static dev.tickswap.benchmarks.suite.Markdown.whole;

import dev.tickswap.benchmarks.probe.FirstBacklog;
import dev.tickswap.benchmarks.probe.FirstFires;
import dev.tickswap.benchmarks.probe.Flood;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The cases by which the default engine is judged, in one table. Small queues come first. */
final class Targets {
    private static final int MILLION = 1_000_000;
    private static final Contender RECORDED = Contender.agent("wheel,record=" + Contender.RECORDING);
    private static final Contender SPINNING = Contender.agent("wheel,wake=spin");
    private static final Contender AUTO = Contender.agent("wheel,tick=auto");

    private final Lab lab;
    private final boolean withAuto;

    /** The results of one case, by contender. */
    private record Results(List<Contender> contenders, List<double[]> numbers) {
        double of(Contender contender, int index) {
            return numbers.get(contenders.indexOf(contender))[index];
        }
    }

    Targets(Lab lab, boolean withAuto) {
        this.lab = lab;
        this.withAuto = withAuto;
    }

    void run() {
        Markdown.table("Targets", "Case", "Baseline, ns", "Ours, ns", "Speed", "With `tick=auto`");
        row("16 pending, oldest", measure(all -> lab.churnInTurns(all, "oldest", 16, 1)), WALL);
        Results scattered = measure(all -> lab.churnInTurns(all, "scattered", 1_000, 1), JDK);
        row("1,000 pending, random delays", scattered, WALL);
        row("the same, `engine=jdk`", scattered, STOCK, JDK, WALL);
        Results eight = measure(all -> lab.churnInTurns(all, "oldest", 1_000, 8));
        row("1,000 pending, eight producers", eight, WALL);
        row("the same, process CPU", eight, CPU);
        row("`Timer`, 16 pending", measure(all -> lab.churnInTurns(allBehindTimer(all), "oldest", 16, 1)), WALL);
        row("`Timer`, 1,000,000 pending", measure(all -> lab.churn(allBehindTimer(all), "oldest", MILLION, 1)), WALL);
        Results flood = measure(all -> lab.probe(all, Flood.class), RECORDED);
        row("first 3 s of a flood", flood, WALL);
        row("the same, recorded", flood, STOCK, RECORDED, WALL);
        Results fires = measure(all -> lab.probe(all, FirstFires.class), SPINNING);
        row("skew of the first 600 fires", fires, WALL);
        row("the same, `wake=spin`", fires, STOCK, SPINNING, WALL);

        Results deep = measure(all -> lab.churn(all, "oldest", MILLION, 1), NOTHING, NETTY, RECORDED);
        row("1,000,000 pending, oldest", deep, WALL);
        row("the same, against no queue", deep, NOTHING, WHEEL, WALL);
        row("the same, process CPU against Netty's", deep, NETTY, WHEEL, CPU);
        row("the same, recorded", deep, STOCK, RECORDED, WALL);
        row("1,000,000 pending, random", measure(all -> lab.churn(all, "random", MILLION, 1)), WALL);
        row("firing 1,000,000", measure(all -> lab.backlog(all, "fire")), WALL);
        row("the same in a cold JVM", measure(all -> lab.probe(all, FirstBacklog.class)), WALL);
    }

    private Results measure(Function<List<Contender>, List<double[]>> how, Contender... more) {
        List<Contender> contenders = new ArrayList<>(withAuto ? List.of(STOCK, WHEEL, AUTO) : List.of(STOCK, WHEEL));
        contenders.addAll(List.of(more));
        return new Results(contenders, how.apply(contenders));
    }

    private void row(String title, Results results, int index) {
        row(title, results, STOCK, WHEEL, index);
    }

    private void row(String title, Results results, Contender baseline, Contender ours, int index) {
        double base = results.of(baseline, index);
        double own = results.of(ours, index);
        String auto = withAuto && ours.equals(WHEEL) ? times(base / results.of(AUTO, index)) : "";
        Markdown.row(title, whole(base), whole(own), times(base / own), auto);
    }
}
