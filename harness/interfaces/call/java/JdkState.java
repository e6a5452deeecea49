import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Puts the JDK's own statics back between cases, since a new class loader does not renew them. */
final class JdkState {
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final OutputStream prints = new FileOutputStream(FileDescriptor.out) {
        @Override public void close() {}  // the next case needs it too
    };
    private PrintStream stream;

    void reset() {
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        stream = new PrintStream(new BufferedOutputStream(prints), true, StandardCharsets.UTF_8);
        System.setOut(stream);
        System.setErr(stream);
        System.setIn(new ByteArrayInputStream(new byte[0]));
    }

    void flushPrints() {
        stream.flush();
    }
}
