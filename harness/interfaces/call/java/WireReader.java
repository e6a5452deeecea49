import java.io.*;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;

/** Reads requests in the format that wire.py describes, as they arrive, without a copy. */
final class WireReader {
    private final DataInputStream input;
    private long unread;

    WireReader(InputStream requests) {
        input = new DataInputStream(new BufferedInputStream(requests, 1 << 16));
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

    /** Waits for a request. Returns false if no more will come. */
    boolean beginRequest() throws IOException {
        try {
            unread = Long.reverseBytes(input.readLong());
            return true;
        } catch (EOFException end) {
            return false;
        }
    }

    /** Skips what is left, as when the arguments did not fit in the heap. */
    void endRequest() throws IOException {
        for (; unread > 0; unread--) input.readByte();
    }

    Object read(Class<?> type) throws IOException {
        long word = Long.reverseBytes(input.readLong());
        unread -= 8;
        if (type == int.class) return (int) word;
        if (type == long.class) return word;
        if (type == double.class) return Double.longBitsToDouble(word);
        if (type == boolean.class) return word != 0;
        if (type == char.class) return (char) word;
        if (type == String.class) {
            byte[] bytes = new byte[(int) word];
            input.readFully(bytes);
            unread -= word;
            return new String(bytes, StandardCharsets.UTF_8);
        }
        Object array = Array.newInstance(type.getComponentType(), (int) word);
        for (int i = 0; i < word; i++) Array.set(array, i, read(type.getComponentType()));
        return array;
    }
}
