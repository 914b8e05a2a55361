package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

/** One in five one-shots throws. The executor keeps each exception in a future that nobody reads. */
final class TaskFailing {
    private static final int ONE_IN = 5;

    private TaskFailing() {}

    static String perform(Run run) throws InterruptedException {
        long stepNanos = run.scaledNanos(100);
        long polls = Math.max(ONE_IN, run.durationNanos(1_000) / stepNanos);
        try (Scheduler scheduler = Scheduler.open(run, "inbox")) {
            for (int number = 1; number <= polls; number++) {
                scheduler.once(new Poll(run, number % ONE_IN == 0), 0);
                NANOSECONDS.sleep(stepNanos);
            }
            Countdown last = new Countdown(run);
            scheduler.once(last.newJob(), 0);
            last.await(0);
        }
        return "%d of %d polls threw".formatted(polls / ONE_IN, polls);
    }

    private static final class Poll extends Job {
        private final boolean badReply;

        Poll(Run run, boolean badReply) {
            super(run);
            this.badReply = badReply;
        }

        @Override
        void fire() {
            if (badReply) {
                throw new IllegalStateException("bad reply");
            }
        }
    }
}
