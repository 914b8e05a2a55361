package dev.tickswap.analyzer.text;

import java.util.Collection;

/** Says how much of a JVM's timer traffic a change of engine reaches. */
public final class Reach {
    private Reach() {}

    /**
     * One or two sentences.
     *
     * @param swappable the adds, fires and cancels of executors and Timers
     * @param elsewhere those of all other schedulers in the recording
     * @param unseen the facilities in use that the recording lacks
     */
    public static String sentence(long swappable, long elsewhere, Collection<String> unseen) {
        String recorded;
        if (elsewhere > 0) {
            recorded = "An engine can change " + Units.percent((double) swappable, (double) (swappable + elsewhere))
                    + " of the recorded timer traffic: " + Units.count(swappable) + " of "
                    + Units.count(swappable + elsewhere) + " adds, fires and cancels are on executors and Timers.";
        } else if (swappable > 0) {
            recorded = "An engine can change 100% of the recorded timer traffic: all of it is on executors and Timers.";
        } else {
            recorded = "No timer traffic was recorded.";
        }
        return unseen.isEmpty()
                ? recorded
                : recorded + " The JVM has more timers, which are neither recorded nor changed: "
                        + String.join("; ", unseen) + ".";
    }
}
