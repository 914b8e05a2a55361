package dev.tickswap.analyzer.text;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Clock times for people, in the reader's zone. Each takes nanoseconds since the epoch. */
public final class Clock {
    private Clock() {}

    /** As {@code 14:02:07}. */
    public static String time(long epochNanos) {
        return format("HH:mm:ss", epochNanos);
    }

    /** As {@code 14:02:07.250}. */
    public static String exactTime(long epochNanos) {
        return format("HH:mm:ss.SSS", epochNanos);
    }

    /** As {@code 2026-03-01 14:02:07}. */
    public static String dateAndTime(long epochNanos) {
        return format("uuuu-MM-dd HH:mm:ss", epochNanos);
    }

    /** As {@code 2026-03-01 14:02:07 UTC+01:00}. */
    public static String moment(long epochNanos) {
        return dateAndTime(epochNanos) + " " + zone(epochNanos);
    }

    /** As {@code UTC} or {@code UTC+01:00}. */
    public static String zone(long epochNanos) {
        return "UTC" + at(epochNanos).getOffset().getId().replace("Z", "");
    }

    /** As {@code 2026-03-01 14:02:07 to 14:05:00 UTC+01:00}. The end has its date if that is another. */
    public static String span(long fromNanos, long toNanos) {
        boolean oneDay = at(fromNanos).toLocalDate().equals(at(toNanos).toLocalDate());
        return dateAndTime(fromNanos)
                + (zone(fromNanos).equals(zone(toNanos)) ? "" : " " + zone(fromNanos))
                + " to " + (oneDay ? time(toNanos) : dateAndTime(toNanos)) + " " + zone(toNanos);
    }

    /** ISO 8601 in UTC, to the millisecond. */
    public static String instant(long epochNanos) {
        return Instant.ofEpochMilli(Math.floorDiv(epochNanos, 1_000_000)).toString();
    }

    private static String format(String pattern, long epochNanos) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(at(epochNanos));
    }

    public static ZonedDateTime at(long epochNanos) {
        return Instant.ofEpochSecond(0, epochNanos).atZone(ZoneId.systemDefault());
    }
}
