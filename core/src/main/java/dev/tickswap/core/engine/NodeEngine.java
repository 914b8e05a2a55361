package dev.tickswap.core.engine;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the engines with a node per timer share: a dense table of nodes, in which a timer's position finds its own. */
abstract class NodeEngine<T> implements Engine<T> {
    private static final int KEPT_CAPACITY = 512;

    private final TimerAccess<T> access;
    private @Nullable Object[] table = new Object[0];
    private int size;
    private boolean keepsRoom;
    private int nodesMade;

    static final class Node<T> implements Comparable<Node<T>> {
        final T timer;
        final long deadline;
        final long sequence;
        /** Keeps two timers apart even if their sequence numbers have wrapped round to the same. */
        private final int serial;

        private int index;

        @Nullable
        Node<T> previous;

        @Nullable
        Node<T> next;

        private Node(T timer, long deadline, long sequence, int serial) {
            this.timer = timer;
            this.deadline = deadline;
            this.sequence = sequence;
            this.serial = serial;
        }

        @Override
        public int compareTo(Node<T> other) {
            if (deadline != other.deadline) {
                return Long.signum(deadline - other.deadline);
            }
            return sequence != other.sequence
                    ? Long.compare(sequence, other.sequence)
                    : Integer.compare(serial, other.serial);
        }
    }

    NodeEngine(TimerAccess<T> access) {
        this.access = access;
    }

    /** Throws {@link NoRoom} only before it has changed anything. */
    abstract void link(Node<T> node);

    abstract void unlink(Node<T> node);

    abstract @Nullable Node<T> first();

    @Override
    public final long add(T timer) {
        Node<T> node;
        try {
            node = new Node<>(timer, access.deadline(timer), access.sequence(timer), nodesMade++);
            if (size == table.length) {
                table = Arrays.copyOf(table, size + (size >> 1) + 4);
                keepsRoom = false;
            }
        } catch (OutOfMemoryError e) {
            throw NoRoom.ERROR;
        }
        link(node);
        put(size++, node);
        return node.deadline;
    }

    @Override
    public final boolean remove(T timer) {
        if (!contains(timer)) {
            return false;
        }
        removeNode(nodeAt(access.position(timer)));
        return true;
    }

    @Override
    public final boolean contains(T timer) {
        int position = access.position(timer);
        return position >= 0 && position < size && nodeAt(position).timer == timer;
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final @Nullable T peek() {
        Node<T> node = first();
        return node == null ? null : node.timer;
    }

    @Override
    public final @Nullable T peekDue(long now) {
        Node<T> node = first();
        return node == null || node.deadline - now > 0 ? null : node.timer;
    }

    @Override
    public final void removeFirst() {
        removeNode(Objects.requireNonNull(first()));
    }

    @Override
    public final T last() {
        return nodeAt(size - 1).timer;
    }

    @Override
    public final void removeLast() {
        removeNode(nodeAt(size - 1));
    }

    @Override
    public final int removeIf(Predicate<? super T> test) {
        int before = size;
        for (int index = size - 1; index >= 0; index--) {
            if (test.test(nodeAt(index).timer)) {
                removeNode(nodeAt(index));
            }
        }
        return before - size;
    }

    @Override
    public final long earliestPossible() {
        return Objects.requireNonNull(first()).deadline;
    }

    @Override
    public final long idleTime(long now) {
        return size == 0 ? Long.MAX_VALUE : earliestPossible() - now;
    }

    @Override
    public final int copyTo(@Nullable Object[] timers, int start) {
        for (int index = 0; index < size; index++) {
            timers[start + index] = nodeAt(index).timer;
        }
        return start + size;
    }

    @Override
    public final int copyCells(@Nullable Object[] copy, int index) {
        System.arraycopy(table, 0, copy, index, size);
        return index + size;
    }

    @Override
    public final int cells() {
        return table.length;
    }

    @Override
    public final @Nullable T cell(int index) {
        return table[index] == null ? null : nodeAt(index).timer;
    }

    @Override
    public final void reserve(int timers) {
        if (timers > table.length) {
            table = Arrays.copyOf(table, timers);
        }
        keepsRoom = timers > 0;
    }

    /** Goes by the node's own index, as a timer that is also in another queue has lost its position. */
    private void removeNode(Node<T> node) {
        unlink(node);
        Node<T> last = nodeAt(--size);
        if (last != node) {
            put(node.index, last);
        }
        table[size] = null;
        if (size < table.length >> 4 && table.length > KEPT_CAPACITY && !keepsRoom) {
            try {
                table = Arrays.copyOf(table, table.length >> 2);
            } catch (OutOfMemoryError e) {
                keepsRoom = true;
            }
        }
    }

    private void put(int index, Node<T> node) {
        node.index = index;
        table[index] = node;
        access.setPosition(node.timer, index);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Callers pass the index of a node.
    private Node<T> nodeAt(int index) {
        return (Node<T>) table[index];
    }
}
