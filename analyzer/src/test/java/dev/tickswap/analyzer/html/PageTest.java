package dev.tickswap.analyzer.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.html.Grid.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    private static final String MARKUP = "</script><img src=x onerror=console.log(1)>\"'&amp; caf\u00e9 \ud83d\udd52";

    @TempDir
    static Path folder;

    private static Browser browser;

    @AfterAll
    static void closeBrowser() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void markupStaysTextInEveryBlock() throws IOException {
        var shares = List.of(new Share(new Share.Kind(MARKUP, Hue.RED), 1, MARKUP));
        show(new Page(
                MARKUP,
                MARKUP,
                List.of(new Page.Section(
                        MARKUP,
                        new Block.Lead(List.of(MARKUP)),
                        new Block.Notes(List.of(MARKUP)),
                        new Block.Code(MARKUP),
                        new Block.Cards(List.of(new Block.Card(Tone.BAD, MARKUP, MARKUP, MARKUP, MARKUP, MARKUP))),
                        new Block.Tiles(List.of(new Block.Tile(MARKUP, MARKUP, MARKUP))),
                        new Block.Shares(MARKUP, List.of(new Block.Whole(MARKUP, MARKUP, shares))),
                        new Intervals(MARKUP, List.of(new Intervals.Row(MARKUP, 1, 0.5, 2, MARKUP, MARKUP, Tone.GOOD))),
                        new Grid(
                                MARKUP,
                                List.of(MARKUP),
                                List.of(List.of(Cell.of(MARKUP).withHint(MARKUP)))),
                        new Chart(Chart.Kind.PERCENTILES, MARKUP, MARKUP, List.of(line(MARKUP, 5, 9)))))));

        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.texts("h1, h2, pre, .note, .lead, dt, td:not(.u-value), .verdict, .legend li"))
                .hasSize(9)
                .containsOnly(MARKUP);
        assertThat(browser.eval("document.querySelector('.grid td').title").asText())
                .isEqualTo(MARKUP);
        assertThat(browser.texts(".u-label")).contains(MARKUP);
        assertThat(browser.problems()).isEmpty();
    }

    @Test
    void figuresSortByValueAndNamesByAlphabet() throws IOException {
        show(new Grid(
                "",
                List.of("name", "skew"),
                List.of(
                        List.of(Cell.of("pool-10"), Cell.duration(900_000)),
                        List.of(Cell.of("idle"), Cell.none()),
                        List.of(Cell.of("pool-9"), Cell.duration(20_000_000_000L)),
                        List.of(Cell.of("Timer"), Cell.duration(30_000_000)))));

        browser.click("th:nth-child(2) button");
        assertThat(browser.texts("td:nth-child(2)")).containsExactly("20 s", "30 ms", "900 us", "-");
        browser.click("th:nth-child(2) button");
        assertThat(browser.texts("td:nth-child(2)")).containsExactly("-", "900 us", "30 ms", "20 s");
        browser.click("th:nth-child(1) button");
        assertThat(browser.texts("td:nth-child(1)")).containsExactly("idle", "pool-9", "pool-10", "Timer");
    }

    @Test
    void themeFollowsTheSystemUntilSwitched() throws IOException {
        show(new Block.Lead(List.of("text")));

        browser.prefer("dark");
        assertThat(backgroundBrightness()).isLessThan(50);
        browser.prefer("light");
        assertThat(backgroundBrightness()).isGreaterThan(200);
        browser.click("#theme");
        assertThat(backgroundBrightness()).isLessThan(50);
    }

    @Test
    void chartsSurviveZerosSinglePointsAndNoPoints() throws IOException {
        for (Chart.Kind kind : Chart.Kind.values()) {
            show(
                    new Chart(kind, "zeros", "", List.of(line("a", 0, 0))),
                    new Chart(kind, "one", "", List.of(line("a", 7))),
                    new Chart(kind, "extremes", "", List.of(line("a", 1, 1L << 62))),
                    new Chart(kind, "none", "", List.of(line("a"))));

            assertThat(browser.texts(".chart canvas")).as("%s", kind).hasSize(3);
            assertThat(browser.texts(".chart")).endsWith("Nothing was recorded to draw.");
            assertThat(browser.problems()).isEmpty();
        }
    }

    @Test
    void longListsAreCutToFitAndSaySo() {
        var row = Collections.nCopies(10, Cell.of("<\u4e2d".repeat(5_000)));
        var grid = new Grid("", Collections.nCopies(10, "name"), Collections.nCopies(100_000, row));

        String html = new Page("", "", List.of(new Page.Section("", grid, grid))).html();

        assertThat(html.getBytes(UTF_8).length).isLessThan(3_000_000).isEqualTo(html.length());
        assertThat(html.contains(" of 100,000 are shown")).isTrue();
    }

    private static Chart.Series line(String label, long... values) {
        return Chart.Series.line(
                label,
                Hue.BLUE,
                IntStream.range(0, values.length)
                        .mapToObj(i -> new Chart.Point(i * 90, values[i]))
                        .toList());
    }

    private static int backgroundBrightness() {
        return browser.eval("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])")
                .asInt();
    }

    private static void show(Block... blocks) throws IOException {
        show(new Page("title", "", List.of(new Page.Section("", blocks))));
    }

    private static void show(Page page) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "page", ".html"), page.html());
        if (browser == null) {
            browser = Browser.open(file);
        } else {
            browser.load(file);
        }
    }
}
