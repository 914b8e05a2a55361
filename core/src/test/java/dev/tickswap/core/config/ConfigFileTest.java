package dev.tickswap.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.core.engine.EngineKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigFileTest {
    private static final String RULES = """
            executor-engine=heap
            slots=8/8
            record=my runs/a.jfr
            scheduler.app.match=com.example.*
            scheduler.app.engine=hashed-wheel
            scheduler.pool.match=*.hikari.*Poo?
            scheduler.pool.engine=jdk
            """;

    @TempDir
    Path folder;

    private Options parse(String content, String more) throws IOException {
        return Options.parse("config=" + Files.writeString(folder.resolve("my rules.properties"), content) + more);
    }

    private static EngineKind engine(Options options, String... stack) {
        return options.settingsFor(SchedulerKind.EXECUTOR, List.of(stack)).engine();
    }

    @Test
    void theInnermostMatchingFrameDecides() throws IOException {
        Options options = parse(RULES, "");
        assertThat(engine(options, "com.zaxxer.hikari.pool.HikariPool", "com.example.Main"))
                .isEqualTo(EngineKind.JDK);
        assertThat(engine(options, "com.example.Main", "com.zaxxer.hikari.pool.HikariPool"))
                .isEqualTo(EngineKind.HASHED_WHEEL);
        assertThat(engine(options, "org.com.example.Main", "com.zaxxer.hikari.PoolBase"))
                .isEqualTo(EngineKind.HEAP);
    }

    @Test
    void theCommandLineWinsOverTopLevelKeysButNotOverRules() throws IOException {
        Options options = parse(RULES, ",executor-engine=list,tick=2ms");
        assertThat(engine(options, "Other")).isEqualTo(EngineKind.LIST);
        assertThat(options.settingsFor(SchedulerKind.EXECUTOR, List.of("com.example.Main")))
                .extracting(Settings::engine, Settings::tickNanos, Settings::slots)
                .containsExactly(EngineKind.HASHED_WHEEL, 2_000_000L, List.of(512));
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
        String typed = "\ufeff# comment\r\n  EXECUTOR-Engine : Heap  \r\n\r\nrecord = \"my runs/a.jfr\"\t\r"
                + "Scheduler.App.Match\u00a0= COM.example.* \r\nscheduler.APP.engine = Tree";
        Options options = parse(typed, "");
        assertThat(engine(options, "Other")).isEqualTo(EngineKind.HEAP);
        assertThat(engine(options, "com.example.Main")).isEqualTo(EngineKind.TREE);
        assertThat(options.record().pattern()).isEqualTo("my runs/a.jfr");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tik=1ms | unknown option "tik"; the nearest known one is "tick"
            scheduler.a.mach=x | unknown option "scheduler.a.mach"; the nearest known one is "match"
            schedular.a.match=x | the nearest known one is "scheduler.a.match"
            scheduler.engine=heap | scheduler.NAME.match
            scheduler.a.engine=heap | scheduler.a matches nothing
            scheduler.a.record=x | cannot be set per scheduler
            engine=whel | unknown engine "whel"
            record=c.jfr  # note | ends in a comment
            record=c.jfr # was engine=heap and b.jfr | ends in a comment
            engine=heap ! note | ends in a comment
            scheduler.a.match=com.* // note | ends in a comment
            record=c.jfr,engine=heap | give each option a line of its own
            record=C:\\temp\\run.jfr | in a config file, write /
            record=caf\ufffd.jfr | in UTF-8
            heap | write engine=heap
            config=other | cannot name another
            """)
    void aWrongLineIsNamedWithItsFile(String line, String message) {
        assertThatThrownBy(() -> parse(line, "")).hasMessageContainingAll("my rules.properties", message);
    }

    @Test
    void anUnreadableFileIsRefusedByCause() throws IOException {
        assertThatThrownBy(() -> Options.parse("config=" + folder.resolve("none")))
                .hasMessageContaining("cannot read");
        assertThatThrownBy(() -> parse("#".repeat(2 << 20), "")).hasMessageContaining("at most 1 MB");
        Path wide = Files.writeString(folder.resolve("wide"), RULES, StandardCharsets.UTF_16);
        assertThatThrownBy(() -> Options.parse("config=" + wide)).hasMessageContaining("save the config file as UTF-8");
    }
}
