package dev.tickswap.agent.engine;

import java.util.ArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the engines with a node per timer share: a dense table of nodes, in which a timer's position finds its own. */
abstract class NodeEngine<T> implements Engine<T> {
    private static final int KEPT_CAPACITY = 512;

    private final TimerAccess<T> access;
    private final ArrayList<Node<T>> table = new ArrayList<>();
    private int peakSize;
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

    abstract void link(Node<T> node);

    abstract void unlink(Node<T> node);

    abstract void unlinkAll();

    abstract @Nullable Node<T> first();

    @Override
    public final long add(T timer) {
        Node<T> node = new Node<>(timer, access.deadline(timer), access.sequence(timer), nodesMade++);
        table.ensureCapacity(table.size() + 1);
        link(node);
        node.index = table.size();
        access.setPosition(timer, node.index);
        table.add(node);
        peakSize = Math.max(peakSize, table.size());
        return node.deadline;
    }

    @Override
    public final boolean remove(T timer) {
        if (!contains(timer)) {
            return false;
        }
        removeNode(table.get(access.position(timer)));
        return true;
    }

    @Override
    public final boolean contains(T timer) {
        int position = access.position(timer);
        return position >= 0 && position < table.size() && table.get(position).timer == timer;
    }

    @Override
    public final int size() {
        return table.size();
    }

    @Override
    public final @Nullable T pollDue(long now) {
        Node<T> node = first();
        if (node == null || node.deadline - now > 0) {
            return null;
        }
        removeNode(node);
        return node.timer;
    }

    @Override
    public final long idleTime(long now) {
        Node<T> node = first();
        return node == null ? Long.MAX_VALUE : node.deadline - now;
    }

    @Override
    public final @Nullable T peek() {
        Node<T> node = first();
        return node == null ? null : node.timer;
    }

    @Override
    public final void forEach(Consumer<? super T> action) {
        for (Node<T> node : table) {
            action.accept(node.timer);
        }
    }

    @Override
    public final void clear() {
        unlinkAll();
        table.clear();
        trim();
    }

    /** Goes by the node's own index, as a timer that is also in another queue has lost its position. */
    private void removeNode(Node<T> node) {
        unlink(node);
        Node<T> last = table.remove(table.size() - 1);
        if (last != node) {
            last.index = node.index;
            table.set(last.index, last);
            access.setPosition(last.timer, last.index);
        }
        access.setPosition(node.timer, TimerAccess.NOT_QUEUED);
        trim();
    }

    private void trim() {
        if (peakSize > KEPT_CAPACITY && table.size() < peakSize >> 4) {
            table.trimToSize();
            peakSize = table.size();
        }
    }
}
