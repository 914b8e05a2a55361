package dev.tickswap.agent.trust.programs;

import java.nio.file.Files;
import java.nio.file.Path;

/** Overwrites the agent's jar in place, as {@code cp} does, before any scheduler is used. */
public final class OverwrittenJar {
    private OverwrittenJar() {}

    public static void main(String[] arguments) throws Exception {
        Files.write(Path.of(arguments[0]), new byte[100]);
        Basics.main(new String[0]);
    }
}
