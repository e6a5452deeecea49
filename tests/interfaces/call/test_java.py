import pytest

import harness
from helpers import cpjudge, identity_cases, java_solution, require, write, write_problem

METHOD = "public int f(int n) { return n; }"


@pytest.fixture(autouse=True)
def problem():
    require("javac")
    write_problem()


@pytest.mark.parametrize(
    "source",
    [
        f"package a.b;\npublic class P {{ {METHOD} public static void main(String[] a) {{}} }}",
        f"// public class Wrong {{\nclass P {{ {METHOD} public static class Inner {{}} }}",
        f"class P extends Driver {{}}\nclass Driver {{ {METHOD} }}\nclass Wire {{}}\npublic class Main {{}}",
        f"public class Outer {{ static class P {{ {METHOD.replace('public', 'public static')} }} }}",
        f"public class P {{ {METHOD}\n// BEGIN CUT HERE\nnot java\n// END CUT HERE\n}}",
    ],
)
def test_a_file_is_taken_as_people_have_it(source):
    run = harness.run(write("any name.java", source))
    assert run.passed, run.compile_error


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("public class P {\npublic int f(int n) { List<String> x; } }", "mine.java:2: error"),
        (f"public class p {{ {METHOD} }}", "there is no class P; found p"),
        ("class P { public int F(int n) { return 1; } }", "but found\n    public int F(int)"),
        ("class P { public long f(int n) { return 1; } }", "expected\n    public int f(int n)"),
        ("class P { private int f(int n) { return 1; } }", "private int f(int)"),
        (f"class P {{ P(int x) {{}} {METHOD} }}", "without arguments"),
    ],
)
def test_a_compile_error_speaks_of_the_users_file(source, says):
    run = harness.run(write("mine.java", source))
    assert run.verdict == "CE"
    assert run.compile_error.startswith("mine.java")
    assert says in run.compile_error


def test_an_exception_shows_the_solutions_own_line():
    (result,) = harness.run(java_solution('return Integer.parseInt("x");', "mine.java")).results
    assert result.reply.trace == 'mine.java:4 in f\n  return Integer.parseInt("x");'


def test_null_is_wa():
    write_problem("String[] f(int n)", "- {args: [1], expected: [a]}")
    solution = write("P.java", "class P { public String[] f(int n) { return new String[1]; } }")
    (result,) = harness.run(solution).results
    assert (result.verdict, result.reason) == ("WA", "returned null, where String was expected")


def test_the_jvm_stays_warm_until_a_fault():
    write_problem(cases=identity_cases(1, 1, 0, 1))
    run = harness.run(java_solution("return (int) ProcessHandle.current().pid() / n;"), jobs=1)
    first, second, _, fourth = (result.actual for result in run.results)
    assert first == second != fourth


def test_debug_turns_assertions_on():
    solution = java_solution("assert n == 2; return 1;")
    assert [harness.run(solution, debug=debug).verdict for debug in (False, True)] == ["AC", "RE"]


def test_a_wrong_java_home_says_what_to_install():
    done = cpjudge(java_solution("return 1;"), env={"JAVA_HOME": "/no/such/jdk"})
    assert done.returncode == 2
    assert "JAVA_HOME" in done.stderr and "default-jdk-headless" in done.stderr


def test_an_ascii_locale_a_foreign_path_and_a_huge_limit_are_no_trouble(tmp_path):
    env = {"LC_ALL": "C", "CPJUDGE_CACHE": str(tmp_path / "jos\xe9")}
    assert cpjudge(java_solution("return 1;"), "--memory-limit", "64GB", env=env).returncode == 0
