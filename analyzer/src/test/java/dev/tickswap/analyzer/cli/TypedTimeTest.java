package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.analyzer.recording.Span;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTimeTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static long nanos(String instant) {
        return Instant.parse(instant).toEpochMilli() * 1_000_000;
    }

    private static List<Long> meanings(String text, String from, String to) {
        return TypedTime.parse(text, BERLIN).meanings().apply(new Span(nanos(from), nanos(to)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "90s",
                "+90 s",
                "1m30s",
                "1 min 30 sec",
                "1.5M",
                "1,5m",
                "90 seconds",
                "PT1M30S",
                "-5m",
                "\u22125m",
                "\u20135 minutes",
                "14:02",
                " '14:02:00' ",
                "\uFEFF14:02\r",
                "14:02:00,000",
                "2:02pm",
                "2:02\u202fP.M.",
                "13:02Z",
                "13:02 utc",
                "15:02+02:00",
                "08:02 America/New_York",
                "2026-03-01 14:02",
                "2026/03/01, 14:02",
                "2026-03-01T13:02:00.000Z",
                "2026-03-01T14:02:00+0100",
                "20260301T130200Z",
                "2026-03-01 14:02:00 UTC+01:00",
                "2026-03-01T14:02+01:00[Europe/Berlin]",
                "1772370120",
                "01/03/2026 14:02",
                "3/1/2026 2:02 PM",
                "1.3.2026 14:02,",
                "1 Mar 2026 14:02",
                "March 1, 2026, 14:02",
                "1772370120000"
            })
    void eachWayToTypeOneTimeGivesThatTime(String text) {
        assertThat(meanings(text, "2026-03-01T13:00:30Z", "2026-03-01T13:07:00Z"))
                .containsExactly(nanos("2026-03-01T13:02:00Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "90", "noon", "25:00", "14:02:61", "31/02/2026 14:02", "5 parsecs", "14:02 XYZ", "9999-01-01"
            })
    void whatIsNoTimeIsRefusedWithExamples(String text) {
        assertThatThrownBy(() -> TypedTime.parse(text, BERLIN)).hasMessageContainingAll("is not a time", "14:02");
    }

    @Test
    void aClockTimeIsOnTheDayOnWhichTheRecordingPassedIt() {
        assertThat(meanings("0:30", "2026-03-01T21:00:00Z", "2026-03-02T03:00:00Z"))
                .containsExactly(nanos("2026-03-01T23:30:00Z"));
    }

    @Test
    void aClockTimeThatCameTwiceHasBothMeanings() {
        assertThat(meanings("14:02", "2026-03-01T12:00:00Z", "2026-03-02T14:00:00Z"))
                .containsExactly(nanos("2026-03-01T13:02:00Z"), nanos("2026-03-02T13:02:00Z"));
        assertThat(meanings("2026-10-25 02:30", "2026-10-24T23:00:00Z", "2026-10-25T03:00:00Z"))
                .containsExactly(nanos("2026-10-25T00:30:00Z"), nanos("2026-10-25T01:30:00Z"));
    }
}
