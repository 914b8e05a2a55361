package dev.tickswap.benchmarks.suite;

import dev.tickswap.benchmarks.probe.LibraryCosts;
import java.util.ArrayList;
import java.util.List;

/** What the agent adds to a library's timers while nothing records. */
final class Libraries {
    private static final List<String> HEAP = List.of(
            "-XX:+UseG1GC",
            "-Xms512m",
            "-Xmx512m",
            "-XX:+AlwaysPreTouch",
            "--add-opens=java.net.http/jdk.internal.net.http=ALL-UNNAMED");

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
        List<String> kinds = new ArrayList<>(List.of("netty-loop", "netty-wheel", "kafka", "quartz"));
        if (Runtime.version().feature() >= 25) {
            kinds.addAll(List.of("fork-join", "http-client"));
        }
        for (String kind : kinds) {
            List<Contender> contenders = List.of(
                    new Contender(kind, kind, List.of()),
                    new Contender(kind + " with the agent", kind, List.of("-javaagent:" + Contender.AGENT)));
            List<double[]> results = lab.medians(contenders, each -> Lab.run(each, LibraryCosts.class, HEAP));
            double[] stock = results.get(0);
            double[] watched = results.get(1);
            boolean fires = !kind.equals("http-client");
            Markdown.row(
                    "`" + kind + "`",
                    Markdown.tenths(stock[0]),
                    Markdown.tenths(watched[0] - stock[0]),
                    fires ? Markdown.tenths(stock[1]) : "",
                    fires ? Markdown.tenths(watched[1] - stock[1]) : "");
        }
    }
}
