package dev.tickswap.analyzer.baseline;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Findings;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    /** Beats that wait behind a task each second, unless {@code holdNanos} is 0. */
    private static Report server(String pool, int line, String blocker, long holdNanos, int seconds) {
        Script.Scheduler scheduler = new Script(seconds * SECOND).scheduler(pool);
        scheduler.createdAt = "com.example.Server.start:" + line;
        for (long time = SECOND; time < seconds * SECOND; time += SECOND) {
            if (holdNanos > 0) {
                scheduler.fire(time, blocker, US, holdNanos);
            }
            scheduler.add(time - 20 * MS, "com.example.Beat", 20 * MS);
            scheduler.fire(time + holdNanos, "com.example.Beat", holdNanos + US, US, 0, holdNanos > 0 ? blocker : null);
        }
        return Report.of(scheduler.finish());
    }

    private static List<String> changes(Diff diff) {
        return List.of(Change.values()).stream()
                .flatMap(change -> diff.with(change).everyFinding().stream()
                        .filter(finding -> finding.rule().equals("blocked-by-task"))
                        .map(finding -> change.label()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "0, 700, 20, new",
        "700, 0, 20, gone",
        "300, 700, 20, worse",
        "300, 700, 200, worse",
        "600, 700, 200, same",
        "700, 300, 20, same"
    })
    void aFindingKeepsItsIdentityThoughEveryNumberInItsNamesChanges(
            long oldMillis, long newMillis, int seconds, String change) {
        Diff diff = new Diff(
                server("client-4711", 12, "com.example.Server.lambda$start$0", oldMillis * MS, 20),
                server("client-4890", 13, "com.example.Server.lambda$start$1", newMillis * MS, seconds));

        assertThat(changes(diff)).containsExactly(change);
        assertThat(diff.after().only(diff::isNewOrWorse).findings().isEmpty())
                .isEqualTo(change.equals("same") || change.equals("gone"));
        assertThat(diff.schedulers()).allMatch(shift -> shift.change().equals("changed"));
    }

    @Test
    void anotherCulpritIsAnotherFinding() {
        Diff diff = new Diff(server("jobs", 12, "Export", 700 * MS, 20), server("jobs", 12, "Import", 700 * MS, 20));

        assertThat(changes(diff)).containsExactly("new", "gone");
        assertThat(diff.tasks())
                .extracting(shift -> shift.change() + " " + shift.latest().name())
                .containsExactly("vanished Export", "appeared Import");
        assertThat(diff.schedulers()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"100, 10, 1000, 100, false", "100, 100, 100, 10, true", "1, 100, 1, 10, false", "1, 10, 5, 10, true"})
    void aCountIsWorseOnlyIfItsRateIs(long oldCount, int oldSeconds, long count, int seconds, boolean worse) {
        Report after = failing(count, seconds);

        assertThat(new Diff(failing(oldCount, oldSeconds), after)
                        .isNewOrWorse(after.findings().get(0)))
                .isEqualTo(worse);
        assertThat(Findings.NAMES).containsAll(Diff.SUMMING_RULES);
    }

    private static Report failing(long count, int seconds) {
        Analysis analysis = new Script(seconds * SECOND).scheduler("jobs").finish();
        List<Finding> one = List.of(new Finding("task-failing", Severity.WARNING, "jobs", "Job", count, "", "", ""));
        return new Report(
                analysis, List.of(), one, List.of(), Report.of(analysis).coverage(), one);
    }
}
