package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Fields;

/** An exact count that any thread may change. The first thread to do so needs no atomic instruction from then on. */
public final class Counter {
    private static final long OWNER = Fields.offset(Counter.class, "ownerId", long.class);
    private static final long BY_OWNER = Fields.offset(Counter.class, "byOwner", long.class);
    private static final long BY_OTHERS = Fields.offset(Counter.class, "byOthers", long.class);

    private long ownerId;
    private long byOwner;
    private volatile long byOthers;

    public void add(long amount) {
        long self = Fields.threadId();
        if (ownerId == self || (ownerId == 0 && Fields.UNSAFE.compareAndSetLong(this, OWNER, 0, self))) {
            Fields.UNSAFE.putLongOpaque(this, BY_OWNER, byOwner + amount);
        } else {
            Fields.UNSAFE.getAndAddLong(this, BY_OTHERS, amount);
        }
    }

    public long sum() {
        return Fields.UNSAFE.getLongVolatile(this, BY_OWNER) + byOthers;
    }
}
