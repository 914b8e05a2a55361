package dev.tickswap.analyzer.findings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts each finding of one JVM under the finding that it is a consequence of. */
final class Incident {
    private Incident() {}

    /** Keeps the order, among the incidents and among the consequences of each. */
    static List<Finding> group(List<Finding> findings) {
        Map<Finding.Key, Finding> byKey = new LinkedHashMap<>();
        findings.forEach(finding -> byKey.putIfAbsent(finding.key(), finding));
        Map<Finding, List<Finding>> incidents = new LinkedHashMap<>();
        for (Finding finding : byKey.values()) {
            Finding root = rootOf(finding, byKey);
            List<Finding> consequences = incidents.computeIfAbsent(root, unused -> new ArrayList<>());
            if (!root.equals(finding)) {
                consequences.add(finding);
            }
        }
        return incidents.entrySet().stream()
                .map(incident -> incident.getKey().withConsequences(List.copyOf(incident.getValue())))
                .toList();
    }

    /** No rule names as its cause a rule that can follow from it, so this ends. */
    private static Finding rootOf(Finding finding, Map<Finding.Key, Finding> byKey) {
        return finding.followsFrom().stream()
                .map(byKey::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(cause -> rootOf(cause, byKey))
                .orElse(finding);
    }
}
