package dev.tickswap.analyzer.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.html.Browser;
import dev.tickswap.analyzer.html.Layout;
import dev.tickswap.analyzer.html.Pages;
import dev.tickswap.analyzer.replay.Candidate;
import dev.tickswap.analyzer.replay.Counts;
import dev.tickswap.analyzer.replay.Outcome;
import dev.tickswap.analyzer.replay.Recommendation;
import dev.tickswap.analyzer.replay.Replay;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReplayPageTest {
    @RegisterExtension
    static final Pages PAGES = new Pages();

    @TestTemplate
    void rowsSayWhyTheyWerePassedOverAndAllFitsAPhone() {
        Browser browser = show("engine=jdk");

        browser.usePhone();

        assertThat(Layout.faults(browser)).isEmpty();
        assertThat(browser.texts("pre")).containsExactly("engine=jdk");
        assertThat(browser.texts(".remark"))
                .containsExactly(
                        "Passed over: wake=tick changes skew.", "Passed over: costs 90 ns; needs under 75 ns.");
        assertThat(browser.texts(".figures")).last().isEqualTo("32.00x\noff the scale");
    }

    @TestTemplate
    void withoutARecommendationThereIsNothingToCopy() {
        Browser browser = show(null);

        assertThat(browser.texts("pre, .remark, .good")).isEmpty();
        assertThat(String.join(" ", browser.texts(".lead"))).contains("The reason.", "The reach.");
    }

    private static Browser show(String recommended) {
        Outcome stock = outcome("engine=jdk", 100);
        List<Outcome> outcomes = List.of(
                outcome("engine=wheel,wake=tick", 50),
                outcome("engine=hashed-wheel,tick=10ms,slots=4096,cancel=remove", 80),
                outcome("engine=heap", 90),
                stock,
                outcome("engine=list", 3_200));
        var scheduler = new Replay.Scheduler(
                "pool", "executor", "com.example.cache.ExpiringCache.initialise:7", 1_000_000, 999_000);
        return PAGES.show(ReplayPage.of(new Replay(
                "run.jfr",
                1_000_000_000,
                2_000_000,
                List.of(scheduler),
                stock,
                outcomes,
                true,
                new Recommendation(
                        recommended,
                        "The reason.",
                        recommended == null
                                ? Map.of()
                                : Map.of(
                                        "engine=wheel,wake=tick",
                                        "wake=tick changes skew",
                                        "engine=heap",
                                        "costs 90 ns; needs under 75 ns")),
                "The reach.",
                List.of())));
    }

    private static Outcome outcome(String options, double nanos) {
        return new Outcome(
                Candidate.parse(options),
                false,
                nanos,
                0.8 * nanos,
                1.2 * nanos,
                new Counts(1, 1_234_567, 19_473, 1_000_000));
    }
}
