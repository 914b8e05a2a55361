package dev.tickswap.benchmarks.suite;

import dev.tickswap.benchmarks.probe.LibraryCosts;
import java.util.List;

/** What the agent adds to a library's timers while nothing records. */
final class Libraries {
    private static final List<String> HEAP = List.of("-XX:+UseG1GC", "-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch");

    private final Lab lab;

    Libraries(Lab lab) {
        this.lab = lab;
    }

    void costs() {
        Markdown.table(
                "Libraries with no recording on, ns of CPU for one operation",
                "",
                "Add or cancel, stock",
                "Added",
                "Add or fire, stock",
                "Added");
        for (String kind : List.of("netty-loop", "netty-wheel", "kafka", "quartz")) {
            List<Contender> contenders = List.of(
                    new Contender(kind, kind, List.of()),
                    new Contender(kind + " with the agent", kind, List.of("-javaagent:" + Contender.AGENT)));
            List<double[]> results = lab.medians(contenders, each -> Lab.run(each, LibraryCosts.class, HEAP));
            double[] stock = results.get(0);
            double[] watched = results.get(1);
            Markdown.row(
                    "`" + kind + "`",
                    Markdown.tenths(stock[0]),
                    Markdown.tenths(watched[0] - stock[0]),
                    Markdown.tenths(stock[1]),
                    Markdown.tenths(watched[1] - stock[1]));
        }
    }
}
