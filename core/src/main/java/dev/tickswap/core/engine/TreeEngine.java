package dev.tickswap.core.engine;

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
        int before = tree.size();
        try {
            tree.add(node);
        } catch (OutOfMemoryError e) {
            throw tree.size() == before ? NoRoom.ERROR : e;
        }
    }

    @Override
    void unlink(Node<T> node) {
        tree.remove(node);
    }

    @Override
    @Nullable
    Node<T> first() {
        return tree.isEmpty() ? null : tree.first();
    }
}
