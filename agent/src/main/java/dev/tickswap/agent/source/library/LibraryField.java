package dev.tickswap.agent.source.library;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Privileged;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instance field of a library, known by its name alone, so that one constant serves every copy of the library. Its
 * place is kept on the class of the object that is read, which makes the read safe, and keeps no class loader alive.
 */
public final class LibraryField extends ClassValue<Long> {
    private static final long ABSENT = -1;

    private final String name;
    private final Class<?> type;

    private LibraryField(String name, Class<?> type) {
        this.name = name;
        this.type = type;
    }

    public static LibraryField ofObject(String name) {
        return new LibraryField(name, Object.class);
    }

    public static LibraryField ofLong(String name) {
        return new LibraryField(name, long.class);
    }

    public static LibraryField ofInt(String name) {
        return new LibraryField(name, int.class);
    }

    public boolean isIn(Object owner) {
        return get(owner.getClass()) != ABSENT;
    }

    /** Reads a field that is never null. */
    public Object read(Object owner) {
        return Objects.requireNonNull(readOrNull(owner), name);
    }

    public @Nullable Object readOrNull(Object owner) {
        return Fields.UNSAFE.getReferenceAcquire(owner, offset(owner, Object.class));
    }

    public long readLong(Object owner) {
        return Fields.UNSAFE.getLongOpaque(owner, offset(owner, long.class));
    }

    public int readInt(Object owner) {
        return Fields.UNSAFE.getIntOpaque(owner, offset(owner, int.class));
    }

    @Override
    protected Long computeValue(Class<?> owner) {
        return Privileged.get(() -> find(owner));
    }

    private long offset(Object owner, Class<?> readAs) {
        long offset = get(owner.getClass());
        if (offset == ABSENT || readAs != type) {
            throw new IllegalArgumentException(owner.getClass().getName() + " has no " + readAs + " " + name);
        }
        return offset;
    }

    /** Looks from the top down, as an application's subclass may have a field of the same name. */
    private long find(@Nullable Class<?> owner) {
        if (owner == null) {
            return ABSENT;
        }
        long inherited = find(owner.getSuperclass());
        if (inherited != ABSENT) {
            return inherited;
        }
        for (Field field : owner.getDeclaredFields()) {
            if (field.getName().equals(name)
                    && type.isAssignableFrom(field.getType())
                    && !Modifier.isStatic(field.getModifiers())) {
                return Fields.UNSAFE.objectFieldOffset(field);
            }
        }
        return ABSENT;
    }
}
