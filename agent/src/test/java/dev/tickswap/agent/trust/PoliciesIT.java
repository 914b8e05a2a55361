package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Basics;
import dev.tickswap.agent.trust.programs.Policies;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoliciesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"wheel", "jdk"})
    void cancelRemoveFreesEveryKindOfTaskWithoutASearch(String engine) throws Exception {
        Recorded recorded = run("engine=" + engine + ",cancel=remove", "cancelled-leave");
        assertThat(recorded.scheduler("pool").getString("engine")).isEqualTo(engine);
        assertThat(recorded.events("TimerCancel")).hasSize(602).noneMatch(event -> event.getBoolean("retained"));
        assertThat(recorded.schedulers()).hasSize(3).allMatch(stats -> stats.getLong("cancelledHeld") == 0);
        assertThat(recorded.scheduler("timer").getString("engineReason"))
                .isEqualTo(engine.equals("jdk") ? "a Timer's own queue cannot do cancel=remove" : null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"wheel", "jdk"})
    void cancelKeepLeavesThemQueuedAndCountsThem(String engine) throws Exception {
        Recorded recorded = run("engine=" + engine, "cancelled-stay");
        assertThat(recorded.scheduler("timer").getString("engine")).isEqualTo(engine);
        assertThat(recorded.events("TimerCancel")).hasSize(600).allMatch(event -> event.getBoolean("retained"));
        assertThat(recorded.schedulers()).hasSize(3).allMatch(stats -> stats.getLong("cancelledHeld") == 200);
        var decorating = recorded.scheduler("decorating");
        assertThat(decorating.getString("engine")).isEqualTo("jdk");
        if (engine.equals("wheel")) {
            assertThat(decorating.getString("engineReason")).contains("own ordering", "Policies$OwnFuture");
        }
    }

    @Test
    void wakeTickSharesOneWakeUpAmongATicksTimers() throws Exception {
        Recorded recorded = run("wake=tick,tick=100ms", "never-early");
        for (String name : List.of("pool", "timer")) {
            var stats = recorded.scheduler(name);
            assertThat(stats.getString("wake")).isEqualTo("tick");
            // 200 timers, 2 ms apart. A stall would only make the wake-ups fewer.
            assertThat(stats.getLong("wakeups")).isLessThan(50);
            assertThat(recorded.events("TimerFire", stats))
                    .anyMatch(fire -> fire.getDuration("tickDelay").compareTo(Duration.ofMillis(10)) > 0)
                    .allMatch(fire -> fire.getLong("tickDelay") <= fire.getLong("skew"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"never-early", "earlier-timer"})
    void wakeSpinKeepsTheContract(String scenario) throws Exception {
        Recorded recorded = run("wake=spin,spin=100ms", scenario);
        assertThat(recorded.schedulers())
                .hasSize(2)
                .allMatch(stats -> stats.getString("wake").equals("spin"));
    }

    @Test
    void aRuleGivesOneSchedulerAnotherEngineAndGeometry() throws Exception {
        Path config = Files.writeString(folder.resolve("my rules.properties"), """
                Engine = jdk
                scheduler.own.match=*.Basics
                scheduler.own.timer-engine=WHEEL
                scheduler.own.slots=16/16
                scheduler.own.tick=4ms
                """.replace("\n", "\r\n"));
        var launch = new Launch(Jdk.current(), folder).brief().agent("config=" + config);
        launch.run(Basics.class).succeededQuietly();
        Recorded recorded = launch.recorded();
        recorded.scheduler("basic-pool", "jdk", "Basics.pool");
        var timer = recorded.scheduler("basic-timer", "wheel", "Basics.timer");
        assertThat(timer.getString("slots")).isEqualTo("16/16");
        assertThat(timer.getDuration("tick")).isEqualTo(Duration.ofMillis(4));
    }

    private Recorded run(String options, String scenario) throws Exception {
        var launch = new Launch(Jdk.current(), folder).brief().agent(options);
        launch.run(Policies.class, scenario).succeededQuietly();
        return launch.recorded();
    }
}
