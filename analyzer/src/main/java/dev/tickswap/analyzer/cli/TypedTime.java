package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Units;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/**
 * A time in a recording, as someone typed it.
 *
 * @param meanings the instants that it may stand for in a recording of this span, in nanoseconds since the epoch; never
 *     none. A clock time has several if the recording passes it twice
 * @param precisionNanos {@code 14:02} names a whole minute, and so is in a recording that starts at 14:02:20
 */
record TypedTime(String text, Function<Span, List<Long>> meanings, long precisionNanos) {
    private static final long SECOND = 1_000_000_000;
    /** Longer than any recording, and short enough to add to an instant. */
    private static final long CENTURY = SECOND * 86_400 * 365 * 100;

    private static final Pattern AMOUNT = Pattern.compile("(\\d*\\.?\\d+) ?(\\p{L}+) ?");
    private static final Pattern OFFSET = Pattern.compile("([+-]?) ?((?:" + AMOUNT + "){1,4}|0|(?i:P)\\S+)");
    private static final Pattern EPOCH = Pattern.compile("@?(\\d{10}(?:\\.\\d+)?|\\d{13}|\\d{19})");
    private static final Pattern CLOCK = Pattern.compile(
            "(?:(?<year>\\d{4})[-/]?(?<month>\\d\\d)[-/]?(?<day>\\d\\d)(?:[T_]|,? |$))?"
                    + "(?:(?<hour>\\d\\d?)(?::?(?<minute>\\d\\d)(?::?(?<second>\\d\\d(?:\\.\\d{1,9})?))?)?"
                    + " ?(?:(?<half>[AP])\\.?M\\b\\.?)?"
                    + " ?(?<zone>Z|(?:UTC|GMT)?[+-][\\d:]+|[A-Z][\\w/+-]+)?(?:\\[\\S+])?)?",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern YEAR_LAST = Pattern.compile("(\\w+[-./ ]\\w+,?[-./ ]\\d{4})\\b(.*)");
    private static final List<DateTimeFormatter> YEAR_LAST_FORMATS = Stream.of(
                    "d M u", "M d u", "d MMM u", "MMM d u", "d MMMM u", "MMMM d u")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();

    /** Reads a clock time that names no zone in this one. */
    static TypedTime parse(String typed, ZoneId zone) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .replaceAll("[\\p{Cf}\"'\\p{Pi}\\p{Pf}]", "")
                .replaceAll("[\\p{Pd}\u2212]", "-")
                .replaceAll("(?<=\\d),(?=\\d)", ".")
                .replaceAll("\\s+", " ")
                .replaceAll("[,; ]+$", "")
                .strip();
        try {
            Matcher clock = CLOCK.matcher(text);
            Matcher offset = OFFSET.matcher(text);
            Matcher epoch = EPOCH.matcher(text);
            Matcher yearLast = YEAR_LAST.matcher(text);
            if (yearLast.matches()) {
                return ofYearLast(text, yearLast.group(1), yearLast.group(2), zone);
            } else if (epoch.matches()) {
                BigDecimal number = new BigDecimal(epoch.group(1));
                long nanos = number.movePointRight(19 - number.precision() + number.scale())
                        .toBigInteger()
                        .longValueExact();
                return new TypedTime(text, span -> List.of(nanos), SECOND);
            } else if (clock.matches()
                    && (clock.group("year") != null || clock.group("half") != null || text.contains(":"))) {
                return ofClock(text, clock, zone);
            } else if (offset.matches()) {
                long nanos = Math.min(CENTURY, nanos(offset.group(2)));
                boolean fromEnd = offset.group(1).equals("-");
                return new TypedTime(
                        text, span -> List.of(fromEnd ? span.toNanos() - nanos : span.fromNanos() + nanos), 0);
            }
        } catch (DateTimeException | ArithmeticException e) {
            throw notATime(text);
        }
        throw notATime(text);
    }

    private static TypeConversionException notATime(String text) {
        return new TypeConversionException("\"" + text + "\" is not a time; give one such as 90s from the start, -5m"
                + " from the end, 14:02, or 2026-03-01T14:02:30+01:00");
    }

    private static long nanos(String duration) {
        if (Character.isLetter(duration.charAt(0))) {
            return Duration.parse(duration).toNanos();
        }
        return AMOUNT.matcher(duration.toLowerCase(Locale.ROOT))
                .results()
                .map(part -> part.group(1)
                        + part.group(2)
                                .replaceFirst("^(?:(s)ec(?:ond)?|(m)in(?:ute)?|(h)(?:ou)?r|(d)ay)s?$", "$1$2$3$4"))
                .mapToLong(part -> Units.parseDuration(part).orElseThrow(ArithmeticException::new))
                .reduce(0, Math::addExact);
    }

    /** In {@code 01/03/2026} either number may be the day. Only a recording that has both dates leaves that open. */
    private static TypedTime ofYearLast(String text, String date, String time, ZoneId zone) {
        List<TypedTime> readings = new ArrayList<>();
        for (DateTimeFormatter format : YEAR_LAST_FORMATS) {
            try {
                Matcher clock = CLOCK.matcher(LocalDate.parse(date.replaceAll("\\W+", " "), format) + time);
                if (clock.matches()) {
                    readings.add(ofClock(text, clock, zone));
                }
            } catch (DateTimeParseException e) {
                // Another format may fit.
            }
        }
        if (readings.isEmpty()) {
            throw notATime(text);
        }
        long precisionNanos = readings.get(0).precisionNanos;
        return new TypedTime(
                text,
                span -> likely(
                        readings.stream()
                                .flatMap(one -> one.meanings.apply(span).stream())
                                .distinct(),
                        span,
                        precisionNanos),
                precisionNanos);
    }

    private static TypedTime ofClock(String text, Matcher parts, ZoneId readersZone) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String second = parts.group("second");
        LocalTime time = LocalTime.of(hour, number(parts, "minute"))
                .plus(Duration.parse("PT" + (second == null ? "0" : second) + "S"));
        if (time.getMinute() != number(parts, "minute")) {
            throw notATime(text);
        }
        ZoneId zone = zone(parts.group("zone"), readersZone);
        long precisionNanos = second != null ? SECOND : parts.group("hour") != null ? 60 * SECOND : 86_400 * SECOND;
        if (parts.group("year") == null) {
            return new TypedTime(
                    text,
                    span -> {
                        Stream<LocalDate> days = dayOf(span.fromNanos(), zone)
                                .minusDays(1)
                                .datesUntil(dayOf(span.toNanos(), zone).plusDays(2));
                        return likely(days.flatMap(day -> instants(day.atTime(time), zone)), span, precisionNanos);
                    },
                    precisionNanos);
        }
        LocalDate day = LocalDate.of(number(parts, "year"), number(parts, "month"), number(parts, "day"));
        List<Long> instants = instants(day.atTime(time), zone).toList();
        return new TypedTime(text, span -> likely(instants.stream(), span, precisionNanos), precisionNanos);
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static ZoneId zone(@Nullable String name, ZoneId readersZone) {
        return name == null ? readersZone : ZoneId.of(name.contains("/") ? name : name.toUpperCase(Locale.ROOT));
    }

    private static LocalDate dayOf(long epochNanos, ZoneId zone) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(0, epochNanos), zone);
    }

    /** Two in the hour that is repeated when summer time ends. */
    private static Stream<Long> instants(LocalDateTime time, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
        return (offsets.isEmpty() ? List.of(zone.getRules().getOffset(time)) : offsets)
                .stream()
                        .map(offset -> Duration.between(Instant.EPOCH, time.toInstant(offset))
                                .toNanos());
    }

    /** Those in the span, or else the nearest. */
    private static List<Long> likely(Stream<Long> instants, Span span, long precisionNanos) {
        List<Long> all = instants.toList();
        List<Long> inside = all.stream()
                .filter(nanos -> nanos + precisionNanos > span.fromNanos() && nanos <= span.toNanos())
                .toList();
        return !inside.isEmpty()
                ? inside
                : all.stream()
                        .min(Comparator.comparingLong(
                                nanos -> Math.max(span.fromNanos() - nanos, nanos - span.toNanos())))
                        .stream()
                        .toList();
    }
}
