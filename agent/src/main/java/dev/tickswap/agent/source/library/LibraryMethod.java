package dev.tickswap.agent.source.library;

import dev.tickswap.agent.internals.Privileged;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A method of a library, known and kept as a {@link LibraryField} is. It is for getters, which take no lock. */
public final class LibraryMethod extends ClassValue<Optional<Method>> {
    private final String name;
    private final Class<?>[] parameters;

    public LibraryMethod(String name, Class<?>... parameters) {
        this.name = name;
        this.parameters = parameters;
    }

    public boolean isIn(Object owner) {
        return get(owner.getClass()).isPresent();
    }

    /** Calls a method that never returns null. */
    public Object call(Object owner) {
        return Objects.requireNonNull(callOrNull(owner), name);
    }

    public @Nullable Object callOrNull(Object owner, Object... arguments) {
        try {
            return get(owner.getClass()).orElseThrow().invoke(owner, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(name, e);
        }
    }

    @Override
    protected Optional<Method> computeValue(Class<?> owner) {
        return Privileged.get(() -> find(owner));
    }

    /** Looks from the top down, where the library's own classes are. The call still reaches an override. */
    private Optional<Method> find(@Nullable Class<?> owner) {
        if (owner == null) {
            return Optional.empty();
        }
        return find(owner.getSuperclass()).or(() -> declaredBy(owner));
    }

    private Optional<Method> declaredBy(Class<?> owner) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
            return method.trySetAccessible() ? Optional.of(method) : Optional.empty();
        } catch (NoSuchMethodException e) {
            return Optional.empty();
        }
    }
}
