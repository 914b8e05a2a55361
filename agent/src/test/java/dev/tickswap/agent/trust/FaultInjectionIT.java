package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Faults;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultInjectionIT {
    /** So few slots that delays of microseconds cascade. */
    private static final String GEOMETRY = ",decorated=all,tick=50us,slots=";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anErrorAtAnyCallOrAllocationCostsNoTimerWakeUpOrFuture(boolean recording, @TempDir Path folder)
            throws Exception {
        var agent = new FaultyAgent(folder);
        var arguments = new ArrayList<Object>(List.of(agent.legend, Long.getLong("faults.seed", recording ? 1 : 2)));
        Variant.ENGINES.forEach(engine -> arguments.add(
                "engine=" + engine + GEOMETRY + (engine.equals("hashed-wheel") ? "8" : "2/2/4/65536/65536")));
        // The oldest JDK without a recording, and the newest with one.
        Jdk jdk = Jdk.all().get(recording ? Jdk.all().size() - 1 : 0);
        String options =
                recording ? "strict=true,record-max-size=10MB,record=" + folder.resolve("run.jfr") : "strict=true";

        String out = new Launch(jdk, folder)
                .brief()
                .flags("-javaagent:" + agent.jar + "=" + options, "-Xbootclasspath/a:" + agent.bootClasses)
                .flags("--add-opens=java.base/java.util=ALL-UNNAMED")
                .run(Faults.class, arguments.toArray())
                .succeededQuietly()
                .out();

        System.out.print(out);
        assertThat(out.lines())
                .hasSize(2 * Variant.ENGINES.size() + 3)
                .allSatisfy(line -> assertThat(Integer.parseInt(line.substring(0, line.indexOf(' '))))
                        .as(line)
                        .isGreaterThan(line.endsWith("flood") ? 100 : line.endsWith("refits") ? 200 : 500));
    }
}
