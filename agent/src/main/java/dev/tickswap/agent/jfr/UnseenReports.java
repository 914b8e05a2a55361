package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.unseen.UnseenScan;
import dev.tickswap.core.event.Event;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Writes each unseen facility when it is found, and again at the start and end of every chunk. */
final class UnseenReports {
    /** A class is lasting evidence, and a large application takes milliseconds to list its classes. */
    private static final int SECONDS_BETWEEN_CLASS_SCANS = 10;

    private final UnseenScan scan = new UnseenScan();
    private final Set<String> written = new HashSet<>();
    private long seconds;

    synchronized void eachSecond() {
        report(++seconds % SECONDS_BETWEEN_CLASS_SCANS == 0);
    }

    synchronized void eachChunk() {
        written.clear();
        report(true);
    }

    private void report(boolean withClasses) {
        if (!EventWriter.of(Event.Unseen.class).isEnabled()) {
            return;
        }
        try {
            if (withClasses) {
                scan.lookAtClasses(Members.instrumentation().getAllLoadedClasses());
            }
            scan.lookAtThreads();
        } catch (RuntimeException | Error e) {
            LostReports.count++;
        }
        for (Map.Entry<String, String> facility : Unseen.all().entrySet()) {
            if (written.add(facility.getKey())) {
                EventWriter.write(new Event.Unseen(Event.UNTIMED, facility.getKey(), facility.getValue()));
            }
        }
    }
}
