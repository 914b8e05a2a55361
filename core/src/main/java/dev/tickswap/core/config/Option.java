package dev.tickswap.core.config;

import static dev.tickswap.core.config.ValueType.choice;
import static dev.tickswap.core.config.ValueType.count;
import static dev.tickswap.core.config.ValueType.duration;
import static dev.tickswap.core.config.ValueType.size;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tickswap.core.config.Settings.Cancel;
import dev.tickswap.core.config.Settings.Decorated;
import dev.tickswap.core.config.Settings.TimerClock;
import dev.tickswap.core.config.Settings.Wake;
import dev.tickswap.core.engine.EngineKind;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The agent's options, each with its scope, its values and default, and its line of help. Parsing, config files,
 * {@code help} and the warnings about options without effect follow from this table. {@code toString} is the key.
 */
enum Option {
    ENGINE(Scope.SCHEDULER, choice(EngineKind.values()), "backend of every scheduler; jdk only records"),
    EXECUTOR_ENGINE(Scope.EXECUTOR, ENGINE.type.shownAs("ENGINE"), "the same, for ScheduledThreadPoolExecutor alone"),
    TIMER_ENGINE(Scope.TIMER, ENGINE.type.shownAs("ENGINE"), "the same, for java.util.Timer alone"),
    RECORD(Scope.JVM, ValueType.PATH, "record, and write FILE at exit; %p is the pid and %t the time"),
    RECORD_MAX_SIZE(
            Scope.RECORD_FILE, size("1KB", "1024GB"), "keep only the newest SIZE of that recording, such as 250MB"),
    RECORD_MAX_AGE(
            Scope.RECORD_FILE,
            duration(0, "1s", "3650d"),
            "keep only the newest DURATION of that recording, such as 30m"),
    RECORD_KEEP(
            Scope.RECORD_FILE, count(5, 0, 1_000), "how many earlier recordings stay beside FILE, as FILE.1 and up"),
    TICK(
            Scope.WITH_TICK,
            duration(MILLISECONDS.toNanos(1), "1us", "1h").orAuto(),
            "width of a wheel's finest slot, from 1us to 1h; auto fits it to the delays"),
    SLOTS(Scope.WHEEL, ValueType.SLOTS, "slots per level, finest first; one number (512) for hashed-wheel"),
    WAKE(Scope.SWAPPED, choice(Wake.values()), "wake at the deadline, at the next tick, or early and spin"),
    SPIN(
            Scope.SPINNING,
            duration(MICROSECONDS.toNanos(200), "1us", "100ms"),
            "how long wake=spin may spin, from 1us to 100ms"),
    CANCEL(Scope.SCHEDULER, choice(Cancel.values()), "do as the JDK does, or drop every cancelled task at once"),
    TIMER_CLOCK(Scope.TIMER, choice(TimerClock.values()), "what a Timer's delays and periods follow"),
    DECORATED(Scope.SWAPPED_EXECUTOR, choice(Decorated.values()), "which decorateTask wrappers may go on an engine"),
    SOURCES(Scope.JVM, ValueType.KINDS, "which timer facilities are recorded, such as executor+timer"),
    SAMPLE(
            Scope.ANY_KIND,
            count(Settings.SAMPLE_NOT_GIVEN, 1, 1_000_000).shownAs("N").orAuto(),
            "record one timer in N, or thin past 5,000 events a second; 1 for record, else auto"),
    CONFIG(Scope.JVM, ValueType.PATH, "a .properties file with these keys and per-scheduler rules"),
    STRICT(Scope.JVM, ValueType.FLAG, "stop the JVM if instrumentation fails, instead of running stock"),
    VERBOSE(Scope.JVM, ValueType.FLAG, "print a line on stderr for each scheduler"),
    HELP(Scope.JVM, ValueType.FLAG.shownAs(""), "print this and exit");

    final Scope scope;

    @SuppressWarnings("ImmutableEnumChecker") // Every default is immutable.
    final ValueType type;

    private final String help;

    Option(Scope scope, ValueType type, String help) {
        this.scope = scope;
        this.type = type;
        this.help = help;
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
     * The values of these texts.
     *
     * @throws OptionException if one is wrong
     */
    static Map<Option, Object> parse(Map<Option, String> texts) {
        Map<Option, Object> values = new EnumMap<>(Option.class);
        for (Map.Entry<Option, String> text : texts.entrySet()) {
            values.put(text.getKey(), text.getKey().type.parse(text.getKey(), text.getValue()));
        }
        return values;
    }

    /** This option's value among {@code values}, or else its default. */
    Object in(Map<Option, Object> values) {
        return values.getOrDefault(this, type.byDefault());
    }

    static String help() {
        StringBuilder text = new StringBuilder("Usage: java -javaagent:tickswap-agent.jar=KEY=VALUE,KEY=VALUE ...\n\n");
        for (Option option : values()) {
            String usage = option.type.usage();
            text.append(String.format("  %-45s %s\n", option + (usage.isEmpty() ? "" : "=" + usage), option.help));
        }
        return text
                + "\nThe first value is the default. Durations carry a unit: ns us ms s m h d. Double a comma in a path.\n";
    }

    @Override
    public String toString() {
        return Values.spelling(this);
    }
}
