package dev.tickswap.agent.install;

import static java.util.Objects.requireNonNullElse;

import dev.tickswap.agent.command.Lease;
import dev.tickswap.agent.internals.HeapRoom;
import dev.tickswap.agent.probe.Migration;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.Swappable;
import dev.tickswap.core.config.Effects;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.Profile;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.SwapReply;
import dev.tickswap.core.protocol.SwapReply.Outcome;
import dev.tickswap.core.protocol.SwapReply.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each scheduler gets from a swap, and has it move there.
 *
 * <p>A swap changes the options that it names and no others. Settings forget what did not apply (the JDK's queue has no
 * wake policy), so the options that each swapped scheduler was asked for are kept here, and the next swap is laid over
 * those. A swap under a lease leaves them as they are. Each of its arms therefore starts from the same options, and
 * ending the lease is a move to what is kept.
 *
 * <p>Every scheduler's new options are worked out, and so checked, before the first one moves. Only the housekeeping
 * thread calls it.
 */
final class Swapper {
    private static final int MAX_NAMED = 10;

    private final SchedulerRegistry registry;
    /** By scheduler id. One that is missing has what the options in force gave it. */
    private final Map<Long, Profile> asked = new HashMap<>();

    private @Nullable Trial trial;

    /**
     * A lease's hold on the schedulers, and what to go back to when it ends.
     *
     * @param scheduler the text that chooses the schedulers; empty for all
     * @param options what new schedulers got before
     * @param keptOnJdk by id, the settings of those that were on the JDK's queue though they had asked for an engine
     */
    private record Trial(Lease lease, String scheduler, Options options, Map<Long, Settings> keptOnJdk) {}

    /** The schedulers that a swap is about, with their new options. A kind that is only recorded keeps its own. */
    record Plan(Request.Swap request, Options change, Options forNew, Map<SchedulerProbe, Profile> targets) {}

    Swapper(SchedulerRegistry registry) {
        this.registry = registry;
    }

    /**
     * Changes no scheduler.
     *
     * @throws OptionException if the swap cannot be made
     */
    Plan plan(Request.Swap request, Options change, Lease lease) {
        if (trial != null && !(request.leased() && trial.lease().equals(lease))) {
            throw new OptionException(
                    "another command is running an A/B on its schedulers; wait for that to end, or stop it");
        }
        List<SchedulerProbe> all = schedulers();
        Set<Long> ids = all.stream().map(SchedulerProbe::id).collect(Collectors.toSet());
        asked.keySet().retainAll(ids);
        Map<SchedulerProbe, Profile> targets = new LinkedHashMap<>();
        for (SchedulerProbe probe : all) {
            if (matches(probe, request.scheduler())) {
                targets.put(probe, change.appliedTo(askedOf(probe, lasting()), probe.creators()));
            }
        }
        if (targets.isEmpty() && !request.scheduler().isEmpty()) {
            throw new OptionException("no scheduler has \"" + request.scheduler() + "\" in its name or creation site; "
                    + (all.isEmpty() ? "none was found" : "there are " + names(all)));
        }
        HeapRoom.require("the swap", bytesToMove(targets));
        return new Plan(
                request, change, request.scheduler().isEmpty() ? lasting().after(change) : lasting(), targets);
    }

    SwapReply carryOut(Plan plan, Lease lease, List<String> notes) {
        Options before = lasting();
        if (plan.request().leased() && trial == null) {
            Trial started = new Trial(lease, plan.request().scheduler(), before, keptOnJdk());
            lease.hold(Request.Held.SCHEDULERS, () -> restore(started));
            trial = started;
        }
        registry.setOptions(plan.forNew());
        Map<SchedulerProbe, Profile> targets = new LinkedHashMap<>(plan.targets());
        List<Row> rows = new ArrayList<>();
        targets.forEach((probe, profile) -> rows.add(move(probe, profile, before)));
        // Those that were made, or first seen, while the others moved.
        for (SchedulerProbe probe : schedulers()) {
            if (!targets.containsKey(probe) && matches(probe, plan.request().scheduler())) {
                Profile profile = plan.change().appliedTo(askedOf(probe, before), probe.creators());
                targets.put(probe, profile);
                rows.add(move(probe, profile, before));
            }
        }
        notes.addAll(plan.change().withoutEffectOn(uses(plan, targets)));
        if (trial == null) {
            notes.add(
                    plan.request().scheduler().isEmpty()
                            ? "New schedulers get " + plan.forNew().forNewSchedulers() + "."
                            : "The other schedulers stay as they are, and new ones still get "
                                    + plan.forNew().forNewSchedulers() + ".");
        }
        return reply(rows, notes);
    }

    private static long bytesToMove(Map<SchedulerProbe, Profile> targets) {
        long bytes = 0;
        for (Map.Entry<SchedulerProbe, Profile> target : targets.entrySet()) {
            SchedulerProbe probe = target.getKey();
            SchedulerGauge gauge = probe.gauge();
            if (gauge != null && probe.kind().isSwappable()) {
                Settings wanted = target.getValue().settingsFor(probe.kind());
                bytes += wanted.equals(probe.settings()) ? 0 : HeapRoom.bytesToMove(gauge.depth(), wanted);
            }
        }
        return bytes;
    }

    /** It can be done again from any point. */
    private void restore(Trial ending) {
        registry.setOptions(ending.options());
        for (SchedulerProbe probe : schedulers()) {
            if (asked.containsKey(probe.id()) || matches(probe, ending.scheduler())) {
                Settings kept = askedOf(probe, ending.options()).settingsFor(probe.kind());
                migrate(probe, ending.keptOnJdk().getOrDefault(probe.id(), kept));
            }
        }
        trial = null;
    }

    /** A pool that could not have its engine at the start of a lease must not end up on it. */
    private Map<Long, Settings> keptOnJdk() {
        Map<Long, Settings> kept = new HashMap<>();
        for (SchedulerProbe probe : schedulers()) {
            Settings wanted = askedOf(probe, lasting()).settingsFor(probe.kind());
            if (probe.settings().engine() == EngineKind.JDK && wanted.engine() != EngineKind.JDK) {
                kept.put(probe.id(), probe.settings());
            }
        }
        return kept;
    }

    /** The options for new schedulers, without what a lease has laid over them. */
    private Options lasting() {
        return trial == null ? registry.options() : trial.options();
    }

    private Profile askedOf(SchedulerProbe probe, Options options) {
        Profile known = asked.get(probe.id());
        if (known != null) {
            return known;
        }
        Profile profile = options.profileFor(probe.creators());
        Settings settings = probe.settings();
        boolean olderThanAgent = probe.creators().isEmpty() && settings.equals(settings.stock());
        return olderThanAgent ? profile.stock() : profile;
    }

    private Row move(SchedulerProbe probe, Profile profile, Options before) {
        asked.put(probe.id(), trial == null ? profile : askedOf(probe, before));
        return migrate(probe, profile.settingsFor(probe.kind()));
    }

    private static Row migrate(SchedulerProbe probe, Settings wanted) {
        SchedulerKind kind = probe.kind();
        if (!kind.isSwappable()) {
            return new Row(
                    probe.id(),
                    probe.name(),
                    kind.toString(),
                    probe.createdAt(),
                    Outcome.RECORDED_ONLY,
                    "",
                    "",
                    0,
                    0,
                    0,
                    "");
        }
        Settings before = probe.settings();
        Migration done;
        try {
            done = probe.gauge() instanceof Swappable scheduler
                    ? scheduler.migrate(wanted)
                    : new Migration(before, before, "it has ended", 0, 0, 0);
        } catch (RuntimeException | Error e) {
            done = new Migration(before, probe.settings(), "the move failed with " + e, 0, 0, 0);
        }
        String from = Effects.describe(kind, done.from());
        String to = Effects.describe(kind, done.to());
        String reason = requireNonNullElse(done.reason(), "");
        Outcome outcome = !from.equals(to) ? Outcome.MOVED : reason.isEmpty() ? Outcome.UNCHANGED : Outcome.NOT_MOVED;
        return new Row(
                probe.id(),
                probe.name(),
                kind.toString(),
                probe.createdAt(),
                outcome,
                from,
                to,
                done.tasks(),
                done.dropped(),
                done.longestStallNanos(),
                reason);
    }

    /** The schedulers that the swap reached or, where it is for all and found none, those to come. */
    private static List<Effects.Use> uses(Plan plan, Map<SchedulerProbe, Profile> targets) {
        List<Effects.Use> uses = new ArrayList<>();
        targets.forEach((probe, profile) -> {
            if (probe.kind().isSwappable()) {
                uses.add(new Effects.Use(profile, probe.kind()));
            }
        });
        if (uses.isEmpty() && plan.request().scheduler().isEmpty()) {
            Profile profile = plan.forNew().profileFor(List.of());
            uses.add(new Effects.Use(profile, SchedulerKind.EXECUTOR));
            uses.add(new Effects.Use(profile, SchedulerKind.TIMER));
        }
        return uses;
    }

    private static SwapReply reply(List<Row> rows, List<String> notes) {
        rows.sort(Comparator.comparing(Row::outcome)
                .thenComparing(Comparator.comparingLong((Row row) -> row.tasks() + row.dropped())
                        .reversed()));
        int listed = Math.min(rows.size(), SwapReply.MAX_ROWS);
        return new SwapReply(rows.subList(0, listed), rows.size() - listed, notes);
    }

    private List<SchedulerProbe> schedulers() {
        return registry.sweep().stream()
                .sorted(Comparator.comparingLong(SchedulerProbe::id))
                .toList();
    }

    private static boolean matches(SchedulerProbe probe, String text) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        return probe.name().toLowerCase(Locale.ROOT).contains(wanted)
                || probe.createdAt().toLowerCase(Locale.ROOT).contains(wanted);
    }

    private static String names(List<SchedulerProbe> probes) {
        List<String> names = probes.stream()
                .map(probe -> '"' + probe.name() + '"')
                .distinct()
                .toList();
        return String.join(", ", names.subList(0, Math.min(MAX_NAMED, names.size())))
                + (names.size() > MAX_NAMED ? " and " + (names.size() - MAX_NAMED) + " more" : "");
    }
}
