package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Stress;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StressIT {
    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void racingThreadsLoseNothingAndTheRecordingAgreesWithThem(Jdk jdk, @TempDir Path folder) throws Exception {
        List<Variant> variants = Variant.all();
        long seed = Long.getLong("stress.seed", jdk.feature());
        // So few slots that delays of milliseconds cascade, and go round the hashed wheel.
        var launch = new Launch(jdk, folder)
                .agent(Variant.config(variants, folder) + ",tick=250us,slots=8/8/8/64")
                .flags("-ea", "-Dstress.seed=" + seed)
                .libraries("byte-buddy");

        Map<String, List<Long>> own = launch.run(Stress.class, variants.toArray())
                .succeededQuietly()
                .out()
                .lines()
                .map(line -> line.split(" ", -1))
                .collect(Collectors.toMap(
                        words -> words[0],
                        words -> Stream.of(words).skip(1).map(Long::valueOf).toList()));

        Recorded recorded = launch.recorded();
        for (Variant variant : variants) {
            for (String use : List.of("pool-drained", "pool-stopped", "pool-decorated", "timer")) {
                RecordedEvent stats = recorded.scheduler(variant + "-" + use);
                String engine = switch (use) {
                    case "timer" -> variant.timerEngine();
                    case "pool-decorated" -> "jdk";
                    default -> variant.engine();
                };
                assertThat(stats.getString("engine")).isEqualTo(engine);
                assertThat(stats.getString("wake")).isEqualTo(engine.equals("jdk") ? "exact" : variant.wake());
                assertThat(stats.getString("cancel")).isEqualTo(variant.cancel());
                if (variant.autoTick() && !engine.equals("jdk")) {
                    assertThat(recorded.events("EngineChanged", stats))
                            .as("refits of %s", stats)
                            .isNotEmpty();
                }
                assertAgrees(recorded, stats, own.get(variant + "-" + use));
            }
        }
        assertThat(recorded.events("TimerCascade")).isNotEmpty();
    }

    private static void assertAgrees(Recorded recorded, RecordedEvent stats, List<Long> own) {
        String what = stats.getString("name") + ", whose program counted " + own;
        long runs = own.get(2);
        long fired = stats.getLong("fired");
        long cancelled = stats.getLong("cancelled");
        assertThat(stats.getLong("added")).as("added by %s", what).isEqualTo(own.get(0));
        assertThat(stats.getLong("rejected")).as("rejected by %s", what).isEqualTo(own.get(1));
        if (stats.getString("name").endsWith("decorated")) {
            // A decorator counts as fired once it is started, though a racing cancel may still stop the task inside.
            assertThat(fired).as("fired by %s", what).isGreaterThanOrEqualTo(runs);
            assertThat(cancelled).as("cancelled in %s", what).isLessThanOrEqualTo(own.get(3));
            assertThat(fired + cancelled - runs - own.get(3)).as(what).isBetween(0L, own.get(5));
        } else {
            assertThat(fired).as("fired by %s", what).isEqualTo(runs);
            assertThat(cancelled).as("cancelled in %s", what).isBetween(own.get(3), own.get(4));
        }
        Map.of("TimerAdd", "added", "TimerFire", "fired", "TimerCancel", "cancelled")
                .forEach(
                        (type, total) -> assertThat(recorded.events(type, stats).size())
                                .as("%s events of %s", type, what)
                                .isEqualTo(stats.getLong(total)));
    }
}
