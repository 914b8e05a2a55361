package dev.tickswap.agent;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent's classes straight from its jar, and all others from the JDK. A {@code URLClassLoader} lost: for each
 * class it asks its parent first and reads the manifest, which made every application start later.
 */
final class AgentLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final ZipFile jar;
    private final ProtectionDomain domain;

    AgentLoader(CodeSource source) throws IOException, URISyntaxException {
        super("tickswap", getPlatformClassLoader());
        jar = new ZipFile(new File(source.getLocation().toURI()));
        domain = new ProtectionDomain(source, null, this, null);
        String version = AgentLoader.class.getPackage().getImplementationVersion();
        definePackage("dev.tickswap.agent.install", null, null, null, null, version, null, null);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.tickswap.")) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            ZipEntry entry = jar.getEntry(name.replace('.', '/').concat(".class"));
            if (entry == null) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = jar.getInputStream(entry)) {
                byte[] code = in.readNBytes((int) entry.getSize());
                return defineClass(name, code, 0, code.length, domain);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ZipEntry entry = jar.getEntry(name);
        try {
            return entry == null ? super.getResourceAsStream(name) : jar.getInputStream(entry);
        } catch (IOException e) {
            return null;
        }
    }
}
