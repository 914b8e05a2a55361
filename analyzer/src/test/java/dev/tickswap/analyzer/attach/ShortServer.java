package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** A server that runs short of things when told to on its stdin. It prints "did COMMAND" after each command. */
public final class ShortServer {
    public static final int TIMEOUTS_PER_BURST = 100_000;

    private static final Path FILLER = Path.of(System.getProperty("java.io.tmpdir"), "filler");

    private static volatile Thread died;
    private static Object[] ballast;

    private final ScheduledThreadPoolExecutor pool =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "short"));
    private final Semaphore ran = new Semaphore(0);
    private final Runnable task = ran::release;
    private final List<InputStream> descriptors = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> died = thread);
        var server = new ShortServer();
        server.pool.setRemoveOnCancelPolicy(true);
        server.pool.prestartCoreThread();
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String command = in.readLine(); command != null && !command.equals("exit"); command = in.readLine()) {
            server.run(command.split(" ", 2)[0]);
            System.out.println("did " + command);
        }
        System.out.println("uncaught in " + died);
        System.exit(0);
    }

    private void run(String command) throws Exception {
        switch (command) {
            case "start" -> {}
            case "burst" -> burst();
            // A write of JFR's that is under way must still fit, as nothing could save a JVM from that.
            case "nearly-fill-disk" -> fillDisk(1 << 20);
            case "fill-disk" -> fillDisk(0);
            case "burst-on-full-disk" -> {
                Thread writer = new Thread(() -> {
                    while (!Thread.interrupted()) {
                        fillDisk(0);
                        LockSupport.parkNanos(MILLISECONDS.toNanos(1));
                    }
                });
                writer.start();
                burst();
                writer.interrupt();
                writer.join();
            }
            case "free-disk" -> Files.delete(FILLER);
            case "take-descriptors" -> takeDescriptors();
            case "free-descriptors" -> {
                for (InputStream descriptor : descriptors) {
                    descriptor.close();
                }
                descriptors.clear();
            }
            case "queue-up" -> {
                for (int index = 0; index < 2 * TIMEOUTS_PER_BURST; index++) {
                    pool.schedule(task, 1_000, SECONDS);
                }
            }
            case "leave-3-mb" -> leave(3 << 20);
            case "leave-5-mb" -> leave(5 << 20);
            case "leave-8-mb" -> leave(8 << 20);
            case "drop-ballast" -> ballast = null;
            case "fill-heap" -> fillHeap();
            case "await-jfr" -> {
                while (Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().equals("JFR Periodic Tasks"))) {
                    LockSupport.parkNanos(MILLISECONDS.toNanos(20));
                }
            }
            default -> throw new IllegalArgumentException(command);
        }
    }

    /** Takes over a second. One timeout in ten fires, and a lost one makes it wait for ever. */
    private void burst() throws InterruptedException {
        for (int index = 1; index <= TIMEOUTS_PER_BURST; index++) {
            if (index % 10 == 0) {
                pool.schedule(task, 1, MILLISECONDS);
            } else {
                pool.schedule(task, 60, SECONDS).cancel(false);
            }
            if (index % 100 == 0) {
                if (!descriptors.isEmpty()) {
                    takeDescriptors();
                }
                LockSupport.parkNanos(MILLISECONDS.toNanos(1));
            }
        }
        ran.acquire(TIMEOUTS_PER_BURST / 10);
    }

    private static void fillDisk(long spareBytes) {
        try (OutputStream out = new FileOutputStream(FILLER.toFile(), true)) {
            while (spareBytes == 0 || FILLER.toFile().getUsableSpace() > spareBytes) {
                out.write(new byte[1 << 16]);
            }
        } catch (IOException full) {
            // That was the aim.
        }
    }

    private void takeDescriptors() {
        try {
            while (true) {
                descriptors.add(new FileInputStream("/dev/null"));
            }
        } catch (IOException noneLeft) {
            // That was the aim.
        }
    }

    /** The second round takes the place of the first one's garbage. Small arrays leave little of a region unused. */
    private static void leave(long bytes) {
        Runtime heap = Runtime.getRuntime();
        for (int round = 0; round < 2; round++) {
            while (heap.maxMemory() - heap.totalMemory() + heap.freeMemory() > bytes) {
                ballast = new Object[] {ballast, new byte[1 << 10]};
            }
            System.gc();
        }
    }

    /** Keeps the heap full for long enough that each periodic thread meets it. */
    private static void fillHeap() {
        long fullNanos = MILLISECONDS.toNanos(1_500);
        long sinceNanos = System.nanoTime();
        for (int size = 1 << 16; size > 1 || System.nanoTime() - sinceNanos < fullNanos; ) {
            try {
                Object[] more = new Object[size];
                more[0] = ballast;
                ballast = more;
            } catch (OutOfMemoryError e) {
                if (size > 1) {
                    size /= 4;
                    sinceNanos = System.nanoTime();
                }
            }
        }
        ballast = null;
    }
}
