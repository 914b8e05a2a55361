package dev.tickswap.core.engine;

import org.jspecify.annotations.Nullable;

/** A sorted doubly linked list. It is searched from the tail, so pushing a timeout back takes one comparison. */
final class ListEngine<T> extends NodeEngine<T> {
    private @Nullable Node<T> head;
    private @Nullable Node<T> tail;
    /** The last node that needed a search. A migration adds its successor next, while new timers join the tail. */
    private @Nullable Node<T> finger;

    ListEngine(TimerAccess<T> access) {
        super(access);
    }

    @Override
    void link(Node<T> node) {
        // A task for right now would otherwise walk the whole list.
        Node<T> before = head != null && node.compareTo(head) < 0 ? null : tail;
        if (before != null && before.compareTo(node) > 0) {
            before = search(node, before);
            finger = node;
        }
        join(node, before == null ? head : before.next);
        join(before, node);
    }

    @Override
    void unlink(Node<T> node) {
        if (finger == node) {
            finger = node.previous;
        }
        join(node.previous, node.next);
    }

    @Override
    public boolean needsOrder() {
        return true;
    }

    @Override
    @Nullable
    Node<T> first() {
        return head;
    }

    /** Walks back from a later node and on from the finger by turns, to the node that this one follows. */
    private @Nullable Node<T> search(Node<T> node, Node<T> later) {
        Node<T> forward = finger != null && finger.compareTo(node) < 0 ? finger : null;
        Node<T> backward = later;
        while (backward != null && backward.compareTo(node) > 0) {
            if (forward != null) {
                if (forward.next == null || forward.next.compareTo(node) > 0) {
                    return forward;
                }
                forward = forward.next;
            }
            backward = backward.previous;
        }
        return backward;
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
