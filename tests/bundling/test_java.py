"""A bundle of Java is one file with no package, which javac takes."""

from helpers import cpjudge, require, write, write_tests


def test_packages_imports_and_public_are_mended():
    require("javac")
    write("cpjudge.yaml", "include: [library]")
    write(
        "library/lib/Maths.java",
        """
        package lib;
        import java.util.*;
        public final class Maths {
            public static final int MOD = 7, TWO = 2;
            public static final List<Integer> PRIMES = new ArrayList<>(List.of(2, 3));
            public static int twice(int n) { Stack<Integer> s = new Stack<>(); s.push(n); return s.pop() * TWO; }
            public static class Edge { public int to = 5; }
        }
        """,
    )
    write("library/lib/Pair.java", "package lib;\npublic class Pair { public int n = 1; }")
    write("library/geo/Pair.java", "package geo;\npublic record Pair(int x) {}")
    write("library/geo/Stack.java", "package geo;\npublic class Stack { public int n = 3; }")
    write("library/lib/Unused.java", "package lib;\npublic class Unused {}")
    write(
        "task/Main.java",
        """
        package task;
        import static lib.Maths.*;
        import lib.*;
        import lib.Maths.Edge;
        import geo.Stack;
        public class Main {
            public static void main(String[] args) {
                int TWO = 9 > MOD ? 20 : 0;
                int twice = twice(MOD);
                System.out.println("import lib.Pair; " + twice + " " + TWO + " " + new Edge().to
                    + new Pair().n + new geo.Pair(2).x() + new Stack().n + PRIMES.size());
            }
        }
        """,
    )
    write_tests(("", "import lib.Pair; 14 20 51232"), folder="task/test")
    done = cpjudge("bundle", "task/Main.java")
    assert done.returncode == 0, done.stderr
    assert "1 of 1" in done.stderr
    assert "package" not in done.stdout and "Unused" not in done.stdout
