package dev.tickswap.sample;

/** A periodic task throws on its third run. The executor keeps the exception in a future that nobody reads. */
final class PeriodicTaskDied {
    private static final int FATAL_RUN = 3;

    private PeriodicTaskDied() {}

    static String perform(Run run) throws InterruptedException {
        long periodNanos = run.scaledNanos(50);
        Job refresh = new TokenRefresh(run);
        try (Scheduler scheduler = Scheduler.open(run, "token-refresh")) {
            scheduler.repeat(refresh, periodNanos, periodNanos, Scheduler.Repeat.FIXED_RATE);
            run.await("the run that throws", FATAL_RUN * periodNanos, () -> refresh.runs() >= FATAL_RUN);
            // Had the task survived, its next run would come before this timer.
            Countdown later = new Countdown(run);
            long laterNanos = periodNanos + run.durationNanos(500);
            scheduler.once(later.newJob(), laterNanos);
            later.await(laterNanos);
        }
        run.checkCount("runs of the task that threw", refresh.runs(), FATAL_RUN);
        return "the task threw on run %d and never ran again".formatted(FATAL_RUN);
    }

    private static final class TokenRefresh extends Job {
        TokenRefresh(Run run) {
            super(run);
        }

        @Override
        void fire() {
            if (runs() == FATAL_RUN) {
                throw new IllegalStateException("the token service is down");
            }
        }
    }
}
