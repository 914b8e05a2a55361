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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The cases by which the default engine is judged, in one table. Small queues come first. */
final class Targets {
    private static final int MILLION = 1_000_000;
    private static final Contender RECORDED = Contender.recorded("wheel,sample=1");
    private static final Contender SAMPLED = Contender.recorded("wheel,sample=auto");
    private static final List<Contender> OWN = List.of(STOCK, WHEEL);
    private static final List<Contender> WITH_JDK = List.of(STOCK, WHEEL, JDK);

    private final Lab lab;
    /** For the peers, which only give the scale. */
    private final Lab once = new Lab(1);

    /** The results of one case, by contender. */
    private static final class Results {
        private final Map<Contender, double[]> numbers = new HashMap<>();

        Results with(List<Contender> contenders, Function<List<Contender>, List<double[]>> measure) {
            List<double[]> measured = measure.apply(contenders);
            for (int index = 0; index < contenders.size(); index++) {
                numbers.put(contenders.get(index), measured.get(index));
            }
            return this;
        }

        double of(Contender contender, int index) {
            double[] own = numbers.get(contender);
            return own == null ? Double.NaN : own[index];
        }
    }

    Targets(Lab lab) {
        this.lab = lab;
    }

    void run() {
        header("Targets");
        Results sixteen = inTurns(WITH_JDK, "oldest", 16, 1);
        row("16 pending", sixteen, WHEEL);
        row("the same, `engine=jdk`", sixteen, JDK);
        row("1,000 pending, random delays", inTurns(OWN, "scattered", 1_000, 1), WHEEL);
        row("1,000 pending, eight threads", inTurns(OWN, "oldest", 1_000, 8), WHEEL);
        Results timer = new Results().with(WITH_JDK, all -> lab.churnInTurns(allBehindTimer(all), "oldest", 16, 1));
        row("`Timer`, 16 pending", timer, WHEEL);
        row("the same, `engine=jdk`", timer, JDK);
        row(
                "`Timer`, 1,000,000 pending",
                new Results().with(OWN, all -> lab.churn(allBehindTimer(all), "oldest", MILLION, 1)),
                WHEEL);

        Results deep = new Results()
                .with(Contender.peers(), all -> once.churn(all, "oldest", MILLION, 1))
                .with(
                        List.of(STOCK, WHEEL, NOTHING, NETTY, SAMPLED, RECORDED),
                        all -> lab.churn(all, "oldest", MILLION, 1));
        row("1,000,000 pending, the oldest cancelled", deep, WHEEL);
        row("the same, against no queue", deep, NOTHING, WHEEL, WALL);
        row("the same, process CPU against Netty's", deep, NETTY, WHEEL, CPU);
        row("the same, every event recorded", deep, RECORDED);
        row("the same, `sample=auto`", deep, SAMPLED);
        row("firing 1,000,000 overdue timers", new Results().with(OWN, all -> lab.backlog(all, "fire")), WHEEL);

        // The oldest JDK is the slowest to compile our code.
        Path java = Path.of(System.getProperty("jdk17", Contender.OWN_JAVA.toString()));
        Results flood = new Results()
                .with(
                        List.of(STOCK, WHEEL, SAMPLED),
                        all -> lab.probe(all.stream().map(each -> each.on(java)).toList(), Flood.class));
        row("a cold `execute` flood" + (java.equals(Contender.OWN_JAVA) ? "" : " on JDK 17"), flood, WHEEL);
        row("the same, `sample=auto`", flood, SAMPLED);
    }

    /** The cases that have no target. */
    void more() {
        header("More cases");
        Contender spinning = Contender.agent("wheel,wake=spin");
        Contender auto = Contender.agent("wheel,tick=auto");
        Results fires = new Results().with(List.of(STOCK, WHEEL, spinning), all -> lab.probe(all, FirstFires.class));
        row("skew of the first 600 fires", fires, WHEEL);
        row("the same, `wake=spin`", fires, spinning);
        Results random = new Results().with(List.of(STOCK, WHEEL, auto), all -> lab.churn(all, "random", MILLION, 1));
        row("1,000,000 pending, a random one cancelled", random, WHEEL);
        row("the same, `tick=auto`", random, auto);
        row(
                "firing 1,000,000 in a cold JVM",
                new Results().with(OWN, all -> lab.probe(all, FirstBacklog.class)),
                WHEEL);
    }

    private Results inTurns(List<Contender> own, String victim, int pending, int producers) {
        Results results = new Results().with(own, all -> lab.churnInTurns(all, victim, pending, producers));
        for (Contender peer : Contender.peers()) {
            results.with(List.of(peer), one -> once.churnInTurns(one, victim, pending, producers));
        }
        return results;
    }

    private static void header(String title) {
        Markdown.table(title, "Case", "Baseline, ns", "Ours, ns", "Speed", "Netty", "Kafka", "`ForkJoinPool`");
    }

    private static void row(String title, Results results, Contender ours) {
        row(title, results, STOCK, ours, WALL);
    }

    private static void row(String title, Results results, Contender baseline, Contender ours, int index) {
        double base = results.of(baseline, index);
        double own = results.of(ours, index);
        List<String> cells = new ArrayList<>(List.of(title, whole(base), whole(own), times(base / own)));
        for (Contender peer : List.of(NETTY, Contender.KAFKA, Contender.FORK_JOIN)) {
            double speed = base / results.of(peer, index);
            cells.add(Double.isNaN(speed) || !baseline.equals(STOCK) || !ours.equals(WHEEL) ? "" : times(speed));
        }
        Markdown.row(cells);
    }
}
