package dev.tickswap.sample;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command line. It is parsed here because the sample app may use nothing but the JDK. */
record Arguments(
        Workload workload,
        Api api,
        OptionalInt size,
        OptionalLong durationNanos,
        long seed,
        double timeScale,
        boolean decorate) {

    private static final int MAX_SIZE = 10_000_000;
    private static final Pattern DURATION = Pattern.compile("(\\d+(?:\\.\\d+)?) *(ns|us|ms|s|m|h|d)");
    private static final Map<String, TimeUnit> UNITS = Map.of(
            "ns", TimeUnit.NANOSECONDS,
            "us", TimeUnit.MICROSECONDS,
            "ms", TimeUnit.MILLISECONDS,
            "s", TimeUnit.SECONDS,
            "m", TimeUnit.MINUTES,
            "h", TimeUnit.HOURS,
            "d", TimeUnit.DAYS);

    static Arguments parse(List<String> args) {
        Deque<String> words = new ArrayDeque<>();
        args.forEach(arg -> words.addAll(List.of(arg.startsWith("--") ? arg.split("=", 2) : new String[] {arg})));
        Workload workload = choose("workload", words.remove(), Workload.values());
        Api api = workload.runsOn(Api.EXECUTOR) ? Api.EXECUTOR : Api.TIMER;
        OptionalInt size = OptionalInt.empty();
        OptionalLong durationNanos = OptionalLong.empty();
        long seed = 1;
        double timeScale = 1;
        boolean decorate = false;
        while (!words.isEmpty()) {
            String option = words.remove();
            switch (option) {
                case "--api" -> api = choose("API", valueOf(option, words), Api.values());
                case "--size" -> size = OptionalInt.of((int) whole(option, valueOf(option, words), 1, MAX_SIZE));
                case "--duration" -> durationNanos = OptionalLong.of(nanos(valueOf(option, words)));
                case "--seed" -> seed = whole(option, valueOf(option, words), Long.MIN_VALUE, Long.MAX_VALUE);
                case "--time-scale" -> timeScale = factor(valueOf(option, words));
                case "--decorate" -> decorate = true;
                default -> throw new UsageException("unknown option \"" + option + "\"; try --help");
            }
        }
        if (!workload.runsOn(api)) {
            throw new UsageException(workload + " cannot happen on --api " + api);
        }
        if (decorate && api == Api.TIMER) {
            throw new UsageException("--decorate needs --api executor; a Timer has no decorateTask");
        }
        return new Arguments(workload, api, size, durationNanos, seed, timeScale, decorate);
    }

    private static String valueOf(String option, Deque<String> words) {
        if (words.isEmpty()) {
            throw new UsageException(option + " needs a value");
        }
        return words.remove().strip();
    }

    private static <T> T choose(String what, String word, T[] choices) {
        return Arrays.stream(choices)
                .filter(choice -> choice.toString().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new UsageException("unknown %s \"%s\"; choose one of %s"
                        .formatted(
                                what,
                                word,
                                Arrays.stream(choices).map(Object::toString).collect(joining(", ")))));
    }

    private static long whole(String option, String text, long min, long max) {
        long value;
        try {
            value = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new UsageException(option + " takes a whole number, not \"" + text + "\"");
        }
        if (value < min || value > max) {
            throw new UsageException(option + " must be from " + min + " to " + max + ", not " + text);
        }
        return value;
    }

    private static double factor(String text) {
        double value;
        try {
            value = new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            throw new UsageException("--time-scale takes a number such as 0.1, not \"" + text + "\"");
        }
        if (value < 0.001 || value > 1000) {
            throw new UsageException("--time-scale must be from 0.001 to 1000, not " + text);
        }
        return value;
    }

    private static long nanos(String text) {
        Matcher parts = DURATION.matcher(text.toLowerCase(Locale.ROOT));
        TimeUnit unit = parts.matches() ? UNITS.get(parts.group(2)) : null;
        if (unit == null) {
            throw new UsageException("--duration takes a number and a unit, such as 10s, not \"" + text + "\"");
        }
        double nanos = Double.parseDouble(parts.group(1)) * unit.toNanos(1);
        if (nanos < TimeUnit.MILLISECONDS.toNanos(1) || nanos > TimeUnit.DAYS.toNanos(7)) {
            throw new UsageException("--duration must be from 1ms to 7d, not " + text);
        }
        return Math.round(nanos);
    }
}
