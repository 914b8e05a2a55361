package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Libraries;
import dev.tickswap.agent.trust.programs.TomcatApp;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LibrariesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void springReactorHikariAndGuavaWorkAndTheirTasksHaveTheApplicationsNames(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder)
                .agent("engine=wheel")
                .brief()
                .libraries("spring-context", "spring-aop", "spring-beans", "spring-core", "spring-expression")
                .libraries(
                        "jspecify",
                        "commons-logging",
                        "micrometer-observation",
                        "micrometer-commons",
                        "slf4j-api",
                        "slf4j-nop")
                .libraries("reactor-core", "reactive-streams", "HikariCP", "h2", "guava", "failureaccess");

        launch.run(Libraries.class).succeededQuietly();

        Recorded recorded = launch.recorded();
        assertSpring(recorded);
        assertReactor(recorded);
        assertHikari(recorded);
        assertGuava(recorded);
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void tomcatStopsALeakedTimerAndTheUndeployedLoaderIsCollected(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder)
                .agent("engine=wheel")
                .brief()
                .libraries("tomcat-embed-core", "tomcat-annotations-api");
        // As Tomcat's own start script does.
        Stream.of("lang", "io", "util", "util.concurrent")
                .forEach(name -> launch.flags("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
        launch.flags("--add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED");

        launch.run(TomcatApp.class, folder).succeededQuietly();

        Recorded recorded = launch.recorded();
        RecordedEvent leaked = recorded.scheduler("leaked", "wheel", "WebApplication.contextInitialized");
        assertThat(leaked.getString("state")).isEqualTo("cancelled");
        assertThat(recorded.tasks("TimerFire", leaked)).containsOnly("WebApplication$Beat");
        assertThat(recorded.tasks("TimerFire", recorded.scheduler("shared", "wheel", "TomcatApp.main")))
                .contains("WebApplication$Beat", "WebApplication.fail");
        assertThat(recorded.tasks("TaskFailed", recorded.scheduler("shared"))).containsOnly("WebApplication.fail");
        assertThat(recorded.tasks("TimerFire", recorded.scheduler("decorating", "jdk", "TomcatApp.main")))
                .contains("WebApplication$Beat");
    }

    private static void assertSpring(Recorded recorded) {
        RecordedEvent plain = recorded.scheduler("spring-plain", "wheel", "SpringApp.scheduler");
        RecordedEvent decorated = recorded.scheduler("spring-decorated", "wheel", "SpringApp.scheduler");
        for (RecordedEvent scheduler : List.of(plain, decorated)) {
            assertThat(recorded.tasks("TimerFire", scheduler))
                    .containsOnly("SpringApp$Jobs.poll", "SpringApp$Jobs.report", "SpringApp$Reminder");
            assertThat(recorded.tasks("TimerCancel", scheduler))
                    .contains("SpringApp$Jobs.poll")
                    .containsOnlyOnce("SpringApp$Reminder");
        }
    }

    private static void assertReactor(Recorded recorded) {
        RecordedEvent single = recorded.scheduler("reactor-single", "wheel", "ReactorApp.run");
        assertThat(recorded.tasks("TimerFire", single))
                .contains("ReactorApp$Direct")
                .anyMatch(task -> task.contains("FluxInterval"));
        assertThat(recorded.tasks("TimerCancel", single)).anyMatch(task -> task.contains("MonoDelay"));
        recorded.scheduler("reactor-elastic", "wheel", "ReactorApp.admitsOnlyUpToItsCap");
    }

    private static void assertHikari(Recorded recorded) {
        RecordedEvent keeper = recorded.scheduler("orders:housekeeper", "wheel", "HikariApp.run");
        assertThat(keeper.getBoolean("removeOnCancel")).isTrue();
        assertThat(recorded.tasks("TimerFire", keeper)).contains("com.zaxxer.hikari.pool.HikariPool$HouseKeeper");
        assertThat(recorded.tasks("TimerCancel", keeper))
                .filteredOn(task -> task.endsWith("ProxyLeakTask"))
                .hasSize(20);
        assertThat(recorded.tasks("TimerCancel", keeper)).contains("com.zaxxer.hikari.pool.HikariPool$MaxLifetimeTask");
    }

    private static void assertGuava(Recorded recorded) {
        RecordedEvent pool = recorded.scheduler("guava", "wheel", "GuavaApp.run");
        assertThat(recorded.tasks("TimerFire", pool)).contains("GuavaApp.answer", "GuavaApp.fail");
        assertThat(recorded.tasks("TimerCancel", pool)).hasSize(1);
        assertThat(recorded.tasks("TaskFailed", pool)).containsOnly("GuavaApp.fail");
    }
}
