package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options that narrow a command to a stretch of time, as a mixin. */
final class StretchOptions {
    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = Converter.class,
            description = "Start here: 90s from the start, -5m from the end, 14:02 in your time zone, or ISO 8601.")
    private @Nullable TypedTime from;

    @Option(names = "--to", paramLabel = "TIME", converter = Converter.class, description = "End here, likewise.")
    private @Nullable TypedTime to;

    static final class Converter implements ITypeConverter<TypedTime> {
        @Override
        public TypedTime convert(String text) {
            return TypedTime.parse(text, ZoneId.systemDefault());
        }
    }

    /**
     * The recordings, narrowed to the stretch. Several JVMs share one: from the earliest start, or the latest end.
     *
     * @throws UnusableInputException if a time is ambiguous, or the stretch has nothing of them
     */
    Recordings narrow(Recordings recordings) {
        if (from == null && to == null) {
            return recordings;
        }
        Span whole = recordings.span();
        String covers =
                (recordings.all().size() == 1 ? recordings.all().get(0).source() + " covers " : "the recordings cover ")
                        + whole.describe();
        List<String> warnings = new ArrayList<>();
        long fromNanos = whole.fromNanos();
        long toNanos = whole.toNanos();
        if (from != null) {
            fromNanos = instant("--from", from, whole, covers);
            if (fromNanos >= whole.toNanos()) {
                throw new UnusableInputException("--from " + from.text() + " is after the end; " + covers);
            } else if (fromNanos + from.precisionNanos() < whole.fromNanos()) {
                warnings.add("--from " + from.text() + " is before the start; " + covers);
            }
        }
        if (to != null) {
            toNanos = instant("--to", to, whole, covers);
            if (toNanos <= whole.fromNanos()) {
                throw new UnusableInputException("--to " + to.text() + " is not after the start; " + covers);
            } else if (toNanos - to.precisionNanos() > whole.toNanos()) {
                warnings.add("--to " + to.text() + " is after the end; " + covers);
            }
        }
        if (fromNanos >= toNanos) {
            throw new UnusableInputException("--from must be before --to, but they are at " + Clock.exactTime(fromNanos)
                    + " and " + Clock.exactTime(toNanos) + "; " + covers);
        }
        return recordings.within(new Span(fromNanos, toNanos), warnings);
    }

    private static long instant(String option, TypedTime time, Span whole, String covers) {
        List<Long> meanings = time.meanings().apply(whole);
        if (meanings.size() > 1) {
            throw new UnusableInputException(option + " " + time.text() + " is ambiguous, as " + covers
                    + "; give it as " + Clock.instant(meanings.get(0)) + " or " + Clock.instant(meanings.get(1)));
        }
        return meanings.get(0);
    }
}
