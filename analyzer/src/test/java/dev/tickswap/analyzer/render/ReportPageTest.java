package dev.tickswap.analyzer.render;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.html.Browser;
import dev.tickswap.analyzer.html.Pages;
import dev.tickswap.analyzer.recording.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReportPageTest {
    @RegisterExtension
    static final Pages PAGES = new Pages();

    private final Script script = new Script(10 * SECOND);
    private Browser browser;

    @Test
    void recordedNamesStayText() {
        String name = "</script><img src=x>";
        var scheduler = new Script(10 * SECOND, name, name).scheduler(name);
        scheduler.createdAt = name;
        scheduler.fire(SECOND, name, 400 * MS, US, 0, name).death(SECOND, SECOND, name, name, name);

        show(scheduler.finish());

        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.texts(".subtitle, .card, td:first-child"))
                .hasSizeGreaterThan(4)
                .allSatisfy(text -> assertThat(text).contains(name));
    }

    @Test
    void estimatesAreMarkedAndExactFiguresAreNot() {
        var pool = script.scheduler("pool");
        pool.setup = Script.sampled(100);
        pool.fire(SECOND, "Beat", 2 * MS, US);
        pool.totals = Totals.of(120, 120, 0);
        pool.maxSkewNanos = 9 * MS;

        show(pool.finish());

        assertThat(browser.texts(".tiles div")).contains("Fired\n120", "Skew p50\n2 ms\nestimated", "Skew max\n9 ms");
    }

    @Test
    void fleetListsItsJvmsWorstFirst() {
        show(Analysis.merge(List.of(jvm("calm", MS), jvm("late", 300 * MS))));

        assertThat(browser.texts("h1")).containsExactly("2 JVMs");
        assertThat(browser.texts("td:first-child").subList(0, 2))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("late"),
                        second -> assertThat(second).startsWith("calm"));
    }

    @Test
    void recordingWithoutSchedulersSaysSo() {
        show(script.analyze());

        assertThat(browser.texts(".lead").get(0)).contains("saw no ScheduledThreadPoolExecutor");
        assertThat(browser.texts(".grid")).isEmpty();
    }

    @Test
    void dayOfThousandsOfTroubledSchedulersStaysUnderThreeMegabytes() {
        var day = new Script(86_400 * SECOND);
        for (int i = 0; i < 2_000; i++) {
            long time = 40 * SECOND * (i + 1);
            String task = "com.example." + "LongName".repeat(20) + i;
            var scheduler = day.scheduler("pool " + i + "x");
            scheduler.createdAt = task + ".start:1";
            scheduler.fire(time, task, 400 * MS, US, 0, "Job").cascade(time, MS, 1, 10);
            scheduler.death(time, time, task, "Oops", "Oops").stats(time);
        }

        String page = show(day.analyze());

        assertThat(page.length()).isLessThan(3_000_000);
        assertThat(browser.texts("main").get(0)).contains("of 2,000 are shown");
    }

    private static Analysis jvm(String host, long skewNanos) {
        return new Script(10 * SECOND, host, "17")
                .scheduler("pool")
                .fire(SECOND, "Beat", skewNanos, US)
                .finish();
    }

    private String show(Analysis analysis) {
        String html = ReportPage.render(Report.of(analysis));
        browser = PAGES.show(html);
        return html;
    }
}
