package dev.tickswap.analyzer.replay;

import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.EngineKind;
import java.util.ArrayList;
import java.util.List;

/** An agent option string to try. The agent's own parser reads it, so it means here what it would mean there. */
public final class Candidate {
    /** The baseline, then the others from the plainest: of two that tie, the earlier is recommended. */
    private static final List<String> STANDARD = List.of(
            "engine=jdk",
            "engine=wheel",
            "engine=heap",
            "engine=wheel,tick=100us",
            "engine=wheel,tick=10ms",
            "engine=wheel,slots=4096/256/64/64",
            "engine=wheel,tick=auto",
            "engine=wheel,wake=tick",
            "engine=hashed-wheel",
            "engine=hashed-wheel,tick=10ms,slots=4096",
            "engine=tree",
            "engine=list");

    private final String text;
    private final Options options;

    private Candidate(String text) {
        this.text = text;
        this.options = Options.parse(text);
    }

    /** Throws {@link dev.tickswap.core.config.OptionException} if the agent would refuse the options. */
    public static Candidate parse(String options) {
        return new Candidate(options.strip());
    }

    /** Every engine and several geometries, under both cancel policies, and then the given ones. */
    static List<Candidate> standardAnd(List<Candidate> others, boolean hasTimer) {
        List<Candidate> all = new ArrayList<>();
        STANDARD.forEach(text -> all.add(new Candidate(text)));
        for (String text : STANDARD) {
            // A Timer's own queue cannot remove. The agent would give it a heap, and ab would warn of that.
            String timers = hasTimer && text.equals("engine=jdk") ? ",timer-engine=heap" : "";
            all.add(new Candidate(text + timers + ",cancel=remove"));
        }
        for (Candidate other : others) {
            if (all.stream().noneMatch(known -> known.text.equals(other.text))) {
                all.add(other);
            }
        }
        return all;
    }

    /** Of a scheduler's creating stack only the innermost application class is recorded, so rules see that alone. */
    Settings settingsFor(SchedulerLog log) {
        String site = log.history.createdAt();
        return options.settingsFor(log.api(), List.of(site.substring(0, Math.max(0, site.lastIndexOf('.')))));
    }

    public boolean removesCancelled() {
        return topLevel().cancel() == Settings.Cancel.REMOVE;
    }

    /** Whether a low cost is reason enough to choose it. */
    public boolean winsOnCost() {
        return drawback().isEmpty();
    }

    /** Why cost alone never earns it the recommendation; empty if it can. */
    String drawback() {
        if (topLevel().wake() != Settings.Wake.EXACT) {
            return "wake=" + topLevel().wake() + " changes skew";
        }
        return topLevel().engine() == EngineKind.LIST ? "a list slows down if the delays change" : "";
    }

    private Settings topLevel() {
        return options.settingsFor(SchedulerKind.EXECUTOR, List.of());
    }

    @Override
    public String toString() {
        return text;
    }
}
