package dev.tickswap.agent.trust;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Settings for the schedulers that {@code Schedulers} makes under this name, so that one JVM can try them all. */
record Variant(String engine, String wake, String cancel, String clock, boolean autoTick) {
    static final List<String> ENGINES = List.of("jdk", "wheel", "heap", "hashed-wheel", "tree", "list");

    Variant(String engine, String wake, String cancel, String clock) {
        this(engine, wake, cancel, clock, false);
    }

    /** Every engine, with every wake and cancel policy that applies to it. */
    static List<Variant> all() {
        var variants = new ArrayList<Variant>();
        for (String engine : ENGINES) {
            for (String wake : engine.equals("jdk") ? List.of("exact") : List.of("exact", "tick", "spin")) {
                variants.add(new Variant(engine, wake, "keep", "wall"));
                variants.add(new Variant(engine, wake, "remove", "wall"));
            }
        }
        variants.add(new Variant("wheel", "exact", "keep", "wall", true));
        variants.add(new Variant("wheel", "spin", "remove", "wall", true));
        return variants;
    }

    static List<Variant> eachEngine(String clock) {
        return ENGINES.stream()
                .map(engine -> new Variant(engine, "exact", "keep", clock))
                .toList();
    }

    /** Writes a config file with a rule for each variant, and returns the option that names it. */
    static String config(List<Variant> variants, Path folder) throws IOException {
        var text = new StringBuilder();
        for (Variant variant : variants) {
            text.append("""
                    scheduler.NAME.match=variant.NAME.*
                    scheduler.NAME.engine=%s
                    scheduler.NAME.wake=%s
                    scheduler.NAME.cancel=%s
                    scheduler.NAME.timer-clock=%s
                    """.formatted(variant.engine, variant.wake, variant.cancel, variant.clock)
                    .replace("NAME", variant.toString()));
            text.append(variant.autoTick ? "scheduler." + variant + ".tick=auto\n" : "");
        }
        return "config=" + Files.writeString(folder.resolve("variants.properties"), text);
    }

    /** A Timer's own queue can apply no policy, so the heap stands in. */
    String timerEngine() {
        return engine.equals("jdk") && (cancel.equals("remove") || clock.equals("monotonic")) ? "heap" : engine;
    }

    @Override
    public String toString() {
        return String.join("_", engine.replace("-", ""), wake, cancel, clock) + (autoTick ? "_auto" : "");
    }
}
