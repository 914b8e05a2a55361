package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.ListeningScheduledExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.concurrent.Executors;

/** Guava's listening decorator, which wraps each task before the pool sees it. */
final class GuavaApp {
    private GuavaApp() {}

    static void run() throws Exception {
        ListeningScheduledExecutorService pool = MoreExecutors.listeningDecorator(
                Executors.newScheduledThreadPool(1, work -> new Thread(work, "guava")));
        ListenableFuture<Integer> answer = pool.schedule(GuavaApp::answer, 5, MILLISECONDS);
        expect(Futures.transform(answer, number -> number + 1, pool).get(), 43, "a transformed result");
        check(pool.schedule(GuavaApp::answer, 1, HOURS).cancel(false), "Guava cancels");
        ListenableFuture<?> periodic = pool.scheduleAtFixedRate(GuavaApp::fail, 1, 1, MILLISECONDS);
        expect(
                Futures.catching(periodic, ArithmeticException.class, thrown -> "told", pool)
                        .get(),
                "told",
                "a listener of a failed task");
        pool.shutdown();
        Checks.awaitTermination(pool);
    }

    private static int answer() {
        return 42;
    }

    private static void fail() {
        throw new ArithmeticException();
    }
}
