package dev.tickswap.agent.config;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The agent's option keys. Its {@code toString} is the key that users type. */
enum Option {
    ENGINE(true, "wheel|heap|jdk|hashed-wheel|tree|list", "backend of every scheduler; jdk only records"),
    EXECUTOR_ENGINE(true, "ENGINE", "the same, for ScheduledThreadPoolExecutor alone"),
    TIMER_ENGINE(true, "ENGINE", "the same, for java.util.Timer alone"),
    RECORD(false, "FILE", "record, and write FILE at exit; %p is the pid and %t the time"),
    RECORD_MAX_SIZE(false, "SIZE", "keep only the newest SIZE of that recording, such as 250MB"),
    RECORD_MAX_AGE(false, "DURATION", "keep only the newest DURATION of that recording, such as 30m"),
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

    static Option named(String key) {
        for (Option option : values()) {
            if (option.toString().equalsIgnoreCase(key)) {
                return option;
            }
        }
        throw unknown(key, key, Arrays.stream(values()).map(Option::toString).toList());
    }

    /** The error for a key whose {@code part} is none of the {@code known} ones. */
    static OptionException unknown(String key, String part, List<String> known) {
        String typed = Values.abbreviated(part).toLowerCase(Locale.ROOT);
        String nearest = known.get(0);
        for (String candidate : known) {
            if (editDistance(typed, candidate) < editDistance(typed, nearest)) {
                nearest = candidate;
            }
        }
        return new OptionException(
                "unknown option " + Values.quoted(key) + "; the nearest known one is \"" + nearest + "\"");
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

    private static int editDistance(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, column -> column);
        for (int line = 1; line <= from.length(); line++) {
            int diagonal = row[0];
            row[0] = line;
            for (int column = 1; column <= to.length(); column++) {
                int replaced = diagonal + (from.charAt(line - 1) == to.charAt(column - 1) ? 0 : 1);
                diagonal = row[column];
                row[column] = Math.min(replaced, Math.min(row[column], row[column - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
