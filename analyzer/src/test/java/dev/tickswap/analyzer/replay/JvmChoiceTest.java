package dev.tickswap.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JvmChoiceTest {
    private final List<Optional<Event.Agent>> jvms =
            List.of(jvm("db", 4711), jvm("web", 1), jvm("api", 1), jvm("api", 1), Optional.empty());

    @Test
    void eachJvmIsListedByANameThatPicksIt() {
        assertThatThrownBy(() -> JvmChoice.indexOf("all.jfr", jvms, null))
                .hasMessage(
                        "all.jfr holds the recordings of 5 JVMs; choose one of --jvm 4711 (on db), --jvm web (on web), --jvm jvm-3 (on api), --jvm jvm-4 (on api), --jvm jvm-5");
        assertThat(List.of("4711", "WEB:1", "jvm-3", "jvm-4", "jvm-5"))
                .map(name -> JvmChoice.indexOf("all.jfr", jvms, name))
                .containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    void aNameThatFitsNoneOrSeveralPicksNone() {
        assertThatThrownBy(() -> JvmChoice.indexOf("all.jfr", jvms, "1")).hasMessageContaining("3 JVMs called \"1\"");
        assertThatThrownBy(() -> JvmChoice.indexOf("one.jfr", jvms.subList(0, 1), "47"))
                .hasMessageContaining("no JVM called \"47\"");
    }

    private static Optional<Event.Agent> jvm(String host, long pid) {
        return Optional.of(Events.agent(0, 2, "", "", false, 0, host, pid, "17"));
    }
}
