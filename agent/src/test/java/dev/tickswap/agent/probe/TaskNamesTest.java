package dev.tickswap.agent.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class TaskNamesTest {
    private static final class Sweeper extends Thread {}

    @Test
    void aThreadThatIsScheduledAsATaskKeepsItsNameInsideTheJdksAdapter() {
        Sweeper task = new Sweeper();
        assertThat(TaskNames.of(Executors.callable(task))).isSameAs(TaskNames.of(task));
    }
}
