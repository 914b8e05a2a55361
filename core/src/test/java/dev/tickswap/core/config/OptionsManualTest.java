package dev.tickswap.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks docs/options.md against the declarations. */
class OptionsManualTest {
    private static String manual;
    private static Map<String, String> valuesByKey;

    @BeforeAll
    static void readTheTable() throws IOException {
        manual = Files.readString(Path.of("../docs/options.md"));
        valuesByKey = Pattern.compile("(?m)^\\| `([a-z-]+)` \\|([^|]*)\\|")
                .matcher(manual.substring(0, manual.indexOf("\n## ")))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2)));
    }

    @Test
    void theTableHasEachOptionAndNoOther() {
        assertThat(valuesByKey.keySet())
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(Option.values()).map(Option::toString).toList());
    }

    @ParameterizedTest
    @EnumSource
    void aRowGivesTheDefaultFirstAndEveryValueAndBound(Option option) {
        String cell = valuesByKey.get(option.toString());
        List<String> words = Arrays.stream(option.type.usage().split("\\|"))
                .filter(word -> word.matches("[a-z0-9/-]+"))
                .toList();
        if (!words.isEmpty()) {
            assertThat(quotedIn(cell)).startsWith(words.get(0)).containsAll(words);
        }
        if (option.type.kind() == ValueType.Kind.CHOICE && !words.isEmpty()) {
            assertThat(quotedIn(cell)).isEqualTo(words);
        }
        if (!option.type.min().isEmpty()) {
            assertThat(cell).contains("from `" + option.type.min() + "` to `" + option.type.max() + "`");
        }
    }

    @Test
    void theKeysOfARuleAreThePerSchedulerOptions() {
        int start = manual.indexOf("and any of", manual.indexOf("A rule is"));
        assertThat(quotedIn(manual.substring(start, manual.indexOf('.', start))))
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(Option.values())
                        .filter(option -> option.scope.isPerScheduler())
                        .map(Option::toString)
                        .toList());
    }

    private static List<String> quotedIn(String text) {
        return Pattern.compile("`([^`]+)`")
                .matcher(text)
                .results()
                .map(word -> word.group(1))
                .toList();
    }
}
