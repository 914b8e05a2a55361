package dev.tickswap.agent.trust;

import static dev.tickswap.agent.trust.programs.HttpCalls.ANSWERED;
import static dev.tickswap.agent.trust.programs.HttpCalls.LEFT_WAITING;
import static dev.tickswap.agent.trust.programs.HttpCalls.TIMED_OUT;
import static dev.tickswap.agent.trust.programs.HttpCalls.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.HttpCalls;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HttpClientIT {
    private static final String FACILITY = "HttpClient's timeouts";

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void countsEqualTheProgramsOwn(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder).agent("engine=wheel").brief();

        launch.run(HttpCalls.class).succeededQuietly();

        Recorded recorded = launch.recorded();
        assertCalls(recorded, recorded.scheduler("HttpCalls.main", "own", "HttpCalls.main"));
    }

    @Test
    void anAttachSeesAnOlderClient() throws Exception {
        var launch = new Launch(Jdk.current(), folder).brief();

        launch.runAttaching(HttpCalls.class, "engine=jdk").succeededQuietly();

        Recorded recorded = launch.recorded();
        assertCalls(recorded, recorded.scheduler("HttpClient"));
    }

    @Test
    void aClientOfUnknownShapeRunsUntouchedAndIsListedWhileTheOtherSourcesWork() throws Exception {
        var launch = new Launch(Jdk.current(), folder)
                .agent("engine=wheel")
                .flags("-javaagent:" + Launch.jar("byte-buddy-agent"))
                .brief();

        launch.run(HttpCalls.OnAChangedClient.class).succeededQuietly();

        Recorded recorded = launch.recorded();
        recorded.showsBasicsOn("wheel");
        assertThat(recorded.schedulers())
                .noneMatch(stats -> stats.getString("kind").equals("http-client"));
        assertThat(recorded.unseen()).containsOnlyKeys(FACILITY);
        assertThat(recorded.unseen().get(FACILITY)).contains("http-client failed", "is not as expected");
    }

    @Test
    void switchedOffItIsListedAndNotRecorded() throws Exception {
        var launch = new Launch(Jdk.current(), folder)
                .agent("sources=executor+timer")
                .brief();

        launch.run(HttpCalls.class).succeededQuietly();

        Recorded recorded = launch.recorded();
        assertThat(recorded.schedulers())
                .noneMatch(stats -> stats.getString("kind").equals("http-client"));
        assertThat(recorded.unseen().get(FACILITY)).contains("TimeoutEvent", "leaves out http-client");
    }

    private static void assertCalls(Recorded recorded, RecordedEvent client) {
        assertThat(client.getString("kind")).isEqualTo("http-client");
        recorded.showsTotals(client, TIMED_OUT + ANSWERED + LEFT_WAITING, TIMED_OUT, ANSWERED);
        assertThat(client.getInt("depth")).isEqualTo(LEFT_WAITING);
        assertThat(recorded.tasks("TimerAdd", client)).containsOnly("jdk.internal.net.http.ResponseTimerEvent");
        List<RecordedEvent> fires = recorded.events("TimerFire", client);
        assertThat(recorded.events("TimerAdd", client))
                .filteredOn(add -> add.getDuration("delay").equals(TIMEOUT))
                .extracting(add -> add.getLong("timerId"))
                .isEqualTo(fires.stream().map(fire -> fire.getLong("timerId")).toList());
        assertThat(fires.get(TIMED_OUT - 1).getDuration("skew")).isBetween(HttpCalls.LATE_BY, Duration.ofMinutes(4));
        assertThat(recorded.unseen()).isEmpty();
    }
}
