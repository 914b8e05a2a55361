package dev.tickswap.agent;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.AllPermission;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/*
 * The agent's own class loader. The JDK's packages are opened to it alone, so the two classes that the application's loader
 * has, this one and TickswapAgent, gain nothing.
 *
 * It keeps the jar in memory, still compressed, because the file may be overwritten or deleted while the JVM runs. The JDK
 * can index only a jar that is a file, and inflating every entry at once would slow each start, so it reads the jar's
 * directory itself.
 *
 * After a detach this class stays, and loads the next agent, which may be of a later release. So it must keep working with
 * those: the names that it has of the agent's package, class and methods are fixed.
 */
final class AgentLoader extends ClassLoader implements AutoCloseable {
    /** {@code Protocol.LISTEN}. The jar's path follows it, as the JVM does not tell an agent which jar it was asked to load. */
    private static final String LISTEN = "!listen";

    private static final int END_SIGNATURE = 0x06054b50;
    private static final int END_BYTES = 22;
    private static final int DIRECTORY_ENTRY_BYTES = 46;
    private static final int LOCAL_HEADER_BYTES = 30;

    /** Kept so that a second attach finds the first. */
    private static volatile @Nullable AgentLoader current;

    private static @Nullable Lasting lastEvents;

    static {
        registerAsParallelCapable();
    }

    private final byte[] jar;

    /** Where each file's entry in the jar's directory starts. */
    private final Map<String, Integer> entries = new HashMap<>();

    private final ProtectionDomain domain;
    private final Lasting lasting;
    private final Lasting events;

    /** Loads one of the {@code lasting} packages. It has no reference to the agent's loader. */
    private static final class Lasting extends ClassLoader {
        private final Map<String, ByteBuffer> classes;
        private final ProtectionDomain domain;

        Lasting(Map<String, ByteBuffer> classes, ProtectionDomain domain) {
            super("tickswap-lasting", getPlatformClassLoader());
            this.classes = classes;
            this.domain = domain;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            ByteBuffer code = classes.get(name.replace('.', '/').concat(".class"));
            return code == null ? super.findClass(name) : defineClass(name, code.duplicate(), domain);
        }
    }

    private AgentLoader(CodeSource source) throws IOException, URISyntaxException {
        super("tickswap", getPlatformClassLoader());
        try (InputStream in = new FileInputStream(new File(source.getLocation().toURI()))) {
            jar = in.readAllBytes();
        }
        readDirectory();
        // Whoever may load an agent has every permission, and a later security manager must not revoke them.
        Permissions all = new Permissions();
        all.add(new AllPermission());
        // Without this loader, as a thread that JFR starts for us keeps our domain for life.
        domain = new ProtectionDomain(source, all);
        lasting = new Lasting(filesIn("dev/tickswap/agent/lasting/"), domain);
        Map<String, ByteBuffer> eventClasses = filesIn("dev/tickswap/agent/lasting/event/");
        events = lastEvents != null && lastEvents.classes.equals(eventClasses)
                ? lastEvents
                : new Lasting(eventClasses, domain);
        Manifest manifest = new Manifest(getResourceAsStream(JarFile.MANIFEST_NAME));
        String version = manifest.getMainAttributes().getValue("Implementation-Version");
        definePackage("dev.tickswap.agent.install", null, null, null, null, version, null, null);
    }

    /** Calls {@code premain} or {@code agentmain} in the agent's loader. */
    static synchronized void start(String entry, @Nullable String options, Instrumentation instrumentation)
            throws ReflectiveOperationException, IOException, URISyntaxException {
        AgentLoader loader = current;
        if (loader == null) {
            try {
                loader = new AgentLoader(jarOf(options == null ? "" : options));
                current = loader;
                lastEvents = loader.events;
            } catch (SecurityException e) {
                System.err.println("tickswap: the security policy must grant the agent's jar AllPermission;"
                        + " the application runs on the JDK's own timers");
                return;
            }
        }
        Class.forName("dev.tickswap.agent.install.Installer", true, loader)
                .getMethod(entry, String.class, Instrumentation.class)
                .invoke(null, options, instrumentation);
    }

    private static CodeSource jarOf(String options) throws IOException {
        return options.startsWith(LISTEN) && options.length() > LISTEN.length()
                ? new CodeSource(
                        new File(options.substring(LISTEN.length())).toURI().toURL(), (CodeSigner[]) null)
                : AgentLoader.class.getProtectionDomain().getCodeSource();
    }

    /** The last step of a detach. The next agent gets a new loader. */
    @Override
    public void close() {
        current = null;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.tickswap.")) {
            return super.loadClass(name, resolve);
        } else if (name.startsWith("dev.tickswap.agent.lasting.")) {
            return (name.startsWith("dev.tickswap.agent.lasting.event.") ? events : lasting).loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            byte[] code = loaded == null ? read(name.replace('.', '/').concat(".class")) : null;
            return code == null ? super.loadClass(name, resolve) : defineClass(name, code, 0, code.length, domain);
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        byte[] content = read(name);
        return content == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(content);
    }

    /** Without those in its subfolders. */
    private Map<String, ByteBuffer> filesIn(String folder) {
        Map<String, ByteBuffer> files = new HashMap<>();
        for (String name : entries.keySet()) {
            byte[] content = name.startsWith(folder) && name.indexOf('/', folder.length()) < 0 ? read(name) : null;
            if (content != null) {
                files.put(name, ByteBuffer.wrap(content));
            }
        }
        return files;
    }

    private void readDirectory() throws ZipException {
        int end = jar.length - END_BYTES;
        while (end >= 0 && intAt(end) != END_SIGNATURE) {
            end--;
        }
        if (end < 0) {
            throw new ZipException("the agent's jar is cut short");
        }
        for (int entry = intAt(end + 16), left = shortAt(end + 10); left > 0; left--) {
            int nameLength = shortAt(entry + 28);
            entries.put(new String(jar, entry + DIRECTORY_ENTRY_BYTES, nameLength, StandardCharsets.UTF_8), entry);
            entry += DIRECTORY_ENTRY_BYTES + nameLength + shortAt(entry + 30) + shortAt(entry + 32);
        }
    }

    private byte @Nullable [] read(String name) {
        Integer entry = entries.get(name);
        if (entry == null) {
            return null;
        }
        int header = intAt(entry + 42);
        int start = header + LOCAL_HEADER_BYTES + shortAt(header + 26) + shortAt(header + 28);
        int size = intAt(entry + 24);
        boolean isCompressed = shortAt(entry + 10) != 0;
        if (!isCompressed) {
            return Arrays.copyOfRange(jar, start, start + size);
        }
        byte[] content = new byte[size];
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(jar, start, jar.length - start);
            inflater.inflate(content);
            return content;
        } catch (DataFormatException e) {
            throw new LinkageError("the agent's jar is damaged at " + name, e);
        } finally {
            inflater.end();
        }
    }

    private int shortAt(int offset) {
        return (jar[offset] & 0xff) | (jar[offset + 1] & 0xff) << 8;
    }

    private int intAt(int offset) {
        return shortAt(offset) | shortAt(offset + 2) << 16;
    }
}
