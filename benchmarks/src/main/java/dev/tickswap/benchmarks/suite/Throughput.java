package dev.tickswap.benchmarks.suite;

import static dev.tickswap.benchmarks.suite.Contender.HEAP;
import static dev.tickswap.benchmarks.suite.Contender.JDK;
import static dev.tickswap.benchmarks.suite.Contender.NOTHING;
import static dev.tickswap.benchmarks.suite.Contender.STOCK;
import static dev.tickswap.benchmarks.suite.Contender.WHEEL;
import static dev.tickswap.benchmarks.suite.Contender.allBehindTimer;
import static dev.tickswap.benchmarks.suite.Lab.BYTES;
import static dev.tickswap.benchmarks.suite.Lab.CPU;
import static dev.tickswap.benchmarks.suite.Lab.WALL;
import static dev.tickswap.benchmarks.suite.Markdown.times;
import static dev.tickswap.benchmarks.suite.Markdown.whole;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The sections that JMH measures. The first contender of each is its baseline. */
final class Throughput {
    private static final int MILLION = 1_000_000;
    private static final Path CHART = Path.of("benchmarks/target/cost-by-depth.svg");
    private static final List<Contender> OTHER_ENGINES =
            Stream.of("hashed-wheel", "tree", "list").map(Contender::agent).toList();

    private final Lab lab;

    Throughput(Lab lab) {
        this.lab = lab;
    }

    void oldest() {
        List<Contender> contenders = withPeers(STOCK, WHEEL, Contender.recorded("wheel"), HEAP, JDK, NOTHING);
        costs(
                "Cancel the oldest + schedule, 1,000,000 pending",
                contenders,
                lab.churn(contenders, "oldest", MILLION, 1));
    }

    void random() {
        List<Contender> contenders = withPeers(STOCK, WHEEL, HEAP, NOTHING);
        costs(
                "Cancel a random one + schedule, 1,000,000 pending",
                contenders,
                lab.churn(contenders, "random", MILLION, 1));
    }

    void small() {
        grid("Small queues", List.of(STOCK, WHEEL, JDK), List.of(16, 1_000), 1);
    }

    void fire() {
        // Not the list, whose random inserts are quadratic, nor the peers whose own thread works while the worker is
        // held.
        List<Contender> contenders = List.of(STOCK, WHEEL, HEAP, JDK);
        costs("Fire 1,000,000 overdue timers", contenders, lab.backlog(contenders, "fire"));
    }

    void timerBacklog() {
        List<Contender> contenders = allBehindTimer(List.of(STOCK, WHEEL, HEAP));
        List<double[]> sums = lab.backlog(contenders, "schedule");
        List<double[]> fires = lab.backlog(contenders, "fire");
        for (int index = 0; index < sums.size(); index++) {
            for (int column : List.of(WALL, CPU, BYTES)) {
                sums.get(index)[column] += fires.get(index)[column];
            }
        }
        costs("`Timer`: schedule and fire 1,000,000", contenders, sums);
    }

    void twoProducers() {
        grid("Two producers", List.of(STOCK, WHEEL), List.of(16, 1_000, 100_000, MILLION), 2);
    }

    void eightProducers() {
        grid("Eight producers", withPeers(STOCK, WHEEL, HEAP), List.of(1_000, MILLION), 8);
    }

    void depth() throws IOException {
        List<Contender> contenders = withPeers(STOCK, WHEEL, HEAP);
        contenders.addAll(3, OTHER_ENGINES);
        List<Integer> depths = List.of(16, 1_000, 100_000, MILLION);
        double[][] nanos = grid("By depth", contenders, depths, 1);
        Files.writeString(
                CHART, Chart.svg(contenders.stream().map(Contender::label).toList(), depths, nanos));
        System.err.println("The chart is in " + CHART);
    }

    void timerDepth() {
        List<Contender> contenders =
                new ArrayList<>(List.of(STOCK, WHEEL, Contender.agent("wheel,cancel=remove"), HEAP, JDK));
        contenders.addAll(OTHER_ENGINES);
        grid("`Timer` by depth", allBehindTimer(contenders), List.of(16, MILLION), 1);
    }

    /** Cancel the oldest + schedule at each depth. Returns the nanoseconds by contender and depth. */
    private double[][] grid(String title, List<Contender> contenders, List<Integer> depths, int producers) {
        double[][] nanos = new double[contenders.size()][depths.size()];
        for (int depth = 0; depth < depths.size(); depth++) {
            List<double[]> results = lab.churn(contenders, "oldest", depths.get(depth), producers);
            for (int index = 0; index < contenders.size(); index++) {
                nanos[index][depth] = results.get(index)[WALL];
            }
        }
        Markdown.table(
                title,
                Stream.concat(
                                Stream.of("ns (speed), by pending"),
                                depths.stream().map(depth -> whole(depth)))
                        .toArray(String[]::new));
        for (int index = 0; index < contenders.size(); index++) {
            List<String> cells = new ArrayList<>(List.of(contenders.get(index).label()));
            for (int depth = 0; depth < depths.size(); depth++) {
                double own = nanos[index][depth];
                cells.add(whole(own) + (index == 0 ? "" : " (" + times(nanos[0][depth] / own) + ")"));
            }
            Markdown.row(cells);
        }
        return nanos;
    }

    private static void costs(String title, List<Contender> contenders, List<double[]> results) {
        Markdown.table(title, "Per operation", "Speed", "Wall ns", "Process CPU ns", "Bytes allocated");
        for (int index = 0; index < contenders.size(); index++) {
            double[] own = results.get(index);
            Markdown.row(
                    contenders.get(index).label(),
                    times(results.get(0)[WALL] / own[WALL]),
                    whole(own[WALL]),
                    whole(own[CPU]),
                    whole(own[BYTES]));
        }
    }

    private static List<Contender> withPeers(Contender... own) {
        List<Contender> all = new ArrayList<>(List.of(own));
        all.addAll(Contender.peers());
        return all;
    }
}
