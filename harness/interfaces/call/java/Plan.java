import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Makes the calls of one request, with arrays, lists and nodes as the solution declares them. */
final class Plan {
    private static final int MOST_NODES = 300_001;  // see nodes.py
    private static final Map<Class<?>, Class<?>> UNBOXED = Map.of(Integer.class, int.class,
            Long.class, long.class, Double.class, double.class, Boolean.class, boolean.class,
            Character.class, char.class);

    long nanoseconds;

    private final String[] description;
    private final Class<?> solver;
    private final WireReader requests;
    private final List<Object> made = new ArrayList<>();
    private final ByteArrayOutputStream results = new ByteArrayOutputStream();
    private final WireWriter writer = new WireWriter(results);

    /** The index of the argument that holds the answer, or -1; then "NAME RETURN_TYPE TYPE..." each. */
    Plan(String[] description, Class<?> solver, WireReader requests) {
        this.description = description;
        this.solver = solver;
        this.requests = requests;
    }

    byte[] follow() throws Exception {
        int placeOfAnswer = Integer.parseInt(description[0]);
        Executable[] methods = new Executable[description.length - 1];
        Object instance = null;
        for (long left = word(); left > 0; left--) {
            int number = (int) word();
            if (methods[number] == null) methods[number] = find(number);
            Type[] types = methods[number].getGenericParameterTypes();
            Object[] arguments = new Object[types.length];
            for (int i = 0; i < types.length; i++) arguments[i] = read(types[i]);

            long started = System.nanoTime();
            if (number == 0) {
                instance = ((Constructor<?>) methods[0]).newInstance(arguments);
                nanoseconds += System.nanoTime() - started;
                continue;
            }
            Method method = (Method) methods[number];
            Object value = method.invoke(instance, arguments);
            nanoseconds += System.nanoTime() - started;
            if (!description[1 + number].split(" ")[1].equals("void")) {
                write(value, method.getGenericReturnType());
            }
            if (placeOfAnswer >= 0) {
                Type type = types[placeOfAnswer];
                write(isNode(type) && !made.isEmpty() ? made.get(0) : arguments[placeOfAnswer], type);
            }
        }
        return results.toByteArray();
    }

    private Executable find(int number) throws Driver.Unusable {
        String[] words = description[1 + number].split(" ");
        List<String> wanted = Arrays.asList(words).subList(2, words.length);
        for (Executable each : number == 0 ? solver.getDeclaredConstructors() : solver.getDeclaredMethods()) {
            List<String> types = new ArrayList<>();
            for (Type type : each.getGenericParameterTypes()) types.add(nameOf(type));
            boolean isNamed = number == 0 || each.getName().equals(words[0]) && !each.isSynthetic()
                    && (words[1].equals("void") || words[1].equals(nameOf(((Method) each).getGenericReturnType())));
            if (isNamed && types.equals(wanted)) {
                each.setAccessible(true);
                return each;
            }
        }
        String returns = number == 0 ? "" : words[1] + " ";
        throw new Driver.Unusable("expected\n    " + returns + words[0] + "(" + String.join(", ", wanted) + ")");
    }

    /** Spells a type as the description does, where List of Integer is int[]. */
    private static String nameOf(Type type) {
        Type element = elementOf(type);
        if (element != null) return nameOf(element) + "[]";
        return type instanceof Class ? unboxed(type).getSimpleName() : type.getTypeName();
    }

    private static Class<?> unboxed(Type type) {
        return UNBOXED.getOrDefault(type, (Class<?>) type);
    }

    /** The type of an array's or a list's elements, and null for any other. */
    private static Type elementOf(Type type) {
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        return type instanceof Class ? ((Class<?>) type).getComponentType() : null;
    }

    private static boolean isNode(Type type) {
        return type.getTypeName().endsWith("Node");
    }

    private long word() throws IOException {
        return (Long) requests.read(long.class);
    }

    private Object read(Type type) throws Exception {
        Type element = elementOf(type);
        if (element == null) return isNode(type) ? readNodes((Class<?>) type) : requests.read(unboxed(type));
        int length = (int) word();
        if (type instanceof Class) {
            Object array = Array.newInstance((Class<?>) element, length);
            for (int i = 0; i < length; i++) Array.set(array, i, read(element));
            return array;
        }
        List<Object> list = new ArrayList<>(length);
        for (int i = 0; i < length; i++) list.add(read(element));
        return list;
    }

    private void write(Object value, Type type) throws Exception {
        Type element = elementOf(type);
        if (element == null && isNode(type)) {
            writeNodes(value, (Class<?>) type);
        } else if (value == null) {
            throw new WireWriter.WrongType("returned null, where " + nameOf(type) + " was expected");
        } else if (element == null) {
            writer.write(value, unboxed(type));
        } else {
            Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            writer.writeWord(Array.getLength(array));
            for (int i = 0; i < Array.getLength(array); i++) write(Array.get(array, i), element);
        }
    }

    /** A node's value, and then its links. */
    private static Field[] fieldsOf(Class<?> node) throws NoSuchFieldException {
        String[] names = (node.getSimpleName().equals("ListNode") ? "val next" : "val left right").split(" ");
        Field[] fields = new Field[names.length];
        for (int i = 0; i < names.length; i++) fields[i] = node.getDeclaredField(names[i]);
        AccessibleObject.setAccessible(fields, true);
        return fields;
    }

    /** Makes the nodes of an array of words, which nodes.py describes. */
    private Object readNodes(Class<?> type) throws Exception {
        long[] words = (long[]) requests.read(long[].class);
        Field[] fields = fieldsOf(type);
        Constructor<?> constructor = type.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        int number = made.size();
        for (int at = 1; at < words.length; at += fields.length) made.add(constructor.newInstance((int) words[at]));
        for (int at = 1; at < words.length; at += fields.length, number++) {
            for (int i = 1; i < fields.length; i++) fields[i].set(made.get(number), numbered(words[at + i]));
        }
        return numbered(words[0]);
    }

    private Object numbered(long number) {
        return number < 0 ? null : made.get((int) number);
    }

    private void writeNodes(Object root, Class<?> type) throws Exception {
        if (root == null) {
            writer.writeWord(0);
            return;
        }
        Field[] fields = fieldsOf(type);
        List<Object> order = new ArrayList<>(List.of(root));
        Map<Object, Integer> numbers = new IdentityHashMap<>(Map.of(root, 0));
        for (int number = 0; number < order.size(); number++) {
            for (int i = 1; i < fields.length && order.size() < MOST_NODES; i++) {
                Object other = fields[i].get(order.get(number));
                if (other != null && numbers.putIfAbsent(other, order.size()) == null) order.add(other);
            }
        }
        int origin = made.size() - 1;
        while (origin >= 0 && made.get(origin) != root) origin--;
        writer.writeWord(1 + (long) order.size() * fields.length);
        writer.writeWord(origin);
        for (Object node : order) {
            writer.writeWord(fields[0].getLong(node));
            for (int i = 1; i < fields.length; i++) writer.writeWord(numbers.getOrDefault(fields[i].get(node), -1));
        }
    }
}
