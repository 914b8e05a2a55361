package dev.tickswap.analyzer.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "999, 999 ns",
        "115432, 115 us",
        "999999, 1 ms",
        "-60000000000, -60 s",
        "3596000000000, 59.9 min",
        "3597500000000, 1 h",
        "3600000000000, 1 h"
    })
    void durationsHaveThreeDigits(long nanos, String text) {
        assertThat(Units.duration(nanos)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.5ms", " 1.5 MS ", "1500us", "1500\u00b5s", ".0015s"})
    void durationsAreReadAsPeopleTypeThem(String text) {
        assertThat(Units.parseDuration(text)).hasValue(1_500_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "ms", "-5ms", "5 parsecs", "1,5ms"})
    void otherTextIsNoDuration(String text) {
        assertThat(Units.parseDuration(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 0%", "1, <1%", "500, 50%", "999, >99%", "1000, 100%"})
    void onlyNoneAndAllRoundToTheEnds(double part, String text) {
        assertThat(Units.percent(part, 1000)).isEqualTo(text);
    }
}
