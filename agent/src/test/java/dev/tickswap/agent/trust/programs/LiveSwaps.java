package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;

/** Attaches the agent to many idle schedulers, and swaps at awkward moments. Takes the agent, with {@code verbose}. */
public final class LiveSwaps {
    public static final int SCHEDULERS = 300;

    private static final String AUTO = "engine=wheel,tick=auto";
    /** Run once, at the agent's next line: that comes after a swap's first step, with no queue's lock held. */
    private static final AtomicReference<Runnable> AT_NEXT_LINE = new AtomicReference<>();

    private LiveSwaps() {}

    public static void main(String[] agent) throws Exception {
        Checks.failFast();
        for (int index = 0; index < SCHEDULERS / 2; index++) {
            new ScheduledThreadPoolExecutor(1).prestartCoreThread();
            new Timer().schedule(new Action(() -> {}), HOURS.toMillis(1));
        }
        var older = new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "older"));
        older.schedule(() -> {}, 1, HOURS);
        Checks.await(() -> Checks.isWaiting("older"), "the worker waits");
        PrintStream stderr = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream()) {
            @Override
            public void println(String line) {
                Runnable action = AT_NEXT_LINE.getAndSet(null);
                if (action != null) {
                    action.run();
                }
            }
        });
        Attaching.ifAsked(agent);
        System.setErr(stderr);

        Swaps.swap(older, "engine=wheel");
        older.submit(() -> {}).get(Checks.PATIENCE_SECONDS, SECONDS);
        check(Swaps.isOnEngine(older), "a worker that was waiting in the JDK's queue comes along");

        swapEndsThoughTheWheelRefitsMeanwhile(AUTO);
        swapEndsThoughTheWheelRefitsMeanwhile(AUTO + ",wake=tick");
        System.exit(0);
    }

    /** The worker is held, as it would otherwise end the move itself. */
    private static void swapEndsThoughTheWheelRefitsMeanwhile(String options) throws Exception {
        var pool = new ScheduledThreadPoolExecutor(1);
        Swaps.swap(pool, AUTO);
        var held = new CountDownLatch(1);
        pool.execute(() -> {
            held.countDown();
            new Semaphore(0).acquireUninterruptibly();
        });
        Checks.await(held, "the worker is held");
        AT_NEXT_LINE.set(() -> {
            for (int index = 0; index < 2_000; index++) {
                pool.schedule(() -> {}, 1, HOURS);
            }
        });
        CompletableFuture.runAsync(() -> Swaps.swap(pool, options)).get(Checks.PATIENCE_SECONDS, SECONDS);
        expect(pool.getQueue().size(), 2_000, "tasks after the swap");
    }
}
