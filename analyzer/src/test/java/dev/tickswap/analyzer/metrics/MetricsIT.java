package dev.tickswap.analyzer.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickswap.analyzer.attach.Target;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import dev.tickswap.testing.Manual;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsIT {
    @TempDir
    Path folder;

    @Test
    void servesWhatPromtoolAndTheManualsRulesAcceptUntilTheJvmExits() throws Exception {
        String scraped;
        try (Fork target = Target.start(Jdk.current(), Jars.agent("engine=heap"));
                var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Target.tell(target, "stick");
            try (Fork refused = metrics(target, "127.0.0.1:" + taken.getLocalPort())) {
                Fork.Result result = refused.finish();
                assertThat(result.err()).hasLineCount(1).contains("cannot listen on 127.0.0.1:");
                assertThat(result.status()).isEqualTo(3);
            }
            try (Fork metrics = metrics(target, "127.0.0.1:0")) {
                URI address = URI.create(metrics.awaitError("/metrics").replaceFirst("(?s).* at (\\S+).*", "$1"));
                try (var stalled = new Socket(address.getHost(), address.getPort())) {
                    stalled.getOutputStream().write("GET /met".getBytes(UTF_8));
                    awaitFires(address, 1);
                    // This makes the JDK's stream forget the names that it has read.
                    Target.tell(target, "register");
                    scraped = awaitFires(address, fires(scrape(address)) + 500);
                    target.send("exit");
                    assertThat(metrics.finish().succeeded().err()).contains("has exited");
                }
            }
        }
        assertThat(scraped)
                .contains("tickswap_skew_seconds_bucket{scheduler=\"old-timer\",task=\"" + Target.class.getName())
                .contains("tickswap_queue_depth{scheduler=\"old-timer\"} 6.0")
                .contains("tickswap_added_total{scheduler=\"old-timer\"} 6.0")
                .contains("{engine=\"heap\",kind=\"executor\",scheduler=\"stuck-pool\",state=\"running\"} 1.0")
                .doesNotContain("task=\"unknown\"", "tickswap_running_seconds{scheduler=\"stuck-pool\"} 0.0\n");

        // Nothing has died here. PrometheusIT has deaths.
        String rules = Manual.block("production.md", "yaml");
        assertThat(Pattern.compile("tickswap_\\w+").matcher(rules).results().map(MatchResult::group))
                .isNotEmpty()
                .allMatch(name -> name.equals("tickswap_dead_tasks") || scraped.contains("\n" + name));
        assumeTrue(hasPromtool(), "promtool is not on the PATH");
        Path metricsFile = Files.writeString(folder.resolve("scraped"), scraped);
        Path rulesFile = Files.writeString(folder.resolve("rules.yml"), rules);
        String check = "promtool check metrics < \"$0\" && promtool check rules \"$1\"";
        try (Fork promtool = Fork.start(List.of("sh", "-c", check, "" + metricsFile, "" + rulesFile), Map.of())) {
            assertThat(promtool.finish().succeeded().out()).contains("4 rules found");
        }
    }

    private static String awaitFires(URI address, long count) {
        return await().atMost(Duration.ofMinutes(1)).until(() -> scrape(address), text -> fires(text) >= count);
    }

    private static long fires(String scraped) {
        return scraped.lines()
                .filter(line -> line.startsWith("tickswap_skew_seconds_count{scheduler=\"old-timer\""))
                .mapToLong(line -> Long.parseLong(line.replaceFirst(".* ", "")))
                .sum();
    }

    private static boolean hasPromtool() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "promtool")));
    }

    private static String scrape(URI address) throws IOException {
        try (InputStream in = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static Fork metrics(Fork target, String address) throws IOException {
        return Fork.startJava(
                Jdk.current(),
                "-jar",
                Jars.ANALYZER,
                "metrics",
                target.process().pid(),
                "--listen",
                address);
    }
}
