package dev.tickswap.analyzer.cli;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a process id. To a signal, 0 and below would mean whole groups of processes. */
final class PidConverter implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        if (!text.strip().matches("0*[1-9][0-9]{0,8}")) {
            throw new TypeConversionException(
                    "\"" + text + "\" is not a process id; 'tickswap attach' lists the JVMs that are running");
        }
        return Long.valueOf(text.strip());
    }
}
