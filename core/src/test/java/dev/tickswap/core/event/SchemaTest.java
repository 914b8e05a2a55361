package dev.tickswap.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SchemaTest {
    private static final Pattern CODE = Pattern.compile("`([a-z]\\w*)`");
    private static final Pattern HEADING = Pattern.compile("### `(tickswap\\.\\w+)`");
    private static final Pattern ROW = Pattern.compile("\\| `(tickswap\\.\\w+)` \\|.*");

    @Test
    void theManualListsExactlyTheEventsAndTheirFields() throws IOException {
        List<String> manual = Files.readAllLines(Path.of(System.getProperty("tickswap.root", ".."), "docs/events.md"));
        Map<String, Set<String>> declared = new TreeMap<>();
        for (var type : Schema.types()) {
            var names = new TreeSet<>(
                    Schema.of(type).fields().stream().map(Schema.Field::name).toList());
            // The manual gives these once for all the events that have them.
            names.remove("schedulerId");
            if (Event.OfTimer.class.isAssignableFrom(type)) {
                names.removeAll(Set.of("timerId", "task", "weight"));
            }
            declared.put(Schema.nameOf(type), names);
        }

        assertThat(documented(manual)).containsExactlyInAnyOrderEntriesOf(declared);
        assertThat(manual).anyMatch(line -> line.contains("**format version " + Schema.FORMAT_VERSION + "**"));
    }

    @Test
    void everyFieldHasAFormInARecording() {
        for (var type : Schema.types()) {
            assertThat(Schema.of(type).fields()).extracting(Schema.Field::name).doesNotHaveDuplicates();
            checkComponents(type);
        }
    }

    private static void checkComponents(Class<?> record) {
        for (RecordComponent component : record.getRecordComponents()) {
            Class<?> type = component.getType();
            if (type.isRecord()) {
                checkComponents(type);
            } else if (type.isEnum()) {
                assertThat(type.getEnumConstants()).extracting(Object::toString).contains(Event.UNKNOWN);
            } else {
                assertThat(type)
                        .as("%s of %s", component, record)
                        .isIn(long.class, int.class, boolean.class, String.class, List.class);
            }
        }
    }

    /** An event has a heading and a table of fields, or a row whose second cell names them outside brackets. */
    private static Map<String, Set<String>> documented(List<String> manual) {
        Map<String, Set<String>> events = new TreeMap<>();
        Set<String> underHeading = null;
        for (String line : manual) {
            var heading = HEADING.matcher(line);
            var row = ROW.matcher(line);
            if (heading.matches()) {
                underHeading = new TreeSet<>();
                events.put(heading.group(1), underHeading);
            } else if (line.startsWith("#")) {
                underHeading = null;
            } else if (row.matches()) {
                events.put(row.group(1), names(line.split("\\|", -1)[2]));
            } else if (underHeading != null && line.startsWith("| `")) {
                underHeading.addAll(names(line.split("\\|", -1)[1]));
            }
        }
        return events;
    }

    private static Set<String> names(String cell) {
        String bare = cell.replaceAll("\\([^)]*\\)", "");
        var names = new TreeSet<>(
                CODE.matcher(bare).results().map(match -> match.group(1)).toList());
        if (bare.contains("a worker's stack")) {
            names.addAll(Set.of("workerThread", "frames", "frame", "entry"));
        }
        return names;
    }
}
