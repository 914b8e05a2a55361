package dev.tickswap.agent.source.library;

import dev.tickswap.core.config.Options;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the name of each class that loads, and hands those of a {@link Library} to its source. An application that has
 * none of the libraries pays for these two classes and no others.
 */
public final class LibraryWatch implements ClassFileTransformer {
    private final Options options;
    private final Instrumentation instrumentation;
    private final Library[] libraries = Library.all();
    private final Map<Library, LibrarySource> sources = new HashMap<>();

    private LibraryWatch(Options options, Instrumentation instrumentation) {
        this.options = options;
        this.instrumentation = instrumentation;
    }

    /** Starts to watch, and weaves the libraries that are loaded already. Call it once the registry is in use. */
    public static void start(Options options, Instrumentation instrumentation) {
        LibraryWatch watch = new LibraryWatch(options, instrumentation);
        instrumentation.addTransformer(watch, true);
        watch.weaveLoaded();
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        if (name == null || isJdk(module)) {
            return null;
        }
        for (Library library : libraries) {
            if (library.weaves(name)) {
                return source(library).weave(module, loader, name, original);
            }
        }
        return null;
    }

    private void weaveLoaded() {
        List<Class<?>> candidates = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            Module module = type.getModule();
            if (module != LibraryWatch.class.getModule() && !isJdk(module)) {
                candidates.add(type);
            }
        }
        for (Library library : libraries) {
            List<Class<?>> loaded = new ArrayList<>();
            for (Class<?> type : candidates) {
                if (library.weaves(type.getName().replace('.', '/'))) {
                    loaded.add(type);
                }
            }
            if (!loaded.isEmpty()) {
                source(library).weaveLoaded(loaded);
            }
        }
    }

    private static boolean isJdk(Module module) {
        return module == Object.class.getModule();
    }

    private synchronized LibrarySource source(Library library) {
        LibrarySource source = sources.get(library);
        if (source == null) {
            source = new LibrarySource(library, options.records(library.kind), instrumentation);
            sources.put(library, source);
        }
        return source;
    }
}
