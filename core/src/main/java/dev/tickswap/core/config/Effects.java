package dev.tickswap.core.config;

import dev.tickswap.core.engine.EngineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Which options make a difference to a scheduler, and why the others do not. */
public final class Effects {
    private Effects() {}

    /** A profile, and a kind of scheduler that gets it. */
    public record Use(Profile profile, SchedulerKind kind) {}

    /** Settings as the shortest options that give them: the engine, and what matters and is not the default. */
    public static String describe(SchedulerKind kind, Settings settings) {
        StringJoiner text = new StringJoiner(",");
        for (Option option : Option.values()) {
            Object value = option == Option.TICK && settings.autoTick() ? ValueType.AUTO : option.in(settings.values());
            boolean isDefault = option == Option.SLOTS
                    ? value.equals(settings.engine().defaultSlots()) || settings.autoTick()
                    : value.equals(option.type.byDefault());
            if (option == Option.ENGINE || (!isDefault && option.scope.includes(kind, settings))) {
                text.add(option + "=" + ValueType.text(value));
            }
        }
        return text.toString();
    }

    /** A sentence for each of the schedulers' options among {@code given} that changes none of these uses. */
    static List<String> withoutEffect(String prefix, Map<Option, String> given, List<Use> uses) {
        List<String> sentences = new ArrayList<>();
        for (Map.Entry<Option, String> entry : given.entrySet()) {
            Option option = entry.getKey();
            // wake=exact is what the JDK's queue does, so it is obeyed there too.
            boolean obeyed = option == Option.WAKE && entry.getValue().equalsIgnoreCase("exact");
            boolean auto = option == Option.TICK && entry.getValue().equalsIgnoreCase(ValueType.AUTO);
            if (option.scope.isPerScheduler()
                    && option.scope != Scope.ANY_KIND
                    && !obeyed
                    && !changesAny(option, auto, uses)) {
                sentences.add(prefix + option + "=" + entry.getValue() + " has no effect, as " + why(option, auto, uses)
                        + ".");
            }
        }
        return sentences;
    }

    private static boolean changesAny(Option option, boolean auto, List<Use> uses) {
        for (Use use : uses) {
            Settings asked = use.profile().settingsFor(use.kind());
            Settings settings = use.kind() == SchedulerKind.TIMER ? asked.forTimer() : asked;
            boolean changes = option == Option.ENGINE
                    ? !use.profile().hasOwnEngine(use.kind())
                    : auto ? settings.autoTick() : option.scope.includes(use.kind(), settings);
            // A Timer on the heap that stands in for the JDK's queue has lost its wake policy on the way.
            if (changes && (option != Option.WAKE || asked.engine() != EngineKind.JDK)) {
                return true;
            }
        }
        return false;
    }

    private static String why(Option option, boolean auto, List<Use> uses) {
        if (uses.isEmpty()) {
            return Scope.SCHEDULER.whyNoEffect;
        }
        if (option == Option.ENGINE) {
            return "executor-engine or timer-engine takes its place";
        }
        return auto ? "only engine=wheel fits its tick" : option.scope.whyNoEffect;
    }
}
