package dev.tickswap.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.core.config.Settings.Cancel;
import dev.tickswap.core.config.Settings.TimerClock;
import dev.tickswap.core.config.Settings.Wake;
import dev.tickswap.core.engine.EngineKind;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
    private static Settings settings(String text, SchedulerKind api) {
        return Options.parse(text).settingsFor(api, List.of());
    }

    @Test
    void noOptionsMeanAnExactWheel() {
        assertThat(settings(null, SchedulerKind.EXECUTOR))
                .extracting(
                        Settings::engine,
                        Settings::tickNanos,
                        Settings::autoTick,
                        Settings::slots,
                        Settings::wake,
                        Settings::spinNanos,
                        Settings::cancel,
                        Settings::timerClock,
                        Settings::decorated,
                        Settings::sample)
                .containsExactly(
                        EngineKind.WHEEL,
                        1_000_000L,
                        false,
                        List.of(256, 64, 64, 64, 64),
                        Wake.EXACT,
                        200_000L,
                        Cancel.KEEP,
                        TimerClock.WALL,
                        Settings.Decorated.KNOWN,
                        Settings.SAMPLE_NOT_GIVEN);
    }

    @Test
    void caseSpacesAndStrayCommasDoNotMatter() {
        assertThat(settings(" Engine = HASHED-Wheel ,, TICK=0.5 MS,slots= 100 ,wake=Spin,", SchedulerKind.EXECUTOR))
                .isEqualTo(settings("engine=hashed-wheel,tick=500us,slots=100,wake=spin", SchedulerKind.EXECUTOR))
                .extracting(Settings::tickNanos, Settings::slots)
                .containsExactly(500_000L, List.of(100));
    }

    @Test
    void anApisOwnEngineWinsInEitherOrder() {
        assertThat(settings("timer-engine=list,engine=heap", SchedulerKind.TIMER)
                        .engine())
                .isEqualTo(EngineKind.LIST);
        assertThat(settings("timer-engine=list,engine=heap", SchedulerKind.EXECUTOR)
                        .engine())
                .isEqualTo(EngineKind.HEAP);
    }

    @Test
    void aTimersTickIsWholeMilliseconds() {
        assertThat(settings("tick=100us", SchedulerKind.TIMER).tickNanos()).isEqualTo(1_000_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine=whel | unknown engine "whel"; choose one of wheel, heap, jdk, hashed-wheel, tree, list
            timer-engine= | unknown timer-engine ""
            egnine=heap | unknown option "egnine"; the nearest known one is "engine"
            tick=5 | wrong tick "5"; give a duration with a unit
            tick=0ms | from 1us to 1h
            tick=999999999999999999d | from 1us to 1h
            slots=256/1 | from 2 to 65536
            slots=2/2/2/2/2/2/2/2/2 | 1 to 8 numbers
            engine=hashed-wheel,slots=8/8 | hashed-wheel has one level
            sample=0 | a whole number from 1
            strict=maybe | true or false
            heap | unknown option "heap"; write engine=heap
            JDK | write engine=jdk
            whel | write engine=wheel
            remove | write cancel=remove
            spin | write wake=spin
            Run.jfr | write record=Run.jfr
            verbos | the nearest known one is "verbose"
            record=s.jfr;engine=heap | the separator of options is a comma, not ";"
            record=s.jfr engine=heap | not a space
            record=s.jfr:verbose | not ":"
            record=out/s;config=/etc/x | not ";"
            engine=heap;record=s.jfr | has the option record in it
            config=a.properties&engine=heap | not "&"
            record=s.jfr # note | ends in a comment
            record=s.jfr; | ends in the separator ";"
            record-keep=-1 | a whole number from 0 to 1000
            record= | the path of a file
            record=a.jfr,record-max-size=lots | a size with a unit
            """)
    void aWrongOptionIsNamedWithItsRemedy(String text, String message) {
        assertThatThrownBy(() -> Options.parse(text))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run #2.jfr", "a;b.jfr", "my engine=heap/run.jfr", "C:/help/a.jfr", "'s.jfr;engine=heap'"})
    void anOddPathThatIsMeantStays(String path) {
        assertThat(Options.parse(Options.withAbsolutePaths("record=" + path))
                        .record()
                        .pattern())
                .endsWith(path.replace("'", ""));
    }

    @Test
    void aRecordPathGetsThePidAndTime() {
        assertThat(Options.parse("record=my runs/%p-%t.jfr")
                        .record()
                        .file(42, () -> LocalDateTime.of(2030, 1, 2, 3, 4, 5)))
                .isEqualTo(Path.of("my runs/42-2030_01_02_03_04_05.jfr").toAbsolutePath());
    }

    @Test
    void anEscapedPathIsTakenLiterally() {
        Path path = Path.of("a,b,,c=100%p,").toAbsolutePath();
        Options options = Options.parse("record=" + Options.escapePath(path) + ",engine=heap");
        assertThat(options.record().file(1, () -> LocalDateTime.MIN)).isEqualTo(path);
        assertThat(options.withoutPaths()).isEqualTo("engine=heap");
    }

    @Test
    void pathsCanBeMadeAbsoluteForAnotherJvm() {
        String text = Options.withAbsolutePaths("verbose,record=a,,%p.jfr");
        assertThat(Options.parse(text).record().pattern())
                .isEqualTo(Path.of("a,%p.jfr").toAbsolutePath().toString());
        assertThat(Options.parse(text).verbose()).isTrue();
    }
}
