package dev.tickswap.agent.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ThreadStackTest {
    @Test
    void theBridgesAreLeftOutWhateverTheirNamesEndIn() {
        List<StackTraceElement> whole = List.of(
                new StackTraceElement("java.util.concurrent.TickswapBridge_33dbcde6", "take", null, -1),
                new StackTraceElement("java.util.TickswapBridge_b73e3f7a", "add", null, -1),
                new StackTraceElement("com.example.Job", "run", "Job.java", 7));

        assertThat(ThreadStack.of("worker", whole, "com.example.Job").frames())
                .containsExactly("com.example.Job.run(Job.java:7)");
    }
}
