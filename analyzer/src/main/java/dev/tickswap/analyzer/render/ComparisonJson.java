package dev.tickswap.analyzer.render;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Estimate;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.compare.Run;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison for programs. Every key is always there, and is null where its figure does not exist. */
public final class ComparisonJson {
    private ComparisonJson() {}

    public static String render(Comparison comparison) {
        SiteTable onlyFor = comparison.onlyFor();
        ObjectNode document = Json.document()
                .put("advice", comparison.advice())
                .put("options", comparison.options())
                .putPOJO(
                        "optionsOnlyFor",
                        onlyFor == null
                                ? null
                                : new TreeMap<>(Map.of("name", onlyFor.name(), "createdAt", onlyFor.createdAt())))
                .put("unit", comparison.unit());
        ArrayNode arms = document.putArray("arms");
        for (Arm arm : comparison.arms()) {
            arms.addObject()
                    .put("label", arm.label())
                    .put("options", arm.options())
                    .put("runs", arm.runs().size())
                    .put("added", work(arm, Run.Work::added))
                    .put("fired", work(arm, Run.Work::fired))
                    .put("cancelled", work(arm, Run.Work::cancelled));
        }
        String baseline = comparison.baseline().label();
        put(document, baseline, comparison.overall());
        ArrayNode schedulers = document.putArray("schedulers");
        for (SiteTable site : comparison.sites()) {
            put(
                    schedulers.addObject().put("name", site.name()).put("createdAt", site.createdAt()),
                    baseline,
                    site.table());
        }
        return Json.write(document.putPOJO("notes", comparison.notes()).putPOJO("warnings", comparison.warnings()));
    }

    private static @Nullable Long work(Arm arm, ToLongFunction<Run.Work> measure) {
        return arm.agentless() ? null : arm.typical(measure);
    }

    private static void put(ObjectNode parent, String baseline, Comparison.Table table) {
        ArrayNode all = parent.put("runsNeeded", table.runsNeeded()).putArray("comparisons");
        for (Contrast contrast : table.contrasts()) {
            ObjectNode node = all.addObject()
                    .put("baseline", baseline)
                    .put("candidate", contrast.candidate())
                    .put("metric", contrast.metric().id())
                    .put("verdict", contrast.verdict().id());
            Stream.of("ratio", "ciLow", "ciHigh", "difference", "differenceLow", "differenceHigh")
                    .forEach(node::putNull);
            put(node, contrast.estimate());
            node.put("baselineMedian", contrast.baselineMedian())
                    .put("candidateMedian", contrast.candidateMedian())
                    .putPOJO("baselineRuns", contrast.baselineRuns())
                    .putPOJO("candidateRuns", contrast.candidateRuns())
                    .put("counts", contrast.counts())
                    .put("remark", contrast.remark().isEmpty() ? null : contrast.remark());
        }
    }

    private static void put(ObjectNode node, Estimate estimate) {
        Estimate.Interval interval = estimate.interval();
        if (estimate.scale() == Scale.RATIO) {
            node.put("ratio", estimate.value());
            if (interval != null) {
                node.put("ciLow", interval.low()).put("ciHigh", interval.high());
            }
        } else {
            node.put("difference", Math.round(estimate.value()));
            if (interval != null) {
                node.put("differenceLow", Math.round(interval.low()))
                        .put("differenceHigh", Math.round(interval.high()));
            }
        }
    }
}
