package dev.tickswap.analyzer.metrics;

import dev.tickswap.analyzer.attach.TargetJvm.Listed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Finds, again and again, the one JVM that runs a main class or jar. */
public final class JvmFinder {
    /** A JVM that is still starting may refuse at first. */
    private static final int ATTEMPTS = 3;

    private final String name;
    private final Consumer<String> notices;
    private final Map<Long, Integer> attemptsLeft = new HashMap<>();
    private String lastNotice = "";

    public JvmFinder(String name, Consumer<String> notices) {
        this.name = name;
        this.notices = notices;
    }

    /** The JVM to try now. If there is none, a notice says why, unless the last one said the same. */
    public OptionalLong next(List<Listed> running) {
        List<Long> pids = running.stream()
                .filter(jvm -> runs(jvm.command()))
                .map(Listed::pid)
                .toList();
        attemptsLeft.keySet().retainAll(pids);
        String notice;
        if (pids.isEmpty()) {
            notice = "waiting for a JVM that runs " + name + "; 'tickswap attach' lists those that are running";
        } else if (pids.size() > 1) {
            notice = "the processes " + pids + " all run " + name
                    + "; waiting until there is one. To follow one of them, give its pid";
        } else if (attemptsLeft.getOrDefault(pids.get(0), ATTEMPTS) == 0) {
            notice = "leaving process " + pids.get(0) + " alone, and waiting for its restart";
        } else {
            attemptsLeft.put(pids.get(0), attemptsLeft.getOrDefault(pids.get(0), ATTEMPTS) - 1);
            lastNotice = "";
            return OptionalLong.of(pids.get(0));
        }
        if (!notice.equals(lastNotice)) {
            notices.accept(notice);
            lastNotice = notice;
        }
        return OptionalLong.empty();
    }

    /** Rules out another attempt on this process: its operator may have taken the agent out on purpose. */
    public void leaveAlone(long pid) {
        attemptsLeft.put(pid, 0);
    }

    /** A command is a main class, {@code module/class} or a jar's path, which may have spaces, and then arguments. */
    private boolean runs(String command) {
        String first = command.split(" ", 2)[0].replace('\\', '/');
        String wanted = name.replace('\\', '/');
        if (!wanted.endsWith(".jar")) {
            return !first.endsWith(".jar")
                    && (first.equals(wanted) || first.endsWith("." + wanted) || first.endsWith("/" + wanted));
        }
        int end = (command + " ").indexOf(".jar ");
        String jar = end >= 0 && first.matches("(\\p{Alpha}:|\\.{1,2})?/.*")
                ? command.substring(0, end).replace('\\', '/') + ".jar"
                : first;
        return jar.equals(wanted) || jar.endsWith("/" + wanted);
    }
}
