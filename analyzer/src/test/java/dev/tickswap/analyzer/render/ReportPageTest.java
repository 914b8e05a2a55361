package dev.tickswap.analyzer.render;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.findings.Coverage;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.html.Browser;
import dev.tickswap.analyzer.html.Layout;
import dev.tickswap.analyzer.html.Pages;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReportPageTest {
    @RegisterExtension
    static final Pages PAGES = new Pages();

    private final Script script = new Script(10 * SECOND);
    private Browser browser;

    private static Report showing(Analysis analysis, List<Finding> findings) {
        return new Report(analysis, List.of(), findings, List.of(), Coverage.of(analysis, Map.of()), findings);
    }

    @TestTemplate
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

    @TestTemplate
    void estimatesAreMarkedAndExactFiguresAreNot() {
        var pool = script.scheduler("pool");
        pool.setup = Script.sampled(100);
        pool.fire(SECOND, "Beat", 2 * MS, US);
        pool.totals = Totals.of(120, 120, 0);
        pool.maxSkewNanos = 9 * MS;

        show(pool.finish());

        assertThat(browser.texts(".tiles div")).contains("Fired\n120", "Skew p50\n2 ms\nestimated", "Skew max\n9 ms");
    }

    @TestTemplate
    void fleetListsItsJvmsWorstFirst() {
        showFleet(jvm("calm", MS), jvm("late", 300 * MS));

        assertThat(browser.texts("h1")).containsExactly("2 JVMs");
        assertThat(browser.texts("td:first-child").subList(0, 2))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("late"),
                        second -> assertThat(second).startsWith("calm"));
    }

    @TestTemplate
    void worstFiresTellTwoJvmsOfOneHostApartAndSortByTime() {
        showFleet(process(11, 5 * SECOND, 300 * MS), process(22, SECOND, 2 * MS));
        String fires = "section:last-child ";
        assertThat(browser.texts(fires + "td:nth-child(3) span")).containsExactly("web-1 (pid 11)", "web-1 (pid 22)");

        browser.click(fires + "th:nth-child(4) button");

        assertThat(browser.texts(fires + ":is(h3, .order, td:nth-child(4))"))
                .containsExactly(
                        "The worst 2 fires",
                        "Sorted by time, earliest first.",
                        Clock.exactTime(Script.START + 1_000_000_000L),
                        Clock.exactTime(Script.START + 5_000_000_000L));
        browser.point(browser.spot(".u-over", 0.5));
        assertThat(browser.texts(".readout").get(0)).contains("in web-1 (pid 11) ran 300 ms late");
    }

    @TestTemplate
    void peakNamesTheLateTaskAndDrawsTheRunThatHeldItUp() {
        var fifthSecond = Clock.time(Script.START + 5_000_000_000L);
        var pool = script.scheduler("pool").fire(4 * SECOND, "com.example.Beat", 100 * US, US);
        pool.fire(5 * SECOND, "com.example.Beat", SECOND, US, 0, "com.example.Export");
        pool.cascade(5 * SECOND + MS, 20 * US, 1, 1);
        show(pool.finish());

        browser.point(browser.spot(".u-over", 0.5));

        assertThat(browser.texts(".readout").get(0))
                .isEqualTo(fifthSecond + " to " + fifthSecond
                        + ".05. Beat on \"pool\" ran 1 s late (busy worker 100%), behind Export.");
        assertThat(browser.texts(".span:not(.pointed), .callout"))
                .containsExactly("Export", "Beat, 1 s late, behind Export");
        assertThat(browser.texts(".chart .legend").get(0)).doesNotContain("cascade");
        assertThat(browser.spot(".pointed", 0).x())
                .isCloseTo(browser.spot(".u-over", 4 / 10.05).x(), within(2.0));
        assertThat(browser.spot(".pointed", 1).x())
                .isCloseTo(browser.spot(".u-over", 5 / 10.05).x(), within(2.0));
        browser.usePhone();
        browser.tap(browser.spot(".u-over", 0.5));
        browser.click("#theme");
        assertThat(browser.texts(".callout")).hasSize(1);
        assertThat(Layout.faults(browser)).isEmpty();
    }

    @TestTemplate
    void aShadedRunInAFleetSaysWhoseItIs() {
        showFleet(
                jvm("calm", MS),
                new Script(10 * SECOND, "late", "17")
                        .scheduler("pool")
                        .fire(5 * SECOND, "Beat", SECOND, US, 0, "Export")
                        .finish());

        browser.point(browser.spot(".u-over", 0.45));

        assertThat(browser.texts(".span, .shaded, .readout:not(:empty)").subList(0, 3))
                .allSatisfy(text -> assertThat(text).contains("Export", "on \"pool\" in late (pid 4711)"));
    }

    @TestTemplate
    void aPhoneShowsTheRemedyOnItsFirstScreen() {
        script.format2(3).event(new Event.Unseen(Script.START, "Akka's scheduler", "its thread runs"));
        script.scheduler("replica-fetcher")
                .fire(SECOND, "org.example.Heartbeat", SECOND, US, 0, "org.example.LogFlusher");
        show(script.scheduler("cache")
                .death(SECOND, SECOND, "org.example.Evict", "Boom", "Boom")
                .finish());
        browser.useScreen(360, 640, true);

        assertThat(browser.texts(".remedy").get(0))
                .endsWith(browser.texts(".advice").get(0).replace("What to do:", ""));
        assertThat(browser.eval("document.querySelector('.remedy').getBoundingClientRect().bottom")
                        .asInt())
                .isBetween(1, 640);
    }

    @TestTemplate
    void taskThatRanWhileTheProcessWasFrozenIsNotBlamed() {
        script.stall(3 * SECOND + MS, 2 * SECOND - 2 * MS);
        show(script.scheduler("pool")
                .fire(5 * SECOND, "Beat", 2 * SECOND, US, 0, "Work")
                .finish());

        browser.point(browser.spot(".u-over", 0.5));

        assertThat(browser.texts(".readout").get(0)).contains("Beat", Cause.STALL.label());
        assertThat(browser.texts(".tiles div")).contains("Process stalls\n2 s\nlongest 2 s");
        assertThat(browser.texts(".chart, section:last-child")).noneMatch(text -> text.contains("Work"));
    }

    @TestTemplate
    void depthIsBlankUntilSampledAndReachesTheDeepestQueue() {
        var pool = script.scheduler("pool");
        pool.depth = 500;
        pool.peakDepth = 7_770;
        pool.stats(2 * SECOND);
        pool.peakDepth = 0;
        show(pool.finish());

        browser.point(browser.spot(".u-over", 0.1));
        assertThat(browser.texts(".readout").get(0)).endsWith("Not sampled yet.");
        assertThat(browser.texts(".chart .legend b")).containsExactly("", "", "7,770");
        browser.point(browser.spot(".u-over", 0.5));
        assertThat(browser.texts(".chart .legend b")).containsExactly("500", "0", "500");
        assertThat(browser.texts(".tiles div")).contains("Deepest queue\n7,770");
    }

    @TestTemplate
    void swappedSchedulerHasFiguresForEachEngineAndAMarkOnEachChart() {
        var pool = script.scheduler("pool");
        pool.setup = Script.engine("jdk");
        pool.depth = 30;
        pool.stats(SECOND).fire(2 * SECOND, "Beat", 9 * MS, US);
        for (int call = 0; call < 100; call++) {
            pool.call(2 * SECOND, "schedule", 800, 1).call(6 * SECOND, "schedule", 200, 1);
        }
        pool.swap(4 * SECOND, Script.WHEEL);
        pool.fire(6 * SECOND, "Beat", MS, US);
        show(pool.finish());

        assertThat(column("Engine")).containsExactly("jdk", "wheel");
        assertThat(column("Skew max").subList(0, 2)).containsExactly("9 ms", "1 ms");
        assertThat(column("Call cost")).containsExactly("800 ns", "200 ns");
        assertThat(column("Change")).containsExactly("jdk to wheel");
        assertThat(browser.texts(".mark")).containsExactly("wheel", "wheel");
        assertThat(browser.texts(".chart .legend").get(1)).contains("pool (jdk)", "pool (wheel, tick=1ms)");
        browser.point(browser.spot(".u-over", 0.4));
        assertThat(browser.texts(".readout").get(0)).endsWith("\"pool\" changed (swap): jdk to wheel, with 30 tasks.");
        browser.usePhone();
        assertThat(Layout.faults(browser)).isEmpty();
    }

    @TestTemplate
    void otherKindsStandBesideOursWithWhatIsUnseenOrLost() {
        script.format2(3).event(new Event.Unseen(Script.START, "Akka's scheduler", "its thread runs"));
        var netty = script.scheduler("timeouts");
        netty.kind = "netty-wheel";
        netty.setup = Script.engine("own");
        netty.repeat(SECOND, "Ping", 100 * MS, 150 * MS, 3).stats(10 * SECOND);
        show(script.scheduler("pool").fire(SECOND, "Beat", MS, US).finish());

        assertThat(column("Engine")).containsExactly("netty-wheel", "wheel");
        assertThat(browser.texts(".tiles div")).contains("Fired\n4");
        assertThat(browser.texts(".note")).anyMatch(note -> note.contains("Executors and Timers made 25%"));
        assertThat(browser.texts(".terms > *")).containsExactly("Akka's scheduler", "its thread runs");
        assertThat(browser.texts(".card")).anyMatch(card -> card.contains("lacks some counts"));
        assertThat(browser.texts("td")).contains("150 ms\nasked for 100 ms");
    }

    @TestTemplate
    void findingShowsItsConsequencesAndItsStack() {
        var effect = new Finding("catch-up-burst", Severity.WARNING, "pool", "", 0, "", "Beat ran 16 times.", "");
        var stack = List.of("java.lang.Thread.sleep", "com.example.Export.run:12");
        var cause = new Finding(
                "blocked-by-task",
                Severity.WARNING,
                "pool",
                "",
                0,
                "",
                "Held up.",
                "Move it.",
                List.of(),
                stack,
                List.of(),
                List.of(effect),
                Span.NEVER);

        browser = PAGES.show(ReportPage.render(showing(script.analyze(), List.of(cause))));

        assertThat(browser.texts(".card")).hasSize(1);
        assertThat(browser.texts(".consequences li")).containsExactly("catch-up-burst Beat ran 16 times.");
        assertThat(browser.texts(".stack li")).isEqualTo(stack);
    }

    @TestTemplate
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

    private static Analysis process(long pid, long time, long skewNanos) {
        return new Script(10 * SECOND)
                .event(Events.agent(Script.START - 1, 1, "1.0", "", false, 0, "web-1", pid, "17"))
                .scheduler("pool")
                .fire(time, "Beat", skewNanos, US)
                .finish();
    }

    /** The cells under this heading in every table, without their small print. */
    private List<String> column(String heading) {
        List<String> cells = browser.texts(".heading + span");
        List<String> headings = browser.texts(".heading");
        return IntStream.range(0, cells.size())
                .filter(i -> headings.get(i).equals(heading))
                .mapToObj(cells::get)
                .toList();
    }

    private void showFleet(Analysis... jvms) {
        browser = PAGES.show(ReportPage.render(showing(Analysis.merge(List.of(jvms)), List.of())));
    }

    private String show(Analysis analysis) {
        String html = ReportPage.render(Report.of(analysis));
        browser = PAGES.show(html);
        return html;
    }
}
