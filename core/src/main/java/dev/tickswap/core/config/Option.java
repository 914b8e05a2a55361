package dev.tickswap.core.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The agent's option keys. Its {@code toString} is the key that users type. */
enum Option {
    ENGINE(true, "wheel|heap|jdk|hashed-wheel|tree|list", "backend of every scheduler; jdk only records"),
    EXECUTOR_ENGINE(true, "ENGINE", "the same, for ScheduledThreadPoolExecutor alone"),
    TIMER_ENGINE(true, "ENGINE", "the same, for java.util.Timer alone"),
    RECORD(false, "FILE", "record, and write FILE at exit; %p is the pid and %t the time"),
    RECORD_MAX_SIZE(false, "SIZE", "keep only the newest SIZE of that recording, such as 250MB"),
    RECORD_MAX_AGE(false, "DURATION", "keep only the newest DURATION of that recording, such as 30m"),
    RECORD_KEEP(false, "5", "how many earlier recordings stay beside FILE, as FILE.1 and up"),
    TICK(true, "1ms|auto", "width of a wheel's finest slot, from 1us to 1h; auto fits it to the delays"),
    SLOTS(true, "256/64/64/64/64", "slots per level, finest first; one number (512) for hashed-wheel"),
    WAKE(true, "exact|tick|spin", "wake at the deadline, at the next tick, or early and spin"),
    SPIN(true, "200us", "how long wake=spin may spin, from 1us to 100ms"),
    CANCEL(true, "keep|remove", "do as the JDK does, or drop every cancelled task at once"),
    TIMER_CLOCK(true, "wall|monotonic", "what a Timer's delays and periods follow"),
    DECORATED(true, "known|all|none", "which decorateTask wrappers may go on an engine"),
    SOURCES(false, "all|KIND+KIND", "which timer facilities are recorded, such as executor+timer"),
    SAMPLE(true, "1", "record one timer in this many; totals stay exact"),
    CONFIG(false, "FILE", "a .properties file with these keys and per-scheduler rules"),
    STRICT(false, "false|true", "stop the JVM if instrumentation fails, instead of running stock"),
    VERBOSE(false, "false|true", "print a line on stderr for each scheduler"),
    HELP(false, "", "print this and exit");

    /** Whether a rule in a config file may set it. */
    final boolean perScheduler;

    private final String values;
    private final String meaning;

    Option(boolean perScheduler, String values, String meaning) {
        this.perScheduler = perScheduler;
        this.values = values;
        this.meaning = meaning;
    }

    static @Nullable Option find(String key) {
        for (Option option : values()) {
            if (option.toString().equalsIgnoreCase(key)) {
                return option;
            }
        }
        return null;
    }

    /**
     * @param bare whether it came without a value, and so may be a value that lacks its key
     * @throws OptionException if there is no such option
     */
    static Option named(String key, boolean bare) {
        Option found = find(key);
        if (found != null && !(bare && (found == TICK || found == SPIN))) {
            return found;
        }
        String word = key.toLowerCase(Locale.ROOT);
        List<String> known = new ArrayList<>();
        List<String> choices = new ArrayList<>();
        for (Option option : values()) {
            known.add(option.toString());
            for (String value : option.values.split("\\|", -1)) {
                if (bare && value.matches("[a-z-]+") && !value.equals("true") && !value.equals("false")) {
                    choices.add(option + "=" + value);
                }
            }
        }
        String meant = !bare
                ? null
                : word.endsWith(".jfr")
                        ? RECORD + "=" + key
                        : word.endsWith(".properties") ? CONFIG + "=" + key : choiceLike(word, choices, known);
        if (meant == null) {
            throw unknown(key, key, known);
        }
        throw new OptionException(
                found == null
                        ? "unknown option " + Values.quoted(key) + "; write " + Values.abbreviated(meant)
                        : found + " needs a duration, as in " + found + "=" + found.byDefault()
                                + "; for the wake policy, write " + meant);
    }

    /** The {@code KEY=VALUE} whose value is this word, or is a slip away from it and nearer than any key. */
    private static @Nullable String choiceLike(String word, List<String> choices, List<String> keys) {
        String typed = Values.abbreviated(word);
        int least = Math.max(1, Math.min(3, Spelling.distance(typed, nearest(typed, keys))));
        String best = null;
        for (String choice : choices) {
            int distance = Spelling.distance(typed, choice.substring(choice.indexOf('=') + 1));
            if (distance < least) {
                least = distance;
                best = choice;
            }
        }
        return best;
    }

    /** The error for a key whose {@code part} is none of the {@code known} ones. */
    static OptionException unknown(String key, String part, List<String> known) {
        String nearest = nearest(Values.abbreviated(part).toLowerCase(Locale.ROOT), known);
        return new OptionException(
                "unknown option " + Values.quoted(key) + "; the nearest known one is \"" + nearest + "\"");
    }

    private static String nearest(String typed, List<String> known) {
        String nearest = known.get(0);
        for (String candidate : known) {
            if (Spelling.distance(typed, candidate) < Spelling.distance(typed, nearest)) {
                nearest = candidate;
            }
        }
        return nearest;
    }

    /** The first of its values, which is the default where the option has one. */
    String byDefault() {
        return values.contains("|") ? values.substring(0, values.indexOf('|')) : values;
    }

    static String help() {
        StringBuilder text = new StringBuilder("Usage: java -javaagent:tickswap-agent.jar=KEY=VALUE,KEY=VALUE ...\n\n");
        for (Option option : values()) {
            String usage = option.values.isEmpty() ? option.toString() : option + "=" + option.values;
            text.append(String.format("  %-45s %s\n", usage, option.meaning));
        }
        return text
                + "\nThe first value is the default. Durations carry a unit: ns us ms s m h d. Double a comma in a path.\n";
    }

    @Override
    public String toString() {
        return Values.spelling(this);
    }
}
