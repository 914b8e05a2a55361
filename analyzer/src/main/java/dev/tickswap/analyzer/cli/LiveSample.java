package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Settings;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --sample} option of the commands that record a running JVM, as a mixin. */
final class LiveSample {
    @Option(
            names = "--sample",
            paramLabel = "N|auto",
            converter = Checked.class,
            description =
                    "Record one timer in N, or thin only past 5,000 events a second. Default: auto, unless the agent has a sample of its own.")
    private String sample = "";

    static final class Checked implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            try {
                Settings.parseSample(text.strip());
                return text.strip();
            } catch (OptionException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    boolean isGiven() {
        return !sample.isEmpty();
    }

    /** Returns the JVM, whose recordings will have this sample. */
    TargetJvm applyTo(TargetJvm jvm) {
        jvm.setSample(sample);
        return jvm;
    }
}
