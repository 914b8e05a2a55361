package dev.tickswap.agent.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class TaskNamesTest {
    @Test
    void aThreadThatIsScheduledAsATaskKeepsItsNameInsideTheJdksAdapter() {
        Thread task = new Thread(() -> {});
        assertThat(TaskNames.of(Executors.callable(task))).isSameAs(TaskNames.of(Thread.class));
    }
}
