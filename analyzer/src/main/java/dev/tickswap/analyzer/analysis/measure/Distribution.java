package dev.tickswap.analyzer.analysis.measure;

import dev.tickswap.analyzer.analysis.Slice;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/**
 * An immutable distribution of durations. The least and the greatest are exact, and percentiles are within 0.1% (1%
 * in a {@link Slice}). All are 0 when it is empty. Under {@code sample=N} each recorded value stands for N.
 */
public final class Distribution {
    public static final Distribution EMPTY = new Distribution(new Histogram(0), 0, 0, 0, 0);

    private static final int CURVE_POINTS_PER_NINE = 12;

    /** HdrHistogram's own encoding: a few hundred bytes, where the histogram takes a few hundred thousand. */
    private final byte[] encoded;

    private final long count;
    private final long weight;
    private final long minNanos;
    private final long maxNanos;
    private final long totalNanos;
    private final long p50Nanos;
    private final long p99Nanos;
    private final long p999Nanos;

    /** {@code percentile} is from 0 to below 100. */
    public record Point(double percentile, long nanos) {}

    Distribution(AbstractHistogram histogram, long count, long minNanos, long maxNanos, long totalNanos) {
        ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
        int length = histogram.encodeIntoByteBuffer(buffer);
        this.encoded = Arrays.copyOf(buffer.array(), length);
        this.count = count;
        this.weight = histogram.getTotalCount();
        this.minNanos = minNanos;
        this.maxNanos = maxNanos;
        this.totalNanos = totalNanos;
        this.p50Nanos = percentile(histogram, 50);
        this.p99Nanos = percentile(histogram, 99);
        this.p999Nanos = percentile(histogram, 99.9);
    }

    /** The distribution of all the parts' values together. */
    public static Distribution merge(List<Distribution> parts) {
        List<Distribution> filled =
                parts.stream().filter(part -> part.count > 0).toList();
        // A part can know its maximum though none of its values was sampled.
        long max = parts.stream().mapToLong(Distribution::maxNanos).max().orElse(0);
        if (filled.size() <= 1) {
            return (filled.isEmpty() ? EMPTY : filled.get(0)).withMaxAtLeast(max);
        }
        Histogram sum = new Histogram(filled.get(0).decode().getNumberOfSignificantValueDigits());
        long count = 0;
        long min = Long.MAX_VALUE;
        long total = 0;
        for (Distribution part : filled) {
            sum.add(part.decode());
            count += part.count;
            min = Math.min(min, part.minNanos);
            total = Sums.add(total, part.totalNanos);
        }
        return new Distribution(sum, count, min, max, total);
    }

    /** How many values were recorded. */
    public long count() {
        return count;
    }

    /** How many values they stand for: more than {@link #count} under sampling. */
    public long estimatedCount() {
        return weight;
    }

    public long minNanos() {
        return minNanos;
    }

    public long maxNanos() {
        return maxNanos;
    }

    /** The sum of the values that the recorded ones stand for. */
    public long totalNanos() {
        return totalNanos;
    }

    public long p50Nanos() {
        return p50Nanos;
    }

    public long p99Nanos() {
        return p99Nanos;
    }

    public long p999Nanos() {
        return p999Nanos;
    }

    /** The mean of the least values that make up this share of them, from above 0 to 1. */
    public double meanOfLeast(double share) {
        if (count == 0) {
            return 0;
        }
        double wanted = weight * share;
        double left = wanted;
        double sum = 0;
        for (HistogramIterationValue step : decode().recordedValues()) {
            double taken = Math.min(left, (double) step.getCountAtValueIteratedTo());
            sum += taken * Math.min(maxNanos, step.getValueIteratedTo());
            left -= taken;
        }
        return sum / wanted;
    }

    /** How many values were at least so long; under sampling, an estimate. */
    public long countFrom(long nanos) {
        return count == 0 || nanos > maxNanos ? 0 : decode().getCountBetweenValues(nanos, maxNanos);
    }

    /** The percentile curve, evenly spaced on a logarithmic axis of 1 / (1 - p), as far as the count supports. */
    public List<Point> curve() {
        Histogram histogram = decode();
        List<Point> points = new ArrayList<>();
        for (int step = 0; count > 0; step++) {
            double oneIn = Math.pow(10, (double) step / CURVE_POINTS_PER_NINE);
            if (oneIn >= count) {
                points.add(new Point(100 - 100.0 / count, maxNanos));
                break;
            }
            points.add(new Point(100 - 100 / oneIn, percentile(histogram, 100 - 100 / oneIn)));
        }
        return List.copyOf(points);
    }

    /** The same with a greater maximum, known from outside the sample. */
    public Distribution withMaxAtLeast(long nanos) {
        return nanos <= maxNanos ? this : new Distribution(decode(), count, minNanos, nanos, totalNanos);
    }

    private long percentile(AbstractHistogram histogram, double percentile) {
        return count == 0 ? 0 : Math.max(minNanos, Math.min(maxNanos, histogram.getValueAtPercentile(percentile)));
    }

    private Histogram decode() {
        return Histogram.decodeFromByteBuffer(ByteBuffer.wrap(encoded), 0);
    }
}
