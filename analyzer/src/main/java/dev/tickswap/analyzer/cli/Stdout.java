package dev.tickswap.analyzer.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's stdout, which remembers why a write failed. {@code System.out} only knows that one did. */
final class Stdout extends OutputStream {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private volatile @Nullable IOException failure;

    private Stdout() {}

    /** Puts it behind {@code System.out}. Call it before anything takes hold of that. */
    static Stdout install() {
        Stdout stdout = new Stdout();
        Charset charset = Charset.forName(
                System.getProperty("stdout.encoding", Charset.defaultCharset().name()));
        System.setOut(new PrintStream(stdout, true, charset));
        return stdout;
    }

    /** Why output was lost, unless its reader simply left. */
    Optional<String> failure() {
        return Optional.ofNullable(failure)
                .filter(cause -> !Failures.isClosedPipe(cause))
                .map(Failures::reason);
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }
}
