package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.html.Browser;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @TempDir
    static Path temp;

    private static Path out;
    private static String text;
    private static String progress;

    @BeforeAll
    static void runOneRound() throws Exception {
        out = temp.resolve("my demo, first");
        Fork.Result result = Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, "demo", "--runs", 1, "--out", out)
                .succeeded();
        text = result.out();
        progress = result.err();
    }

    @Test
    void setsSkewAndCascadesSideBySideAndAdmitsTooFewRuns() {
        assertThat(text)
                .containsPattern("engine=jdk +engine=heap +engine=wheel\n")
                .containsPattern("call.cost( +[\\d.]+ [num]?s){3}\n")
                .containsPattern("skew.p99( +[\\d.]+ [num]?s){3}\n")
                .containsPattern("cascade.moved +0 +0 +[1-9]")
                .contains(
                        out.resolve("comparison.html").toString(),
                        out.resolve("report.html").toString())
                .containsIgnoringWhitespaces(
                        "from a sample of the timers (sample=4)",
                        "comes from slices of",
                        "too few slices for a verdict: repeat with at least 6 slices in each arm before you decide.");
        assertThat(text.substring(text.indexOf("These are too few")).lines()).allMatch(line -> line.length() <= 110);
        assertThat(progress).startsWith("Swapping").doesNotContain("[1/");
    }

    @Test
    void pagesShowTheComparisonAndTheWheelsReport() throws Exception {
        try (Browser browser = Browser.open(Browser.Kind.CHROMIUM, out.resolve("comparison.html"))) {
            assertThat(browser.texts(".chart canvas")).hasSize(1);
            assertThat(browser.texts(".chart").get(0)).contains("engine=jdk", "engine=heap", "engine=wheel");
            assertThat(browser.texts(".intervals .verdict")).hasSize(18).containsOnly("too-few-runs");

            browser.load(out.resolve("report.html"));
            assertThat(browser.texts("h2")).contains("Findings", "Skew", "Cascades");
            assertThat(browser.problems()).isEmpty();
        }
    }
}
