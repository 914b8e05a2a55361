package dev.tickswap.agent.weave.advice;

import org.jspecify.annotations.Nullable;

/**
 * A call to a hook at one instruction of an instance method. The class must have exactly one such instruction.
 *
 * <p>The hook gets the place's value if it has one, then {@code this}, then as many of the method's parameters as the
 * hook declares. The value and the parameters must each fit one slot. A hook that returns something replaces the value.
 *
 * @param target a call, as {@code "int AtomicInteger.decrementAndGet()"}, or a field, as {@code "long Timeout.rounds"}
 * @param method where to look; null for the whole class
 */
public record Tap(
        Place place, String target, String hook, @Nullable String method) {
    /** Where the hook is called. */
    public enum Place {
        BEFORE_CALL,
        AFTER_CALL,
        WHEN_THROWN,
        AFTER_WRITE
    }

    /** The value is the call's last argument, or its receiver if it has none. */
    public static Tap beforeCall(String call, String hook) {
        return new Tap(Place.BEFORE_CALL, call, hook, null);
    }

    /** The value is the call's result, if it has one. */
    public static Tap afterCall(String call, String hook) {
        return new Tap(Place.AFTER_CALL, call, hook, null);
    }

    /** At the start of each {@code catch} block of the innermost {@code try} around the call. The value is what it caught. */
    public static Tap whenThrown(String call, String hook) {
        return new Tap(Place.WHEN_THROWN, call, hook, null);
    }

    /** There is no value. */
    public static Tap afterWrite(String field, String hook) {
        return new Tap(Place.AFTER_WRITE, field, hook, null);
    }

    /** Looks in one method only. A hook that takes the method's parameters needs this. */
    public Tap in(String owningMethod) {
        return new Tap(place, target, hook, owningMethod);
    }
}
