package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.PropertySpy;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A class of the JDK reads its properties once. If the agent initializes it, {@code main} is too late to set them. */
class EarlyPropertiesIT {
    private static final List<String> THE_AGENTS_OWN =
            List.of("java.specification.version", "sun.java.command", "java.class.path");
    private static final List<String> IN_THE_MANUAL = List.of("stackwalk.debug", "jdk.trackAllThreads");

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void theAgentFixesNoPropertyBeforeMainButTwoForDiagnostics(Jdk jdk) throws Exception {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", PropertySpy.class.getName());
        Path spy = folder.resolve("spy.jar");
        // In a jar, so that the JDK has read what it needs to open one before the spy looks.
        try (var jar = new JarOutputStream(Files.newOutputStream(spy), manifest)) {
            String file = PropertySpy.class.getName().replace('.', '/') + ".class";
            jar.putNextEntry(new JarEntry(file));
            Files.copy(Launch.TEST_CLASSES.resolve(file), jar);
        }
        List<String> allowed = new ArrayList<>(read(jdk, "-javaagent:" + spy));
        allowed.addAll(THE_AGENTS_OWN);
        allowed.addAll(IN_THE_MANUAL);

        assertThat(read(jdk, "-javaagent:" + spy, Jars.agent("strict,verbose,tick=0.5ms,wake=tick,cancel=remove")))
                .containsAll(THE_AGENTS_OWN)
                .isSubsetOf(allowed);
    }

    private List<String> read(Jdk jdk, String... agents) throws Exception {
        return new Launch(jdk, folder)
                .brief()
                .flags(agents)
                .flags("-cp", folder.resolve("spy.jar").toString(), PropertySpy.class.getName())
                .run()
                .succeeded()
                .out()
                .lines()
                .toList();
    }
}
