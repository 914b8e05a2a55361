package dev.tickswap.analyzer.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.html.Browser;
import dev.tickswap.analyzer.html.Layout;
import dev.tickswap.analyzer.html.Pages;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The page of a real recording. Leaves its screenshots in target/, as report-light.png and report-dark.png. */
class ReportPageIT {
    @RegisterExtension
    static final Pages PAGES = new Pages();

    @TempDir
    Path folder;

    @TestTemplate
    void pageShowsTheReportOfflineOnALaptopAndAPhone() throws Exception {
        // The title is the path, and this number is as long as any in the temporary folder's name.
        Path recording = folder.resolve("checkout-18446744073709551615.jfr");
        Path page = folder.resolve("run.html");
        Fork.java(Jdk.current(), Jars.agent("record=" + recording), "-jar", Jars.SAMPLE_APP, "catch-up-burst")
                .succeededQuietly();
        report(recording, "-o", page);
        JsonNode json = new ObjectMapper().readTree(report(recording, "--format", "json"));

        Browser browser = PAGES.show(Files.readString(page));
        assertThat(browser.texts("h2")).startsWith("Findings", "Skew", "Queues").contains("Schedulers", "Tasks");
        assertThat(json.get("findings").findValuesAsText("rule")).contains("blocked-by-task");
        assertThat(String.join("\n", browser.texts(".card")))
                .containsSubsequence(json.get("findings").findValuesAsText("message").stream()
                        .distinct()
                        .toList());
        assertThat(browser.texts(".tiles div"))
                .contains(
                        "Fired\n" + Units.count(json.at("/totals/fired").asLong()),
                        "Skew p99\n" + Units.duration(json.at("/skew/p99Nanos").asLong()));
        assertThat(browser.texts("figure:has(canvas) h3"))
                .containsExactly("Skew over time", "Skew by percentile", "Queue depth", "Timers per wheel level");
        for (String theme : List.of("light", "dark")) {
            Files.write(Jars.ANALYZER.resolveSibling("report-" + theme + ".png"), browser.screenshot());
            assertThat(browser.eval(COLOURED_PIXELS))
                    .allSatisfy(pixels -> assertThat(pixels.asInt()).isPositive());
            browser.click("#theme");
        }
        assertThat(browser.texts(".span")).contains("SharedThread$SlowExport");
        assertThat(browser.texts(".stacked")).as("tables too wide for a laptop").isEmpty();
        assertThat(Layout.faults(browser)).isEmpty();
        browser.usePhone();
        assertThat(Layout.faults(browser)).isEmpty();
    }

    /** For each chart. Its axes are grey, so colour is data. */
    private static final String COLOURED_PIXELS = """
            Array.from(document.querySelectorAll('canvas'), canvas => {
              const rgba = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
              return rgba.filter((red, i) => i % 4 === 0 && rgba[i + 3] > 100 && Math.abs(red - rgba[i + 2]) > 60).length;
            })""";

    private static String report(Object... arguments) throws Exception {
        return Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, "report", List.of(arguments))
                .succeededQuietly()
                .out();
    }
}
