package dev.tickswap.analyzer.analysis;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildsTest {
    /** Each word is a periodic task: {@code SITE/TASK/PERIOD}, and {@code /RUN} if it is slow, in milliseconds. */
    private static Analysis build(String tasks) {
        var script = new Script(60 * SECOND);
        Map<String, Script.Scheduler> pools = new LinkedHashMap<>();
        for (String task : tasks.split(" ", -1)) {
            String[] parts = task.split("/", -1);
            Script.Scheduler pool = pools.computeIfAbsent(parts[0], site -> script.scheduler(site.split(":", -1)[0]));
            pool.createdAt = parts[0];
            long period = Long.parseLong(parts[2]) * MS;
            pool.repeat(SECOND, parts[1], period, period + (parts.length > 3 ? Long.parseLong(parts[3]) * MS : 1), 3);
        }
        pools.values().forEach(pool -> pool.stats(60 * SECOND));
        return script.analyze();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            one build                | m:1/A/20 m:2/B/20             | m:1/A/20 m:2/B/20                      | ''
            an added line            | m:1/A/20 m:2/A/20             | m:2/A/20 m:3/A/20                      | m:2>m:1 m:3>m:2
            an added pool            | m:1/A/20 m:2/B/20             | m:1/C/20 m:2/A/20 m:3/B/20             | m:1>m:1 (build 2) m:2>m:1 m:3>m:2
            two roles of one build   | m:1/A/20                      | m:2/B/20                               | ''
            another method           | m:1/A/20                      | n:1/A/20                               | ''
            an added lambda          | m:1/lambda$m$0/20             | m:1/lambda$m$0/900 m:1/lambda$m$1/20   | lambda$m$0>lambda$m$0 (build 2) lambda$m$1>lambda$m$0
            a slow one of one period | m:1/lambda$m$0/20             | m:1/lambda$m$0/20/500 m:1/lambda$m$1/20 | lambda$m$0>lambda$m$0 (build 2) lambda$m$1>lambda$m$0
            one added, one removed   | m:1/A$1/20 m:1/A$2/50         | m:1/A$1/900 m:1/A$2/20                 | A$1>A$1 (build 2) A$2>A$1
            a changed period         | m:1/lambda$m$0/20             | m:1/lambda$m$0/50                      | ''
            two lambdas of one build | m:1/lambda$m$0/20             | m:1/lambda$m$1/50                      | ''
            slow in turn             | m:1/A$1/20/500 m:1/A$2/20     | m:1/A$1/20 m:1/A$2/20/500              | ''
            Kotlin                   | m:1/A.m$lambda-9/20           | m:1/A.m$lambda-10/20                   | A.m$lambda-10>A.m$lambda-9
            digits of a real name    | m:1/Job1/20                   | m:1/Job2/20                            | ''
            """)
    void codeGetsItsEarlierName(String what, String before, String after, String renamed) {
        var builds = new Builds();
        assertThat(builds.match(build(before)).names()).isEmpty();

        // Again, as for the next JVM of the same build.
        for (int jvm = 0; jvm < 2; jvm++) {
            assertThat(builds.match(build(after)).names().entrySet().stream()
                            .map(entry -> entry.getKey() + ">" + entry.getValue())
                            .sorted()
                            .collect(Collectors.joining(" ")))
                    .isEqualTo(renamed);
        }
        assertThat(builds.match(build(before)).names()).isEmpty();
    }
}
