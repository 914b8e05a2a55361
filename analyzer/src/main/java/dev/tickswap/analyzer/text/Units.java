package dev.tickswap.analyzer.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Figures as people read and type them. The text is ASCII and the same in every locale. */
public final class Units {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final Pattern DURATION = Pattern.compile("(\\d*\\.?\\d+)\\s*(\\p{L}+)");
    private static final long SECOND = 1_000_000_000L;
    private static final Map<String, Long> TYPED = Map.of(
            "ns",
            1L,
            "us",
            1_000L,
            "\u00b5s",
            1_000L,
            "\u03bcs",
            1_000L,
            "ms",
            1_000_000L,
            "s",
            SECOND,
            "m",
            60 * SECOND,
            "min",
            60 * SECOND,
            "h",
            3_600 * SECOND,
            "d",
            86_400 * SECOND);

    /** A unit serves up to {@code limit} of itself. */
    private record Unit(String name, long nanos, int limit) {}

    private static final List<Unit> SHOWN = List.of(
            new Unit("ns", 1, 1_000),
            new Unit("us", 1_000, 1_000),
            new Unit("ms", 1_000_000, 1_000),
            new Unit("s", SECOND, 120),
            new Unit("min", 60 * SECOND, 60),
            new Unit("h", 3_600 * SECOND, 48),
            new Unit("d", 86_400 * SECOND, Integer.MAX_VALUE));

    private Units() {}

    /** To three digits, as {@code 115 us} or {@code 1.2 s}. */
    public static String duration(long nanos) {
        if (nanos == 0) {
            return "0";
        }
        for (Unit unit : SHOWN) {
            BigDecimal amount = BigDecimal.valueOf(nanos).divide(BigDecimal.valueOf(unit.nanos()), THREE_DIGITS);
            if (amount.abs().doubleValue() < unit.limit()) {
                // What has rounded up to 60 min is 1 h, and not 0.999.
                BigDecimal shown = amount.abs().max(BigDecimal.ONE).stripTrailingZeros();
                return (nanos < 0 ? "-" : "") + shown.toPlainString() + " " + unit.name();
            }
        }
        throw new AssertionError(nanos);
    }

    /** The nanoseconds in text such as {@code 5ms} or {@code 1.5 s}; empty if it is not a duration with a unit. */
    public static OptionalLong parseDuration(String text) {
        String typed = text.strip().toLowerCase(Locale.ROOT);
        if (typed.equals("0")) {
            return OptionalLong.of(0);
        }
        Matcher parts = DURATION.matcher(typed);
        Long unitNanos = parts.matches() ? TYPED.get(parts.group(2)) : null;
        return unitNanos == null
                ? OptionalLong.empty()
                : OptionalLong.of(Math.round(Double.parseDouble(parts.group(1)) * unitNanos));
    }

    /** As {@code 20,000}. */
    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** As {@code 1 fire} or {@code 20,000 fires}. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** To three digits, as {@code 0.25} or {@code 12.3}. The value must be finite. */
    public static String decimal(double value) {
        return BigDecimal.valueOf(value)
                .round(THREE_DIGITS)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** A share in whole percent. Only none reads {@code 0%}, and only all {@code 100%}. */
    public static String percent(double part, double whole) {
        long percent = whole == 0 ? 0 : Math.round(100 * part / whole);
        if (percent == 0 && part > 0) {
            return "<1%";
        }
        return percent == 100 && part < whole ? ">99%" : percent + "%";
    }
}
