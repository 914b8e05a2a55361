package dev.tickswap.analyzer.recording;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/**
 * Reads the values in a chunk's copy through a small buffer, as a chunk can be larger than the heap. A value that runs
 * past the file's end is nonsense, so the caller checks its {@link #position}.
 */
final class ChunkInput implements Closeable {
    // The widths of fields, where they are not a count of bytes.
    static final int NUMBER = 0;
    static final int TEXT = -1;

    /** The first byte of a text that is in a checkpoint. Its key follows. */
    private static final byte POOLED = 2;

    private static final int MOST_NUMBER_BYTES = 9;
    private static final int[] ONE_NUMBER = {NUMBER};

    private final RandomAccessFile file;
    private final byte[] buffer = new byte[1 << 16];
    private final long[] single = new long[1];
    private long bufferPosition;
    private int filled;
    private int next;

    ChunkInput(Path copy) throws IOException {
        file = new RandomAccessFile(copy.toFile(), "r");
    }

    long position() {
        return bufferPosition + next;
    }

    void seek(long position) {
        if (position < bufferPosition || position > bufferPosition + filled) {
            bufferPosition = position;
            filled = 0;
        }
        next = (int) (position - bufferPosition);
    }

    byte nextByte() throws IOException {
        require(1);
        return buffer[next++];
    }

    long nextNumber() throws IOException {
        nextNumbers(ONE_NUMBER, single, 0);
        return single[0];
    }

    /**
     * Reads fields for as long as they are numbers or the keys of texts, and returns the first that is neither. One call
     * for many takes half the time, as the place in the buffer stays in a register.
     */
    int nextNumbers(int[] widths, long[] numbers, int from) throws IOException {
        require((1 + MOST_NUMBER_BYTES) * widths.length);
        byte[] bytes = buffer;
        int at = next;
        int field = from;
        for (; field < widths.length; field++) {
            if (widths[field] != NUMBER) {
                if (widths[field] != TEXT || bytes[at] != POOLED) {
                    break;
                }
                at++;
            }
            // JFR writes seven bits a byte, lowest first, and all eight in a ninth.
            long part = bytes[at++];
            long number = part & 0x7F;
            for (int shift = 7; part < 0 && shift <= 56; shift += 7) {
                part = bytes[at++];
                number |= (part & (shift < 56 ? 0x7F : 0xFF)) << shift;
            }
            numbers[field] = number;
        }
        next = at;
        return field;
    }

    private void require(int bytes) throws IOException {
        if (filled - next < bytes) {
            bufferPosition = position();
            next = 0;
            file.seek(bufferPosition);
            filled = file.read(buffer);
            if (filled <= 0) {
                throw new ChunkReader.DamagedException();
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
