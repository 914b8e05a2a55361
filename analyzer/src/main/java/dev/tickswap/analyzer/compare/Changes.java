package dev.tickswap.analyzer.compare;

import static java.util.Objects.requireNonNull;

import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Contrast.Discount;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Contrasts as the advice words them. */
final class Changes {
    private Changes() {}

    /** As {@code cpu by 30% and skew.p99 4.0-fold}. */
    static String amounts(List<Contrast> contrasts) {
        return Names.joined(contrasts.stream().map(Changes::amount).toList());
    }

    /** A sentence for each reason why some of these rows do not count, although they have this verdict. */
    static List<String> discounted(List<Contrast> contrasts, Verdict verdict) {
        List<String> sentences = new ArrayList<>();
        for (Discount discount : Discount.values()) {
            List<Contrast> rows = contrasts.stream()
                    .filter(row -> row.verdict() == verdict && row.discount().equals(Optional.of(discount)))
                    .toList();
            if (!rows.isEmpty()) {
                List<String> metrics =
                        rows.stream().map(row -> row.metric().id()).distinct().toList();
                sentences.add("The " + verdict.id() + " " + Names.joined(metrics)
                        + (metrics.size() > 1 ? " do" : " does") + " not count: " + why(discount, rows) + ".");
            }
        }
        return sentences;
    }

    private static String why(Discount discount, List<Contrast> rows) {
        if (discount == Discount.FEW_CALLS) {
            Contrast most = rows.stream()
                    .reduce((one, other) -> other.callNanosPerSecond() > one.callNanosPerSecond() ? other : one)
                    .orElseThrow();
            return "it comes to " + perSecond(most) + ", so there is nothing to "
                    + (most.verdict() == Verdict.BETTER ? "gain" : "lose") + " here";
        }
        return discount == Discount.SMALL ? "the change is under 5%" : "that cost is already in skew and cpu";
    }

    static String scheduler(SiteTable site) {
        return "the scheduler "
                + (site.createdAt().equals(Event.UNKNOWN) ? Names.quoted(site.name()) : "from " + site.createdAt());
    }

    /** As {@code skew.p99 (0.003x to 168x)}. */
    static String range(Contrast contrast) {
        Estimate.Interval interval = requireNonNull(contrast.estimate().interval());
        return contrast.metric().id()
                + (contrast.estimate().scale() == Scale.RATIO
                        ? " (" + times(interval.low()) + " to " + times(interval.high()) + ")"
                        : " (up to " + contrast.metric().format(Math.round(interval.high())) + " more)");
    }

    private static String times(double ratio) {
        return String.format(Locale.ROOT, ratio >= 10 ? "%.0fx" : ratio >= 0.01 ? "%.2fx" : "%.3fx", ratio);
    }

    static String amount(Contrast contrast) {
        String metric = contrast.metric().id();
        double ratio = contrast.estimate().value();
        if (contrast.estimate().scale() == Scale.DIFFERENCE) {
            return metric + " by "
                    + contrast.metric()
                            .format(Math.round(Math.abs(contrast.estimate().value())));
        }
        String amount = ratio >= 2
                ? String.format(Locale.ROOT, "%s %.1f-fold", metric, ratio)
                : metric + " by " + Units.percent(Math.abs(ratio - 1), 1);
        return contrast.metric() == Metric.CALL_COST ? amount + " (" + perSecond(contrast) + ")" : amount;
    }

    private static String perSecond(Contrast calls) {
        return Units.duration(Math.round(calls.callNanosPerSecond())) + " a second at " + calls.callRate();
    }
}
