package dev.tickswap.analyzer.render;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.START;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.core.event.Event;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportScreenTest {
    private final Script script = new Script(60 * SECOND).format2(0);

    @AfterEach
    void forgetTheTerminal() {
        Terminal.setColumns(OptionalInt.empty());
    }

    /** Sixty schedulers, of which twenty are held up and one is dead. */
    private Report troubledServer() {
        script.format2(2, "wake=spin has no effect under engine=jdk.");
        script.event(new Event.Unseen(START, "virtual threads' sleeps", "the thread VirtualThread-unparker runs"));
        script.event(new Event.Unseen(START, "Akka's scheduler", "akka.actor.LightArrayRevolverScheduler is loaded"));
        for (int i = 1; i <= 60; i++) {
            var pool = script.scheduler("replica-fetcher-thread-for-partition-" + i);
            pool.createdAt = "org.example.broker.replication.ReplicaFetcherManager.start:" + i;
            pool.kind = i % 7 == 0 ? "netty-loop" : "executor";
            pool.repeat(
                    SECOND, "org.example.broker.ReplicaFetcherManager$HighWatermarkCheckpoint", SECOND, 2 * SECOND, 20);
            pool.call(SECOND, "schedule", 400, 8);
            if (i <= 20) {
                pool.fire(2 * SECOND, "org.example.Heartbeat", (400 + i) * MS, US, 0, "org.example.LogFlusher");
            }
            if (i == 20) {
                pool.swap(30 * SECOND, Script.engine("heap"));
            }
            pool.stats(60 * SECOND);
        }
        var timer = script.scheduler("cache");
        timer.kind = "timer";
        timer.state = "died";
        timer.death(SECOND, SECOND, "org.example.Evict", "java.lang.IllegalStateException", "java.io.IOException");
        return Report.of(timer.finish());
    }

    @ParameterizedTest
    @ValueSource(ints = {72, 80, 100, 200})
    void aTroubledServerFitsOneScreenAndLosesNothingThatMatters(int columns) {
        Terminal.setColumns(OptionalInt.of(columns));
        String text = ReportScreen.render(troubledServer());
        if (columns == 80) System.out.println(text);

        assertThat(text.lines())
                .hasSizeLessThanOrEqualTo(ReportScreen.LINES)
                .allMatch(line -> line.length() <= columns);
        assertThat(text.replaceAll("\\s+", " "))
                .contains("Warning:", "CRITICAL timer-died", "WARNING blocked-by-task", "more findings")
                .contains("Unseen: Akka's scheduler", "no effect", "skew p99", "more rows", "--full");
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 60, 80})
    void theWholeTextFitsANarrowTerminalAndKeepsP99(int columns) {
        Terminal.setColumns(OptionalInt.of(columns));
        String text = ReportText.render(troubledServer(), 8);

        assertThat(text.lines())
                .allMatch(line -> line.length() <= columns)
                .anyMatch(line -> line.matches(" +task .* p99 .*"));
    }

    @Test
    void theWorstSchedulerComesFirstWithARowForEachEngine() {
        script.scheduler("quiet")
                .fire(SECOND, "Beat", US, US)
                .fire(SECOND, "Beat", US, US)
                .stats(2 * SECOND);
        var late = script.scheduler("late");
        late.setup = Script.engine("jdk");
        late.fire(SECOND, "Beat", 9 * MS, US);
        for (int call = 0; call < 100; call++) {
            late.call(SECOND, "cancel", 800, 1);
        }
        late.swap(20 * SECOND, Events.setup("jdk", "jdk", null, MS, null, "exact", "remove", "wall", 1, false));
        late.swap(40 * SECOND, Script.WHEEL).fire(50 * SECOND, "Beat", 3 * MS, US);
        Report report = Report.of(late.finish());
        String first = Clock.time(Script.START + 20 * SECOND);
        String second = Clock.time(Script.START + 40 * SECOND);

        assertThat(ReportScreen.render(report).replaceAll(" +", " "))
                .containsSubsequence(
                        "late jdk,cancel=keep until " + first + " 1 ",
                        "9 ms 800 ns",
                        "late jdk,cancel=remove " + first + " to " + second + " 0 ",
                        "late wheel from " + second + " 1 ",
                        "3 ms",
                        "quiet wheel")
                .doesNotContain("Unseen", "more row");
        assertThat(ReportText.render(report, 8))
                .contains(
                        "at " + first + ".000, swap: new options for jdk",
                        "at " + second + ".000, swap: jdk to wheel",
                        "800 ns a call")
                .containsOnlyOnce("Executor \"late\"");
    }

    @Test
    void jsonHasAnEntryForEachEngineAndKeepsOtherKindsOutOfItsTotals() throws Exception {
        JsonNode json = new ObjectMapper().readTree(ReportJson.render(troubledServer()));

        assertThat(json.get("schedulers")).hasSize(62);
        assertThat(json.at("/totals/fired").asLong())
                .isEqualTo(52 * 20 + 18)
                .isEqualTo(json.at("/jvms/0/totals/fired").asLong());
        assertThat(json.at("/allKinds/totals/fired").asLong()).isEqualTo(60 * 20 + 20);
        assertThat(json.at("/unseen/0/evidence").asText()).contains("LightArrayRevolverScheduler");
        assertThat(json.at("/engineChanges/0/engine").asText()).isEqualTo("heap");
        assertThat(json.at("/engineChanges/0/time").asText())
                .isEqualTo(Clock.instant(
                        Script.START + json.at("/engineChanges/0/offsetNanos").asLong()));
        assertThat(json.at("/callCost/perCallNanos").asLong()).isEqualTo(400);
        assertThat(json.get("causeNanos").fieldNames()).toIterable().contains("stall", "handOff");
        assertThat(json.findValues("period"))
                .anyMatch(period -> period.path("realNanos").asLong() == 2 * SECOND);
    }
}
