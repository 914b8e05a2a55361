package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.attach.EventFeed;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.live.LiveStatistics;
import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Shows frames of a running JVM's schedulers. */
public final class Watcher {
    /** Frames that nobody reads, as behind a pager, are dropped past this many. */
    private static final int MAX_WAITING = 1_000;

    private final long pid;
    private final EventFeed feed;
    private final FrameBuilder builder;
    private final BlockingQueue<Frame> frames = new LinkedBlockingQueue<>(MAX_WAITING);
    private long shown;

    /** How frames are written. */
    public enum Style {
        /** Each is drawn over the last. */
        TERMINAL,
        TABLES,
        JSON_LINES
    }

    /** {@code notices} gets the sentences that are not part of a frame. */
    public Watcher(TargetJvm jvm, Duration interval, Consumer<String> notices) throws IOException {
        this.pid = jvm.pid();
        this.feed = new EventFeed(jvm, LiveStatistics.EVENTS, notices);
        this.builder = new FrameBuilder(interval);
    }

    /** Shows frames until there have been {@code count}, the target exits or they cannot be written. */
    public void run(PrintStream out, Style style, long count) throws IOException, InterruptedException {
        Screen screen = new Screen(pid, out, style);
        feed.follow(this::read, atMost -> {
            Frame frame = frames.poll(atMost.toNanos(), TimeUnit.NANOSECONDS);
            return frame == null || (screen.show(frame) && ++shown < count);
        });
    }

    private void read(List<Event> batch) {
        Frame frame = builder.read(batch);
        while (frame != null && !frames.offer(frame)) {
            frames.poll();
        }
    }
}
