package dev.tickswap.analyzer.render;

import static dev.tickswap.analyzer.compare.Arms.compare;
import static dev.tickswap.analyzer.compare.Arms.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.compare.Arms;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.html.Browser;
import dev.tickswap.analyzer.html.Layout;
import dev.tickswap.analyzer.html.Pages;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.engine.EngineKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ComparisonPageTest {
    private static final long MS = 1_000_000;

    @RegisterExtension
    static final Pages PAGES = new Pages();

    private Browser browser;

    @TestTemplate
    void ratioThatDisagreesWithTheMediansSaysWhyAndItsVerdictIsExplained() {
        List<Long> jdk = List.of(10 * MS, 11 * MS, 20 * MS, 30 * MS, 31 * MS, 32 * MS);
        List<Long> wheel = List.of(10 * MS, 11 * MS, 12 * MS, 18 * MS, 40 * MS, 50 * MS);
        show(compare(
                named("jdk").runs(6).with(Metric.SKEW_P99, run -> jdk.get((int) run)),
                named("wheel").runs(6).with(Metric.SKEW_P99, run -> wheel.get((int) run))));

        assertThat(row("skew.p99"))
                .contains("15 ms against 25 ms", "The two medians alone would give 0.6x", "from 10 ms to 50 ms")
                .doesNotContain("0.60x");
        assertThat(row("skew.p50")).doesNotContain("medians alone");
        assertThat(browser.texts(".terms dd")).anyMatch(meaning -> meaning.contains("median over all pairs"));
        assertThat(browser.texts(".terms dt")).contains("skew.p99", "cpu").containsAll(browser.texts("td:first-child"));
        assertThat(browser.texts(".terms dt")).containsAll(browser.texts(".verdict"));
    }

    @TestTemplate
    void rowsThatSeemToContradictTheAdviceSayWhyTheyDoNotCount() {
        show(compare(
                named("jdk").with(Metric.SKEW_MAX, run -> (10 + run) * MS),
                named("wheel")
                        .with(Metric.SKEW_MAX, run -> (9 + run) * MS)
                        .times(Metric.CPU, 0.5)
                        .times(Metric.WAKEUPS, 2)
                        .times(Metric.QUEUE_PEAK, 1.02)));

        assertThat(browser.texts(".lead").get(0)).startsWith("Switch to");
        assertThat(row("cpu")).contains("better").doesNotContain("Not counted");
        assertThat(row("wakeups")).contains("worse", "Not counted in the advice: its cost is already in");
        assertThat(row("queue.peak")).contains("worse", "Not counted in the advice: under 5%");
        assertThat(row("skew.max")).contains("0.93x", "no-difference", "within the noise");
    }

    @TestTemplate
    void optionsToCopyAreTheRecordedOnesAndOnlyComeWithASwitch() {
        Arms folder = named("wheel-cancel-remove").options("engine=wheel,cancel=remove");

        show(compare(named("jdk").options("engine=jdk"), folder));
        assertThat(browser.texts("pre")).isEmpty();
        show(compare(named("jdk").options("engine=jdk"), folder.times(Metric.CPU, 0.5)));
        assertThat(browser.texts("pre")).containsExactly("engine=wheel,cancel=remove");
    }

    @TestTemplate
    void optionsForOneSchedulerReachOnlyThatOne(@TempDir Path folder) throws IOException {
        String site = "com.example.Cache.init:7";
        show(compare(
                named("jdk").options("engine=jdk").site(site),
                named("heap").options("engine=heap,cancel=remove,verbose=true").site(site, Metric.SKEW_P99, 0.5)));

        assertThat(browser.texts("pre").get(0))
                .isEqualTo("tickswap swap PID engine=heap,cancel=remove --scheduler '" + site + "'");
        Path config = Files.writeString(
                folder.resolve("rule.properties"), browser.texts("pre").get(1));
        Options options = Options.parse("engine=jdk,config=" + config);
        assertThat(Stream.of("com.example.Cache", "com.example.Other")
                        .map(creator -> options.settingsFor(SchedulerKind.EXECUTOR, List.of(creator))
                                .engine()))
                .containsExactly(EngineKind.HEAP, EngineKind.JDK);
        browser.usePhone();
        assertThat(Layout.faults(browser)).isEmpty();
    }

    @TestTemplate
    void slicesAreCalledSlicesAndCallCostComesFirst() {
        show(compare(named("jdk").slices(10), named("wheel").slices(10).times(Metric.CALL_COST, 0.4)));

        assertThat(browser.texts(".subtitle")).containsExactly("wheel against jdk, in slices of one running JVM");
        assertThat(browser.texts(".intervals > div").get(0))
                .startsWith("call.cost")
                .contains("0.40x");
        assertThat(browser.texts(".terms, figcaption, td:first-child"))
                .noneMatch(text -> text.matches("(?s).*\\bruns?\\b.*"));
    }

    @TestTemplate
    void armWithoutTheAgentIsComparedOnlyOnWhatCanBeMeasured() {
        show(compare(Arms.withoutAgent(), named("wheel").metered().times(Metric.CPU, 1.1)));

        assertThat(browser.texts(".intervals .label"))
                .extracting(label -> label.lines().findFirst().orElseThrow())
                .containsExactly("cpu", "gc.pause", "elapsed");
        assertThat(browser.texts("tbody tr")).contains("fired\t-\t1,000");
        assertThat(browser.texts(".note")).anyMatch(note -> note.contains("compared with none"));
    }

    @TestTemplate
    void mediansSortByTheirChangeFromTheBaselineWhateverTheirUnit() {
        show(compare(
                named("jdk"),
                named("wheel")
                        .times(Metric.QUEUE_PEAK, 0.1)
                        .times(Metric.CPU, 0.5)
                        .times(Metric.SKEW_MAX, 1.5)
                        .times(Metric.WAKEUPS, 3)));

        browser.click("th:nth-child(3) button");

        assertThat(browser.texts(".order"))
                .containsExactly("Sorted by the change from jdk to wheel, greatest fall first.");
        assertThat(browser.texts("td:first-child"))
                .startsWith("queue.peak", "cpu")
                .endsWith("skew.max", "wakeups");
        assertThat(browser.texts("td small")).containsExactly("90% less", "50% less", "50% more", "3-fold");
        assertThat(browser.texts("th:nth-child(2) button"))
                .as("the baseline has no change to sort by")
                .isEmpty();
    }

    @TestTemplate
    void longOptionsAndExtremeRatiosStayWholeOnAPhone() {
        show(compare(
                named("engine=jdk")
                        .with(Metric.CASCADE_TOTAL, run -> 0)
                        .site("com.example.cache.ExpiringCache.initialise:7"),
                named("engine=wheel,wake=tick,tick=10ms,cancel=remove")
                        .times(Metric.QUEUE_PEAK, 0.0001)
                        .site("com.example.cache.ExpiringCache.initialise:7"),
                named("engine=hashed-wheel").times(Metric.SKEW_MAX, 524)));

        browser.usePhone();

        assertThat(Layout.faults(browser)).isEmpty();
        assertThat(row("queue.peak")).contains("0.0001x", "off the scale");
        assertThat(row("cascade.total")).contains("there is no ratio to draw");
    }

    /** The first row for this metric. */
    private String row(String metric) {
        return browser.texts(".intervals > div").stream()
                .filter(row -> row.startsWith(metric))
                .findFirst()
                .orElseThrow();
    }

    private void show(Comparison comparison) {
        browser = PAGES.show(ComparisonPage.render(comparison));
    }
}
