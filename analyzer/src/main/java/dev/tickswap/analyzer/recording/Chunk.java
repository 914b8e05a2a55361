package dev.tickswap.analyzer.recording;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** One self-contained piece of a JFR file, as its header describes it. */
final class Chunk {
    static final int HEADER_SIZE = 68;
    static final int CHECKPOINT_ID = 1;

    /** The header's byte that is 0 once the chunk is finished. */
    private static final int STATE_POSITION = 64;

    private static final int MAGIC = 'F' << 24 | 'L' << 16 | 'R' << 8;
    private static final int BUFFER_SIZE = 1 << 16;

    /** The most that a checkpoint's size, type and time take. */
    private static final int CHECKPOINT_START_SIZE = 27;

    /** The header and the last checkpoint date the chunk's end within this of each other, unless the clock stepped. */
    private static final long STEP_NANOS = 500_000_000;

    private final Path file;
    private final long offset;
    private final ByteBuffer header;
    private long lastCheckpointTicks;

    /** What follows a file's last whole chunk. */
    enum Rest {
        NOTHING,
        /** A chunk that stops short. */
        CUT_OFF,
        /** A chunk whose JVM died before it flushed anything, or between writing data and counting it. */
        UNFLUSHED,
        /** Bytes that are not a chunk. */
        FOREIGN
    }

    record Scan(List<Chunk> chunks, Rest rest) {}

    private Chunk(Path file, long offset, ByteBuffer header) {
        this.file = file;
        this.offset = offset;
        this.header = header;
    }

    Path file() {
        return file;
    }

    /** Where the chunk starts in the file's unpacked bytes. */
    long offset() {
        return offset;
    }

    long size() {
        return header.getLong(8);
    }

    long lastCheckpointPosition() {
        return header.getLong(16);
    }

    private long metadataPosition() {
        return header.getLong(24);
    }

    long startNanos() {
        return header.getLong(32);
    }

    long durationNanos() {
        return header.getLong(40);
    }

    /**
     * How long it really lasted. The header's duration is by the wall clock, which JFR holds still after a step back. A
     * chunk ends with a checkpoint, which is dated in ticks; in Java 11's format it may be an earlier one.
     */
    long elapsedNanos() {
        long tickedNanos = (long) ((lastCheckpointTicks - startTicks()) * (1e9 / ticksPerSecond()));
        boolean steppedBack = tickedNanos - durationNanos() > STEP_NANOS;
        boolean steppedOn = durationNanos() - tickedNanos > STEP_NANOS && tickedNanos > 0 && header.getShort(6) > 0;
        return steppedBack || steppedOn ? tickedNanos : durationNanos();
    }

    long startTicks() {
        return header.getLong(48);
    }

    long ticksPerSecond() {
        return header.getLong(56);
    }

    /** False if the JVM was still writing it; it then holds what JFR had flushed. */
    boolean finished() {
        return header.get(STATE_POSITION) == 0;
    }

    /** The header as it was scanned, marked finished so that no parser waits for more. */
    byte[] finishedHeader() {
        byte[] bytes = new byte[HEADER_SIZE];
        header.get(0, bytes);
        bytes[STATE_POSITION] = 0;
        return bytes;
    }

    /** When the next chunk of the same recording starts, to the nanosecond. */
    long endNanos() {
        return startNanos() + durationNanos();
    }

    /** Lists a file's whole chunks, reading only their headers unless it is gzipped. */
    static Scan scan(Path file) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        try (InputStream in = open(file)) {
            return new Scan(chunks, scan(file, in, chunks));
        } catch (EOFException e) {
            return new Scan(chunks, Rest.CUT_OFF);
        } catch (ZipException e) {
            // Gzip checks its sum at the very end, so none of what came before can be trusted.
            throw new IOException("its gzip data is damaged", e);
        }
    }

    private static Rest scan(Path file, InputStream in, List<Chunk> chunks) throws IOException {
        long offset = 0;
        while (true) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_SIZE));
            if (header.limit() == 0) {
                return Rest.NOTHING;
            }
            if (header.limit() < Integer.BYTES || header.getInt(0) != MAGIC) {
                return Rest.FOREIGN;
            }
            if (header.limit() < HEADER_SIZE) {
                return Rest.CUT_OFF;
            }
            Chunk chunk = new Chunk(file, offset, header);
            if (chunk.metadataPosition() == 0 || chunk.size() <= HEADER_SIZE) {
                return chunk.finished() ? Rest.FOREIGN : Rest.UNFLUSHED;
            }
            if (chunk.ticksPerSecond() <= 0 || chunk.durationNanos() < 0) {
                return Rest.FOREIGN;
            }
            long position = chunk.readLastCheckpoint(in);
            // A file lets us skip past its end, so the last byte is read.
            in.skipNBytes(chunk.size() - position - 1);
            if (in.read() < 0) {
                return Rest.CUT_OFF;
            }
            chunks.add(chunk);
            if (!chunk.finished()) {
                return Rest.UNFLUSHED;
            }
            offset += chunk.size();
        }
    }

    /** Reads on from the header, and returns the position in the chunk that it got to. */
    private long readLastCheckpoint(InputStream in) throws IOException {
        long position = lastCheckpointPosition();
        if (position < HEADER_SIZE || position >= size() - CHECKPOINT_START_SIZE) {
            return HEADER_SIZE;
        }
        in.skipNBytes(position - HEADER_SIZE);
        ByteBuffer start = ByteBuffer.allocate(CHECKPOINT_START_SIZE);
        new DataInputStream(in).readFully(start.array());
        readNumber(start);
        lastCheckpointTicks = readNumber(start) == CHECKPOINT_ID ? readNumber(start) : 0;
        return position + CHECKPOINT_START_SIZE;
    }

    /** JFR writes seven bits a byte, lowest first, and all eight in a ninth. */
    private static long readNumber(ByteBuffer bytes) {
        long number = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = bytes.get();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        return number | (long) bytes.get() << 56;
    }

    static boolean startsFile(Path file) throws IOException {
        try (DataInputStream in = new DataInputStream(open(file))) {
            return in.readInt() == MAGIC;
        }
    }

    /** The file's bytes, unpacked if it is gzipped, whatever its name. */
    static InputStream open(Path file) throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER_SIZE);
        try {
            in.mark(2);
            int magic = in.read() | in.read() << 8;
            in.reset();
            return magic == GZIPInputStream.GZIP_MAGIC ? new GZIPInputStream(in, BUFFER_SIZE) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
