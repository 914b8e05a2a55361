package dev.tickswap.core.config;

import java.math.BigDecimal;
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

/** Reads the kinds of value that options have. Each method throws {@link OptionException} for a wrong one. */
final class Values {
    private static final int MAX_LEVELS = 8;
    private static final int MAX_SLOTS = 65_536;
    private static final int MAX_QUOTED_LENGTH = 80;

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

    private Values() {}

    static String spelling(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Drops the spaces and quotes around a key or a value, no-break spaces too. */
    static String trimmed(String text) {
        String bare = text.replace('\u00a0', ' ').strip();
        return isQuoted(bare) ? bare.substring(1, bare.length() - 1).strip() : bare;
    }

    static boolean isQuoted(String text) {
        String bare = text.replace('\u00a0', ' ').strip();
        return bare.length() > 1
                && (bare.startsWith("\"") || bare.startsWith("'"))
                && bare.endsWith(bare.substring(0, 1));
    }

    /** As an option would give it, in the largest unit that makes a whole number. */
    static String duration(long nanos) {
        for (String unit : List.of("h", "m", "s", "ms", "us")) {
            long each = NANOS.getOrDefault(unit, 1L);
            if (nanos % each == 0) {
                return nanos / each + unit;
            }
        }
        return nanos + "ns";
    }

    static String abbreviated(String text) {
        return text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
    }

    static String quoted(String text) {
        return "\"" + abbreviated(text) + "\"";
    }

    static <E extends Enum<E>> E choice(Option option, String text, E[] choices) {
        StringJoiner names = new StringJoiner(", ");
        for (E choice : choices) {
            if (spelling(choice).equalsIgnoreCase(text)) {
                return choice;
            }
            names.add(spelling(choice));
        }
        throw new OptionException("unknown " + option + " " + quoted(text) + "; choose one of " + names);
    }

    /** A key with no value means true. */
    static boolean flag(Option option, String text) {
        if (text.isEmpty() || text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return !text.equalsIgnoreCase("false");
        }
        throw wrong(option, text, "true or false");
    }

    static long nanos(Option option, String text, String min, String max) {
        return bounded(option, text, NANOS, min, max, "a duration with a unit (ns us ms s m h d)");
    }

    static long bytes(Option option, String text, String min, String max) {
        return bounded(option, text, BYTES, min, max, "a size with a unit (KB MB GB)");
    }

    static int count(Option option, String text, int max) {
        return count(option, text, 1, max);
    }

    static int count(Option option, String text, int min, int max) {
        int count = wholeNumber(text);
        if (count < min || count > max) {
            throw wrong(option, text, "a whole number from " + min + " to " + max);
        }
        return count;
    }

    static List<Integer> slots(String text) {
        List<Integer> slots = new ArrayList<>();
        for (String level : text.split("/", -1)) {
            int count = wholeNumber(level.strip());
            if (count < 2 || count > MAX_SLOTS || slots.size() == MAX_LEVELS) {
                throw wrong(
                        Option.SLOTS,
                        text,
                        "1 to " + MAX_LEVELS + " numbers from 2 to " + MAX_SLOTS + ", as in 256/64/64");
            }
            slots.add(count);
        }
        return List.copyOf(slots);
    }

    static Set<SchedulerKind> sources(String text) {
        if (text.equalsIgnoreCase("all")) {
            return Set.of(SchedulerKind.values());
        }
        Set<SchedulerKind> kinds = new HashSet<>();
        for (String kind : text.split("\\+", -1)) {
            kinds.add(choice(Option.SOURCES, kind.strip(), SchedulerKind.values()));
        }
        return kinds;
    }

    static Path path(Option option, String text) {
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
            return Path.of(text);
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

    private static long bounded(
            Option option, String text, Map<String, Long> units, String min, String max, String kind) {
        long amount = amount(text, units);
        if (amount < amount(min, units) || amount > amount(max, units)) {
            throw wrong(option, text, kind + " from " + min + " to " + max);
        }
        return amount;
    }

    /** Returns -1 for anything but a number and one of the units. */
    private static long amount(String text, Map<String, Long> units) {
        Matcher parts = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) *(\\D*)").matcher(text.toLowerCase(Locale.ROOT));
        Long unit = parts.matches() ? units.get(parts.group(2)) : null;
        if (unit == null) {
            return -1;
        }
        BigDecimal amount = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
        return amount.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    }

    private static int wholeNumber(String text) {
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    }

    private static OptionException wrong(Option option, String text, String expected) {
        return new OptionException("wrong " + option + " " + quoted(text) + "; give " + expected);
    }
}
