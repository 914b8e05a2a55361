package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.AttachOperationFailedException;
import com.sun.tools.attach.VirtualMachine;
import dev.tickswap.analyzer.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.List;

/** The JDK's attach API, for systems without {@code /proc}. There a JVM is known only by its performance counters. */
final class JdkConnection implements Connection {
    private final VirtualMachine vm;

    JdkConnection(long pid) throws IOException {
        if (list().stream().noneMatch(jvm -> jvm.pid() == pid)) {
            throw new UnusableInputException("process " + pid
                    + " is not a JVM that this user can attach to; 'tickswap attach' lists those that are");
        }
        try {
            vm = VirtualMachine.attach(Long.toString(pid));
        } catch (AttachNotSupportedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    static List<TargetJvm.Listed> list() {
        return VirtualMachine.list().stream()
                .map(jvm -> new TargetJvm.Listed(Long.parseLong(jvm.id()), jvm.displayName()))
                .toList();
    }

    /** The method is internal, and opened to us by the jar's manifest. */
    @Override
    public String execute(String command, String... arguments) throws IOException {
        try (InputStream reply = (InputStream) Class.forName("sun.tools.attach.HotSpotVirtualMachine")
                .getMethod("executeCommand", String.class, Object[].class)
                .invoke(vm, command, arguments)) {
            return new String(reply.readAllBytes(), UTF_8);
        } catch (InvocationTargetException e) {
            // JDK 17 reports a refused load as an InternalError.
            Throwable cause = e.getTargetException();
            throw cause instanceof IOException lost && !(cause instanceof AttachOperationFailedException)
                    ? lost
                    : new RefusedException(String.valueOf(cause.getMessage()));
        } catch (ReflectiveOperationException e) {
            throw AttachModule.notOpen(e);
        }
    }

    @Override
    public TargetFiles files() {
        return TargetFiles.ours();
    }

    @Override
    public Path socket(Path inTarget) {
        return inTarget;
    }

    @Override
    public <T> T lend(Path file, Use<T> use) throws IOException {
        return use.at(file);
    }

    @Override
    public void close() throws IOException {
        vm.detach();
    }
}
