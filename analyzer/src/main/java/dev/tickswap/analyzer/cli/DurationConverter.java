package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.text.Units;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads every {@link Duration} option, as {@code 30s} or {@code 1.5m}. */
final class DurationConverter implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        return Duration.ofNanos(Units.parseDuration(text)
                .orElseThrow(() -> new TypeConversionException(
                        "\"" + text + "\" is not a duration; give a number and one of ns, us, ms, s, m, h, d")));
    }
}
