package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Each cancelled wrapper is taken out with {@code remove}. The queue has no index for a wrapper, so it searches. */
final class SlowCancel {
    private SlowCancel() {}

    static String perform(Run run) {
        ScheduledThreadPoolExecutor pool = new DecoratingPool(Scheduler.daemons("sessions"));
        List<ScheduledFuture<?>> timeouts = new ArrayList<>();
        while (timeouts.size() < run.size(50_000)) {
            timeouts.add(pool.schedule(() -> {}, 1, HOURS));
        }
        for (int index = timeouts.size() - 1; index >= 0; index--) {
            timeouts.get(index).cancel(false);
            run.check(pool.remove((RunnableScheduledFuture<?>) timeouts.get(index)), "a timeout was not in the queue");
        }
        pool.shutdown();
        return "%d timeouts removed".formatted(timeouts.size());
    }
}
