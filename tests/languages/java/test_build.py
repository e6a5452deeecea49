"""Java programs that read standard input."""

import pytest
from snippets import PRINTS, judged

from helpers import write


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


JAVA_FILES = {
    "a package and any name": f"package a.b;\npublic class Day1 {{ {PRINTS.format(42)} }}",
    "several with main": f"class Gen {{ {PRINTS.format(1)} }}\n"
    f"public class Sol {{ static class Test {{ {PRINTS.format(2)} }} {PRINTS.format(42)} }}",
    "main beside a public class": 'public class Util { void main(int n) {} String s = "void main(String[] a)"; }\n'
    f"class Codechef {{ Object c = Util.class; {PRINTS.format(42).replace('[]', '...')} }}",
    "a large thread, and ONLINE_JUDGE": "public class Main { public static void main(String a[]) {\n"
    'new Thread(null, () -> System.out.println(Boolean.getBoolean("ONLINE_JUDGE") ? 42 : 0), "", 1 << 28).start(); } }',
}  # fmt: skip


@pytest.mark.parametrize("kind", JAVA_FILES)
def test_a_java_program_is_taken_as_people_have_it(kind):
    run = judged("1 a.java", JAVA_FILES[kind])
    assert run.passed, run.compile_error or run.results


def test_a_java_exception_shows_the_solutions_own_line():
    run = judged("a.java", f"package p;\nclass A {{\n{PRINTS.format('args[0]')} }}")
    (result,) = run.results
    assert (result.verdict, "ArrayIndexOutOfBounds" in result.reason) == ("RE", True)
    assert result.reply.trace.startswith("a.java:3 in main")


def test_a_template_that_catches_everything_does_not_hide_the_cause():
    body = "try { long[] a = new long[1 << 30]; } catch (Throwable e) { e.printStackTrace(); System.exit(1); }"
    source = f"class A {{ public static void main(String[] args) {{ {body} }} }}"
    assert judged("a.java", source).verdict == "MLE"


def test_a_java_file_without_main_says_so():
    assert "no public static void main" in judged("a.java", "class A {}").compile_error


def test_a_java_program_may_use_a_class_of_another_program_but_is_not_hindered_by_one():
    write("Stack.java", f"public class Stack {{ {PRINTS.format(0)} }}")
    write("B.java", f"public class B {{ static int n = 42; {PRINTS.format(0)} }}")
    own = PRINTS.format("new Stack<Integer>().push(42)")
    assert judged("A.java", f"import java.util.*; class A {{ {own} }}").passed
    assert judged("C.java", f"class C {{ {PRINTS.format('B.n')} }}").passed
