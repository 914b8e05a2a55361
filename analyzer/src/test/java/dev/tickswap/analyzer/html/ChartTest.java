package dev.tickswap.analyzer.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.html.Chart.Kind;
import dev.tickswap.analyzer.html.Chart.Point;
import dev.tickswap.analyzer.html.Chart.Series;
import dev.tickswap.analyzer.html.Chart.Style;
import dev.tickswap.analyzer.table.Hue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChartTest {
    private static final long MS = 1_000_000;
    private static final String AT_PEAK = "6 s to 6.1 s. Beat was late.";

    @RegisterExtension
    static final Pages PAGES = new Pages();

    @TestTemplate
    void keyboardReadsZoomsAndResets() {
        Browser browser = PAGES.show(tenSeconds());
        List<String> whole = Layout.xAxes(browser);

        browser.press("Tab", "Tab");
        assertThat(browser.texts(".readout, .callout, .legend b")).containsExactly("Beat", "400 ms", AT_PEAK);
        browser.press("ArrowLeft");
        assertThat(browser.texts(".readout")).containsExactly("5.9 s to 6 s. Nothing fired. Export was running.");
        browser.press("ArrowLeft");
        assertThat(browser.texts(".readout, .legend b")).containsExactly("1 ms", "5.5 s to 5.6 s.");
        browser.press("+", "+", "+");
        assertThat(Layout.xAxes(browser).get(0)).startsWith("5 s, 5.1 s").endsWith("6.1 s");
        browser.press("End");
        assertThat(Layout.xAxes(browser).get(0)).startsWith("8.8 s");
        browser.press("Escape");
        assertThat(Layout.xAxes(browser)).isEqualTo(whole);
    }

    @TestTemplate
    void fingerReadsZoomsResetsAndStillScrolls() {
        Browser browser = PAGES.show(tenSeconds(), new Block.Lead(Collections.nCopies(100, "text")));
        browser.usePhone();
        List<String> whole = Layout.xAxes(browser);

        browser.tap(browser.spot(".u-over", 0.62));
        assertThat(browser.texts(".readout")).containsExactly(AT_PEAK);
        browser.swipe(browser.spot(".u-over", 0.09), browser.spot(".u-over", 0.41));
        assertThat(Layout.xAxes(browser)).containsExactly("1 s, 2 s, 3 s, 4 s");
        assertThat(browser.texts(".readout").get(0)).isNotEmpty();
        browser.tap(browser.spot(".reset", 0.5));
        assertThat(Layout.xAxes(browser)).isEqualTo(whole);

        Browser.Spot middle = browser.spot(".u-over", 0.5);
        browser.swipe(middle, new Browser.Spot(middle.x() + 20, middle.y() - 150));
        // The touches that Firefox simulates never scroll.
        if (browser instanceof Chromium) {
            assertThat(browser.eval("scrollY").asInt()).isPositive();
        }
        assertThat(Layout.xAxes(browser)).isEqualTo(whole);
    }

    @TestTemplate
    void zoomAndHiddenSeriesOutliveAChangeOfThemeAndWidth() {
        Browser browser = PAGES.show(tenSeconds(), tenSeconds(), curve(5));
        List<String> whole = Layout.xAxes(browser);

        browser.drag(browser.spot(".u-over", 0.195), browser.spot(".u-over", 0.405));
        browser.drag(browser.spot(".half .u-over", 0.19), browser.spot(".half .u-over", 0.41));
        browser.click(".legend button");
        browser.useScreen(600, 768, false);

        assertThat(Layout.xAxes(browser))
                .containsExactly("2 s, 2.5 s, 3 s, 3.5 s, 4 s", "2 s, 2.5 s, 3 s, 3.5 s, 4 s", "p90, p95, p98, p99");
        assertThat(browser.texts("[aria-pressed=false]")).hasSize(1);
        browser.click(".half .reset");
        browser.doubleClick(browser.spot(".u-over", 0.5));
        browser.useLaptop();
        assertThat(Layout.xAxes(browser)).isEqualTo(whole);
    }

    @TestTemplate
    void equalValuesHideNoSeriesAndEmptyStepsStayBlank() {
        var points = List.of(new Point(0, MS), new Point(9, 400 * MS));
        Browser browser = PAGES.show(new Chart(
                Kind.DURATIONS_OVER_TIME,
                "",
                "",
                List.of(
                        new Series("max", Hue.ORANGE, Style.DOTS, points),
                        new Series("p50", Hue.BLUE, Style.DOTS, points)),
                new Chart.Steps(MS, 10, "", List.of(), List.of(), null)));
        // The axes are grey, so colour is data.
        String coloursByThird = """
                (canvas => (rgba => [0, 1, 2].map(third => {
                  const inThird = i => i % 4 === 0 && Math.floor(3 * (i / 4 % canvas.width) / canvas.width) === third;
                  const has = sign => rgba.some((red, i) => rgba[i + 3] > 200 && sign * (red - rgba[i + 2]) > 100 && inThird(i));
                  return (has(1) ? 'orange' : '') + (has(-1) ? 'blue' : '');
                }).join())(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data))(document.querySelector('canvas'))""";

        assertThat(browser.eval(coloursByThird).asText()).isEqualTo("orangeblue,,orangeblue");
    }

    @TestTemplate
    void labelsStayApartOnAPhoneForAnyData() {
        var charts = new ArrayList<Block>(List.of(curve(9)));
        for (Kind kind : Kind.values()) {
            Style style = switch (kind) {
                case PERCENTILES -> Style.LINE;
                case DURATIONS_OVER_TIME -> Style.DOTS;
                case COUNTS_OVER_TIME -> Style.AREA;
            };
            var day = new Chart.Steps(500_000 * MS, 200, "", List.of(), List.of(), null);
            for (List<Point> points : List.of(
                    List.of(new Point(0, 0), new Point(90, 0)),
                    List.of(new Point(0, 7)),
                    List.of(new Point(0, 1), new Point(90, 1L << 52)),
                    List.<Point>of())) {
                charts.add(new Chart(kind, "", "", List.of(new Series("a", Hue.BLUE, style, points)), day));
            }
        }
        Browser browser = PAGES.show(charts.toArray(Block[]::new));
        browser.usePhone();

        assertThat(browser.texts("canvas")).hasSize(10);
        assertThat(browser.texts("figure:not(.chart)")).containsOnly("Nothing was recorded to draw.");
        assertThat(Layout.faults(browser)).isEmpty();
        browser.drag(browser.spot(".panel:not(.half) .u-over", 0.8), browser.spot(".panel:not(.half) .u-over", 0.9));
        assertThat(Layout.faults(browser)).isEmpty();
    }

    /** A fire in each tenth of a second, but for a run from 5.6 s to 6 s that holds one up. */
    private static Chart tenSeconds() {
        List<Point> points = IntStream.range(0, 100)
                .filter(step -> step < 56 || step >= 60)
                .mapToObj(step -> new Point(step, step == 60 ? 400 * MS : MS))
                .toList();
        var note = new Chart.Note(
                60, "Beat", "Beat was late.", new Chart.Span(5_600 * MS, 6_000 * MS, "Export", "Export was running."));
        return new Chart(
                Kind.DURATIONS_OVER_TIME,
                "Skew",
                "",
                List.of(new Series("max", Hue.ORANGE, Style.DOTS, points)),
                new Chart.Steps(100 * MS, 100, "Nothing fired.", List.of(note), List.of(), null));
    }

    private static Chart curve(int nines) {
        List<Point> points = IntStream.rangeClosed(0, 10 * nines)
                .mapToObj(i -> new Point(100 - 100 / Math.pow(10, i / 10.0), (i + 1) * MS))
                .toList();
        return Chart.ofPercentiles("Curve", "", List.of(new Series("all", Hue.BLUE, Style.LINE, points)));
    }

    @TestTemplate
    void aTapOnTheCalloutOrBesideTheChartClosesIt() {
        Browser browser = PAGES.show(tenSeconds());
        browser.usePhone();

        for (String target : List.of(".callout", "h1")) {
            browser.tap(browser.spot(".u-over", 0.62));
            assertThat(browser.texts(".callout")).containsExactly("Beat");
            browser.tap(browser.spot(target, 0.9));
            assertThat(browser.texts(".callout, .readout")).containsExactly("");
        }
    }

    @TestTemplate
    void theReadoutOfAChartThatHasTheKeyboardIsInTheWindow() {
        Block text = new Block.Lead(Collections.nCopies(12, "text"));
        Browser browser = PAGES.show(text, tenSeconds(), text, text, tenSeconds(), text);
        String readoutAndKeysShow = """
                Array.from(document.activeElement.parentElement.querySelectorAll('.plot, .readout, .keys'), part => part.getBoundingClientRect())
                  .every(box => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight)""";

        browser.press("Tab", "Tab");
        assertThat(browser.eval(readoutAndKeysShow).asBoolean()).isTrue();
        browser.press("Tab", "Tab");
        assertThat(browser.eval(readoutAndKeysShow).asBoolean()).isTrue();
        assertThat(browser.texts(".plot:focus ~ .readout")).containsExactly(AT_PEAK);
    }

    @TestTemplate
    void aChartPrintsWholeAtThePapersWidthAndInLightColours() {
        Browser browser = PAGES.show(tenSeconds());
        browser.click("#theme");
        String state = """
                () => [(width => width > 600 && width <= 680)(document.querySelector('canvas').width), getComputedStyle(document.querySelector('.chart')).breakInside,
                  getComputedStyle(document.querySelector('.uplot')).position, getComputedStyle(document.documentElement).colorScheme].join()""";
        browser.eval("addEventListener('beforeprint', () => { window.onPaper = (" + state + ")(); })");

        assertThat(browser.pdf()).startsWith('%', 'P', 'D', 'F');

        assertThat(browser.eval("onPaper").asText()).isEqualTo("true,avoid,static,light");
        assertThat(browser.eval("(" + state + ")()").asText()).isEqualTo("false,auto,absolute,dark");
    }
}
