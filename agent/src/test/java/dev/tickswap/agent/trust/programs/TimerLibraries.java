package dev.tickswap.agent.trust.programs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;

/**
 * Runs the libraries' programs. Each argument is a scheduler's name, whose start says which. All are set up, with one timer
 * pending, before any is run. With {@code -Dwait} it waits for a line in between, and with {@code -DrecordAfter=FILE} it
 * makes a recording only when all is over.
 */
public final class TimerLibraries {
    /** How many timers are pending at once, in all but Quartz. */
    public static final int DEPTH = 300;

    static final int RACES = 2_000;

    interface App {
        void run() throws Exception;
    }

    private TimerLibraries() {}

    public static void main(String[] names) throws Exception {
        Thread main = Thread.currentThread();
        main.setUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        List<App> apps = new ArrayList<>();
        for (String name : names) {
            apps.add(create(name));
        }
        if (System.getProperty("wait") != null) {
            System.out.println("ready");
            System.in.read();
        }
        for (App app : apps) {
            app.run();
        }
        if (System.getProperty("recordAfter") != null) {
            try (Recording recording = new Recording()) {
                recording.start();
                recording.stop();
                recording.dump(Path.of(System.getProperty("recordAfter")));
            }
        }
    }

    private static App create(String name) throws Exception {
        return switch (name.replaceAll("-.*", "")) {
            case "loop" -> new NettyLoopApp(name);
            case "wheel" -> new NettyWheelApp(name);
            case "kafka" -> new KafkaApp(name);
            case "quartz" -> new QuartzApp(name, false);
            case "database" -> new QuartzApp(name, true);
            case "grpc" -> new GrpcApp();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
