package dev.tickswap.analyzer.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
import org.junit.jupiter.api.Test;

/** What no test can make a real JVM do at will. */
class CompletenessTest {
    private final Completeness completeness = new Completeness("run.jfr", "run.jfr", 0);

    private void agent(int formatVersion) {
        completeness.see(Events.agent(0, formatVersion, "1", "", false, 0, "web-1", 1, "17"));
    }

    @Test
    void dataLossIsDisclosed() {
        agent(1);
        completeness.see(new Event.DataLoss(1, 4_000));
        completeness.see(new Event.DataLoss(2, 96));

        assertThat(completeness.warnings(1)).singleElement().asString().contains("run.jfr", "data loss of 4,096 bytes");
    }

    @Test
    void aNewerFormatIsReadWithAWarning() {
        agent(Schema.FORMAT_VERSION + 1);

        assertThat(completeness.warnings(1)).singleElement().asString().contains("newer agent");
    }
}
