package dev.tickswap.analyzer.render;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.core.event.Totals;
import org.junit.jupiter.api.Test;

class ReportTextTest {
    private final Script script = new Script(10 * SECOND);
    private final Script.Scheduler pool = script.scheduler("pool");

    @Test
    void recordedNamesCannotDriveTheTerminalAndSurviveInJson() throws Exception {
        String name = "a\u001b[2J\r\nb\u202e%s$1";
        var scheduler = new Script(10 * SECOND, name, name).scheduler(name);
        scheduler.createdAt = name;
        scheduler.fire(SECOND, name + 1, 400 * MS, US, 0, name).death(SECOND, SECOND, name, name, name);
        Report report = Report.of(scheduler.finish());

        assertThat(ReportText.render(report, 8))
                .matches("[ -~\n]*")
                .contains("Executor \"a\\u001b[2J\\u000d\\u000ab\\u202e%s$1\"");
        String json = ReportJson.render(report);
        assertThat(json).matches("[ -~\r\n]*");
        assertThat(new ObjectMapper().readTree(json).at("/schedulers/0/name").asText())
                .isEqualTo(name);
    }

    @Test
    void estimatesAreMarkedAndExactFiguresAreNot() {
        pool.setup = Script.sampled(100);
        pool.fire(SECOND, "Beat", 2 * MS, US);
        pool.totals = Totals.of(120, 120, 0);
        pool.maxSkewNanos = 9 * MS;

        assertThat(ReportText.render(Report.of(pool.finish()), 8))
                .contains("120 added, 120 fired", "p50 ~2 ms", "max 9 ms", "~100", "Worst fires in the sample");
    }

    @Test
    void longListsAreCutAndSaySo() {
        for (int task = 1; task <= 5; task++) {
            pool.fire(SECOND, "com.example.Task" + task, task * MS, US);
        }

        assertThat(ReportText.render(Report.of(pool.finish()), 2))
                .contains("Task5", "Task4", "and 3 more tasks; --top 5 shows all")
                .doesNotContain("Task3");
    }

    @Test
    void aRecordingWithoutSchedulersSaysSo() {
        assertThat(ReportText.render(Report.of(script.analyze()), 8)).contains("saw no ScheduledThreadPoolExecutor");
    }
}
