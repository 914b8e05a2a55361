package dev.tickswap.agent.engine;

import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A red-black tree keyed by deadline and sequence. */
final class TreeEngine<T> extends NodeEngine<T> {
    private final TreeSet<Node<T>> tree = new TreeSet<>();

    TreeEngine(TimerAccess<T> access) {
        super(access);
    }

    @Override
    void link(Node<T> node) {
        tree.add(node);
    }

    @Override
    void unlink(Node<T> node) {
        tree.remove(node);
    }

    @Override
    void unlinkAll() {
        tree.clear();
    }

    @Override
    @Nullable
    Node<T> first() {
        return tree.isEmpty() ? null : tree.first();
    }
}
