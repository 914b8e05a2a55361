package dev.tickswap.benchmarks.suite;

import static dev.tickswap.benchmarks.suite.Contender.STOCK;
import static dev.tickswap.benchmarks.suite.Contender.WHEEL;
import static dev.tickswap.benchmarks.suite.Markdown.tenths;
import static dev.tickswap.benchmarks.suite.Markdown.times;
import static dev.tickswap.benchmarks.suite.Markdown.whole;

import dev.tickswap.benchmarks.probe.Busy;
import dev.tickswap.benchmarks.probe.Contention;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The sections in which many threads share one scheduler. Each is a {@link Contention}. */
final class Crowds {
    private static final List<Contender> OWN = List.of(STOCK, WHEEL);
    private static final int LONGEST_CALL = 5;

    private final Lab lab;

    Crowds(Lab lab) {
        this.lab = lab;
    }

    void contention() {
        List<Contender> contenders = new ArrayList<>(OWN);
        contenders.addAll(Contender.peers());
        List<double[]> results = new ArrayList<>(lab.probe(OWN, Contention.class, "8", "200"));
        results.addAll(new Lab(1).probe(Contender.peers(), Contention.class, "8", "200"));
        Markdown.table(
                "Eight threads with work, and a heartbeat",
                "Scheduler",
                "Speed",
                "ns per timeout",
                "CPU ns",
                "Median skew, µs",
                "p99 skew, µs",
                "p99.9 of calls, µs");
        for (int index = 0; index < contenders.size(); index++) {
            double[] own = results.get(index);
            Markdown.row(
                    contenders.get(index).label(),
                    times(results.get(0)[Lab.WALL] / own[Lab.WALL]),
                    whole(own[Lab.WALL]),
                    whole(own[Lab.CPU]),
                    whole(own[2] / 1e3),
                    whole(own[3] / 1e3),
                    tenths(own[4] / 1e3));
        }
    }

    void crowd() throws IOException {
        Markdown.table(
                "A crowd", "Threads", "JDK, ns", "Ours, ns", "Speed", "JDK's longest call, ms", "Our longest call, ms");
        row("500", "");
        row("2000", "");
        List<Process> busy = new ArrayList<>();
        try {
            while (busy.size() < 2) {
                busy.add(Lab.start(STOCK, Busy.class, List.of()));
            }
            row("500", ", beside two busy processes");
            row("2000", ", beside two busy processes");
        } finally {
            busy.forEach(Process::destroy);
        }
    }

    private void row(String threads, String note) {
        List<double[]> results = lab.probe(OWN, Contention.class, threads, "0");
        double[] stock = results.get(0);
        double[] ours = results.get(1);
        Markdown.row(
                whole(Integer.parseInt(threads)) + note,
                whole(stock[Lab.WALL]),
                whole(ours[Lab.WALL]),
                times(stock[Lab.WALL] / ours[Lab.WALL]),
                whole(stock[LONGEST_CALL] / 1e6),
                whole(ours[LONGEST_CALL] / 1e6));
    }
}
