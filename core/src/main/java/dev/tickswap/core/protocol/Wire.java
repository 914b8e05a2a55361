package dev.tickswap.core.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the records of this package into frames and back. A frame is its length as an int, the record's name and its
 * components. A component is a {@code boolean}, {@code int}, {@code long}, {@code String}, {@code byte[]}, enum, record
 * or {@code List} of these, and never null.
 *
 * <p>Java's serialization would do the same, but the application's serial filter applies to it.
 */
public final class Wire {
    private static final String PACKAGE = Wire.class.getPackageName() + ".";

    private Wire() {}

    public static ByteBuffer encode(Object message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(0);
            write(message.getClass().getName().substring(PACKAGE.length()), out);
            write(message, out);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot encode a " + message.getClass(), e);
        }
        return ByteBuffer.wrap(bytes.toByteArray()).putInt(0, bytes.size() - Integer.BYTES);
    }

    /** Takes a frame without its length. */
    public static Object decode(ByteBuffer body) throws IOException {
        try {
            return read(Class.forName(PACKAGE + read(String.class, body), false, Wire.class.getClassLoader()), body);
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new IOException("a message cannot be read (" + e + ")", e);
        }
    }

    private static void write(Object value, DataOutputStream out) throws IOException, ReflectiveOperationException {
        if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof Number number) {
            out.writeLong(number.longValue());
        } else if (value instanceof Enum<?> constant) {
            write(constant.name(), out);
        } else if (value instanceof String text) {
            write(text.getBytes(UTF_8), out);
        } else if (value instanceof byte[] bytes) {
            out.writeInt(bytes.length);
            out.write(bytes);
        } else if (value instanceof List<?> items) {
            out.writeInt(items.size());
            for (Object item : items) {
                write(item, out);
            }
        } else {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                write(component.getAccessor().invoke(value), out);
            }
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Object read(Type generic, ByteBuffer in) throws ReflectiveOperationException {
        if (generic instanceof ParameterizedType list) {
            List<Object> items = new ArrayList<>();
            for (int left = in.getInt(); left > 0; left--) {
                items.add(read(list.getActualTypeArguments()[0], in));
            }
            return items;
        }
        Class<?> type = (Class<?>) generic;
        if (type == boolean.class) {
            return in.get() != 0;
        } else if (type == int.class || type == Integer.class) {
            return (int) in.getLong();
        } else if (type == long.class || type == Long.class) {
            return in.getLong();
        } else if (type.isEnum()) {
            return Enum.valueOf((Class) type, (String) read(String.class, in));
        } else if (type == String.class || type == byte[].class) {
            // More than is there makes the read fail, and not the allocation.
            byte[] bytes = new byte[Math.min(in.getInt(), in.remaining() + 1)];
            in.get(bytes);
            return type == String.class ? new String(bytes, UTF_8) : bytes;
        }
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        Object[] values = new Object[components.length];
        for (int index = 0; index < components.length; index++) {
            types[index] = components[index].getType();
            values[index] = read(components[index].getGenericType(), in);
        }
        return type.getConstructor(types).newInstance(values);
    }
}
