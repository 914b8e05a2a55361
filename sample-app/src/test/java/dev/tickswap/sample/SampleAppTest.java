package dev.tickswap.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.testing.Fork.Result;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleAppTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeouts --size 2000 --duration 100ms | 200 requests
            deep-timeouts --size 2000             | answered
            idle-connections --size 20            | 20 connections
            heartbeats --size 50                  | 50 clients
            mixed --size 1001                     | 1001 one-shots
            burst --size 500                      | 500 spaced and 100 dense timers
            blocked-by-task                       | around 3 slow jobs
            catch-up-burst                        | around 3 slow jobs
            stuck-task                            | one task stuck for 50 ms
            cancelled-retained --size 100         | 100 hour-long timeouts cancelled
            scheduler-leak --size 3               | 3 schedulers made
            late-from-pauses --size 10            | 1500 timers
            cascade-heavy --size 100              | 100 timers fired
            queue-contention --size 1003          | 1003 timeouts
            """)
    void workloadDoesItsWorkOnEitherApi(String line, String outcome) throws InterruptedException {
        for (String api : List.of("--api executor", "--api timer", "--decorate")) {
            assertThat(run(line + " --time-scale 0.01 " + api)
                            .succeededQuietly()
                            .out())
                    .contains(": ok, ", outcome);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "periodic-task-died, on executor: ok",
        "periodic-task-died --decorate, on executor: ok",
        "timer-died, on timer: ok"
    })
    void workloadOfOneApiChoosesIt(String line, String outcome) throws InterruptedException {
        assertThat(run(line + " --time-scale 0.01").succeededQuietly().out()).contains(outcome);
    }

    @Test
    void seedDecidesTheWork() throws InterruptedException {
        assertThat(beats(7)).isEqualTo(beats(7)).isNotEqualTo(beats(1));
    }

    @Test
    void caseAndEqualsSignsDoNotMatter() {
        assertThat(Arguments.parse(List.of("BURST", "--api=Timer", "--duration", "1.5 S")))
                .isEqualTo(Arguments.parse(List.of("burst", "--api", "timer", "--duration", "1500ms")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            brust                        | unknown workload "brust"; choose one of timeouts,
            burst --api wheel            | choose one of executor, timer
            burst --sise 3               | unknown option "--sise"
            burst --size                 | --size needs a value
            burst --size 0               | --size must be from 1 to 10000000
            burst --seed x               | --seed takes a whole number
            burst --duration 10          | a number and a unit
            burst --duration 8d          | from 1ms to 7d
            burst --time-scale NaN       | --time-scale takes a number
            burst --time-scale 0         | from 0.001 to 1000
            burst --api timer --decorate | --decorate needs --api executor
            timer-died --api executor    | cannot happen on --api executor
            scheduler-leak --size 2001   | at most 2000
            clock-step                   | needs libfaketime
            """)
    void wrongUsageGetsOneLine(String line, String cause) throws InterruptedException {
        Result result = run(line);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains(cause);
    }

    private static String beats(int seed) throws InterruptedException {
        return run("heartbeats --time-scale 0.002 --seed " + seed)
                .succeeded()
                .out()
                .split(", ", -1)[2];
    }

    private static Result run(String line) throws InterruptedException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = SampleApp.execute(
                List.of(line.split(" ")), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
