package dev.tickswap.analyzer.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import dev.tickswap.testing.Manual;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus, on loopback, scrapes {@code metrics} with the manual's rules and the dashboard's queries. */
class PrometheusIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String FIRING = "ALERTS{alertname='TimerOrPeriodicTaskDied', alertstate='firing'}";

    @TempDir
    Path folder;

    private String api;

    @Test
    void alertsOnDeathsAtStartUpFillsTheDashboardAndFollowsARestart() throws Exception {
        assumeTrue(
                Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getenv("PATH"))
                        .anyMatch(place -> Files.isExecutable(Path.of(place, "prometheus"))),
                "prometheus is not on the PATH");
        Path jar = serviceJar();
        try (Fork first = Fork.startJava(Jdk.current(), Jars.agent("engine=wheel"), "-jar", jar)) {
            first.awaitOutput("started");
            assertThat(Fork.java(
                                    Jdk.current(),
                                    "-jar",
                                    Jars.ANALYZER,
                                    "watch",
                                    first.process().pid(),
                                    "-n",
                                    1)
                            .succeeded()
                            .out())
                    .as("the first table has the deaths")
                    .contains("(died)", "threw IllegalStateException");
            try (Fork metrics = Fork.startJava(
                            Jdk.current(),
                            "-jar",
                            Jars.ANALYZER,
                            "metrics",
                            jar.getFileName(),
                            "--listen",
                            "127.0.0.1:0");
                    Fork prometheus =
                            prometheus(metrics.awaitError("/metrics").replaceFirst("(?s).*http://([^/]+)/.*", "$1"))) {
                api = "http://"
                        + prometheus
                                .awaitError("Server is ready")
                                .replaceFirst("(?s).*Listening on\" address=(\\S+).*", "$1")
                        + "/api/v1/";

                awaitResult("tickswap_up == 1");
                assertThat(query("tickswap_dead_tasks").findValuesAsText("task"))
                        .as("the first figures have the deaths")
                        .hasSize(2);
                awaitResult("count(" + FIRING + ") == 2");
                assertThat(query(FIRING).findValuesAsText("scheduler")).containsExactlyInAnyOrder("tokens", "cache");
                assertThat(query("tickswap_added_total{scheduler=~'jobs.*'} == 2")
                                .findValuesAsText("scheduler"))
                        .containsExactly("jobs\\u001b?");
                checkDashboard();

                first.send("exit");
                awaitResult("tickswap_up == 0 unless on () tickswap_dead_tasks");
                // This one has no agent, so metrics loads it.
                try (Fork second = Fork.startJava(Jdk.current(), "-jar", jar)) {
                    metrics.awaitError("following process " + second.process().pid());
                    awaitResult(
                            "tickswap_fired_total{scheduler=~'jobs.*'} > 0 and on () tickswap_schedulers{engine='jdk'}");
                }
                assertThat(query("count_over_time((up == 0 and scrape_duration_seconds < 1.9)[10m:1s])"))
                        .as("no scrape failed, unless a busy machine made it time out")
                        .isEmpty();
            }
        }
    }

    private void checkDashboard() throws IOException {
        JsonNode dashboard =
                JSON.readTree(Jars.ROOT.resolve("docs/grafana-dashboard.json").toFile());
        assertThat(dashboard.findValuesAsText("expr"))
                .hasSizeGreaterThan(10)
                .allSatisfy(expression -> awaitResult(filledIn(expression)));
        for (JsonNode variable : dashboard.at("/templating/list")) {
            if (variable.get("type").asText().equals("query")) {
                awaitResult(filledIn(variable.get("query")
                        .asText()
                        .replaceFirst("label_values\\((.*), (\\w+)\\)", "count by ($2) ($1)")));
            }
        }
    }

    private static String filledIn(String expression) {
        return expression.replace("$instance", ".*").replace("$scheduler", ".*").replace("$__rate_interval", "1m");
    }

    /** With native histograms on, Prometheus asks for protobuf first. */
    private Fork prometheus(String target) throws IOException {
        Files.writeString(folder.resolve("rules.yml"), Manual.block("production.md", "yaml"));
        Path config = Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 2s, evaluation_interval: 1s}
                rule_files: [rules.yml]
                scrape_configs: [{job_name: tickswap, static_configs: [{targets: ['%s']}]}]
                """.formatted(target));
        return Fork.start(
                List.of(
                        "prometheus",
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=127.0.0.1:0",
                        "--enable-feature=native-histograms"),
                Map.of());
    }

    /** Its name is unique, so that no JVM but this test's can be followed. */
    private Path serviceJar() throws IOException {
        Path jar = folder.resolve("service-" + UUID.randomUUID() + ".jar");
        var manifest = new Manifest(new ByteArrayInputStream("Manifest-Version: 1.0\n".getBytes(UTF_8)));
        manifest.getMainAttributes().putValue("Main-Class", Service.class.getName());
        manifest.getMainAttributes()
                .putValue(
                        "Class-Path",
                        Service.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString());
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    private void awaitResult(String expression) {
        await(expression)
                .atMost(Duration.ofMinutes(1))
                .until(() -> query(expression).findValues("value").stream()
                        .anyMatch(sample -> !sample.get(1).asText().equals("NaN")));
    }

    private JsonNode query(String expression) throws IOException {
        URI address = URI.create(api + "query?query=" + URLEncoder.encode(expression, UTF_8));
        try (InputStream in = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return JSON.readTree(in).at("/data/result");
        }
    }
}
