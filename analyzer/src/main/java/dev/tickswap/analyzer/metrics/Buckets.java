package dev.tickswap.analyzer.metrics;

import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Arrays;

/** A histogram of durations. The client's own cannot count one event as many, which a sampled one stands for. */
final class Buckets {
    private static final double[] UPPER_SECONDS = {
        0.0001,
        0.00025,
        0.0005,
        0.001,
        0.0025,
        0.005,
        0.01,
        0.025,
        0.05,
        0.1,
        0.25,
        0.5,
        1,
        2.5,
        10,
        60,
        Double.POSITIVE_INFINITY
    };

    private final long[] counts = new long[UPPER_SECONDS.length];
    private double sumSeconds;

    void add(long nanos, int weight) {
        double seconds = Math.max(0, nanos) / 1e9;
        int place = Arrays.binarySearch(UPPER_SECONDS, seconds);
        counts[place >= 0 ? place : -place - 1] += weight;
        sumSeconds += seconds * weight;
    }

    HistogramDataPointSnapshot snapshot(Labels labels) {
        return HistogramDataPointSnapshot.builder()
                .labels(labels)
                .classicHistogramBuckets(ClassicHistogramBuckets.of(UPPER_SECONDS, counts))
                .sum(sumSeconds)
                .build();
    }
}
