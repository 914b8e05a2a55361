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
        Settings defaults = Profile.of(Map.of()).settingsFor(kind);
        StringJoiner text = new StringJoiner(",");
        for (Option option : Option.values()) {
            String value = valueOf(option, settings);
            boolean isDefault = option == Option.SLOTS
                    ? settings.slots().equals(settings.engine().defaultSlots()) || settings.autoTick()
                    : value.equals(valueOf(option, defaults));
            if (option == Option.ENGINE || (!isDefault && matters(option, kind, settings))) {
                text.add(option + "=" + value);
            }
        }
        return text.toString();
    }

    /** A sentence for each of the schedulers' options among {@code given} that changes none of these uses. */
    static List<String> lacking(String prefix, Map<Option, String> given, List<Use> uses) {
        List<String> sentences = new ArrayList<>();
        for (Map.Entry<Option, String> entry : given.entrySet()) {
            Option option = entry.getKey();
            // wake=exact is what the JDK's queue does, so it is obeyed there too.
            boolean obeyed = option == Option.WAKE && entry.getValue().equalsIgnoreCase("exact");
            boolean auto = option == Option.TICK && entry.getValue().equalsIgnoreCase("auto");
            if (option.perScheduler && option != Option.SAMPLE && !obeyed && !changesAny(option, auto, uses)) {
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
                    : auto ? settings.autoTick() : matters(option, use.kind(), settings);
            // A Timer on the heap that stands in for the JDK's queue has lost its wake policy on the way.
            if (changes && (option != Option.WAKE || asked.engine() != EngineKind.JDK)) {
                return true;
            }
        }
        return false;
    }

    private static boolean matters(Option option, SchedulerKind kind, Settings settings) {
        return switch (option) {
            case EXECUTOR_ENGINE -> kind == SchedulerKind.EXECUTOR;
            case TIMER_ENGINE, TIMER_CLOCK -> kind == SchedulerKind.TIMER;
            case TICK -> !settings.slots().isEmpty() || settings.wake() == Settings.Wake.TICK;
            case SLOTS -> !settings.slots().isEmpty();
            case WAKE -> settings.engine() != EngineKind.JDK;
            case SPIN -> settings.wake() == Settings.Wake.SPIN;
            case DECORATED -> kind == SchedulerKind.EXECUTOR && settings.engine() != EngineKind.JDK;
            default -> true;
        };
    }

    private static String why(Option option, boolean auto, List<Use> uses) {
        if (uses.isEmpty()) {
            return "it reaches no executor and no Timer";
        }
        return switch (option) {
            case ENGINE -> "executor-engine or timer-engine takes its place";
            case EXECUTOR_ENGINE -> "it reaches no executor";
            case TIMER_ENGINE, TIMER_CLOCK -> "it reaches no Timer";
            case TICK -> auto ? "only engine=wheel fits its tick" : "only a wheel and wake=tick have a tick";
            case SLOTS -> "only a wheel has slots";
            case WAKE -> "engine=jdk does its own waiting; add engine=heap or engine=wheel";
            case SPIN -> "only wake=spin spins, on an engine other than jdk";
            default -> "it is for executors on an engine other than jdk";
        };
    }

    private static String valueOf(Option option, Settings settings) {
        return switch (option) {
            case ENGINE -> settings.engine().toString();
            case TICK -> settings.autoTick() ? "auto" : Values.duration(settings.tickNanos());
            case SLOTS -> settings.slots().toString().replace(", ", "/").replaceAll("[\\[\\]]", "");
            case WAKE -> settings.wake().toString();
            case SPIN -> Values.duration(settings.spinNanos());
            case CANCEL -> settings.cancel().toString();
            case TIMER_CLOCK -> settings.timerClock().toString();
            case DECORATED -> settings.decorated().toString();
            case SAMPLE -> Integer.toString(settings.sample());
            default -> "";
        };
    }
}
