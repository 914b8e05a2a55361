package dev.tickswap.agent.probe;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Stripes;
import org.jspecify.annotations.Nullable;

/**
 * An exact count that any thread may change. The first thread to do so needs no atomic instruction, until two threads
 * collide. From then on each uses its stripe.
 */
public final class Counter {
    private static final long OWNER = Fields.offset(Counter.class, "ownerId", long.class);
    private static final long BY_OWNER = Fields.offset(Counter.class, "byOwner", long.class);
    private static final long BY_OTHERS = Fields.offset(Counter.class, "byOthers", long.class);
    private static final long STRIPES = Fields.offset(Counter.class, "stripes", long[].class);

    private long ownerId;
    private long byOwner;
    private volatile long byOthers;
    private long @Nullable [] stripes;

    public void add(long amount) {
        long self = Fields.threadId();
        long[] cells = stripes;
        if (cells != null) {
            addToStripe(cells, self, amount);
        } else if (ownerId == self) {
            UNSAFE.putLongOpaque(this, BY_OWNER, byOwner + amount);
        } else {
            addAsOther(self, amount);
        }
    }

    public long sum() {
        long sum = UNSAFE.getLongVolatile(this, BY_OWNER) + byOthers;
        Object cells = UNSAFE.getReferenceVolatile(this, STRIPES);
        for (int stripe = 0; cells != null && stripe < Stripes.COUNT; stripe++) {
            sum += UNSAFE.getLongVolatile(cells, Stripes.offset(stripe) + Long.BYTES)
                    + UNSAFE.getLongVolatile(cells, Stripes.offset(stripe) + 2 * Long.BYTES);
        }
        return sum;
    }

    /** A stripe is three longs, which mean what this object's three do. */
    private static void addToStripe(long[] cells, long self, long amount) {
        long stripe = Stripes.ownOffset();
        long owner = UNSAFE.getLong(cells, stripe);
        if (owner == self || (owner == 0 && UNSAFE.compareAndSetLong(cells, stripe, 0, self))) {
            UNSAFE.putLongOpaque(cells, stripe + Long.BYTES, UNSAFE.getLong(cells, stripe + Long.BYTES) + amount);
        } else {
            UNSAFE.getAndAddLong(cells, stripe + 2 * Long.BYTES, amount);
        }
    }

    private void addAsOther(long self, long amount) {
        long before = byOthers + byOwner;
        boolean collided = UNSAFE.getAndAddLong(this, BY_OTHERS, amount) + byOwner != before;
        if (ownerId == 0) {
            UNSAFE.compareAndSetLong(this, OWNER, 0, self);
        } else if (collided) {
            UNSAFE.compareAndSetReference(this, STRIPES, null, Stripes.newLongs());
        }
    }
}
