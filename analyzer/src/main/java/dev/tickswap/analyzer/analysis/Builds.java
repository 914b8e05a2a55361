package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Recognizes creation sites and tasks across builds of one application.
 *
 * <p>An added source line moves {@code Server.start:12} to {@code :13}, and an added lambda turns {@code
 * lambda$start$0} into {@code lambda$start$1}. Dropping the numbers would join two pools, or two lambdas, of one method.
 * So names that differ only in such numbers form a family, and within a family they are paired one to one by their
 * traits: a site's tasks, and a task's scheduler and delay. Equally good pairs are taken in the order of the source.
 */
public final class Builds {
    /** A line, or the number of a lambda, an anonymous class or a proxy, as Java, Kotlin and Scala write them. */
    private static final Pattern NUMBER =
            Pattern.compile("(?<=[$:]|\\$lambda-|\\$Proxy)\\d+(?!\\w)|(?<=CGLIB\\$\\$)\\p{XDigit}+");

    /** Pairing takes quadratic time, so a larger family is matched by its exact names. */
    private static final int MAX_FAMILY = 64;

    private static final long SLOW_RUN_NANOS = 10_000_000;

    private static final Comparator<Code> SOURCE_ORDER =
            Comparator.comparingInt((Code code) -> code.name.length()).thenComparing(Code::name);

    private final Map<String, List<Code>> families = new HashMap<>();

    /** A creation site or a task. Only a task has a {@code scheduledAt}, and can be {@code slow}. */
    private record Code(String name, Set<String> traits, String scheduledAt, boolean slow) {}

    private record Pair(Code known, Code next, double likeness, boolean unmoved, int distance) {
        static final Comparator<Pair> BEST_FIRST = Comparator.comparingDouble((Pair pair) -> -pair.likeness)
                .thenComparing(pair -> pair.known.slow != pair.next.slow)
                .thenComparing(pair -> !pair.unmoved)
                .thenComparingInt(Pair::distance);
    }

    /** Gives this analysis's sites and tasks the names that they had in the first analysis that showed them. */
    public Renaming match(Analysis analysis) {
        Map<String, Code> all = new HashMap<>();
        for (SchedulerSummary scheduler : analysis.forRules().schedulers()) {
            Set<String> traits = traits(all, new Code(scheduler.createdAt(), new HashSet<>(), "", false));
            String name = unnumbered(scheduler.name());
            // A name that is taken from the creating method says nothing more than the site does.
            if (scheduler.tasks().isEmpty() || !scheduler.createdAt().contains(scheduler.name())) {
                traits.add(name);
            }
            for (TaskSummary task : scheduler.tasks()) {
                traits.add(name + " " + family(task.name()));
                traits.add(name + " " + family(task.name()) + " " + rhythm(task));
                boolean slow = task.ownRun().p50Nanos() >= SLOW_RUN_NANOS;
                traits(all, new Code(task.name(), new HashSet<>(), String.valueOf(task.site()), slow))
                        .add(name + " " + rhythm(task));
            }
        }
        Map<String, List<Code>> byFamily = new TreeMap<>();
        all.values().stream()
                .filter(code -> NUMBER.matcher(code.name).find())
                .sorted(SOURCE_ORDER)
                .forEachOrdered(code -> byFamily.computeIfAbsent(family(code.name), unused -> new ArrayList<>())
                        .add(code));
        Map<String, String> names = new HashMap<>();
        byFamily.forEach(
                (family, next) -> pair(families.computeIfAbsent(family, unused -> new ArrayList<>()), next, names));
        names.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
        return new Renaming(names);
    }

    private static Set<String> traits(Map<String, Code> all, Code code) {
        return all.computeIfAbsent(code.name, unused -> code).traits;
    }

    /** A scheduler's name without the counters and ports that differ from one start to the next. */
    public static String unnumbered(String name) {
        return name.replaceAll("\\d+", "");
    }

    private static String family(String name) {
        return NUMBER.matcher(name).replaceAll("");
    }

    /** Its period, or else the size of its delay, which may be computed and so differ a little. */
    private static String rhythm(TaskSummary task) {
        return task.period() != null
                ? "every " + task.period().askedNanos()
                : "after " + Math.round(Math.log1p(task.delay().p50Nanos() / 1e6));
    }

    /** Puts the name of each of {@code next} in {@code names}, and adds those without a match to {@code known}. */
    private static void pair(List<Code> known, List<Code> next, Map<String, String> names) {
        if (Math.max(known.size(), next.size()) > MAX_FAMILY || isUnchanged(known, next)) {
            return;
        }
        Set<String> knownNames = new HashSet<>(Sums.each(known, Code::name));
        Set<String> taken = new HashSet<>();
        for (Pair pair : candidates(known, next)) {
            if (!names.containsKey(pair.next.name) && taken.add(pair.known.name)) {
                names.put(pair.next.name, pair.known.name);
            }
        }
        for (Code code : next) {
            if (!names.containsKey(code.name)) {
                String name = code.name;
                for (int build = 2; !knownNames.add(name); build++) {
                    name = code.name + " (build " + build + ")";
                }
                names.put(code.name, name);
                known.add(new Code(name, code.traits, code.scheduledAt, code.slow));
            }
        }
        known.sort(SOURCE_ORDER);
    }

    private static List<Pair> candidates(List<Code> known, List<Code> next) {
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < known.size(); i++) {
            for (int j = 0; j < next.size(); j++) {
                Code one = known.get(i);
                Code other = next.get(j);
                boolean sameName = one.name.equals(other.name);
                if (sameName || !Collections.disjoint(one.traits, other.traits)) {
                    double shared = (double)
                            one.traits.stream().filter(other.traits::contains).count();
                    // Sites on neighbouring lines that all move by one take each other's names.
                    boolean unmoved = sameName
                            && (one.scheduledAt.isEmpty()
                                    ? known.size() != next.size()
                                    : one.scheduledAt.equals(other.scheduledAt));
                    double likeness = shared / (one.traits.size() + other.traits.size());
                    pairs.add(new Pair(one, other, likeness, unmoved, Math.abs(i - j)));
                }
            }
        }
        pairs.sort(Pair.BEST_FIRST);
        return pairs;
    }

    private static boolean isUnchanged(List<Code> known, List<Code> next) {
        return known.size() == next.size()
                && IntStream.range(0, known.size())
                        .allMatch(i -> known.get(i).name.equals(next.get(i).name)
                                && !Collections.disjoint(known.get(i).traits, next.get(i).traits));
    }
}
