package dev.tickswap.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The zip, unpacked under a path with spaces and run through a symbolic link. */
@DisabledOnOs(OS.WINDOWS)
class DistributionIT {
    /** The least that docs/install.md asks of a runtime. */
    private static final String JRE_MODULES = "java.instrument,jdk.jfr";

    @TempDir
    static Path folder;

    private static Path home;
    private static Path link;

    @BeforeAll
    static void unpack() throws Exception {
        Path tools = Files.createDirectory(folder.resolve("my tools"));
        try (FileSystem zip = FileSystems.newFileSystem(
                        Jars.ANALYZER.resolveSibling("tickswap-dist.zip"), Map.of("enablePosixFileAttributes", true));
                Stream<Path> entries = Files.walk(zip.getPath("tickswap"))) {
            for (Path entry : entries.toList()) {
                Files.setPosixFilePermissions(
                        Files.copy(entry, tools.resolve(entry.toString())), Files.getPosixFilePermissions(entry));
            }
        }
        home = tools.resolve("tickswap");
        link = Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("bin")).resolve("tickswap"),
                Path.of("../my tools/tickswap/bin/tickswap"));
    }

    @Test
    void demoRunsOnAJreWithJfrAndLittleElse() throws Exception {
        Path jre = folder.resolve("small jre");
        int linked = ToolProvider.findFirst("jlink")
                .map(jlink -> jlink.run(System.out, System.err, "--add-modules", JRE_MODULES, "--output", "" + jre))
                .orElse(1);
        assumeTrue(linked == 0, "this JDK cannot link a runtime");
        Path out = folder.resolve("demo results");

        Fork.Result demo = run(jre, link, "demo", "--runs", "1", "--out", out);

        assertThat(demo.succeeded().out()).contains("jdk", "heap", "wheel");
        assertThat(out.resolve("report.html")).content().contains("Timers per wheel level");
        Fork.Result attach = run(jre, link, "attach");
        assertThat(attach.status()).isEqualTo(3);
        assertThat(attach.err()).contains("jdk.attach").hasLineCount(1);
    }

    @Test
    void versionIsTheBuilds() throws Exception {
        assertThat(run(Jdk.current().home(), link, "--version")
                        .succeededQuietly()
                        .out())
                .matches("tickswap \\d+\\.\\d+\\.\\d+\\S*\n");
    }

    @ParameterizedTest
    @CsvSource({"tickswap rep, replay report", "tickswap export --s, --schema"})
    void bashCompletes(String typed, String offered) throws Exception {
        String script = """
                eval "$("$0" completion)"
                COMP_LINE=$1 COMP_WORDS=($1)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_tickswap
                echo "${COMPREPLY[@]}"
                """;

        Fork.Result result = run(Jdk.current().home(), "bash", "-c", script, link, typed);

        assertThat(result.succeeded().out().strip().split(" ")).containsExactlyInAnyOrder(offered.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "1.8.0_402, java.base jdk.jfr, is older than Java 17",
        "11.0.22,   java.base jdk.jfr, is older than Java 17",
        "21.0.2,    java.base,         lacks the module jdk.jfr"
    })
    void unfitJavaIsRefusedInOneLine(String version, String modules, String cause, @TempDir Path java)
            throws Exception {
        Files.createFile(
                Files.createDirectory(java.resolve("bin")).resolve("java"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.writeString(java.resolve("release"), "JAVA_VERSION=\"" + version + "\"\nMODULES=\"" + modules + "\"\n");

        assertRefused(run(java, link, "--version"), cause);
    }

    @Test
    void wrongJavaHomeIsRefusedInOneLine() throws Exception {
        assertRefused(run(folder, link, "--version"), "has no bin/java");
    }

    @Test
    void copiedLauncherSaysToLinkInstead() throws Exception {
        Path copy = Files.copy(link, link.resolveSibling("copy"));

        assertRefused(run(Jdk.current().home(), copy, "--version"), "symbolic link");
    }

    @Test
    void windowsLauncherHasTheLineEndsThatItsLabelsNeed() {
        assertThat(home.resolve("bin/tickswap.cmd")).content().contains("\r\n").doesNotContainPattern("[^\r]\n");
    }

    @Test
    void everyBundledLibraryIsInTheNotice() throws Exception {
        List<String> listed = Pattern.compile("(?m)^  \\S.*?\\s(picocli|[a-z]+(?:\\.\\w+)+)[\\s,]")
                .matcher(Files.readString(home.resolve("THIRD-PARTY.txt")))
                .results()
                .map(library -> library.group(1).replace('.', '/') + "/")
                .toList();

        try (var jar = new JarFile(home.resolve("lib/tickswap.jar").toFile())) {
            assertThat(jar.versionedStream()
                            .map(entry -> entry.getName().replaceFirst("^META-INF/versions/\\d+/", ""))
                            .filter(name -> name.endsWith(".class") && !name.startsWith("dev/tickswap/")))
                    .isNotEmpty()
                    .filteredOn(name -> listed.stream().noneMatch(name::startsWith))
                    .isEmpty();
            assertThat(new String(
                            jar.getInputStream(jar.getEntry("META-INF/NOTICE")).readAllBytes(), UTF_8))
                    .contains("Jackson", "Apache Commons Statistics");
        }
    }

    private static void assertRefused(Fork.Result result, String cause) {
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).startsWith("tickswap: ").contains(cause).hasLineCount(1);
    }

    private static Fork.Result run(Path javaHome, Object... words) throws Exception {
        var command = new ArrayList<String>();
        Stream.of(words).forEach(word -> command.add(word.toString()));
        try (Fork fork = Fork.start(command, Map.of("JAVA_HOME", javaHome.toString()))) {
            return fork.finish();
        }
    }
}
