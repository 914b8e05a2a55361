package dev.tickswap.analyzer.agentless;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Schedulers in trouble and healthy ones, side by side and named for what they do. It also compiles on Java 11. */
public final class Pools {
    private static final Object LOCK = new Object();
    private static final AtomicInteger WORK = new AtomicInteger();

    private Pools() {}

    public static void main(String[] args) throws Exception {
        everySecond("sleeps", 1, Pools::export);
        everySecond("spins", 1, Pools::crunch);
        everySecond("parks", 1, Pools::await);
        everySecond("deep", 1, () -> descend(100));
        everySecond("locks", 1, Pools::enter);
        everySecond("reads", 1, Pools::fetch);
        everySecond("roomy", 4, Pools::export);
        everySecond("quick", 1, () -> sleep(30));
        ScheduledExecutorService full = everySecond("full", 2, Pools::export);
        full.scheduleAtFixedRate(Pools::await, 0, 1000, MILLISECONDS);
        pool("behind", 1).scheduleAtFixedRate(Pools::export, 0, 500, MILLISECONDS);
        pool("occasional", 1).schedule(() -> sleep(400), 1000, MILLISECONDS);
        pool("idle", 3).schedule(() -> {}, 1, HOURS);
        pool("busy", 1).scheduleAtFixedRate(() -> {}, 0, 5, MILLISECONDS);
        pool("stuck", 1).schedule(Pools::hang, 100, MILLISECONDS);
        Timer timer = new Timer("timer", true);
        timer.scheduleAtFixedRate(new Sweep(), 0, 1000);
        timer.schedule(new Beat(), 0, 100);
        new Timer("calm", true).schedule(new Beat(), 0, 100);
        for (int i = 0; i < 100; i++) {
            leak();
            closeProperly();
        }
        sleep(Long.parseLong(args[0]));
    }

    /** Runs the task beside a heartbeat that it can hold up. */
    private static ScheduledExecutorService everySecond(String name, int threads, Runnable task) {
        ScheduledExecutorService pool = pool(name, threads);
        pool.scheduleAtFixedRate(task, 0, 1000, MILLISECONDS);
        pool.scheduleWithFixedDelay(() -> {}, 0, 100, MILLISECONDS);
        return pool;
    }

    private static ScheduledExecutorService pool(String name, int threads) {
        AtomicInteger count = new AtomicInteger();
        return Executors.newScheduledThreadPool(threads, task -> daemon(name + "-" + count.incrementAndGet(), task));
    }

    private static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    private static void leak() {
        new Timer(true).schedule(new Beat(), HOURS.toMillis(1));
    }

    private static void closeProperly() {
        new Timer("brief", true).cancel();
    }

    private static void export() {
        sleep(700);
    }

    private static void crunch() {
        long end = System.nanoTime() + MILLISECONDS.toNanos(700);
        while (System.nanoTime() < end) {
            for (int i = 0; i < 10_000; i++) {
                WORK.addAndGet(i);
            }
        }
    }

    private static void await() {
        LockSupport.parkNanos(MILLISECONDS.toNanos(700));
    }

    private static void descend(int depth) {
        if (depth == 0) {
            sleep(700);
        } else {
            descend(depth - 1);
        }
    }

    private static void enter() {
        Semaphore held = new Semaphore(0);
        daemon("holder", () -> holdLock(held)).start();
        held.acquireUninterruptibly();
        synchronized (LOCK) {
            WORK.incrementAndGet();
        }
    }

    private static void holdLock(Semaphore held) {
        synchronized (LOCK) {
            held.release();
            sleep(700);
        }
    }

    private static void fetch() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket silent = new ServerSocket(0, 1, loopback);
                Socket socket = new Socket(loopback, silent.getLocalPort())) {
            socket.setSoTimeout(700);
            WORK.addAndGet(socket.getInputStream().read());
        } catch (SocketTimeoutException e) {
            WORK.incrementAndGet();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void hang() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class Sweep extends TimerTask {
        @Override
        public void run() {
            sleep(700);
        }
    }

    private static final class Beat extends TimerTask {
        @Override
        public void run() {}
    }
}
