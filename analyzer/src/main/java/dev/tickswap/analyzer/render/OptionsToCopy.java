package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The options that a comparison advises, in a form that reaches only the schedulers that the advice is for. */
final class OptionsToCopy {
    private OptionsToCopy() {}

    static List<Block> of(Comparison comparison) {
        String options = comparison.options();
        SiteTable site = comparison.onlyFor();
        if (options == null) {
            return List.of();
        }
        if (site == null) {
            return List.of(new Block.Code("Agent options to copy", List.of(options)));
        }
        return perScheduler(options).map(own -> scoped(own, site)).orElse(List.of());
    }

    /** Empty if the options are in a config file, or are not this version's. */
    private static Optional<String> perScheduler(String options) {
        try {
            return options.toLowerCase(Locale.ROOT).contains("config")
                    ? Optional.empty()
                    : Optional.of(Options.parse(options).forNewSchedulers());
        } catch (OptionException e) {
            return Optional.empty();
        }
    }

    private static List<Block> scoped(String options, SiteTable site) {
        boolean located = !site.createdAt().equals(Event.UNKNOWN);
        String quoted = "'" + (located ? site.createdAt() : site.name()).replace("'", "'\\''") + "'";
        Block swap = new Block.Code(
                "For " + Names.quoted(site.name()) + " alone, in a running JVM",
                List.of("tickswap swap PID " + options + " --scheduler " + quoted));
        if (!located) {
            return List.of(swap);
        }
        String creator = site.createdAt().replaceFirst("\\.[^.]*$", "");
        List<String> rule = Stream.concat(Stream.of("match=" + creator), Stream.of(options.split(",", -1)))
                .map(setting -> "scheduler.advised." + setting)
                .toList();
        return List.of(
                swap,
                new Block.Code(
                        "Or as a rule in a config file, beside the baseline's options. It reaches what this class creates",
                        rule));
    }
}
