package dev.tickswap.agent.trust.programs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;

/**
 * Plays each scenario once for every point that it reaches and for each of two errors, which strikes at a seeded visit to
 * that point. Takes the points' legend, a seed, and the options of each engine. Prints how many faults struck.
 */
public final class Faults {
    /** A scenario mostly sleeps. */
    private static final ExecutorService PLAYERS = Executors.newFixedThreadPool(8, work -> {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    });

    private static final InheritableThreadLocal<String> PLAYING = new InheritableThreadLocal<>();
    private static final int MAX_FAILURES = 8;
    private static final AtomicInteger FAILURES = new AtomicInteger();

    private Faults() {}

    private record Trial(String name, Future<Boolean> struck) {}

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            // The JDK's take() allocates, so a pool's worker can die of either error. Its pool replaces it.
            if (!(thrown instanceof VirtualMachineError) || !PLAYING.get().startsWith("executor")) {
                fail(PLAYING.get() + ": a thread died of " + thrown);
            }
        });
        List<String> points = Files.readAllLines(Path.of(args[0]));
        var random = new Random(Long.parseLong(args[1]));
        for (String options : List.of(args).subList(2, args.length)) {
            Swaps.setDefault(options);
            strikeEverywhere("executor " + options, options, PoolScenario::new, points, random);
            strikeEverywhere("timer " + options, options, TimerScenario::new, points, random);
        }
        Swaps.setDefault("engine=wheel");
        strikeEverywhere("executor that is contended", "", ContendedScenario::new, points, random);
        // Each play takes long, so it skips the points that only fill the wheel or serve any pool.
        List<String> refitting = only("(store|scheduler|engine/Geometry).*|.*(refreshClock|rouse|refit).*", points);
        strikeEverywhere("executor that refits", "", RefitScenario::new, refitting, random);
        Swaps.setDefault("engine=wheel,tick=10s");
        strikeEverywhere("executor in a flood", "", FloodScenario::new, only("engine/.*", points), random);
        System.exit(FAILURES.get() == 0 ? 0 : 1);
    }

    /** Blanks the other points, so that each keeps its number. */
    private static List<String> only(String pattern, List<String> points) {
        return points.stream().map(point -> point.matches(pattern) ? point : "").toList();
    }

    private static void strikeEverywhere(
            String title,
            String options,
            BiFunction<String, FaultPoints, Scenario> scenario,
            List<String> points,
            Random random)
            throws InterruptedException, ExecutionException {
        // The first run also passes the points that only load a class or learn a name.
        var visits = new AtomicIntegerArray(points.size());
        for (int run = 0; run < 2; run++) {
            visits = new AtomicIntegerArray(points.size());
            play(title + " without a fault", scenario.apply(options, new FaultPoints(visits)));
        }
        var trials = new ArrayList<Trial>();
        for (int point = 0; point < points.size(); point++) {
            for (int kind = 0;
                    kind < 2 && visits.get(point) > 0 && !points.get(point).isEmpty();
                    kind++) {
                Error error = kind == 0 ? new StackOverflowError() : new OutOfMemoryError();
                int where = point;
                int visit = 1 + random.nextInt(visits.get(point));
                String name = title + ", " + error + " in " + points.get(point) + ", visit ";
                IntPredicate strikes =
                        nth -> play(name + nth, scenario.apply(options, new FaultPoints(where, nth, error)));
                // How often a point is visited depends on timing, so a late visit may never come.
                trials.add(new Trial(name + visit, PLAYERS.submit(() -> strikes.test(visit) || strikes.test(1))));
            }
        }
        int struck = 0;
        for (Trial trial : trials) {
            try {
                struck += trial.struck().get(2 * Checks.PATIENCE_SECONDS, TimeUnit.SECONDS) ? 1 : 0;
            } catch (TimeoutException e) {
                fail(trial.name() + ": it hangs");
            }
        }
        System.out.println(struck + " of " + trials.size() + " struck: " + title);
    }

    private static void fail(String message) {
        System.err.println(message);
        if (FAILURES.incrementAndGet() == MAX_FAILURES) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Returns whether the fault struck. */
    private static boolean play(String name, Scenario scenario) {
        PLAYING.set(name);
        scenario.fault.arm();
        try {
            scenario.play();
        } catch (Exception | Error e) {
            fail(name + ": " + e + ", in " + scenario.fault.where());
        } finally {
            FaultPoints.disarm();
        }
        return scenario.fault.hasStruck();
    }
}
