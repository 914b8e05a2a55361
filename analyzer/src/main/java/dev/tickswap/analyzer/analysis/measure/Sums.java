package dev.tickswap.analyzer.analysis.measure;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The arithmetic of merging figures. */
public final class Sums {
    private Sums() {}

    /** Adds durations, stopping at 292 years: a million timers that a clock step made a day late come to more. */
    public static long add(long first, long second) {
        long sum = first + second;
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    /** What a duration stands for when one timer in {@code sample} is recorded. */
    public static long scale(long nanos, int sample) {
        return sample == 1 || nanos < Long.MAX_VALUE / sample ? nanos * sample : Long.MAX_VALUE;
    }

    public static <T> long sum(Collection<T> parts, ToLongFunction<T> figure) {
        return parts.stream().mapToLong(figure).reduce(0, Sums::add);
    }

    public static <T> long max(Collection<T> parts, ToLongFunction<T> figure) {
        return parts.stream().mapToLong(figure).max().orElse(0);
    }

    public static <T, R> List<R> each(Collection<T> parts, Function<T, R> member) {
        return parts.stream().map(member).toList();
    }

    public static <T, R> List<R> all(Collection<T> parts, Function<T, List<R>> members) {
        return parts.stream().flatMap(part -> members.apply(part).stream()).toList();
    }

    /** Merges the parts that share a key, keeping the order in which keys first appear. */
    public static <T> List<T> mergeBy(Collection<T> parts, Function<T, Object> key, Function<List<T>, T> merge) {
        Map<Object, List<T>> groups = new LinkedHashMap<>();
        parts.forEach(part -> groups.computeIfAbsent(key.apply(part), unused -> new ArrayList<>())
                .add(part));
        return each(groups.values(), group -> group.size() == 1 ? group.get(0) : merge.apply(group));
    }

    /** The greatest, greatest first. */
    public static <T> List<T> top(Collection<T> parts, ToLongFunction<T> figure, int limit) {
        return parts.stream()
                .sorted(Comparator.comparingLong(figure).reversed())
                .limit(limit)
                .toList();
    }

    /** Adds lists place by place; the shorter one counts as zeros. */
    public static List<Long> byPlace(List<Long> first, List<Long> second) {
        List<Long> sum = new ArrayList<>();
        for (int i = 0; i < Math.max(first.size(), second.size()); i++) {
            sum.add((i < first.size() ? first.get(i) : 0) + (i < second.size() ? second.get(i) : 0));
        }
        return List.copyOf(sum);
    }
}
