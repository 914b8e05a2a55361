package dev.tickswap.analyzer.export;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The export's columns, in order. Users' queries depend on them: add at the end, and never rename or move one. */
public enum Column {
    EVENT(Type.VARCHAR),
    SOURCE(Type.VARCHAR),
    RECORDING_START_NANOS(Type.BIGINT),
    TIME_NANOS(Type.BIGINT),
    DURATION_NANOS(Type.BIGINT),
    SCHEDULER_ID(Type.BIGINT),
    TIMER_ID(Type.BIGINT),
    TASK(Type.VARCHAR),
    DELAY_NANOS(Type.BIGINT),
    PERIOD_NANOS(Type.BIGINT),
    FIXED_RATE(Type.BOOLEAN),
    SKEW_NANOS(Type.BIGINT),
    BUSY_NANOS(Type.BIGINT),
    FREE_FOR_NANOS(Type.BIGINT),
    BLOCKED_BY(Type.VARCHAR),
    BLOCKED_FOR_NANOS(Type.BIGINT),
    TICK_DELAY_NANOS(Type.BIGINT),
    CLOCK_STEP_NANOS(Type.BIGINT),
    RETAINED(Type.BOOLEAN),
    LEVEL(Type.BIGINT),
    MOVED(Type.BIGINT),
    NAME(Type.VARCHAR),
    KIND(Type.VARCHAR),
    CREATED_AT(Type.VARCHAR),
    CREATED_MILLIS(Type.BIGINT),
    STATE(Type.VARCHAR),
    ENGINE(Type.VARCHAR),
    REQUESTED_ENGINE(Type.VARCHAR),
    ENGINE_REASON(Type.VARCHAR),
    TICK_NANOS(Type.BIGINT),
    SLOTS(Type.VARCHAR),
    WAKE(Type.VARCHAR),
    CANCEL(Type.VARCHAR),
    TIMER_CLOCK(Type.VARCHAR),
    SAMPLE(Type.BIGINT),
    REMOVE_ON_CANCEL(Type.BOOLEAN),
    ADDED(Type.BIGINT),
    FIRED(Type.BIGINT),
    CANCELLED(Type.BIGINT),
    FAILED(Type.BIGINT),
    REJECTED(Type.BIGINT),
    WAKEUPS(Type.BIGINT),
    LOCK_WAITS(Type.BIGINT),
    LOCK_WAIT_NANOS(Type.BIGINT),
    DEPTH(Type.BIGINT),
    CANCELLED_HELD(Type.BIGINT),
    PEAK_DEPTH(Type.BIGINT),
    MAX_SKEW_NANOS(Type.BIGINT),
    LEVELS(Type.VARCHAR),
    RUNNING(Type.BIGINT),
    RUNNING_TASK(Type.VARCHAR),
    RUNNING_TIMER_ID(Type.BIGINT),
    RUNNING_FOR_NANOS(Type.BIGINT),
    RUNNING_THREAD(Type.VARCHAR),
    EXCEPTION(Type.VARCHAR),
    ROOT_CAUSE(Type.VARCHAR),
    PERIODIC(Type.BOOLEAN),
    TIMER_DIED(Type.BOOLEAN),
    FAILED_MILLIS(Type.BIGINT),
    STEP_NANOS(Type.BIGINT),
    FORMAT_VERSION(Type.BIGINT),
    AGENT_VERSION(Type.VARCHAR),
    OPTIONS(Type.VARCHAR),
    ATTACHED(Type.BOOLEAN),
    STARTED_MILLIS(Type.BIGINT),
    HOST(Type.VARCHAR),
    PID(Type.BIGINT),
    JAVA_VERSION(Type.VARCHAR),
    FORGOTTEN_SCHEDULERS(Type.BIGINT),
    FORGOTTEN_ADDED(Type.BIGINT),
    FORGOTTEN_FIRED(Type.BIGINT),
    FORGOTTEN_CANCELLED(Type.BIGINT),
    CPU_NANOS(Type.BIGINT),
    SITE(Type.VARCHAR),
    LOST_BYTES(Type.BIGINT),
    HAND_OFF_NANOS(Type.BIGINT),
    OUTSIDE_SAMPLE(Type.BOOLEAN),
    HANDLED(Type.BOOLEAN),
    GENERATION(Type.BIGINT),
    GENERATION_START_MILLIS(Type.BIGINT),
    AUTO_TICK(Type.BOOLEAN),
    LOST_REPORTS(Type.BIGINT),
    NO_EFFECT(Type.VARCHAR),
    FROM_ENGINE(Type.VARCHAR),
    CAUSE(Type.VARCHAR),
    REASON(Type.VARCHAR),
    TASKS(Type.BIGINT),
    DROPPED(Type.BIGINT),
    LONGEST_STALL_NANOS(Type.BIGINT),
    CALL(Type.VARCHAR),
    COST_NANOS(Type.BIGINT),
    WEIGHT(Type.BIGINT),
    EVIDENCE(Type.VARCHAR),
    DETAILS(Type.VARCHAR),
    REARM(Type.BIGINT),
    CASCADES(Type.BIGINT),
    CASCADES_MOVED(Type.BIGINT),
    PEAK_WEIGHT(Type.BIGINT),
    PEAK_RUN_WEIGHT(Type.BIGINT);

    private enum Type {
        BIGINT,
        BOOLEAN,
        VARCHAR
    }

    private final Type type;

    @SuppressWarnings("ImmutableEnumChecker") // It only caches its encoded forms.
    private final SerializedString key;

    Column(Type type) {
        this.type = type;
        this.key = new SerializedString(Pattern.compile("_(.)")
                .matcher(name().toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT)));
    }

    /** The statement that makes a table for the rows. Sparse columns defeat the engines' guesses at types. */
    public static String createTable() {
        return Stream.of(values())
                .map(column -> "  \"" + column.key.getValue() + "\" " + column.type)
                .collect(Collectors.joining(",\n", "CREATE TABLE events (\n", "\n);\n"));
    }

    static Optional<Column> named(String key) {
        return Stream.of(values())
                .filter(column -> column.key.getValue().equals(key))
                .findFirst();
    }

    /** Its heading in CSV and its key in JSON. */
    SerializedString key() {
        return key;
    }
}
