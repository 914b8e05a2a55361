package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Basics;
import dev.tickswap.agent.trust.programs.Endings;
import dev.tickswap.agent.trust.programs.OverwrittenJar;
import dev.tickswap.core.event.Schema;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartUpIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine=whel                | unknown engine "whel"
            egnine=heap                | engine
            tick=5                     | unit
            config=FOLDER/none.txt     | none.txt
            strict=true,record=FOLDER/~/run.jfr | nothing replaces ~
            strict=true,record=FOLDER  | it is a folder
            """)
    void aWrongOptionStopsTheJvmBeforeMainWithOneLine(String options, String cause) throws Exception {
        var result =
                launch(Jars.agent(options.replace("FOLDER", folder.toString()))).run(Endings.class, "exit");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).startsWith("tickswap: ").contains(cause);
    }

    @Test
    void helpListsTheOptionsAndRunsNothing() throws Exception {
        var result = launch(Jars.agent("help")).run(Endings.class, "exit").succeededQuietly();
        assertThat(result.out()).contains("timer-clock", "record-max-age").doesNotContain("worked");
    }

    @Test
    void theJarAsAProgramPrintsUsage() throws Exception {
        assertThat(launch("-jar", Jars.AGENT.toString())
                        .run()
                        .succeededQuietly()
                        .out())
                .contains("Usage: java -javaagent:", "timer-clock");
    }

    @Test
    void verboseAndTheRecordingNameOptionsThatHadNoEffect() throws Exception {
        Path rules = Files.writeString(
                folder.resolve("rules.properties"), "scheduler.used.match=*.Basics\nscheduler.idle.match=no.such.*\n");
        var launch = launch().agent("verbose,engine=jdk,wake=spin,config=" + rules);
        String err = launch.run(Basics.class).succeeded().err();
        String recorded = RecordingFile.readAllEvents(folder.resolve("run.jfr")).stream()
                .filter(event -> event.getEventType().getName().equals("tickswap.Agent"))
                .max(Comparator.comparing(RecordedEvent::getStartTime))
                .orElseThrow()
                .getString("noEffect");
        for (String said : List.of(err, recorded)) {
            assertThat(said)
                    .contains("wake=spin has no effect", "scheduler.idle has had no effect")
                    .doesNotContain("scheduler.used");
        }
    }

    @Test
    void verboseNamesEachSchedulerAndItsEngine() throws Exception {
        var result = launch(Jars.agent("verbose=true,executor-engine=tree,timer-engine=jdk,cancel=remove"))
                .run(Basics.class)
                .succeeded();
        assertThat(result.err().lines())
                .satisfiesExactly(
                        pool -> assertThat(pool)
                                .contains("executor", "Basics.pool:")
                                .endsWith("uses tree"),
                        timer -> assertThat(timer).contains("Basics.timer:", "uses heap, not jdk, because"));
    }

    @Test
    void anAgentGivenTwiceKeepsItsFirstOptions() throws Exception {
        var launch = launch().agent("engine=list").flags(Jars.agent("engine=heap"));
        assertThat(launch.run(Basics.class).succeeded().err()).hasLineCount(1).contains("twice");
        launch.recorded().showsBasicsOn("list");
    }

    @Test
    void whenWeavingFailsTheApplicationRunsStockOrStopsIfStrict() throws Exception {
        Path unable = Files.copy(Jars.AGENT, folder.resolve("unable.jar"));
        try (var jar = FileSystems.newFileSystem(unable)) {
            Path manifest = jar.getPath("META-INF/MANIFEST.MF");
            Files.writeString(manifest, Files.readString(manifest).replace("Classes: true", "Classes: false"));
        }
        Fork.Result warned = launch("-javaagent:" + unable).run(Basics.class).succeeded();
        assertThat(warned.err()).hasLineCount(1).contains("retransform", "runs on the JDK's own timers");
        Fork.Result stopped = launch("-javaagent:" + unable + "=strict=true").run(Endings.class, "exit");
        assertThat(stopped.status()).isEqualTo(3);
        assertThat(stopped.out()).isEmpty();
        assertThat(stopped.err()).hasLineCount(1).contains("strict");
    }

    @Test
    void theJarCanBeOverwrittenWhileTheAgentRuns() throws Exception {
        Path jar = Files.copy(Jars.AGENT, folder.resolve("agent.jar"));
        var launch = launch("-javaagent:" + jar + "=record=" + folder.resolve("run.jfr"));

        launch.run(OverwrittenJar.class, jar).succeededQuietly();

        launch.recorded().showsBasicsOn("wheel");
    }

    @Test
    void aPlainStartRetransformsNoClass() throws Exception {
        String log = launch(Jars.agent("engine=wheel"), "-Xlog:class+load,redefine+class+load")
                .run(Endings.class, "exit")
                .out();
        assertThat(log.lines())
                .anyMatch(line -> line.contains("executor.SwappedQueue"))
                .noneMatch(line -> line.contains("redefined name="));
    }

    /** JFR would pause the JVM for each one that came later. */
    @Test
    void everyEventTypeIsRegisteredBeforeMainWhenARecordingIsAskedFor() throws Exception {
        Path log = folder.resolve("classes.log");

        launch(Jars.agent("record=" + folder.resolve("early.jfr")), "-Xlog:class+load:file=" + log)
                .run(Basics.class)
                .succeededQuietly();

        assertThat(Files.readAllLines(log).stream().takeWhile(line -> !line.contains(Basics.class.getName())))
                .filteredOn(line -> line.matches(
                        ".* (jdk.jfr.DynamicEvent\\d+|\\S+lasting.event.\\w+Event) source: __VM_Redefine.*"))
                .hasSameSizeAs(Schema.types());
    }

    @Test
    void theJarHoldsOnlyOurClassesAndRelocatedAsm() throws Exception {
        try (var jar = new JarFile(Jars.AGENT.toFile())) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .contains("dev/tickswap/agent/TickswapAgent.class", "META-INF/licenses/ASM")
                    .contains("dev/tickswap/shaded/asm/ClassReader.class")
                    .allMatch(name -> name.matches("dev/tickswap/(agent|core|shaded/asm)/.*\\.class"
                            + "|META-INF/(MANIFEST.MF|licenses/ASM)"));
        }
    }

    private Launch launch(String... flags) {
        return new Launch(Jdk.current(), folder).brief().flags(flags);
    }
}
