package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.skew.ExplainedFire;
import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.stream.Stream;

/** The {@link Observer}s of one part of a recording. */
public final class Observed {
    static final Observed NOTHING = new Observed(new Object(), List.of());

    /** Stands for the recording. */
    private final Object owner;

    private final Observer[] observers;
    private final Observer.OfTimers[] ofTimers;

    public Observed(Object owner, List<Observer> observers) {
        this.owner = owner;
        this.observers = observers.toArray(Observer[]::new);
        this.ofTimers = of(Observer.OfTimers.class).toArray(Observer.OfTimers[]::new);
    }

    public void see(Event event) {
        for (Observer observer : observers) {
            observer.see(event);
        }
    }

    public void seeAddOrCancel(Event.OfTimer event) {
        for (Observer.OfTimers observer : ofTimers) {
            observer.seeAddOrCancel(event);
        }
    }

    public void see(ExplainedFire fire) {
        for (Observer observer : observers) {
            observer.see(fire.event(), fire.causes(), fire.ownRunNanos());
        }
    }

    public <T extends Observer> List<T> of(Class<T> type) {
        return Stream.of(observers).filter(type::isInstance).map(type::cast).toList();
    }

    /** Rules look at one JVM at a time, so merging JVMs lets go of the observers, and a fleet takes no more memory. */
    public static Observed merge(List<Observed> parts) {
        Object owner = parts.get(0).owner;
        return parts.stream().allMatch(part -> part.owner.equals(owner))
                ? new Observed(
                        owner,
                        parts.stream()
                                .flatMap(part -> Stream.of(part.observers))
                                .distinct()
                                .toList())
                : NOTHING;
    }
}
