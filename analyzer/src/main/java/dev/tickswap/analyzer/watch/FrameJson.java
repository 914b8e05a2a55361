package dev.tickswap.analyzer.watch;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.render.Json;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A frame as one line of JSON. As in a report, a scheduler has one entry for each engine that it had. */
final class FrameJson {
    private FrameJson() {}

    static String line(long pid, Frame frame) {
        ObjectNode root =
                Json.document().put("time", Clock.instant(frame.timeNanos())).put("pid", pid);
        ArrayNode schedulers = root.putArray("schedulers");
        for (Frame.Row row : frame.rows()) {
            add(schedulers.addObject(), row, true);
            row.earlier().forEach(past -> add(schedulers.addObject(), past, false));
        }
        return Json.line(root);
    }

    private static void add(ObjectNode entry, Frame.Row row, boolean current) {
        Event.Stats stats = row.stats();
        Setup setup = stats.setup();
        boolean rated = !Double.isNaN(row.addsPerSecond());
        entry.put("id", stats.schedulerId())
                .put("name", stats.name())
                .put("kind", stats.kind().toString())
                .put("createdAt", stats.createdAt())
                .put("state", stats.state().toString())
                .put("engine", setup.engine())
                .put("requestedEngine", setup.requestedEngine())
                .put("engineReason", setup.engineReason())
                .put("wake", setup.wake())
                .put("cancel", setup.cancel())
                .put("generation", stats.generation())
                .put("current", current)
                .put("until", current ? null : Clock.instant(stats.timeNanos()))
                .put("depth", stats.depth())
                .put("cancelledHeld", stats.cancelledHeld())
                .put("addsPerSecond", rated ? Double.valueOf(row.addsPerSecond()) : null)
                .put("firesPerSecond", rated ? Double.valueOf(row.firesPerSecond()) : null)
                .put("cascadeNanosPerSecond", known(rated, row.cascadeNanosPerSecond()))
                .put("estimated", row.estimated());
        entry.putObject("skew")
                .put("count", row.skewCount())
                .put("p50Nanos", known(row.skewCount() > 0, row.skewP50Nanos()))
                .put("p99Nanos", known(row.skewCount() > 0, row.skewP99Nanos()));
        ArrayNode deaths = entry.putArray("deaths");
        row.deaths()
                .forEach(death -> deaths.addObject()
                        .put("task", death.task())
                        .put("exception", death.exception())
                        .put(
                                "time",
                                Instant.ofEpochMilli(death.failedEpochMillis()).toString()));
        Event.Stats.Run run = stats.longestRun();
        if (run == null || !current) {
            entry.putNull("running");
        } else {
            entry.putObject("running")
                    .put("count", stats.running())
                    .put("task", run.task())
                    .put("thread", run.thread())
                    .put("forNanos", run.forNanos());
        }
    }

    private static @Nullable Long known(boolean known, long value) {
        return known ? Long.valueOf(value) : null;
    }
}
