package dev.tickswap.analyzer.render;

import static dev.tickswap.analyzer.compare.Arms.compare;
import static dev.tickswap.analyzer.compare.Arms.named;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.compare.Arms;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Metric;
import org.junit.jupiter.api.Test;

class ComparisonRenderingTest {
    private final Comparison comparison = compare(
            named("jdk").with(Metric.CASCADE_TOTAL, run -> 0).site("Cache.init:7"),
            named("wheel").times(Metric.SKEW_P50, 0.5).site("Cache.init:7"));

    @Test
    void textGivesRatiosAndDifferencesAndEndsInTheAdvice() {
        assertThat(ComparisonText.render(comparison))
                .containsPattern("skew.p50 +1 ms +502 us\n")
                .containsPattern("skew.p50 +1 ms +0.50x \\(0.50 to 0.50\\) +better\n")
                .containsPattern("cascade.total +0 +\\+1 ms \\(.*\\) +worse\n")
                .contains("Scheduler pool, created at Cache.init:7\n")
                .contains("median over all pairs", "no-difference means", "An engine can change 100%")
                .endsWith("\n" + comparison.advice() + "\n");
    }

    @Test
    void textShowsAQuietSiteOnlyWhereItDiffers() {
        Arms jdk = named("jdk").site("Z.differs:1");
        Arms wheel = named("wheel").site("Z.differs:1", Metric.SKEW_MAX, 2);
        for (int site = 0; site < 6; site++) {
            jdk.site("Same.of:" + site);
            wheel.site("Same.of:" + site);
        }

        assertThat(ComparisonText.render(compare(jdk, wheel)))
                .contains("created at Z.differs:1", "4 more creation sites")
                .doesNotContain("Same.of:5");
    }

    @Test
    void namesStayText() {
        Comparison odd = compare(named("<b>\u001b[2J"), named("wheel"));

        assertThat(ComparisonText.render(odd)).doesNotContain("\u001b");
        assertThat(ComparisonPage.render(odd)).contains("&lt;b&gt;");
    }

    @Test
    void jsonHasARatioOrADifferenceAndNeverInfinity() throws Exception {
        JsonNode json = new ObjectMapper().readTree(ComparisonJson.render(comparison));

        assertThat(json.at("/schemaVersion").intValue()).isEqualTo(1);
        assertThat(json.at("/arms/1/label").textValue()).isEqualTo("wheel");
        assertThat(json.at("/arms/1/runs").intValue()).isEqualTo(10);
        assertThat(json.at("/warnings").isArray()).isTrue();
        assertThat(json.at("/schedulers/1/createdAt").textValue()).isEqualTo("Cache.init:7");
        assertThat(json.at("/schedulers/1/comparisons")).hasSize(7);
        JsonNode skew = json.at("/comparisons/0");
        assertThat(skew.toString()).startsWith("""
                        {"baseline":"jdk","candidate":"wheel","metric":"skew.p50","verdict":"better","ratio":0.5,""");
        assertThat(skew.get("ciLow").doubleValue()).isBetween(0.49, 0.499);
        assertThat(skew.get("ciHigh").doubleValue()).isBetween(0.501, 0.51);
        JsonNode cascade = json.at("/comparisons/3");
        assertThat(cascade.get("ratio").isNull()).isTrue();
        assertThat(cascade.get("difference").longValue()).isEqualTo(1_004_500);
    }

    @Test
    void jsonOfTooFewRunsHasFiguresButNoInterval() throws Exception {
        JsonNode json = new ObjectMapper()
                .readTree(ComparisonJson.render(
                        compare(named("jdk").runs(1), named("wheel").runs(1))));

        assertThat(json.at("/runsNeeded").intValue()).isEqualTo(6);
        assertThat(json.at("/comparisons/0/verdict").textValue()).isEqualTo("too-few-runs");
        assertThat(json.at("/comparisons/0/ratio").doubleValue()).isEqualTo(1);
        assertThat(json.at("/comparisons/0/ciLow").isNull()).isTrue();
    }
}
