package dev.tickswap.analyzer.replay;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks the JVM to replay. In containers many share a pid, or a pid and a host, so each has several names. */
public final class JvmChoice {
    private static final int MOST_LISTED = 10;

    private JvmChoice() {}

    /**
     * The only recording, or the one that {@code wanted} names.
     *
     * @throws UnusableInputException which lists what could have been given
     */
    public static Recording pick(String source, List<Recording> all, @Nullable String wanted) {
        return all.get(indexOf(source, all.stream().map(Recording::jvm).toList(), wanted));
    }

    static int indexOf(String source, List<Optional<Event.Agent>> jvms, @Nullable String wanted) {
        List<List<String>> names = IntStream.range(0, jvms.size())
                .mapToObj(index -> names(jvms.get(index), index))
                .toList();
        int[] matching = IntStream.range(0, jvms.size())
                .filter(index -> wanted == null || names.get(index).stream().anyMatch(wanted.strip()::equalsIgnoreCase))
                .toArray();
        if (matching.length == 1) {
            return matching[0];
        }
        List<String> everyName = names.stream().flatMap(List::stream).toList();
        String choices = IntStream.range(0, Math.min(MOST_LISTED, jvms.size()))
                .mapToObj(index -> "--jvm "
                        + names.get(index).stream()
                                .filter(name -> Collections.frequency(everyName, name) == 1)
                                .findFirst()
                                .orElse("jvm-" + (index + 1))
                        + jvms.get(index).map(jvm -> " (on " + jvm.host() + ")").orElse(""))
                .collect(Collectors.joining(", ", "", jvms.size() > MOST_LISTED ? ", ..." : ""));
        String problem = wanted == null
                ? "the recordings of " + jvms.size() + " JVMs"
                : (matching.length == 0 ? "no JVM" : matching.length + " JVMs") + " called \"" + wanted + "\"";
        throw new UnusableInputException(source + " holds " + problem + "; choose one of " + choices);
    }

    private static List<String> names(Optional<Event.Agent> agent, int index) {
        List<String> names = new ArrayList<>();
        agent.ifPresent(
                jvm -> names.addAll(List.of(Long.toString(jvm.pid()), jvm.host(), jvm.host() + ":" + jvm.pid())));
        names.add("jvm-" + (index + 1));
        return names;
    }
}
