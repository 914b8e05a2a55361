package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Prints which methods of its {@code decorateTask} wrappers anyone has called. Any of them could lock or throw. */
public final class TouchyWrappers {
    private TouchyWrappers() {}

    public static void main(String[] args) throws Exception {
        Checks.failFast();
        Set<String> called = new ConcurrentSkipListSet<>();
        var pool = new ScheduledThreadPoolExecutor(1) {
            @Override
            @SuppressWarnings("unchecked")
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable work, RunnableScheduledFuture<V> task) {
                return (RunnableScheduledFuture<V>) Proxy.newProxyInstance(
                        null, new Class<?>[] {RunnableScheduledFuture.class}, (proxy, method, arguments) -> {
                            called.add(method.getName());
                            return method.invoke(task, arguments);
                        });
            }
        };
        var ran = new CountDownLatch(13);
        pool.schedule(() -> {}, 1, HOURS).cancel(false);
        Future<?> periodic = pool.scheduleAtFixedRate(ran::countDown, 0, 5, MILLISECONDS);
        for (int index = 0; index < 10; index++) {
            pool.schedule(ran::countDown, index, MILLISECONDS);
        }
        Checks.await(ran, "the tasks run");
        periodic.cancel(false);
        System.out.println(String.join("\n", called));
        System.exit(0);
    }
}
