package dev.tickswap.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named sections, or all. Tables go to stdout and each single result to stderr. */
public final class Suite {
    private interface Section {
        void run() throws IOException;
    }

    private Suite() {}

    public static void main(String[] args) throws IOException {
        Map<String, Section> sections = sections(new Lab(Integer.getInteger("rounds", 3)));
        List<String> chosen = args.length == 0 ? List.copyOf(sections.keySet()) : List.of(args);
        if (!sections.keySet().containsAll(chosen)) {
            refuse("unknown section; choose among " + String.join(", ", sections.keySet()));
        }
        if (!Files.isRegularFile(Contender.AGENT)) {
            refuse(Contender.AGENT + " is missing; build first, and run this from the project's root");
        }
        System.out.println(
                "Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores");
        for (Map.Entry<String, Section> section : sections.entrySet()) {
            if (chosen.contains(section.getKey())) {
                section.getValue().run();
            }
        }
    }

    private static Map<String, Section> sections(Lab lab) {
        Throughput throughput = new Throughput(lab);
        Probes probes = new Probes(lab);
        Map<String, Section> sections = new LinkedHashMap<>();
        sections.put("targets", new Targets(lab)::run);
        sections.put("contention", new Crowds(lab)::contention);
        sections.put("crowd", new Crowds(lab)::crowd);
        sections.put("server", WebLoad::run);
        sections.put("more", new Targets(lab)::more);
        sections.put("oldest", throughput::oldest);
        sections.put("random", throughput::random);
        sections.put("small", throughput::small);
        sections.put("fire", throughput::fire);
        sections.put("timer", throughput::timerBacklog);
        sections.put("two", throughput::twoProducers);
        sections.put("eight", throughput::eightProducers);
        sections.put("depth", throughput::depth);
        sections.put("timer-depth", throughput::timerDepth);
        sections.put("skew", probes::skew);
        sections.put("cascade", probes::cascade);
        sections.put("swap", probes::swap);
        sections.put("scans", probes::scans);
        sections.put("idle", probes::idle);
        sections.put("memory", probes::memory);
        sections.put("start-up", probes::startUp);
        sections.put("sampling", probes::sampling);
        sections.put("libraries", new Libraries(lab)::costs);
        sections.put("soak", probes::soak);
        return sections;
    }

    private static void refuse(String message) {
        System.err.println("benchmarks: " + message);
        System.exit(2);
    }
}
