package dev.tickswap.analyzer.findings;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Script;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetFindingsTest {
    private final Findings findings = new Findings();

    @Test
    void theLeadSaysWhichJvmHadEachIncident() {
        Analysis dead =
                pool("web-1").death(SECOND, SECOND, "Poll", "Boom", "Boom").finish();
        Analysis held =
                pool("web-2").fire(SECOND, "Beat", 400 * MS, US, 0, "Export").finish();
        findings.check(dead);
        findings.check(held);

        List<String> lead = Diagnosis.of(Analysis.merge(List.of(dead, held)), findings.all());

        assertThat(lead.get(0))
                .startsWith("Only in web-1 (pid 4711): ")
                .contains(". Only in web-2 (pid 4711): Export holds up");
        assertThat(lead.get(1)).contains("Beat on \"pool\" in web-2 (pid 4711): 400 ms late");
    }

    @Test
    void aFindingIsNoConsequenceOfWhatHappenedInAnotherJvm() {
        Script.Scheduler overrunning = pool("web-1");
        for (long run = 1; run <= 10; run++) {
            overrunning.fire(run * 700 * MS, "Export", run * 500 * MS, 700 * MS, 200 * MS, "Export");
        }
        findings.check(overrunning.finish());
        findings.check(
                pool("web-2").fire(SECOND, "Beat", 400 * MS, US, 0, "Export").finish());

        assertThat(findings.all()).extracting(Finding::rule).contains("task-overruns", "blocked-by-task");
    }

    @ParameterizedTest
    @CsvSource({
        "1 300, the other JVM has 1 ms",
        "1 2 300, the other 2 JVMs have a median of 1.5 ms",
        "1 2 4 300, the other 3 JVMs have a median of 2 ms"
    })
    void anOutlierIsSetAgainstTheMedianOfTheOthers(String skewsInMillis, String expected) {
        for (String millis : skewsInMillis.split(" ", -1)) {
            Script.Scheduler pool = pool("web-" + millis);
            for (int fire = 0; fire < 20; fire++) {
                pool.fire(SECOND, "Beat", Long.parseLong(millis) * MS, US);
            }
            findings.check(pool.finish());
        }

        assertThat(findings.all())
                .filteredOn(finding -> finding.rule().equals("host-outlier"))
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.message()).startsWith("web-300").contains(expected));
    }

    @Test
    void aWaitBehindOneRunIsToldApartFromTheWholeDelay() {
        findings.check(pool("web-1")
                .fireBehindBacklog(SECOND, "Job", 685 * MS, 74 * MS)
                .finish());

        assertThat(findings.ungrouped())
                .extracting(Finding::message)
                .anySatisfy(message -> assertThat(message)
                        .contains("waited up to 74 ms behind a single run of", "Job ran 685 ms late in all"));
    }

    private static Script.Scheduler pool(String host) {
        return new Script(10 * SECOND, host, "17").scheduler("pool");
    }
}
