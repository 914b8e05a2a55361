package dev.tickswap.agent.tracking;

import dev.tickswap.agent.engine.CascadeListener;
import org.jspecify.annotations.Nullable;

/** Counts a queue's cascade batches, and keeps the latest one's event until the lock is free. Needs that lock. */
public final class Batches implements CascadeListener {
    private final Ledger ledger;
    private Journal.@Nullable BatchEntry begun;
    private Journal.@Nullable BatchEntry finished;

    public Batches(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    public void cascading() {
        Journal journal = Journals.current();
        begun = journal.isOn() ? journal.beginBatch() : null;
    }

    @Override
    public void cascaded(int level, int moved) {
        ledger.countCascade(moved);
        if (begun != null) {
            begun.end(level, moved);
        }
        finished = begun;
        begun = null;
    }

    /** The event of the batch that has just ended, if any, for the caller to commit after unlocking. */
    public Journal.@Nullable BatchEntry take() {
        Journal.BatchEntry entry = finished;
        finished = null;
        return entry;
    }
}
