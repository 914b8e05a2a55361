package dev.tickswap.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Eight threads that share a number of timers between them. */
final class Producers {
    static final int THREADS = 8;

    /** What one thread does with its share. */
    interface Share {
        void produce(int timers, SplittableRandom random);
    }

    private Producers() {}

    /** Returns when all have finished. */
    static void share(Run run, int timers, Share share) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            int own = (timers + i) / THREADS;
            SplittableRandom random = run.random().split();
            Thread thread = new Thread(() -> share.produce(own, random), "producer-" + i);
            thread.setUncaughtExceptionHandler((dead, failure) -> run.check(false, "a producer threw " + failure));
            threads.add(thread);
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
