import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.*;

/**
 * Stays warm and runs one case after another. Each case gets its own class loader, and so fresh
 * statics. After any fault it tells the server that it is unfit, and a new JVM takes over.
 *
 * <p>It avoids lambdas and streams, which would add tens of milliseconds to every start.
 */
public final class Driver extends Thread {
    /** Beyond this, collecting one case's garbage would be a real cost to the next. */
    private static final long MOST_GARBAGE = 48 << 20;

    private static final String LOADER = "solution";
    private static String folder, className, methodName, expected;
    private static long memoryLimit;
    private static Class<?> returnType;
    private static Class<?>[] parameterTypes;
    private static OutputStream answers;
    private static volatile Driver current;

    private final ByteBuffer input;
    private final Wire body = new Wire();
    private char outcome = 'E';
    private long nanoseconds, heapInUse;

    /** FOLDER CLASS METHOD DECLARATION MEMORY RETURN_TYPE TYPE... ANSWER_FD REQUEST_FD */
    public static void main(String[] args) throws Exception {
        folder = args[0];
        className = args[1];
        methodName = args[2];
        expected = args[3];
        memoryLimit = Long.parseLong(args[4]);
        returnType = Wire.typeNamed(args[5]);
        parameterTypes = new Class<?>[args.length - 8];
        for (int i = 0; i < parameterTypes.length; i++) parameterTypes[i] = Wire.typeNamed(args[6 + i]);
        answers = new FileOutputStream("/dev/fd/" + args[args.length - 2]);
        DataInputStream requests =
                new DataInputStream(new FileInputStream("/dev/fd/" + args[args.length - 1]));

        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override public void run() { sendLastWords(); }
        });
        Surroundings surroundings = new Surroundings();
        int threads = Thread.activeCount();
        answers.write(new byte[8]);
        while (true) {
            byte[] request = new byte[(int) Long.reverseBytes(requests.readLong())];
            requests.readFully(request);
            surroundings.reset();
            Driver run = current = new Driver(request);
            run.start();
            run.join();
            surroundings.flush();
            boolean fit = run.outcome == 'V' && run.heapInUse < MOST_GARBAGE
                    && Thread.activeCount() <= threads;
            send(fit, run.outcome, run.nanoseconds, Math.min(run.heapInUse, memoryLimit), run.body);
        }
    }

    private Driver(byte[] request) {
        super("main");
        input = ByteBuffer.wrap(request).order(ByteOrder.LITTLE_ENDIAN);
        setContextClassLoader(new FreshLoader());
    }

    @Override public void run() {
        try {
            solve();
        } catch (Unusable reason) {
            fail('U', reason.getMessage(), new StackTraceElement[0]);
        } catch (Wire.WrongType reason) {
            fail('T', reason.getMessage(), new StackTraceElement[0]);
        } catch (Throwable thrown) {
            setContextClassLoader(null);  // lets go of its statics, which may fill the heap
            while (thrown.getCause() != null && (thrown instanceof InvocationTargetException
                    || thrown instanceof ExceptionInInitializerError)) {
                thrown = thrown.getCause();
            }
            fail(thrown instanceof OutOfMemoryError ? 'M' : 'E', thrown.toString(), thrown.getStackTrace());
        }
        heapInUse = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private void solve() throws Exception {
        Object[] arguments = new Object[parameterTypes.length];
        for (int i = 0; i < arguments.length; i++) arguments[i] = Wire.read(input, parameterTypes[i]);
        Class<?> solver = Class.forName(className, false, getContextClassLoader());
        Method method = findMethod(solver);
        Constructor<?> constructor = Modifier.isStatic(method.getModifiers()) ? null : findConstructor(solver);

        long started = System.nanoTime();  // its static initialisers have yet to run
        Object value = method.invoke(constructor == null ? null : constructor.newInstance(), arguments);
        nanoseconds = System.nanoTime() - started;
        body.write(value, returnType);
        outcome = 'V';
    }

    private static Method findMethod(Class<?> solver) throws Unusable {
        try {
            Method method = solver.getMethod(methodName, parameterTypes);
            if (method.getReturnType() == returnType) {
                method.setAccessible(true);  // the class itself need not be public
                return method;
            }
        } catch (NoSuchMethodException explainedBelow) {
        }
        TreeSet<String> all = new TreeSet<>(), near = new TreeSet<>();
        for (Method method : solver.getDeclaredMethods()) {
            if (method.isSynthetic()) continue;
            String text = method.toString().replace(solver.getName() + ".", "").replace("java.lang.", "");
            (method.getName().equalsIgnoreCase(methodName) ? near : all).add(text.replace(",", ", "));
        }
        String found = String.join("\n    ", near.isEmpty() ? all : near);
        throw new Unusable("expected\n    " + expected + (found.isEmpty() ? "" : "\nbut found\n    " + found));
    }

    private static Constructor<?> findConstructor(Class<?> solver) throws Unusable {
        try {
            Constructor<?> constructor = solver.getDeclaredConstructor();
            constructor.setAccessible(true);
            if (!Modifier.isAbstract(solver.getModifiers())) return constructor;
        } catch (NoSuchMethodException explainedBelow) {
        }
        throw new Unusable("new " + solver.getSimpleName() + "() must work, without arguments");
    }

    private void fail(char outcome, String message, StackTraceElement[] stack) {
        this.outcome = outcome;
        body.reset();
        describe(body, message, stack);
    }

    /** The trace has a line number and a method for each of the solution's own frames. */
    private static void describe(Wire wire, String message, StackTraceElement[] stack) {
        StringBuilder trace = new StringBuilder();
        for (StackTraceElement frame : stack) {
            if (LOADER.equals(frame.getClassLoaderName())) {
                trace.append(frame.getLineNumber()).append(' ').append(frame.getMethodName()).append('\n');
            }
        }
        wire.writeText(message);
        wire.writeText(trace.toString());
    }

    /** The JVM is ending: the solution called exit, or the supervisor says that time is up. */
    private static void sendLastWords() {
        Driver run = current;
        if (run == null || !run.isAlive()) return;
        Wire body = new Wire();
        describe(body, "it called System.exit and did not return", run.getStackTrace());
        send(false, '-', 0, 0, body);
    }

    private static synchronized void send(boolean fit, char outcome, long nanoseconds, long memory, Wire body) {
        ByteBuffer frame = ByteBuffer.allocate(33 + body.size()).order(ByteOrder.LITTLE_ENDIAN);
        frame.putLong(25 + body.size()).put((byte) (fit ? 1 : 0));
        frame.putLong(outcome).putLong(nanoseconds).putLong(memory).put(body.toByteArray());
        try {
            answers.write(frame.array());
        } catch (IOException serverIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static final class Unusable extends Exception {
        Unusable(String message) { super(message); }
    }

    /** Loads the solution anew. It cannot see the driver, so their class names never clash. */
    private static final class FreshLoader extends ClassLoader {
        FreshLoader() { super(LOADER, ClassLoader.getPlatformClassLoader()); }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream file = new FileInputStream(folder + "/" + name.replace('.', '/') + ".class")) {
                byte[] code = file.readAllBytes();
                return defineClass(name, code, 0, code.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            }
        }
    }
}
