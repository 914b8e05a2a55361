package dev.tickswap.core.engine;

/** A timer for tests, with nothing to run. */
public final class Entry {
    public long deadline;
    public long sequence;
    int position;
    int pendingIndex;

    @Override
    public String toString() {
        return "#" + sequence + "@" + deadline;
    }

    public static class Access implements TimerAccess<Entry> {
        /** How often a deadline was read. */
        long reads;

        @Override
        public long deadline(Entry entry) {
            reads++;
            return entry.deadline;
        }

        @Override
        public long sequence(Entry entry) {
            return entry.sequence;
        }

        @Override
        public int position(Entry entry) {
            return entry.position;
        }

        @Override
        public void setPosition(Entry entry, int position) {
            entry.position = position;
        }
    }
}
