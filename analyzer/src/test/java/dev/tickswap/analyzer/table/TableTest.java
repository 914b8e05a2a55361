package dev.tickswap.analyzer.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
    private final Table<String> table = new Table<>(List.of("Server.lambda$scheduleTheHeartbeat$0"))
            .text("task", name -> name)
            .key("name")
            .duration("p50", name -> 115_000)
            .duration("p99", name -> 1_250_000)
            .key("p99Nanos")
            .field("length", String::length)
            .drop("p50");

    @Test
    void longTextIsCutBeforeAColumnGoesAndFiguresNever() {
        assertThat(table.render("", 80)).contains("Server.lambda$scheduleTheHeartbeat$0  115 us  1.25 ms");
        assertThat(table.render("", 40)).contains("Server.lam...eartbeat$0  115 us  1.25 ms");
        assertThat(table.render("", 36)).contains("1.25 ms").doesNotContain("115 us");
        assertThat(table.render("", 3)).contains("Se...$0  1.25 ms");
    }

    @Test
    void everyLineFits() {
        for (int width = 18; width < 60; width++) {
            int most = width;
            assertThat(table.render("  ", width).lines()).allMatch(line -> line.length() <= most);
        }
    }

    @Test
    void jsonHasTheValuesThatHaveAKey() {
        assertThat(table.json())
                .containsExactly(
                        Map.of("name", "Server.lambda$scheduleTheHeartbeat$0", "p99Nanos", 1_250_000L, "length", 36));
    }

    @Test
    void columnsCanBePickedAndEmptyOnesLeftOut() {
        table.figures("Gone", name -> Cell.MISSING);

        assertThat(table.only("P99", "gone", "p50")
                        .withoutEmptyColumns()
                        .render("")
                        .lines())
                .containsExactly("    P99     p50", "1.25 ms  115 us");
    }
}
