package dev.tickswap.agent.weave;

import java.util.List;

/**
 * Code to insert at each place of one kind in some methods. An edit that finds no place fails the weaving.
 *
 * @param method how the name and descriptor of those methods start, as {@code "offer(Ljava/lang/Runnable;)"}
 * @param member the name of the method or field that marks the place
 */
record Edit(String method, Place place, String member, List<Step> steps) {
    enum Place {
        ENTRY,
        RETURN,
        THROW,
        FIRST_MONITOR,
        BEFORE_CALL,
        AFTER_CALL,
        AFTER_GET,
        BEFORE_PUT
    }

    static Edit atEntry(String method, Step... steps) {
        return new Edit(method, Place.ENTRY, "", List.of(steps));
    }

    static Edit beforeReturn(String method, Step... steps) {
        return new Edit(method, Place.RETURN, "", List.of(steps));
    }

    static Edit beforeThrow(String method, Step... steps) {
        return new Edit(method, Place.THROW, "", List.of(steps));
    }

    static Edit beforeFirstMonitor(String method, Step... steps) {
        return new Edit(method, Place.FIRST_MONITOR, "", List.of(steps));
    }

    static Edit beforeCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.BEFORE_CALL, callee, List.of(steps));
    }

    static Edit afterCall(String method, String callee, Step... steps) {
        return new Edit(method, Place.AFTER_CALL, callee, List.of(steps));
    }

    static Edit afterGet(String method, String field, Step... steps) {
        return new Edit(method, Place.AFTER_GET, field, List.of(steps));
    }

    static Edit beforePut(String method, String field, Step... steps) {
        return new Edit(method, Place.BEFORE_PUT, field, List.of(steps));
    }
}
