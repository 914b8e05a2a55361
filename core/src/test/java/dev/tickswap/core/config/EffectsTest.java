package dev.tickswap.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EffectsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine=jdk,wake=spin                              | wake=spin
            engine=jdk,wake=tick,cancel=remove                | wake=tick
            spin=1ms                                          | spin=1ms
            engine=heap,tick=5ms                              | tick=5ms
            engine=hashed-wheel,tick=auto                     | tick=auto
            engine=tree,slots=8                               | slots=8
            engine=heap,executor-engine=list,timer-engine=jdk | engine=heap
            engine=jdk,decorated=all                          | decorated=all
            sources=executor,timer-clock=monotonic            | timer-clock=monotonic
            sources=kafka,engine=heap                         | engine=heap
            record-max-size=1MB                               | record-max-size=1MB
            record-max-age=1h                                 | record-max-age=1h
            record-keep=2                                     | record-keep=2
            """)
    void anOptionWithoutEffectIsNamed(String options, String idle) {
        assertThat(Options.parse(options).withoutEffect())
                .singleElement()
                .asString()
                .startsWith(idle + " has no effect");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "engine=jdk,wake=exact,cancel=remove,timer-clock=monotonic,sample=10",
                "engine=jdk,timer-engine=heap,wake=spin,spin=1ms",
                "engine=heap,wake=tick,tick=5ms",
                "tick=auto,slots=8/8,decorated=none",
                "record=a.jfr,record-max-size=1MB,record-keep=0"
            })
    void optionsThatApplyAreNotNamed(String options) {
        assertThat(Options.parse(options).withoutEffect()).isEmpty();
    }

    @Test
    void aRuleCanGiveAnOptionItsEffectOrHaveNoneItself() throws IOException {
        Options options = config("""
                engine=jdk
                wake=spin
                scheduler.a.match=a.*
                scheduler.a.engine=heap
                scheduler.b.match=b.*
                scheduler.b.slots=8
                """);
        assertThat(options.withoutEffect()).singleElement().asString().startsWith("scheduler.b.slots=8 has no effect");
        options.settingsFor(SchedulerKind.TIMER, List.of("a.Main"));
        assertThat(options.after(Options.parse("cancel=remove")).unmatchedRules())
                .singleElement()
                .asString()
                .contains("scheduler.b", "b.*");
    }

    @Test
    void aSwapChangesOnlyWhatItNamesAndWinsOverRules() throws IOException {
        Options start = config("timer-engine=list\nwake=tick\nscheduler.a.match=a.*\nscheduler.a.engine=tree\n");
        Options removing = start.after(Options.parse("cancel=remove"));
        assertThat(described(removing, "a.Main")).isEqualTo("engine=tree,wake=tick,cancel=remove");
        assertThat(described(removing, "Other")).isEqualTo("engine=list,wake=tick,cancel=remove");
        Options backAgain = removing.after(Options.parse("engine=jdk")).after(Options.parse("engine=wheel,tick=2s"));
        assertThat(List.of(described(backAgain, "a.Main"), described(backAgain, "Other")))
                .containsOnly("engine=wheel,tick=2s,wake=tick,cancel=remove");
    }

    @Test
    void onlyOptionsThatDifferFromThoseInForceCountAsIgnored() {
        Options asked = Options.parse("engine=wheel,wake=spin,cancel=remove,sources=timer,record=a.jfr");
        assertThat(asked.ignoredBy(Options.parse("cancel=REMOVE"), true)).isEqualTo("wake=spin,sources=timer");
        assertThat(asked.ignoredBy(Options.parse(""), false)).isEqualTo("sources=timer");
    }

    private Options config(String content) throws IOException {
        return Options.parse("config=" + Files.writeString(folder.resolve("rules.properties"), content));
    }

    private static String described(Options options, String creator) {
        return Effects.describe(SchedulerKind.TIMER, options.settingsFor(SchedulerKind.TIMER, List.of(creator)));
    }
}
