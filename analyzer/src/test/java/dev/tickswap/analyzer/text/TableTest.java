package dev.tickswap.analyzer.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
    private final Table table = new Table("task", ">p50", ">p99")
            .row("Server.lambda$scheduleTheHeartbeat$0", "115 us", "1.25 ms")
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
}
