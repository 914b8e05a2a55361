package dev.tickswap.benchmarks.suite;

import static dev.tickswap.benchmarks.suite.Contender.HEAP;
import static dev.tickswap.benchmarks.suite.Contender.JDK;
import static dev.tickswap.benchmarks.suite.Contender.NETTY;
import static dev.tickswap.benchmarks.suite.Contender.RECORDING;
import static dev.tickswap.benchmarks.suite.Contender.STOCK;
import static dev.tickswap.benchmarks.suite.Contender.WHEEL;
import static dev.tickswap.benchmarks.suite.Contender.agent;
import static dev.tickswap.benchmarks.suite.Markdown.tenths;
import static dev.tickswap.benchmarks.suite.Markdown.whole;

import dev.tickswap.benchmarks.probe.Heartbeat;
import dev.tickswap.benchmarks.probe.Hello;
import dev.tickswap.benchmarks.probe.Idle;
import dev.tickswap.benchmarks.probe.Memory;
import dev.tickswap.benchmarks.probe.Overhead;
import dev.tickswap.benchmarks.probe.Scans;
import dev.tickswap.benchmarks.probe.Skew;
import dev.tickswap.benchmarks.probe.Soak;
import dev.tickswap.benchmarks.probe.SwapStall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The sections that the probe programs measure. */
final class Probes {
    private static final int STARTS = 15;

    private final Lab lab;

    Probes(Lab lab) {
        this.lab = lab;
    }

    void skew() {
        List<Contender> contenders = List.of(STOCK, WHEEL, agent("wheel,wake=spin"), agent("wheel,wake=tick"), NETTY);
        List<double[]> results = lab.probe(contenders, Skew.class);
        Markdown.table("Skew of a 2 ms timer", "µs", "Median", "p99", "Worker's CPU per timer");
        rows(contenders, results, Probes::micros);
    }

    void cascade() {
        List<Contender> contenders = List.of(STOCK, WHEEL);
        List<double[]> results = lab.probe(contenders, Heartbeat.class);
        Markdown.table("A 1 ms heartbeat while a million timers come down", "Skew, µs", "p99", "Greatest");
        rows(contenders, results, Probes::micros);
    }

    void swap() {
        List<Contender> contenders = List.of(JDK, JDK.behindTimer());
        List<double[]> results = lab.medians(
                contenders,
                contender -> Lab.run(
                        contender,
                        SwapStall.class,
                        List.of(
                                "-XX:+UseG1GC",
                                "-Xms2g",
                                "-Xmn1g",
                                "-XX:+EnableDynamicAgentLoading",
                                "-XX:+AlwaysPreTouch")));
        Markdown.table("Three swaps of a million timers", "µs", "Longest hold of the lock", "Longest call");
        for (int index = 0; index < contenders.size(); index++) {
            List<String> cells = micros(results.get(index));
            Markdown.row(contenders.get(index).timers(), cells.get(0), cells.get(1));
        }
    }

    void scans() {
        List<Contender> contenders = List.of(STOCK, WHEEL);
        List<double[]> results = lab.probe(contenders, Scans.class);
        Markdown.table(
                "100 timers after a burst of a million", "ns", "`toArray`", "`purge`", "`remove`", "`Timer.purge`");
        rows(
                contenders,
                results,
                result -> Arrays.stream(result).mapToObj(Markdown::whole).toList());
    }

    void idle() {
        List<Contender> contenders = List.of(STOCK, WHEEL, agent("wheel,wake=tick"), agent("hashed-wheel"), NETTY);
        List<double[]> results = new Lab(1).probe(contenders, Idle.class);
        Markdown.table("Idle", "1,000 timers due in an hour", "Wake-ups in 2 s");
        rows(contenders, results, result -> List.of(whole(result[0])));
    }

    void memory() {
        List<Contender> executors = List.of(STOCK, WHEEL, HEAP, agent("hashed-wheel"), agent("tree"));
        for (List<Contender> contenders : List.of(executors, List.of(STOCK.behindTimer(), WHEEL.behindTimer()))) {
            // The serial collector's full collections leave nothing but live objects, and it has no regions to round
            // to.
            List<double[]> results = new Lab(1)
                    .medians(
                            contenders,
                            contender -> Lab.run(
                                    contender,
                                    Memory.class,
                                    List.of("-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1", "-XX:-UseTLAB")));
            Markdown.table(
                    "Memory, " + contenders.get(0).timers(),
                    "Live bytes",
                    "Per pending timer",
                    "Left after a drain",
                    "Per empty scheduler");
            rows(
                    contenders,
                    results,
                    result -> Arrays.stream(result).mapToObj(Markdown::whole).toList());
        }
    }

    void startUp() {
        List<Contender> contenders = List.of(
                STOCK,
                WHEEL,
                new Contender("`-XX:StartFlightRecording`", "", List.of("-XX:StartFlightRecording")),
                Contender.recorded("wheel"));
        List<double[]> results = new Lab(STARTS).medians(contenders, contender -> {
            long start = System.nanoTime();
            Lab.run(contender, Hello.class, List.of());
            return new double[] {(System.nanoTime() - start) / 1e6};
        });
        Markdown.table("Start-up", "An empty `main`, ms", "Whole run", "Added");
        rows(contenders, results, result -> List.of(whole(result[0]), whole(result[0] - results.get(0)[0])));
    }

    void sampling() {
        List<Contender> contenders =
                List.of(STOCK, WHEEL, Contender.recorded("wheel"), Contender.recorded("wheel,sample=100"));
        List<double[]> results = lab.medians(contenders, contender -> {
            double[] result = Lab.run(contender, Overhead.class, List.of("-XX:+UseG1GC"));
            return new double[] {result[0] * 100, RECORDING.toFile().length() / 1e6 * 60 / result[1]};
        });
        Markdown.table("100,000 timers a second", "", "Process CPU, % of a core", "MB a minute");
        rows(contenders, results, result -> List.of(tenths(result[0]), tenths(result[1])));
    }

    void soak() {
        double[] liveBytes = Lab.run(
                Contender.recorded("wheel,sample=100,record-max-size=20MB"),
                Soak.class,
                List.of("-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1", "-XX:-UseTLAB"));
        Markdown.table(
                "Soak",
                IntStream.rangeClosed(0, liveBytes.length)
                        .mapToObj(minute -> minute == 0 ? "Minute" : Integer.toString(minute))
                        .toArray(String[]::new));
        List<String> cells = new ArrayList<>(List.of("Live heap, KB"));
        Arrays.stream(liveBytes).forEach(bytes -> cells.add(whole(bytes / 1e3)));
        Markdown.row(cells);
    }

    private static List<String> micros(double[] nanos) {
        return Arrays.stream(nanos).mapToObj(value -> tenths(value / 1e3)).toList();
    }

    private static void rows(
            List<Contender> contenders, List<double[]> results, Function<double[], List<String>> format) {
        for (int index = 0; index < contenders.size(); index++) {
            List<String> cells = new ArrayList<>(List.of(contenders.get(index).label()));
            cells.addAll(format.apply(results.get(index)));
            Markdown.row(cells);
        }
    }
}
