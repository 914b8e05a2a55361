package dev.tickswap.analyzer.render;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.replay.Outcome;
import dev.tickswap.analyzer.replay.Replay;

/** A replay for scripts. */
public final class ReplayJson {
    private ReplayJson() {}

    public static String of(Replay replay) {
        ObjectNode root = Json.document()
                .put("source", replay.source())
                .put("durationNanos", replay.durationNanos())
                .put("operations", replay.operations());
        ArrayNode engines = root.putArray("engines");
        for (Outcome outcome : replay.outcomes()) {
            engines.addObject()
                    .put("options", outcome.options())
                    .put("nanosPerOperation", toTenths(outcome.nanosPerOperation()))
                    .put("minNanosPerOperation", toTenths(outcome.leastNanos()))
                    .put("maxNanosPerOperation", toTenths(outcome.mostNanos()))
                    .put("fired", outcome.counts().fired())
                    .put("moved", outcome.counts().moved())
                    .put("wakeups", outcome.counts().wakeups())
                    .put("peakQueue", outcome.counts().peakQueue())
                    .put("cutOff", outcome.cutOff())
                    .put("passedOver", replay.whyPassedOver(outcome).orElse(null));
        }
        root.putObject("recommendation")
                .put("options", replay.recommendation().options())
                .put("reason", replay.recommendation().reason());
        return Json.write(root.put("reach", replay.reach())
                .putPOJO("schedulers", replay.schedulers())
                .putPOJO("limits", Replay.LIMITS)
                .putPOJO("warnings", replay.warnings()));
    }

    private static double toTenths(double nanos) {
        return Math.round(nanos * 10) / 10.0;
    }
}
