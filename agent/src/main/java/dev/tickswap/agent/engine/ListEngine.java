package dev.tickswap.agent.engine;

import org.jspecify.annotations.Nullable;

/** A sorted doubly linked list. It is searched from the tail, so pushing a timeout back takes one comparison. */
final class ListEngine<T> extends NodeEngine<T> {
    private @Nullable Node<T> head;
    private @Nullable Node<T> tail;

    ListEngine(TimerAccess<T> access) {
        super(access);
    }

    @Override
    void link(Node<T> node) {
        // A task for right now would otherwise walk the whole list.
        Node<T> before = head != null && node.compareTo(head) < 0 ? null : tail;
        while (before != null && before.compareTo(node) > 0) {
            before = before.previous;
        }
        join(node, before == null ? head : before.next);
        join(before, node);
    }

    @Override
    void unlink(Node<T> node) {
        join(node.previous, node.next);
    }

    @Override
    void unlinkAll() {
        join(null, null);
    }

    @Override
    @Nullable
    Node<T> first() {
        return head;
    }

    private void join(@Nullable Node<T> before, @Nullable Node<T> after) {
        if (before == null) {
            head = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            tail = before;
        } else {
            after.previous = before;
        }
    }
}
