package dev.tickswap.core.protocol;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;

/**
 * Takes the events of some types out of a JFR file, in place. All recordings in a JVM share their chunks, so ours hold
 * whatever another one asked for. The JDK can filter a file only from release 19 on.
 *
 * <p>A chunk is a header and then events, each of which starts with its size and type as variable-length numbers.
 * Three things hold positions: the header has the chunk's size and the offsets of its last checkpoint and its last
 * metadata, and each checkpoint has the distance back to the one before it. That distance is negative, so it always
 * takes nine bytes and can be changed where it is.
 */
public final class ChunkFilter {
    private static final int HEADER_BYTES = 68;
    private static final int SIZE_AT = 8;
    private static final int CHECKPOINT_AT = 16;
    private static final int METADATA_AT = 24;
    private static final long CHECKPOINT = 1;
    private static final int LONGEST_NUMBER = 9;
    /** A checkpoint's size, type, start, duration and distance. */
    private static final int LONGEST_PREFIX = 5 * LONGEST_NUMBER;

    private final FileChannel file;
    private final long[] unwanted;
    private final ByteBuffer in = ByteBuffer.allocate(1 << 16).limit(0);
    private final ByteBuffer out = ByteBuffer.allocate(1 << 16);
    private long readEnd;
    private long writeEnd;

    private ChunkFilter(FileChannel file, List<Long> types) {
        this.file = file;
        this.unwanted = types.stream().mapToLong(Long::longValue).toArray();
    }

    /** The file must hold whole chunks only, and be open to read and write. */
    public static void remove(List<Long> types, FileChannel file) throws IOException {
        ChunkFilter filter = new ChunkFilter(file, types);
        while (filter.readPosition() < file.size()) {
            filter.filterChunk();
        }
        file.truncate(filter.writeEnd);
    }

    private void filterChunk() throws IOException {
        long oldStart = readPosition();
        long newStart = writeEnd;
        fill(HEADER_BYTES);
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).put(0, in, in.position(), HEADER_BYTES);
        long oldEnd = oldStart + header.getLong(SIZE_AT);
        long oldMetadata = oldStart + header.getLong(METADATA_AT);
        long lastCheckpoint = 0;
        advance(HEADER_BYTES, true);
        while (readPosition() < oldEnd) {
            fill(LONGEST_PREFIX);
            long offset = writeEnd + out.position() - newStart;
            if (readPosition() == oldMetadata) {
                header.putLong(METADATA_AT, offset);
            }
            in.mark();
            long size = readNumber();
            long type = readNumber();
            if (size < 2) {
                throw new IOException("the recording has an event of " + size + " bytes");
            }
            if (type == CHECKPOINT) {
                relink(lastCheckpoint - offset);
                lastCheckpoint = offset;
            }
            in.reset();
            advance(size, isWanted(type));
        }
        flush();
        header.putLong(SIZE_AT, writeEnd - newStart).putLong(CHECKPOINT_AT, lastCheckpoint);
        file.write(header, newStart);
    }

    /** Call after a checkpoint's type. The first of a chunk has the distance 0, and keeps it. */
    private void relink(long distance) {
        readNumber();
        readNumber();
        int at = in.position();
        if (readNumber() != 0) {
            for (int index = 0; index < LONGEST_NUMBER - 1; index++) {
                in.put(at + index, (byte) ((distance >>> (7 * index)) | 0x80));
            }
            in.put(at + LONGEST_NUMBER - 1, (byte) (distance >>> 56));
        }
    }

    private boolean isWanted(long type) {
        for (long each : unwanted) {
            if (each == type) {
                return false;
            }
        }
        return true;
    }

    private long readNumber() {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        return value | ((long) in.get() << 56);
    }

    private void advance(long bytes, boolean keep) throws IOException {
        for (long left = bytes; left > 0; ) {
            fill(1);
            int count = (int) Math.min(left, Math.min(in.remaining(), out.remaining()));
            if (keep) {
                out.put(in.array(), in.position(), count);
            }
            in.position(in.position() + count);
            left -= count;
            if (!out.hasRemaining()) {
                flush();
            }
        }
    }

    /** Has this many bytes ready, or all that are left. */
    private void fill(int bytes) throws IOException {
        if (in.remaining() < bytes) {
            readEnd += Math.max(0, file.read(in.compact(), readEnd));
            if (!in.flip().hasRemaining()) {
                throw new EOFException("the recording ends within a chunk");
            }
        }
    }

    private void flush() throws IOException {
        for (out.flip(); out.hasRemaining(); ) {
            writeEnd += file.write(out, writeEnd);
        }
        out.clear();
    }

    private long readPosition() {
        return readEnd - in.remaining();
    }
}
