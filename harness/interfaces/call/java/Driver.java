import java.io.*;
import java.lang.reflect.*;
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

    /** An answer of this many bytes is sent with the supervisor's clock paused. */
    private static final long LARGE = 1 << 16, PAUSE = -1;

    private static String folder, className, methodName, expected;
    private static long memoryLimit;
    private static Class<?> returnType;
    private static Class<?>[] parameterTypes;
    private static String[] plan;  // in place of one method and its types
    private static WireReader requests;
    private static OutputStream answers;
    private static volatile Driver current;

    private Object value;
    private Failure failure;
    private volatile Throwable threadDeath;
    private long valueSize, nanoseconds, heapInUse;

    /**
     * FOLDER CLASS METHOD DECLARATION MEMORY RETURN_TYPE TYPE... ANSWER_FD REQUEST_FD
     *
     * <p>With an empty METHOD, the arguments of a Plan stand in place of the types.
     */
    public static void main(String[] args) {
        try {
            serve(args);
            Runtime.getRuntime().halt(0);
        } catch (Throwable thrown) {  // as when the server is gone
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve(String[] args) throws Exception {
        folder = args[0];
        className = args[1];
        methodName = args[2];
        expected = args[3];
        memoryLimit = Long.parseLong(args[4]);
        if (methodName.isEmpty()) plan = Arrays.copyOfRange(args, 5, args.length - 2);
        returnType = WireReader.typeNamed(args[5]);
        parameterTypes = new Class<?>[args.length - 8];
        for (int i = 0; i < parameterTypes.length; i++) parameterTypes[i] = WireReader.typeNamed(args[6 + i]);
        answers = new BufferedOutputStream(new FileOutputStream("/dev/fd/" + args[args.length - 2]), 1 << 16);
        requests = new WireReader(new FileInputStream("/dev/fd/" + args[args.length - 1]));

        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override public void run() { reportExit(); }
        });
        Class.forName("Failure");  // now, since a full heap would have no room to load it
        JdkState state = new JdkState();
        int threads = Thread.activeCount();
        answers.write(new byte[8]);
        answers.flush();
        while (requests.beginRequest()) {
            state.reset();
            Driver run = current = new Driver();
            run.start();
            run.join();
            requests.endRequest();
            state.flushPrints();
            run.sendAnswer(run.failure == null && run.threadDeath == null
                    && run.heapInUse < MOST_GARBAGE && Thread.activeCount() <= threads);
            current = null;
        }
    }

    private Driver() {
        super("main");
        setContextClassLoader(new FreshLoader());
        Thread.setDefaultUncaughtExceptionHandler(new UncaughtExceptionHandler() {
            @Override public void uncaughtException(Thread thread, Throwable thrown) {
                if (threadDeath == null) threadDeath = thrown;
                System.err.println("Exception in thread \"" + thread.getName() + "\" " + thrown);
            }
        });
    }

    @Override public void run() {
        try {
            if (plan == null) solve();
            else followPlan();
        } catch (Unusable reason) {
            failure = new Failure('U', reason.getMessage());
        } catch (WireWriter.WrongType reason) {
            failure = new Failure('T', reason.getMessage());
        } catch (Throwable thrown) {
            setContextClassLoader(null);  // lets go of its statics, which may fill the heap
            failure = Failure.of(thrown);
        }
        heapInUse = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private void solve() throws Exception {
        Object[] arguments = new Object[parameterTypes.length];
        for (int i = 0; i < arguments.length; i++) arguments[i] = requests.read(parameterTypes[i]);
        Class<?> solver = Class.forName(className, false, getContextClassLoader());
        Method method = findMethod(solver);
        Constructor<?> constructor = Modifier.isStatic(method.getModifiers()) ? null : findConstructor(solver);

        long started = System.nanoTime();  // its static initialisers have yet to run
        value = method.invoke(constructor == null ? null : constructor.newInstance(), arguments);
        nanoseconds = System.nanoTime() - started;
        valueSize = WireWriter.sizeOf(value, returnType);
    }

    private void followPlan() throws Exception {
        Plan calls = new Plan(plan, Class.forName(className, false, getContextClassLoader()), requests);
        byte[] results = calls.follow();
        nanoseconds = calls.nanoseconds;
        value = results;
        valueSize = results.length;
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

    private synchronized void sendAnswer(boolean isFit) throws IOException, WireWriter.WrongType {
        Failure survived = threadDeath == null ? null : Failure.of(threadDeath);
        if (failure != null) {  // which may be no more than the result of a thread's death
            sendFailure(survived == null || failure.ending == 'M' ? failure : survived);
            return;
        }
        WireWriter writer = new WireWriter(answers);
        if (valueSize >= LARGE) {
            writer.writeWord(PAUSE);
            answers.flush();
        }
        byte[] ending = survived == null ? new byte[0] : survived.encoded();
        sendHeader(valueSize + (survived == null ? 0 : 8) + ending.length, isFit, 'V');
        if (plan == null) writer.write(value, returnType);
        else answers.write((byte[]) value);
        if (survived != null) writer.writeWord(survived.ending);
        answers.write(ending);
        answers.flush();
    }

    private synchronized void sendFailure(Failure cause) throws IOException {
        byte[] body = cause.encoded();
        sendHeader(body.length, false, cause.ending);
        answers.write(body);
        answers.flush();
    }

    private void sendHeader(long bodySize, boolean isFit, char ending) throws IOException {
        WireWriter writer = new WireWriter(answers);
        writer.writeWord(25 + bodySize);
        answers.write(isFit ? 1 : 0);
        writer.writeWord(ending);
        writer.writeWord(nanoseconds);
        writer.writeWord(Math.min(heapInUse, memoryLimit));
    }

    /** Says where the solution is as the JVM ends: it called exit, or its time is up. */
    private static void reportExit() {
        Driver run = current;
        if (run == null || !run.isAlive()) return;
        try {
            run.sendFailure(new Failure('-', "it called System.exit and did not return", run.getStackTrace()));
        } catch (IOException serverIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    static final class Unusable extends Exception {
        Unusable(String message) { super(message); }
    }

    /** Loads the solution anew. It cannot see the driver, so their class names never clash. */
    private static final class FreshLoader extends ClassLoader {
        FreshLoader() { super(Failure.LOADER, ClassLoader.getPlatformClassLoader()); }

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
