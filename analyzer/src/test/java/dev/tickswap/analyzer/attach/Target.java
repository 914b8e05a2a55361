package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import jdk.jfr.FlightRecorder;

/** An application to attach to. It runs the commands typed on its stdin, and prints "did COMMAND" after each. */
public final class Target {
    public static final int PENDING = 5;
    public static final int BEATS = 20;

    private final Schedulers old = new Schedulers("old");
    private final Semaphore gate = new Semaphore(0);

    /** A pool and a Timer, each with a few far tasks and a heartbeat. */
    private static final class Schedulers {
        final Semaphore poolBeats = new Semaphore(0);
        final Semaphore timerBeats = new Semaphore(0);
        final ScheduledThreadPoolExecutor pool;
        final Timer timer;

        Schedulers(String name) {
            pool = new ScheduledThreadPoolExecutor(1, task -> new Thread(task, name + "-pool"));
            timer = new Timer(name + "-timer");
            for (int index = 0; index < PENDING; index++) {
                pool.schedule(() -> {}, 1, HOURS);
                timer.schedule(new Beat(timerBeats), HOURS.toMillis(1));
            }
            pool.scheduleAtFixedRate(new Beat(poolBeats), 0, 5, MILLISECONDS);
            timer.scheduleAtFixedRate(new Beat(timerBeats), 0, 5);
        }

        void awaitBeats() {
            for (Semaphore beats : List.of(poolBeats, timerBeats)) {
                beats.drainPermits();
                beats.acquireUninterruptibly(BEATS);
            }
        }

        /** Returns once both threads are in a {@link Hold}. */
        void hold(Semaphore gate) {
            var entered = new Semaphore(0);
            pool.execute(new Hold(entered, gate));
            timer.schedule(new Hold(entered, gate), 0);
            entered.acquireUninterruptibly(2);
        }

        void runOneShots() {
            var ran = new Semaphore(0);
            pool.schedule(new Beat(ran), 1, MILLISECONDS);
            timer.schedule(new Beat(ran), 1);
            ran.acquireUninterruptibly(2);
        }
    }

    private static final class Beat extends TimerTask {
        private final Semaphore beats;

        Beat(Semaphore beats) {
            this.beats = beats;
        }

        @Override
        public void run() {
            beats.release();
        }
    }

    private static final class Hold extends TimerTask {
        private final Semaphore entered;
        private final Semaphore gate;

        Hold(Semaphore entered, Semaphore gate) {
            this.entered = entered;
            this.gate = gate;
        }

        @Override
        public void run() {
            entered.release();
            gate.acquireUninterruptibly();
        }
    }

    private static final class Late extends jdk.jfr.Event {}

    private static final class Stuck implements Runnable {
        @Override
        public void run() {
            new Semaphore(0).acquireUninterruptibly();
        }
    }

    /** Starts one, and waits until its first schedulers run. */
    public static Fork start(Jdk jdk, String... flags) throws IOException {
        Fork fork = Fork.startJava(jdk, List.of(flags), Fork.program(Target.class));
        tell(fork, "start");
        return fork;
    }

    /** The JDK starts the listener, because our way to do that needs the manifest of the shipped jar. */
    public static synchronized TargetJvm connect(long pid) {
        try {
            VirtualMachine.attach(Long.toString(pid)).detach();
        } catch (AttachNotSupportedException | IOException e) {
            throw new AssertionError(e);
        }
        return TargetJvm.connect(pid, () -> Jars.AGENT, notice -> {});
    }

    public static void tell(Fork target, String command) throws IOException {
        target.send(command);
        target.awaitOutput("did " + command);
    }

    public static String jcmd(Fork target, String command) throws IOException, InterruptedException {
        String pid = Long.toString(target.process().pid());
        try (Fork jcmd = Fork.start(List.of(Jdk.current().tool("jcmd"), pid, command), Map.of())) {
            return jcmd.finish().succeeded().out();
        }
    }

    public static void main(String[] args) throws IOException {
        var target = new Target();
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String command = in.readLine(); command != null && !command.equals("exit"); command = in.readLine()) {
            target.run(command);
            System.out.println("did " + command);
        }
        System.exit(0);
    }

    private void run(String command) {
        // A second word only makes the answer one that has not been printed before.
        switch (command.split(" ", 2)[0]) {
            case "start", "beat" -> old.awaitBeats();
            case "schedule" -> old.runOneShots();
            case "hold" -> old.hold(gate);
            case "register" -> FlightRecorder.register(Late.class);
            case "release" -> gate.release(2);
            case "create" -> new Schedulers("new").awaitBeats();
            case "stick" ->
                new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "stuck-pool")).execute(new Stuck());
            default -> throw new IllegalArgumentException(command);
        }
    }
}
