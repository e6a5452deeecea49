import java.io.*;
import java.lang.reflect.InvocationTargetException;

/** Why a case or one of its threads did not end well. */
final class Failure {
    static final String LOADER = "solution";  // marks the solution's own frames

    final char ending;  // the letter of an Ending in model/results.py
    private final String message;
    private final StackTraceElement[] stack;

    Failure(char ending, String message, StackTraceElement... stack) {
        this.ending = ending;
        this.message = message;
        this.stack = stack;
    }

    static Failure of(Throwable thrown) {
        while (thrown.getCause() != null && (thrown instanceof InvocationTargetException
                || thrown instanceof ExceptionInInitializerError)) {
            thrown = thrown.getCause();
        }
        char ending = thrown instanceof OutOfMemoryError ? 'M' : 'E';
        return new Failure(ending, thrown.toString(), thrown.getStackTrace());
    }

    /** The message, and a trace with a line number and a method for each of the solution's frames. */
    byte[] encoded() throws IOException {
        StringBuilder trace = new StringBuilder();
        for (StackTraceElement frame : stack) {
            if (LOADER.equals(frame.getClassLoaderName())) {
                trace.append(frame.getLineNumber()).append(' ').append(frame.getMethodName()).append('\n');
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        WireWriter writer = new WireWriter(bytes);
        writer.writeText(message);
        writer.writeText(trace.toString());
        return bytes.toByteArray();
    }
}
