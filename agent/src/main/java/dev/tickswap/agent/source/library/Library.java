package dev.tickswap.agent.source.library;

import dev.tickswap.agent.internals.Privileged;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.weave.UnknownShapeException;
import dev.tickswap.agent.weave.Weaver;
import dev.tickswap.agent.weave.Weaving;
import dev.tickswap.core.config.SchedulerKind;
import java.io.IOException;
import java.lang.instrument.UnmodifiableClassException;
import java.security.PrivilegedAction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A library that the agent waits for. It names its plan as text, so that none of it is loaded before it is needed. Whatever
 * stops the weaving leaves the class as it is, and lists the library as unseen.
 */
final class Library implements Weaving {
    final SchedulerKind kind;
    final String plan;
    private final @Nullable String title;
    private final String folder;
    private final String[] classes;
    private volatile boolean wanted;
    private @Nullable LibraryEditor editor;

    /**
     * Describes a library.
     *
     * @param title what the list of unseen timers calls it; null for a part of the JDK, which is listed once it is in use
     * @param plan the name of its {@link LibraryPlan}, from the package {@code source} on
     * @param folder the part of the woven classes' package that relocation keeps
     * @param classes the rest of their internal names
     */
    Library(SchedulerKind kind, @Nullable String title, String plan, String folder, String... classes) {
        this.kind = kind;
        this.title = title;
        this.plan = "dev.tickswap.agent.source." + plan;
        this.folder = folder;
        this.classes = classes;
    }

    /** A library that is not wanted is still watched, so that recordings can say that they lack it. */
    void watch(boolean wanted) {
        this.wanted = wanted;
        if (!wanted && title == null) {
            Unseen.sourceOff(kind);
        } else if (wanted || !kind.isSwappable()) {
            Weaver.add(this);
        }
    }

    void weaveLoaded(List<Class<?>> loaded) {
        try {
            if (wanted) {
                Weaver.retransform(loaded);
                if (!loaded.isEmpty() && (title == null || !Unseen.isListed(title))) {
                    editor().library.adoptExisting();
                }
            } else if (!loaded.isEmpty() && !kind.isSwappable()) {
                noteUnwanted(loaded.get(0).getName());
            }
        } catch (UnmodifiableClassException | ReflectiveOperationException | RuntimeException | Error e) {
            noteFailure(loaded.get(0).getName(), e);
        }
    }

    @Override
    public boolean covers(String name) {
        for (String end : classes) {
            int start = name.length() - end.length() - folder.length();
            if (name.endsWith(end) && name.startsWith(folder, start) && (start == 0 || name.charAt(start - 1) == '/')) {
                return true;
            }
        }
        return false;
    }

    @Override
    public byte[] edit(Module module, String name, @Nullable Class<?> loaded, byte[] original) {
        if (!wanted) {
            noteUnwanted(name);
            return original;
        }
        // Not a lambda, as the class may be loading in the middle of the linking of another.
        return Privileged.get(new PrivilegedAction<byte[]>() {
            @Override
            public byte[] run() {
                try {
                    return editor().edit(module, name, original);
                } catch (IOException | ReflectiveOperationException | RuntimeException | Error e) {
                    noteFailure(name, e);
                    return original;
                }
            }
        });
    }

    private synchronized LibraryEditor editor() throws ReflectiveOperationException {
        if (editor == null) {
            editor = new LibraryEditor(plan);
        }
        return editor;
    }

    private void noteUnwanted(String name) {
        note(name, "the sources option leaves out " + kind);
    }

    private void noteFailure(String name, Throwable cause) {
        if (title == null) {
            Unseen.sourceFailed(kind, cause.toString());
        } else if (cause instanceof UnknownShapeException) {
            note(name, "its version is unknown (" + cause.getMessage() + ")");
        } else {
            note(name, "the source " + kind + " failed (" + cause + ")");
        }
    }

    private void note(String name, String reason) {
        if (title != null) {
            Unseen.note(title, name.replace('/', '.') + " is loaded, but " + reason);
        }
    }
}
