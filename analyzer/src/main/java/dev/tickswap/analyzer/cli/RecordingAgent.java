package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Settings;
import java.util.function.Consumer;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --agent} and {@code --sample} options of the commands that record a running JVM, as a mixin. */
final class RecordingAgent extends AgentJar {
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

    boolean hasSample() {
        return !sample.isEmpty();
    }

    /** The JVM's recordings will have the sample. */
    @Override
    TargetJvm connect(long pid, Consumer<String> notices) {
        TargetJvm jvm = super.connect(pid, notices);
        jvm.setSample(sample);
        return jvm;
    }
}
