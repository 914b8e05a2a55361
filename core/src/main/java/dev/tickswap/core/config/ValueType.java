package dev.tickswap.core.config;

import dev.tickswap.core.engine.EngineKind;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values that an option takes. A default is a value and not text, and the parser is picked by a switch and not
 * held as a lambda, so that an option that is not given costs nothing at the JVM's start.
 *
 * @param usage the values as the help shows them, the default first
 * @param min the least value, as a user would type it; empty if there is no range
 */
record ValueType(Kind kind, Object byDefault, String usage, String min, String max) {
    /** The value of {@code auto}, for a type that allows it. */
    static final String AUTO = "auto";

    private static final long BILLION = 1_000_000_000;
    private static final int MAX_LEVELS = 8;
    private static final int MAX_SLOTS = 65_536;
    private static final Map<String, Long> NANOS = Map.of(
            "ns", 1L,
            "us", 1_000L,
            "\u00b5s", 1_000L,
            "\u03bcs", 1_000L,
            "ms", 1_000_000L,
            "s", 1_000_000_000L,
            "m", 60_000_000_000L,
            "h", 3_600_000_000_000L,
            "d", 86_400_000_000_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "", 1L, "b", 1L, "k", 1L << 10, "kb", 1L << 10, "m", 1L << 20, "mb", 1L << 20, "g", 1L << 30, "gb",
            1L << 30);

    static final ValueType FLAG = new ValueType(Kind.FLAG, false, "false|true", "", "");
    static final ValueType PATH = new ValueType(Kind.PATH, "", "FILE", "", "");
    static final ValueType KINDS = new ValueType(Kind.KINDS, Set.of(SchedulerKind.known()), "all|KIND+KIND", "", "");
    /** Empty by default, as each wheel has a default of its own. */
    static final ValueType SLOTS = new ValueType(Kind.SLOTS, List.of(), text(EngineKind.WHEEL.defaultSlots()), "", "");

    enum Kind {
        CHOICE,
        COUNT,
        DURATION,
        SIZE,
        FLAG,
        PATH,
        KINDS,
        SLOTS
    }

    /** One of an enum's constants, of which the first is the default. */
    static ValueType choice(Enum<?>[] choices) {
        StringJoiner usage = new StringJoiner("|");
        for (Enum<?> choice : choices) {
            usage.add(choice.toString());
        }
        return new ValueType(Kind.CHOICE, choices[0], usage.toString(), "", "");
    }

    /** An {@code Integer}. */
    static ValueType count(int byDefault, int min, int max) {
        return new ValueType(Kind.COUNT, byDefault, "" + byDefault, "" + min, "" + max);
    }

    /** A {@code Long} of nanoseconds. A default of 0 is none. */
    static ValueType duration(long byDefault, String min, String max) {
        return new ValueType(Kind.DURATION, byDefault, byDefault == 0 ? "DURATION" : text(byDefault), min, max);
    }

    /** A {@code Long} of bytes, 0 if it is not given. */
    static ValueType size(String min, String max) {
        return new ValueType(Kind.SIZE, 0L, "SIZE", min, max);
    }

    ValueType orAuto() {
        return shownAs(usage + "|" + AUTO);
    }

    ValueType shownAs(String otherUsage) {
        return new ValueType(kind, byDefault, otherUsage, min, max);
    }

    /** The default as a user would type it, or a placeholder in capitals if there is none. */
    String defaultText() {
        return usage.split("\\|", 2)[0];
    }

    /** @throws OptionException if the text is no value of this type */
    Object parse(Option option, String text) {
        if (text.equalsIgnoreCase(AUTO) && usage.endsWith("|" + AUTO)) {
            return AUTO;
        }
        return switch (kind) {
            case CHOICE ->
                oneOf(option, text, ((Enum<?>) byDefault).getDeclaringClass().getEnumConstants());
            case COUNT -> (int) inRange(option, text, Map.of(), "a whole number");
            case DURATION -> inRange(option, text, NANOS, "a duration with a unit (ns us ms s m h d)");
            case SIZE -> inRange(option, text, BYTES, "a size with a unit (KB MB GB)");
            case FLAG -> flag(option, text);
            case PATH -> path(option, text);
            case KINDS -> text.equalsIgnoreCase("all") ? byDefault : kinds(option, text);
            case SLOTS -> slots(option, text);
        };
    }

    /** The value of a scheduler's option, as a user would type it. */
    static String text(Object value) {
        if (value instanceof List<?> slots) {
            String list = slots.toString();
            return list.substring(1, list.length() - 1).replace(", ", "/");
        }
        if (!(value instanceof Long nanos)) {
            return value.toString();
        }
        for (String unit : List.of("h", "m", "s", "ms", "us")) {
            long each = NANOS.getOrDefault(unit, 1L);
            if (nanos % each == 0) {
                return nanos / each + unit;
            }
        }
        return nanos + "ns";
    }

    private static <E> E oneOf(Option option, String text, E[] choices) {
        StringJoiner names = new StringJoiner(", ");
        for (E choice : choices) {
            if (choice.toString().equalsIgnoreCase(text)) {
                return choice;
            }
            names.add(choice.toString());
        }
        throw new OptionException("unknown " + option + " " + Values.quoted(text) + "; choose one of " + names);
    }

    /** A key with no value means true. */
    private static boolean flag(Option option, String text) {
        if (text.isEmpty() || text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return !text.equalsIgnoreCase("false");
        }
        throw wrong(option, text, "true or false");
    }

    private long inRange(Option option, String text, Map<String, Long> units, String expected) {
        long amount = amount(text, units);
        if (amount < amount(min, units) || amount > amount(max, units)) {
            throw wrong(
                    option,
                    text,
                    expected + " from " + min + " to " + max + (usage.endsWith("|" + AUTO) ? ", or auto" : ""));
        }
        return amount;
    }

    private static Set<SchedulerKind> kinds(Option option, String text) {
        Set<SchedulerKind> kinds = new HashSet<>();
        for (String kind : text.split("\\+", -1)) {
            kinds.add(oneOf(option, kind.strip(), SchedulerKind.known()));
        }
        return kinds;
    }

    private static List<Integer> slots(Option option, String text) {
        List<Integer> slots = new ArrayList<>();
        for (String level : text.split("/", -1)) {
            int count = wholeNumber(level.strip());
            if (count < 2 || count > MAX_SLOTS || slots.size() == MAX_LEVELS) {
                throw wrong(
                        option, text, "1 to " + MAX_LEVELS + " numbers from 2 to " + MAX_SLOTS + ", as in 256/64/64");
            }
            slots.add(count);
        }
        return List.copyOf(slots);
    }

    static String path(Option option, String text) {
        if (text.isEmpty()) {
            throw wrong(option, text, "the path of a file");
        }
        if (text.indexOf('\ufffd') >= 0) {
            throw wrong(option, text, "it in UTF-8, in a config file that is saved so or under a UTF-8 locale");
        }
        if (text.indexOf('\t') >= 0 || text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0 || text.indexOf('\f') >= 0) {
            throw wrong(option, text, "a path without control characters; in a config file, write / or \\\\ for \\");
        }
        try {
            Path unused = Path.of(text);
            return text;
        } catch (InvalidPathException e) {
            boolean ascii = StandardCharsets.US_ASCII.newEncoder().canEncode(text);
            throw wrong(
                    option,
                    text,
                    ascii
                            ? "a valid path (" + e.getReason() + ")"
                            : "a path in ASCII, or start the JVM under a UTF-8 locale such as LC_ALL=C.UTF-8");
        }
    }

    /** Returns -1 for anything but a number and one of the units, or a whole number if there are none. */
    private static long amount(String text, Map<String, Long> units) {
        if (units.isEmpty()) {
            return wholeNumber(text);
        }
        Matcher parts = Pattern.compile("(\\d{1,18})(?:\\.(\\d{1,9}))? *(\\D*)").matcher(text.toLowerCase(Locale.ROOT));
        Long unit = parts.matches() ? units.get(parts.group(3)) : null;
        if (unit == null) {
            return -1;
        }
        // Not BigDecimal: on JDK 25 its first use makes the common pool, before main can set that pool's properties.
        long whole = Long.parseLong(parts.group(1));
        long billionths = parts.group(2) == null ? 0 : Long.parseLong((parts.group(2) + "00000000").substring(0, 9));
        long fraction = unit / BILLION * billionths + unit % BILLION * billionths / BILLION;
        return whole > (Long.MAX_VALUE - fraction) / unit ? Long.MAX_VALUE : whole * unit + fraction;
    }

    private static int wholeNumber(String text) {
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    }

    private static OptionException wrong(Option option, String text, String expected) {
        return new OptionException("wrong " + option + " " + Values.quoted(text) + "; give " + expected);
    }
}
