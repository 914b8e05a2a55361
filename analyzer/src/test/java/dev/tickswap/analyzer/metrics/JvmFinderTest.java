package dev.tickswap.analyzer.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.attach.TargetJvm.Listed;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmFinderTest {
    private final List<String> notices = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "com.example.Server, com.example.Server --port 80, true",
        "Server, com.example.Server, true",
        "com.example.Server, shop/com.example.Server, true",
        "Server, com.example.WebServer, false",
        "Server, com.example.Tool com.example.Server, false",
        "shop.jar, shop.jar, true",
        "shop.jar, /opt/my apps/shop.jar --port 80, true",
        "a/shop.jar, /opt/a/shop.jar, true",
        "a/shop.jar, /opt/b/shop.jar, false",
        "shop.jar, /opt/workshop.jar, false",
        "shop.jar, /opt/tickswap.jar metrics /opt/shop.jar, false",
        "shop.jar, com.example.Tool /opt/shop.jar, false",
        "jar, shop.jar, false"
    })
    void aNameIsAWholeMainClassOrJarAndNeverAnArgument(String name, String command, boolean matches) {
        assertThat(new JvmFinder(name, notices::add)
                        .next(List.of(new Listed(1, command)))
                        .isPresent())
                .isEqualTo(matches);
    }

    @Test
    void itWaitsWhileThereIsNoneOrSeveralAndSaysSoOnce() {
        var finder = new JvmFinder("Main", notices::add);
        List<Listed> two = List.of(new Listed(1, "Main"), new Listed(2, "Main"));

        assertThat(Stream.of(List.<Listed>of(), List.<Listed>of(), two, two).map(finder::next))
                .containsOnly(OptionalLong.empty());
        assertThat(finder.next(two.subList(1, 2))).hasValue(2);
        assertThat(notices).hasSize(2).last().asString().contains("[1, 2] all run Main");
    }

    @Test
    void aProcessThatRefusesOrWasFollowedIsLeftAloneUntilItRestarts() {
        var finder = new JvmFinder("Main", notices::add);
        List<Listed> first = List.of(new Listed(1, "Main"));
        List<Listed> second = List.of(new Listed(2, "Main"));

        assertThat(Stream.generate(() -> finder.next(first)).limit(10).filter(OptionalLong::isPresent))
                .hasSize(3);
        assertThat(finder.next(second)).hasValue(2);
        finder.leaveAlone(2);
        assertThat(finder.next(second)).isEmpty();
        assertThat(finder.next(first)).hasValue(1);
    }
}
