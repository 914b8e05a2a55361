package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Prints all that a seeded series of calls lets it see of both APIs. Nothing in it depends on timing. */
public final class Transcript {
    private final Random random = new Random(7);
    private final ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(0, work -> null);
    private final BlockingQueue<Runnable> queue = pool.getQueue();
    private final List<Object> tasks = new ArrayList<>();

    private Transcript() {}

    public static void main(String[] arguments) {
        Checks.failFast();
        var transcript = new Transcript();
        transcript.executor();
        transcript.timer();
    }

    private void executor() {
        tasks.add(pool.submit(() -> {}));
        for (int step = 0; step < 4_000; step++) {
            print(this::operation);
        }
        print(() -> queue.offer(null));
        print(() -> queue.offer(() -> {}));
        print(() -> queue.drainTo(queue));
        print(() -> {
            Thread.currentThread().interrupt();
            return queue.take();
        });
        print(() -> numbers(pool.shutdownNow()).stream().sorted().toList());
        print(() -> pool.submit(() -> {}));
        print(pool::isTerminated);
    }

    private Object operation() throws InterruptedException {
        Object some = tasks.get(tasks.size() - 1 - random.nextInt(Math.min(tasks.size(), 60)));
        return switch (random.nextInt(20)) {
            case 0, 1, 2 -> tasks.add(pool.submit(() -> {}));
            case 3, 4, 5, 6, 7 -> tasks.add(pool.schedule(() -> {}, 1L << random.nextInt(19), HOURS));
            case 8, 9 -> ((Future<?>) some).cancel(false);
            case 10 -> queue.remove(some);
            case 11 -> queue.contains(some);
            case 12 -> tasks.indexOf(queue.peek());
            case 13 -> tasks.indexOf(queue.poll());
            case 14 -> tasks.indexOf(queue.poll(0, MILLISECONDS));
            case 15 -> {
                List<Runnable> drained = new ArrayList<>();
                queue.drainTo(drained, 2);
                yield numbers(drained);
            }
            case 16 ->
                numbers(List.of(queue.toArray())).stream().sorted().toList().hashCode();
            case 17 -> {
                for (Iterator<Runnable> each = queue.iterator(); each.hasNext(); ) {
                    if (each.next() == some) {
                        each.remove();
                    }
                }
                yield queue.size();
            }
            case 18 -> {
                pool.setRemoveOnCancelPolicy(random.nextBoolean());
                yield queue.isEmpty();
            }
            default -> {
                if (random.nextInt(40) == 0) {
                    queue.clear();
                }
                pool.purge();
                yield queue.size();
            }
        };
    }

    private void timer() {
        var timer = new Timer("transcript");
        var held = new CompletableFuture<Void>();
        var gate = new CompletableFuture<Void>();
        var done = new CompletableFuture<Void>();
        timer.schedule(
                new Action(() -> {
                    held.complete(null);
                    gate.join();
                }),
                0);
        held.join();
        List<TimerTask> scheduled = new ArrayList<>();
        for (int number = 0; number < 500; number++) {
            long date = random.nextInt(1_000_000) * 1_000L + number;
            scheduled.add(new Action(() -> System.out.println("ran " + date)));
            timer.schedule(scheduled.get(number), new Date(number % 5 == 0 ? Long.MAX_VALUE - date : date));
            print(scheduled.get(random.nextInt(number + 1))::scheduledExecutionTime);
            if (number % 3 == 0) {
                print(scheduled.get(random.nextInt(number + 1))::cancel);
            }
            if (number % 70 == 0) {
                print(timer::purge);
            }
        }
        print(() -> schedule(timer, scheduled.get(0)));
        timer.schedule(new Action(() -> done.complete(null)), 0);
        gate.complete(null);
        done.join();
        timer.cancel();
        print(() -> schedule(timer, new Action(() -> {})));
        print(timer::purge);
    }

    private static Object schedule(Timer timer, TimerTask task) {
        timer.schedule(task, 1);
        return "scheduled";
    }

    private List<Integer> numbers(List<?> some) {
        return some.stream().map(tasks::indexOf).toList();
    }

    private static void print(Callable<?> call) {
        try {
            System.out.println(call.call());
        } catch (Exception e) {
            System.out.println(e.getClass());
        }
    }
}
