package dev.tickswap.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkippingWrapperTest {
    @ParameterizedTest
    @CsvSource({
        "swaps,wasFree",
        "sets,wasBusy",
        "permits,wasFree",
        "flags,wasBusy",
        "leads,",
        "flushes,",
        "runsNothing,"
    })
    void onlyAGuardAgainstOverlappingRunsIsWoven(String method, String hook) throws IOException {
        try (var in = Shapes.class.getResourceAsStream("SkippingWrapperTest$Shapes.class")) {
            Edit edit = SkippingWrapper.find(in.readAllBytes(), method + "(");

            assertThat(edit == null ? null : edit.steps().get(1).name()).isEqualTo(hook);
        }
    }

    static final class Shapes {
        Runnable task;
        Executor executor;
        AtomicBoolean atomic;
        Semaphore semaphore;
        boolean flag;

        void swaps() {
            if (atomic.compareAndSet(false, true)) {
                executor.execute(task);
            }
        }

        void sets() {
            if (!atomic.getAndSet(true)) {
                task.run();
            }
        }

        void permits() {
            if (semaphore.tryAcquire()) {
                task.run();
            }
        }

        void flags() {
            if (!flag) {
                flag = true;
                task.run();
                flag = false;
            }
        }

        void leads() {
            if (flag) {
                task.run();
            }
        }

        void flushes() {
            if (atomic.compareAndSet(true, false)) {
                task.run();
            }
        }

        void runsNothing() {
            flag = atomic.compareAndSet(false, true);
        }
    }
}
