import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Reads and writes values in the format that wire.py describes. */
final class Wire extends ByteArrayOutputStream {
    static final class WrongType extends Exception {
        WrongType(String message) { super(message); }
    }

    static Class<?> typeNamed(String name) {
        if (name.endsWith("[]")) {
            return Array.newInstance(typeNamed(name.substring(0, name.length() - 2)), 0).getClass();
        }
        for (Class<?> type : new Class<?>[] {int.class, long.class, double.class, boolean.class, char.class}) {
            if (type.getName().equals(name)) return type;
        }
        return String.class;
    }

    static Object read(ByteBuffer input, Class<?> type) {
        long word = input.getLong();
        if (type == int.class) return (int) word;
        if (type == long.class) return word;
        if (type == double.class) return Double.longBitsToDouble(word);
        if (type == boolean.class) return word != 0;
        if (type == char.class) return (char) word;
        if (type == String.class) {
            byte[] bytes = new byte[(int) word];
            input.get(bytes);
            return new String(bytes, StandardCharsets.UTF_8);
        }
        Object array = Array.newInstance(type.getComponentType(), (int) word);
        for (int i = 0; i < word; i++) Array.set(array, i, read(input, type.getComponentType()));
        return array;
    }

    void write(Object value, Class<?> type) throws WrongType {
        if (value == null) {
            throw new WrongType("returned null, where " + type.getSimpleName() + " was expected");
        } else if (type == double.class) {
            writeWord(Double.doubleToRawLongBits((Double) value));
        } else if (type == boolean.class) {
            writeWord((Boolean) value ? 1 : 0);
        } else if (type == char.class) {
            writeWord((Character) value);
        } else if (type.isPrimitive()) {
            writeWord(((Number) value).longValue());
        } else if (type == String.class) {
            if (!value.equals(new String(writeText((String) value), StandardCharsets.UTF_8))) {
                throw new WrongType("returned a String with half of a surrogate pair");
            }
        } else {
            int length = Array.getLength(value);
            writeWord(length);
            for (int i = 0; i < length; i++) write(Array.get(value, i), type.getComponentType());
        }
    }

    /** Returns the bytes that it wrote for the text. */
    byte[] writeText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        writeWord(bytes.length);
        write(bytes, 0, bytes.length);
        return bytes;
    }

    private void writeWord(long word) {
        byte[] bytes = new byte[8];
        for (int i = 0; i < 8; i++) bytes[i] = (byte) (word >>> 8 * i);
        write(bytes, 0, 8);
    }
}
