package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.text.Units;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongSupplier;

/** Tells the user how an experiment is getting on. */
final class Steps {
    private final Listener lines;
    private final Set<String> notes = new HashSet<>();
    private final LongSupplier nanoClock;
    private long startNanos;
    private int done;

    Steps(Listener lines, LongSupplier nanoClock) {
        this.lines = lines;
        this.nanoClock = nanoClock;
        this.startNanos = nanoClock.getAsLong();
    }

    /** The time so far went on work that is done only once, and says nothing of how long the runs will take. */
    void prepared() {
        startNanos = nanoClock.getAsLong();
    }

    /** One more run of {@code total} has ended. */
    void ended(ArmOptions arm, int total, String outcome) {
        done++;
        long minutes = Duration.ofNanos(nanoClock.getAsLong() - startNanos)
                .dividedBy(done)
                .multipliedBy(total - done)
                .toMinutes();
        String left = minutes == 0 ? "" : ", " + Units.count(minutes + 1) + " min left";
        lines.ended("[" + done + "/" + total + left + "] " + arm.label() + ": " + outcome);
    }

    int done() {
        return done;
    }

    void say(String line) {
        lines.say(line);
    }

    void sayOnce(String note) {
        if (notes.add(note)) {
            say(note);
        }
    }
}
