import java.io.*;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;

/** Writes values in the format that wire.py describes, piece by piece, without a copy. */
final class WireWriter {
    private static final int PIECE = 1 << 13;  // characters

    private final DataOutputStream output;

    /** A returned value that has no form on the wire. */
    static final class WrongType extends Exception {
        WrongType(String message) { super(message); }
    }

    WireWriter(OutputStream output) {
        this.output = new DataOutputStream(output);
    }

    /** How many bytes a value takes. */
    static long sizeOf(Object value, Class<?> type) throws WrongType {
        if (value == null) {
            throw new WrongType("returned null, where " + type.getSimpleName() + " was expected");
        }
        if (type.isPrimitive()) return 8;
        if (type == String.class) return 8 + utf8Length((String) value);
        int length = Array.getLength(value);
        if (type.getComponentType().isPrimitive()) return 8 + 8L * length;
        long size = 8;
        for (int i = 0; i < length; i++) size += sizeOf(Array.get(value, i), type.getComponentType());
        return size;
    }

    void write(Object value, Class<?> type) throws IOException, WrongType {
        if (type == double.class) {
            writeWord(Double.doubleToRawLongBits((Double) value));
        } else if (type == boolean.class) {
            writeWord((Boolean) value ? 1 : 0);
        } else if (type == char.class) {
            writeWord((Character) value);
        } else if (type.isPrimitive()) {
            writeWord(((Number) value).longValue());
        } else if (type == String.class) {
            writeString((String) value);
        } else {
            int length = Array.getLength(value);
            writeWord(length);
            for (int i = 0; i < length; i++) write(Array.get(value, i), type.getComponentType());
        }
    }

    /** Writes a message, which unlike an answer may hold anything. */
    void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        writeWord(bytes.length);
        output.write(bytes);
    }

    void writeWord(long word) throws IOException {
        output.writeLong(Long.reverseBytes(word));
    }

    private void writeString(String text) throws IOException, WrongType {
        writeWord(utf8Length(text));
        for (int start = 0, end; start < text.length(); start = end) {
            end = Math.min(start + PIECE, text.length());
            if (Character.isHighSurrogate(text.charAt(end - 1))) end++;
            output.write(text.substring(start, end).getBytes(StandardCharsets.UTF_8));
        }
    }

    private static long utf8Length(String text) throws WrongType {
        long length = 0;
        for (int i = 0, code; i < text.length(); i += Character.charCount(code)) {
            code = text.codePointAt(i);
            if (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE) {
                throw new WrongType("returned a String with half of a surrogate pair");
            }
            length += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
        }
        return length;
    }
}
