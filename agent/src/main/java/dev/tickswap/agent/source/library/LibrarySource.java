package dev.tickswap.agent.source.library;

import dev.tickswap.agent.internals.Privileged;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.weave.advice.LibraryPlan;
import dev.tickswap.agent.weave.advice.LibraryWeaver;
import dev.tickswap.agent.weave.advice.UnknownShapeException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.PrivilegedAction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Weaves one library's classes. Whatever stops it leaves the class as it is, and lists the library as unseen. */
final class LibrarySource {
    private static final String PLANS = "dev.tickswap.agent.source.";

    private final Library library;
    private final boolean wanted;
    private final Instrumentation instrumentation;
    private @Nullable LibraryWeaver weaver;

    LibrarySource(Library library, boolean wanted, Instrumentation instrumentation) {
        this.library = library;
        this.wanted = wanted;
        this.instrumentation = instrumentation;
    }

    /** Returns null to leave the class as it is. */
    byte @Nullable [] weave(Module module, @Nullable ClassLoader loader, String name, byte[] original) {
        if (!wanted) {
            noteUnwanted(name);
            return null;
        }
        // Not a lambda, as the class may be loading in the middle of the linking of another.
        byte[] woven = Privileged.get(new PrivilegedAction<byte[]>() {
            @Override
            public byte[] run() {
                return weaveOrKeep(module, loader, name, original);
            }
        });
        return woven == original ? null : woven;
    }

    /** Changes the classes in one step, so that no timer sees some of the hooks and not the others. */
    void weaveLoaded(List<Class<?>> classes) {
        String first = classes.get(0).getName();
        if (!wanted) {
            noteUnwanted(first);
            return;
        }
        try {
            instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | RuntimeException | Error e) {
            noteFailure(first, e);
        }
    }

    private byte[] weaveOrKeep(Module module, @Nullable ClassLoader loader, String name, byte[] original) {
        try {
            byte[] woven = weaver().weave(loader, name, original);
            open(module, name);
            return woven;
        } catch (UnknownShapeException e) {
            note(name, "its version is unknown (" + e.getMessage() + ")");
        } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
            noteFailure(name, e);
        }
        return original;
    }

    private synchronized LibraryWeaver weaver() throws ReflectiveOperationException {
        if (weaver == null) {
            weaver = new LibraryWeaver(Class.forName(PLANS + library.plan)
                    .asSubclass(LibraryPlan.class)
                    .getConstructor()
                    .newInstance());
        }
        return weaver;
    }

    /** On the module path, the hooks could not otherwise call the library's methods. The application gains nothing. */
    private void open(Module module, String name) {
        if (module.isNamed()) {
            String folder = name.substring(0, name.lastIndexOf('/')).replace('/', '.');
            Map<String, Set<Module>> opens = Map.of(folder, Set.of(LibrarySource.class.getModule()));
            instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
        }
    }

    private void noteUnwanted(String name) {
        note(name, "the sources option leaves out " + library.kind);
    }

    private void noteFailure(String name, Throwable cause) {
        note(name, "the source " + library.kind + " failed (" + cause + ")");
    }

    private void note(String name, String reason) {
        Unseen.note(library.title, name.replace('/', '.') + " is loaded, but " + reason);
    }
}
