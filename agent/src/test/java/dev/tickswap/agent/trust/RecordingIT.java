package dev.tickswap.agent.trust;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Endings;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordingIT {
    private static final List<String> WAITING =
            List.of("-cp", Launch.TEST_CLASSES.toString(), Endings.class.getName(), "wait");

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void isWrittenOnSystemExitAndHoldsNoSecrets(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder)
                .brief()
                .flags("-Dpassword=hush-property")
                .environment(Map.of("TOKEN", "hush-variable"))
                .agent("engine=heap");
        var result = launch.run(Endings.class, "hush-argument");
        assertThat(result.status()).isEqualTo(7);
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).as("the zone that main chose").startsWith("Asia/Kathmandu");
        launch.recorded().showsBasicsOn("heap");
        Path file = folder.resolve("run.jfr");
        assertThat(Files.readString(file, ISO_8859_1)).contains("basic-pool").doesNotContain("hush-");
        assertThat(RecordingFile.readAllEvents(file))
                .extracting(event -> event.getEventType().getName())
                .contains("jdk.GCConfiguration", "jdk.ActiveRecording", "tickswap.Agent", "tickswap.ProcessCpu");
    }

    @Test
    void isWrittenOnSigtermUnderANameWithThePid() throws Exception {
        try (Fork fork = Fork.startJava(Jdk.current(), Jars.agent("record=" + folder.resolve("run %p.jfr")), WAITING)) {
            fork.send("");
            fork.awaitOutput("worked");
            // Not Process.destroy, which would also close stdin and so let the program exit by itself.
            fork.process().toHandle().destroy();
            assertThat(fork.finish().status()).isEqualTo(143);
            new Recorded(folder.resolve("run " + fork.process().pid() + ".jfr")).showsBasicsOn("wheel");
        }
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void startFlightRecordingGetsTheEventsWithNoSetup(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder)
                .brief()
                .flags(Jars.agent(""), "-XX:StartFlightRecording=filename=" + folder.resolve("run.jfr"));
        assertThat(launch.run(Endings.class, "exit").err()).isEmpty();
        launch.recorded().showsBasicsOn("wheel");
    }

    @Test
    void jcmdGetsThemToo() throws Exception {
        Path file = folder.resolve("jcmd.jfr");
        try (Fork fork = Fork.startJava(Jdk.current(), Jars.agent(""), WAITING)) {
            fork.awaitOutput("Asia");
            var command =
                    List.of(Jdk.current().tool("jcmd"), "" + fork.process().pid(), "JFR.start", "filename=" + file);
            try (Fork jcmd = Fork.start(command, Map.of())) {
                jcmd.finish().succeeded();
            }
            fork.send("\n");
            assertThat(fork.finish().status()).isEqualTo(7);
        }
        new Recorded(file).showsBasicsOn("wheel");
    }
}
