package dev.tickswap.analyzer.ab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AllowanceTest {
    private final AtomicLong clock = new AtomicLong(Long.MAX_VALUE - 5);
    private final Allowance allowance = new Allowance(Duration.ofNanos(30), clock::get);

    @BeforeEach
    void startTheFirst() {
        assertThat(allowance.fitsAnother()).isTrue();
    }

    @Test
    void steadyRoundsFillTheTime() {
        assertThat(fitsAfter(10)).isTrue();
        assertThat(fitsAfter(10)).isTrue();
        assertThat(fitsAfter(10)).isFalse();
    }

    @Test
    void oneSlowRoundIsExpectedAgain() {
        assertThat(fitsAfter(14)).isTrue();
        assertThat(fitsAfter(3)).isFalse();
    }

    private boolean fitsAfter(long roundNanos) {
        clock.addAndGet(roundNanos);
        return allowance.fitsAnother();
    }
}
