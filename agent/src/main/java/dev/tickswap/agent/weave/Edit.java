package dev.tickswap.agent.weave;

import java.util.List;

/**
 * Code to insert at each place of one kind in some methods. An edit that finds no place fails the weaving.
 *
 * @param method how the name and descriptor of those methods start, as {@code "offer(Ljava/lang/Runnable;)"}
 * @param member the name of the method or field that marks the place
 */
public record Edit(String method, Place place, String member, List<Step> steps) {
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
        BEFORE_PUT
    }

    public static Edit atEntry(String method, Step... steps) {
        return new Edit(method, Place.ENTRY, "", List.of(steps));
    }

    public static Edit beforeReturn(String method, Step... steps) {
        return new Edit(method, Place.RETURN, "", List.of(steps));
    }

    public static Edit beforeThrow(String method, Step... steps) {
        return new Edit(method, Place.THROW, "", List.of(steps));
    }

    /** At each {@code catch} clause that guards a call to {@code callee}, with the throwable on the stack. */
    public static Edit atCatch(String method, String callee, Step... steps) {
        return new Edit(method, Place.CATCH, callee, List.of(steps));
    }

    /** As any throwable leaves an instance method, with that on the stack. The steps cannot use the arguments. */
    public static Edit onEscape(String method, Step... steps) {
        return new Edit(method, Place.ESCAPE, "", List.of(steps));
    }

    public static Edit beforeFirstMonitor(String method, Step... steps) {
        return new Edit(method, Place.FIRST_MONITOR, "", List.of(steps));
    }

    public static Edit beforeCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.BEFORE_CALL, callee, List.of(steps));
    }

    /** The steps get the call's operands, and leave its result. */
    public static Edit insteadOfCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.INSTEAD_OF_CALL, callee, List.of(steps));
    }

    public static Edit afterCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.AFTER_CALL, callee, List.of(steps));
    }

    public static Edit afterGet(String method, String field, Step... steps) {
        return new Edit(method, Place.AFTER_GET, field, List.of(steps));
    }

    public static Edit beforePut(String method, String field, Step... steps) {
        return new Edit(method, Place.BEFORE_PUT, field, List.of(steps));
    }
}
