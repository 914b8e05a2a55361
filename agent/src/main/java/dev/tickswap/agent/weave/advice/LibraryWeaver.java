package dev.tickswap.agent.weave.advice;

import dev.tickswap.agent.probe.WeakIdentityMap;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/*
 * Weaves every copy of one library: each class loader can have its own, and several under different packages.
 *
 * A copy is woven whole or not at all, since adds without fires would be false figures. Its classes load one at a time,
 * so at the first we read the others' class files from the loader and weave them on trial. Only the verdict is kept, and
 * it refers to nothing of the loader's.
 *
 * One lock serves all libraries, as two threads that initialize Byte Buddy's classes at once can deadlock. The caller may
 * hold its class loader's lock, so no loader but the JDK's and our own is asked for anything while ours is held.
 */
public final class LibraryWeaver {
    private static final Object BYTE_BUDDY = new Object();
    private static final String FITS = "";

    private final List<ClassPlan> plans;
    private final LibraryHooks hooks;
    /** By loader and package prefix: how the copy differs from the plan, or {@link #FITS}. */
    private final WeakIdentityMap<Map<String, String>> verdicts = new WeakIdentityMap<>();

    /** There can be one for each library in a JVM. */
    public LibraryWeaver(LibraryPlan plan) throws ReflectiveOperationException {
        plans = plan.classes();
        hooks = new LibraryHooks(plan.hooks());
    }

    /**
     * Returns the woven class file.
     *
     * @param loader null for the boot loader
     * @param name the class's internal name
     * @throws UnknownShapeException if this copy of the library is of a version that the plan does not fit
     */
    public byte[] weave(@Nullable ClassLoader loader, String name, byte[] original) throws IOException {
        for (ClassPlan plan : plans) {
            if (name.endsWith(plan.name())) {
                String prefix = name.substring(0, name.length() - plan.name().length());
                checkCopy(loader == null ? ClassLoader.getPlatformClassLoader() : loader, prefix);
                return edit(original, plan);
            }
        }
        throw new UnknownShapeException("no version that tickswap knows has a class " + name.replace('/', '.'));
    }

    private void checkCopy(ClassLoader loader, String prefix) throws IOException {
        Map<String, String> byPrefix = verdicts.putIfAbsent(loader, new ConcurrentHashMap<>());
        String verdict = byPrefix.get(prefix);
        if (verdict == null) {
            verdict = tryCopy(loader, prefix);
            byPrefix.put(prefix, verdict);
        }
        if (!verdict.equals(FITS)) {
            throw new UnknownShapeException(verdict);
        }
    }

    private String tryCopy(ClassLoader loader, String prefix) throws IOException {
        List<String> absent = new ArrayList<>();
        for (ClassPlan plan : plans) {
            try (InputStream in = loader.getResourceAsStream(prefix + plan.name() + ".class")) {
                if (in == null) {
                    absent.add(prefix + plan.name());
                } else {
                    edit(in.readAllBytes(), plan);
                }
            } catch (UnknownShapeException e) {
                return String.valueOf(e.getMessage());
            }
        }
        // A loader that shows no class files at all leaves us to judge each class as it comes.
        return absent.isEmpty() || absent.size() == plans.size()
                ? FITS
                : "there is no class " + absent.get(0).replace('/', '.');
    }

    private byte[] edit(byte[] original, ClassPlan plan) {
        synchronized (BYTE_BUDDY) {
            return LibraryClassEditor.edit(original, plan, hooks);
        }
    }
}
