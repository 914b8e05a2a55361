package dev.tickswap.agent.weave;

import java.util.List;

/**
 * Code to insert at each place of one kind in some methods. An edit that finds no place fails the weaving.
 *
 * @param method a {@link Signatures} pattern, or else how the names of those methods start
 * @param member a pattern for the call or the field that marks the place
 * @param isSingle whether a second place in the class fails the weaving too
 */
public record Edit(String method, Place place, String member, boolean isSingle, List<Step> steps) {
    /** Every method of the class. */
    public static final String ANYWHERE = "";

    public enum Place {
        ENTRY,
        RETURN,
        THROW,
        CATCH,
        ESCAPE,
        FIRST_MONITOR,
        BEFORE_CALL,
        INSTEAD_OF_CALL,
        AFTER_CALL,
        AFTER_GET,
        BEFORE_PUT,
        AFTER_PUT
    }

    public static Edit atEntry(String method, Step... steps) {
        return new Edit(method, Place.ENTRY, "", false, List.of(steps));
    }

    public static Edit beforeReturn(String method, Step... steps) {
        return new Edit(method, Place.RETURN, "", false, List.of(steps));
    }

    public static Edit beforeThrow(String method, Step... steps) {
        return new Edit(method, Place.THROW, "", false, List.of(steps));
    }

    /** At each {@code catch} clause that guards a call to {@code callee}, with the throwable on the stack. */
    public static Edit atCatch(String method, String callee, Step... steps) {
        return new Edit(method, Place.CATCH, callee, false, List.of(steps));
    }

    /** As any throwable leaves an instance method, with that on the stack. The arguments have the type {@code Object}. */
    public static Edit onEscape(String method, Step... steps) {
        return new Edit(method, Place.ESCAPE, "", false, List.of(steps));
    }

    public static Edit beforeFirstMonitor(String method, Step... steps) {
        return new Edit(method, Place.FIRST_MONITOR, "", false, List.of(steps));
    }

    public static Edit beforeCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.BEFORE_CALL, callee, false, List.of(steps));
    }

    /** The steps get the call's operands, and leave its result. */
    public static Edit insteadOfCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.INSTEAD_OF_CALL, callee, false, List.of(steps));
    }

    public static Edit afterCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.AFTER_CALL, callee, false, List.of(steps));
    }

    public static Edit afterGet(String method, String field, Step... steps) {
        return new Edit(method, Place.AFTER_GET, field, false, List.of(steps));
    }

    public static Edit beforePut(String method, String field, Step... steps) {
        return new Edit(method, Place.BEFORE_PUT, field, false, List.of(steps));
    }

    public static Edit afterPut(String method, String field, Step... steps) {
        return new Edit(method, Place.AFTER_PUT, field, false, List.of(steps));
    }

    /** For a place that would be counted twice if a version of the class had two. */
    public Edit single() {
        return new Edit(method, place, member, true, steps);
    }
}
