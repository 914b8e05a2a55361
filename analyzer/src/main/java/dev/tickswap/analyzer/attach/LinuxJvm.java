package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What can be known of a JVM on Linux without disturbing it, in whatever container it runs. */
final class LinuxJvm {
    private static final int MAX_COUNTER_BYTES = 2 << 20;
    private static final String DISABLE = "DisableAttachMechanism";

    private final LinuxProcess process;
    private final String counters;

    private LinuxJvm(LinuxProcess process, String counters) {
        this.process = process;
        this.counters = counters;
    }

    /** Empty unless a HotSpot JVM runs in the process. Any program can have {@code libjvm.so} in its memory. */
    static Optional<LinuxJvm> in(LinuxProcess process) throws IOException {
        return process.mapped("/libjvm.so").isEmpty() || !process.hasThread("VM Thread")
                ? Optional.empty()
                : Optional.of(new LinuxJvm(process, counters(process)));
    }

    /** The JVMs whose memory this user may look at. */
    static List<TargetJvm.Listed> list() {
        List<TargetJvm.Listed> jvms = new ArrayList<>();
        for (ProcessHandle each : ProcessHandle.allProcesses().toList()) {
            try {
                Optional<LinuxJvm> jvm = in(LinuxProcess.of(each.pid()));
                if (jvm.isPresent()) {
                    jvms.add(new TargetJvm.Listed(each.pid(), jvm.get().command()));
                }
            } catch (IOException e) {
                // It has ended, or is another user's.
            }
        }
        return jvms;
    }

    /** The file of performance counters, with one character for each byte; empty if the JVM has none. */
    private static String counters(LinuxProcess process) throws IOException {
        for (String mapped : process.mapped("/hsperfdata_")) {
            // A JVM that monitors others maps their counters too.
            if (mapped.endsWith("/" + process.innerPid())) {
                Path file = Path.of("/tmp" + mapped.substring(mapped.lastIndexOf("/hsperfdata_")));
                try (TargetFiles files = TargetFiles.of(process);
                        InputStream in = files.read(file)) {
                    return new String(in.readNBytes(MAX_COUNTER_BYTES), ISO_8859_1);
                } catch (IOException e) {
                    return ""; // Something has cleaned its /tmp.
                }
            }
        }
        return "";
    }

    /** A text counter's value follows its name, and each ends in a zero byte. */
    Optional<String> counter(String name) {
        int found = counters.indexOf(name + '\0');
        int start = found + name.length() + 1;
        int end = found < 0 ? -1 : counters.indexOf('\0', start);
        return end > start ? Optional.of(new String(bytes(start, end), UTF_8)) : Optional.empty();
    }

    /** A number follows its name at the next multiple of eight bytes. */
    OptionalLong number(String name) {
        int found = counters.indexOf(name + '\0');
        int start = (found + name.length() + Long.BYTES) / Long.BYTES * Long.BYTES;
        return found < 0 || start + Long.BYTES > counters.length()
                ? OptionalLong.empty()
                : OptionalLong.of(ByteBuffer.wrap(bytes(start, start + Long.BYTES))
                        .order(ByteOrder.nativeOrder())
                        .getLong());
    }

    private byte[] bytes(int start, int end) {
        return counters.substring(start, end).getBytes(ISO_8859_1);
    }

    /** The main class or jar with its arguments, or else the whole command line. */
    String command() throws IOException {
        return counter("sun.rt.javaCommand").orElse(String.join(" ", process.words("cmdline")));
    }

    Optional<String> javaVersion() {
        return counter("java.property.java.version");
    }

    boolean hasAttachDisabled() throws IOException {
        Optional<String> capabilities = counter("sun.rt.jvmCapabilities");
        if (capabilities.isPresent()) {
            return capabilities.get().startsWith("0");
        }
        String flags = process.words("environ") + " " + process.words("cmdline");
        return flags.lastIndexOf("-XX:+" + DISABLE) > flags.lastIndexOf("-XX:-" + DISABLE);
    }
}
