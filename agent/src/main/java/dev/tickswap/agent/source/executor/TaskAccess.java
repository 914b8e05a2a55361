package dev.tickswap.agent.source.executor;

import dev.tickswap.core.engine.TimerAccess;
import java.util.Comparator;
import java.util.Objects;

/** How an engine reads an executor's tasks: its own by their fields, and a wrapper by our notes on the task inside. */
final class TaskAccess implements TimerAccess<Runnable>, Comparator<Object> {
    static final TaskAccess INSTANCE = new TaskAccess();

    private TaskAccess() {}

    @Override
    public long deadline(Runnable task) {
        return task.getClass() == Futures.TYPE ? Futures.deadline(task) : notes(task).deadlineNanos;
    }

    @Override
    public long sequence(Runnable task) {
        return task.getClass() == Futures.TYPE ? Futures.sequence(task) : notes(task).timerId;
    }

    @Override
    public int position(Runnable task) {
        return task.getClass() == Futures.TYPE ? Futures.position(task) : notes(task).position;
    }

    @Override
    public void setPosition(Runnable task, int position) {
        if (task.getClass() == Futures.TYPE) {
            Futures.setPosition(task, position);
        } else {
            notes(task).position = position;
        }
    }

    @Override
    public int compare(Object one, Object other) {
        long gap = deadline((Runnable) one) - deadline((Runnable) other);
        return gap != 0 ? Long.signum(gap) : Long.compare(sequence((Runnable) one), sequence((Runnable) other));
    }

    private static ForeignTask notes(Runnable wrapper) {
        return Objects.requireNonNull(ForeignTask.of(wrapper));
    }
}
