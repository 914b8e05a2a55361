package dev.tickswap.analyzer.recording;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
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
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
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
            long number = bytes[at];
            if (number >= 0) {
                at++;
            } else {
                // JFR writes seven bits a byte, lowest first, and all eight in a ninth. A set top bit says that more
                // follow.
                // The lengths are hard to predict, so the bits are gathered without a loop.
                long word = (long) WORDS.get(bytes, at);
                long lastBytes = ~word & 0x8080808080808080L;
                word &= lastBytes ^ (lastBytes - 1);
                word = (word & 0x007F007F007F007FL) | (word & 0x7F007F007F007F00L) >>> 1;
                word = (word & 0x00003FFF00003FFFL) | (word & 0x3FFF00003FFF0000L) >>> 2;
                word = (word & 0x000000000FFFFFFFL) | (word & 0x0FFFFFFF00000000L) >>> 4;
                number = lastBytes == 0 ? word | (long) bytes[at + 8] << 56 : word;
                at += (Long.numberOfTrailingZeros(lastBytes) >>> 3) + 1;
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
