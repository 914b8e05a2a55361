package dev.tickswap.agent.source.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.weave.ClassPlan;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryTest {
    @ParameterizedTest
    @CsvSource({
        "io/netty/util/HashedWheelTimer, netty-wheel",
        "io/grpc/netty/shaded/io/netty/util/HashedWheelTimer$Worker, netty-wheel",
        "com/datastax/oss/driver/shaded/netty/util/concurrent/PromiseTask, netty-loop",
        "kafka/utils/timer/SystemTimer, kafka",
        "org/quartz/core/JobRunShell, quartz",
        "com/example/notnetty/util/HashedWheelTimer, ''",
        "org/apache/dubbo/common/timer/HashedWheelTimer, ''",
        "io/netty/util/HashedWheelTimer$1, ''",
        "HashedWheelTimer, ''",
    })
    void aLibraryIsKnownByTheEndOfAClassName(String className, String kind) {
        assertThat(Stream.of(Libraries.all())
                        .filter(library -> library.covers(className))
                        .map(library -> library.kind.toString())
                        .reduce("", String::concat))
                .isEqualTo(kind);
    }

    @Test
    void exactlyTheClassesThatAPlanChangesAreWaitedFor() throws Exception {
        for (Library library : Libraries.all()) {
            var plan = Class.forName(library.plan)
                    .asSubclass(LibraryPlan.class)
                    .getConstructor()
                    .newInstance();
            for (ClassPlan each : plan.classes()) {
                assertThat(library.covers(each.name()))
                        .as(each.name())
                        .isEqualTo(!each.edits().isEmpty());
            }
        }
    }
}
