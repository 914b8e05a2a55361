package dev.tickswap.analyzer.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Column;
import dev.tickswap.analyzer.table.Hue;
import dev.tickswap.analyzer.table.Share;
import dev.tickswap.analyzer.table.Tone;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

class PageTest {
    private static final String MARKUP = "</script><img src=x onerror=console.log(1)>\"'&amp; caf\u00e9 \ud83d\udd52";

    @RegisterExtension
    static final Pages PAGES = new Pages();

    @TestTemplate
    void markupStaysTextInEveryBlock() {
        var shares = List.of(new Share(new Share.Kind(MARKUP, Hue.RED), 1, MARKUP));
        var steps = new Chart.Steps(
                1_000_000,
                1,
                MARKUP,
                List.of(new Chart.Note(0, MARKUP, MARKUP, new Chart.Span(0, 1_000_000, MARKUP, MARKUP))),
                List.of(new Chart.Mark(0, MARKUP, MARKUP)),
                null);
        var dots = new Chart.Series(MARKUP, Hue.BLUE, Chart.Style.DOTS, List.of(new Chart.Point(0, 5)));
        var card = new Block.Card(
                Tone.BAD,
                MARKUP,
                MARKUP,
                MARKUP,
                MARKUP,
                MARKUP,
                List.of(new Block.Consequence(MARKUP, MARKUP)),
                List.of(MARKUP));
        var section = new Page.Section(
                MARKUP,
                new Block.Lead(List.of(MARKUP)),
                new Block.Notes(List.of(MARKUP)),
                new Block.Code(MARKUP, List.of(MARKUP)),
                new Block.Cards(List.of(card)),
                new Block.Tiles(List.of(new Block.Tile(MARKUP, MARKUP, MARKUP))),
                new Block.Terms(MARKUP, List.of(new Block.Term(MARKUP, Tone.INFO, MARKUP))),
                new Block.Shares(MARKUP, List.of(new Block.Whole(MARKUP, MARKUP, shares))),
                new Intervals(
                        MARKUP,
                        MARKUP,
                        List.of(new Intervals.Row(MARKUP, MARKUP, 1, 0.5, 2, MARKUP, MARKUP, Tone.GOOD, MARKUP))),
                new Grid(
                        MARKUP,
                        MARKUP,
                        List.of(Column.names(MARKUP)),
                        List.of(List.of(Cell.of(MARKUP).withHint(MARKUP)))),
                new Chart(Chart.Kind.DURATIONS_OVER_TIME, MARKUP, MARKUP, List.of(dots), steps));
        Browser browser = PAGES.show(new Page(MARKUP, MARKUP, List.of(section)).html());

        browser.point(browser.spot(".plot", 0.5));
        browser.click("th button");

        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.texts("h1, h2, pre, .note, .lead, dt, td, .verdict, .remark, .stack li, .callout, .mark"))
                .hasSize(13)
                .containsOnly(MARKUP);
        assertThat(browser.texts(".legend, .readout, .order, .consequences"))
                .hasSize(5)
                .allSatisfy(text -> assertThat(text).contains(MARKUP));
        assertThat(browser.eval("document.querySelector('td').title").asText()).isEqualTo(MARKUP);
    }

    @TestTemplate
    void sortingGoesByValueOrAlphabetAndTheTableSaysHow() {
        Browser browser = PAGES.show(new Grid(
                "Fires",
                "Worst first.",
                List.of(Column.names("name"), Column.figures("skew"), Column.moments("at")),
                List.of(
                        List.of(Cell.of("pool-10"), Cell.duration(900_000), Cell.duration(3)),
                        List.of(Cell.of("idle"), Cell.MISSING, Cell.duration(1)),
                        List.of(Cell.of("pool-9"), Cell.duration(20_000_000_000L), Cell.duration(4)),
                        List.of(Cell.of("Timer"), Cell.duration(30_000_000), Cell.duration(2)))));

        browser.click("th:nth-child(2) button");
        assertThat(browser.texts(".order, td:nth-child(2)"))
                .containsExactly("Sorted by skew, greatest first.", "20 s", "30 ms", "900 us", "-");
        browser.click("th:nth-child(2) button");
        assertThat(browser.texts(".order, td:nth-child(2)"))
                .containsExactly("Sorted by skew, least first.", "900 us", "30 ms", "20 s", "-");
        browser.click("th:nth-child(1) button");
        assertThat(browser.texts(".order, td:nth-child(1)"))
                .containsExactly("Sorted by name, A to Z.", "idle", "pool-9", "pool-10", "Timer");
        browser.eval("document.querySelector('th:nth-child(2) button').focus()");
        browser.press("Tab", "Enter");
        assertThat(browser.texts(".order, td:nth-child(3)"))
                .containsExactly("Sorted by time, earliest first.", "1 ns", "2 ns", "3 ns", "4 ns");
    }

    @TestTemplate
    void wideTableBecomesCardsOnAPhoneAndKeepsEverythingInReach() {
        var columns = IntStream.range(0, 10)
                .mapToObj(i -> Column.figures("Figure " + i))
                .toList();
        var rows = IntStream.range(0, 25)
                .mapToObj(i -> Collections.nCopies(10, Cell.count(1_000_000 + i).withHint("com.example.Full")))
                .toList();
        Browser browser = PAGES.show(new Grid("Wide", "", columns, rows));
        String rowsShown =
                "Array.from(document.querySelectorAll('tbody tr')).filter(row => row.checkVisibility()).length";
        String firstCell = "document.querySelector('td').innerText";
        assertThat(browser.texts(".stacked")).isEmpty();

        browser.usePhone();
        assertThat(Layout.faults(browser)).isEmpty();
        assertThat(browser.eval(rowsShown).asInt()).isEqualTo(Grid.FIRST_CARDS);
        assertThat(browser.eval(firstCell).asText()).isEqualTo("1,000,000");

        browser.tap(browser.spot(".all-rows", 0.5));
        browser.tap(browser.spot("[data-toggles=detailed]", 0.5));
        browser.tap(browser.spot("th:nth-child(10)", 0.5));
        assertThat(browser.eval(rowsShown).asInt()).isEqualTo(25);
        assertThat(browser.eval(firstCell).asText()).isEqualTo("1,000,024\ncom.example.Full");
    }

    @TestTemplate
    void whatLiesOffTheScaleGetsAnArrowAndWordsButNoDot() {
        Browser browser = PAGES.show(new Intervals(
                "",
                "",
                List.of(
                        row(0.0001, 0.00005, 0.0002),
                        row(2, 0.5, 524),
                        row(30, 5, 90),
                        row(0, Double.NaN, Double.NaN),
                        row(10, 0.1, 10))));

        assertThat(browser.eval(
                                "Array.from(document.querySelectorAll('.track'), track => Array.from(track.children, part => part.className || part.localName).join())")
                        .toString())
                .isEqualTo("[\"beyond low\",\"i,b,beyond high\",\"i,beyond high\",\"beyond low\",\"i,b\"]");
        assertThat(browser.texts(".figures"))
                .containsExactly("off the scale", "interval runs off the scale", "off the scale", "off the scale", "");
    }

    @TestTemplate
    void theKeyboardCopiesOptions() {
        Browser browser =
                PAGES.show(new Block.Code("Options", List.of("engine=wheel,wake=tick,cancel=remove", "tick=1ms")));
        browser.eval("addEventListener('copy', () => window.copied = getSelection().toString())");

        browser.press("Tab", "Tab", "Enter");

        assertThat(browser.eval("copied").asText()).isEqualTo("engine=wheel,wake=tick,cancel=remove\ntick=1ms");
        assertThat(browser.texts(":focus")).containsExactly("Copied");
    }

    @Test
    void themeFollowsTheSystemUntilSwitched() {
        Browser browser = PAGES.show(new Block.Lead(List.of("text")));
        String brightness = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])";

        browser.prefer("dark");
        assertThat(browser.eval(brightness).asInt()).isLessThan(50);
        browser.prefer("light");
        assertThat(browser.eval(brightness).asInt()).isGreaterThan(200);
        browser.click("#theme");
        assertThat(browser.eval(brightness).asInt()).isLessThan(50);
    }

    @Test
    void longListsAreCutToFitAndSaySo() {
        var row = Collections.nCopies(10, Cell.of("<\u4e2d".repeat(5_000)));
        var grid = new Grid("", "", Collections.nCopies(10, Column.names("name")), Collections.nCopies(100_000, row));

        String html = new Page("", "", List.of(new Page.Section("", grid, grid))).html();

        assertThat(html.getBytes(UTF_8).length).isLessThan(3_000_000).isEqualTo(html.length());
        assertThat(html.contains(" of 100,000 are shown")).isTrue();
        assertThat(html.contains("A to Z, among the rows shown.")).isTrue();
    }

    private static Intervals.Row row(double ratio, double low, double high) {
        return new Intervals.Row("", "", ratio, low, high, "", "", Tone.PLAIN, "");
    }
}
