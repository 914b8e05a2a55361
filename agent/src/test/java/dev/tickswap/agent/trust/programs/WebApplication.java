package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/** Uses its container's pools tidily, and forgets to cancel its own timer. */
public final class WebApplication implements ServletContextListener {
    @Override
    public void contextInitialized(ServletContextEvent event) {
        var beats = (CountDownLatch) event.getServletContext().getAttribute("beats");
        for (Object each : (List<?>) event.getServletContext().getAttribute("pools")) {
            var pool = (ScheduledThreadPoolExecutor) each;
            pool.schedule(new Beat(beats), 1, HOURS).cancel(false);
            finish(pool.schedule(new Beat(new CountDownLatch(1)), 1, MILLISECONDS));
            finish(pool.scheduleAtFixedRate(WebApplication::fail, 1, 1, MILLISECONDS));
            pool.purge();
        }
        var timer = new Timer("leaked");
        timer.schedule(new Beat(beats), 0, 5);
        timer.schedule(new Beat(beats), HOURS.toMillis(1));
    }

    private static void finish(Future<?> future) {
        while (!future.isDone()) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    private static void fail() {
        throw new ArithmeticException();
    }

    static final class Beat extends TimerTask {
        private final CountDownLatch beats;

        Beat(CountDownLatch beats) {
            this.beats = beats;
        }

        @Override
        public void run() {
            beats.countDown();
        }
    }
}
