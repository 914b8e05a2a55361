package dev.tickswap.agent.source.library;

import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.ClassEditor;
import dev.tickswap.agent.weave.ClassPlan;
import dev.tickswap.agent.weave.UnknownShapeException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/*
 * Carries out one plan on every copy of a library: each class loader can have its own, and several under different packages.
 *
 * The classes of a copy load one at a time, so at the first we read the others' class files from the loader and weave them
 * on trial. Only the verdict is kept, and it refers to nothing of the loader's. The caller may hold its class loader's
 * lock, so no lock of ours is held meanwhile.
 */
final class LibraryEditor {
    private static final String FITS = "";

    final LibraryPlan library;
    private final List<ClassPlan> plans;
    private final Bridge bridge;
    private final boolean allOrNothing;

    /** By loader and package prefix: how the copy differs from the plan, or {@link #FITS}. */
    private final WeakIdentityMap<Map<String, String>> verdicts = new WeakIdentityMap<>();

    /** Takes the name of a {@link LibraryPlan}. */
    LibraryEditor(String planName) throws ReflectiveOperationException {
        LibraryPlan plan = Class.forName(planName)
                .asSubclass(LibraryPlan.class)
                .getConstructor()
                .newInstance();
        library = plan;
        plans = plan.classes();
        bridge = plan.bridge();
        allOrNothing = plan.isAllOrNothing();
    }

    /**
     * Returns the woven class file.
     *
     * @throws UnknownShapeException if this copy of the library is of a version that the plan does not fit
     */
    byte[] edit(Module module, String name, byte[] original) throws IOException {
        for (ClassPlan plan : plans) {
            if (name.endsWith(plan.name())) {
                if (plan.isOptional()) {
                    return editIfItFits(original, plan);
                }
                if (allOrNothing) {
                    checkCopy(
                            Objects.requireNonNullElse(module.getClassLoader(), ClassLoader.getPlatformClassLoader()),
                            name.substring(0, name.length() - plan.name().length()));
                    open(module, name);
                }
                return ClassEditor.edit(original, plan, bridge);
            }
        }
        throw new UnknownShapeException("no version that tickswap knows has a class " + name.replace('/', '.'));
    }

    private byte[] editIfItFits(byte[] original, ClassPlan plan) {
        try {
            return ClassEditor.edit(original, plan, bridge);
        } catch (UnknownShapeException e) {
            return original;
        }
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
        int needed = 0;
        for (ClassPlan plan : plans) {
            if (plan.isOptional()) {
                continue;
            }
            needed++;
            try (InputStream in = loader.getResourceAsStream(prefix + plan.name() + ".class")) {
                if (in == null) {
                    absent.add(prefix + plan.name());
                } else {
                    ClassEditor.edit(in.readAllBytes(), plan, bridge);
                }
            } catch (UnknownShapeException e) {
                return String.valueOf(e.getMessage());
            }
        }
        // A loader that shows no class files at all leaves us to judge each class as it comes.
        return absent.isEmpty() || absent.size() == needed
                ? FITS
                : "there is no class " + absent.get(0).replace('/', '.');
    }

    /** On the module path, the hooks could not otherwise call the library's methods. The application gains nothing. */
    private static void open(Module module, String name) {
        if (module.isNamed()) {
            Members.open(module, name.substring(0, name.lastIndexOf('/')).replace('/', '.'));
        }
    }
}
