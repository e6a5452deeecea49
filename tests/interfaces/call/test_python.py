import os
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from helpers import (
    cpjudge,
    identity_cases,
    python_solution,
    require,
    verdicts,
    write,
    write_problem,
)


def result_of(returns, expression, expected):
    write_problem(f"{returns} f(int n)", f"- {{args: [1], expected: {expected}}}")
    top = "import array, collections, decimal, fractions"
    return harness.run(python_solution(f"return {expression}", top=top)).results[0]


@pytest.mark.parametrize(
    ("returns", "expression", "expected"),
    [
        ("double", "1", "1.0"),
        ("double", "fractions.Fraction(1, 4)", "0.25"),
        ("double", "decimal.Decimal('0.25')", "0.25"),
        ("int[]", "(1, 2)", "[1, 2]"),
        ("int[]", "range(1, 3)", "[1, 2]"),
        ("int[]", "collections.deque([1, 2])", "[1, 2]"),
        ("double[][]", "(array.array('d', [1]), [])", "[[1], []]"),
        ("char[]", "'ab'", "[a, b]"),
        ("String", "type('Text', (str,), {})('ab')", "ab"),
    ],
)
def test_any_sequence_and_any_real_number_may_come_back(returns, expression, expected):
    assert result_of(returns, expression, expected).passed


@pytest.mark.parametrize(
    ("returns", "expression", "expected", "says"),
    [
        ("double", "None", "1", "returned None, where double was expected"),
        ("double", "True", "1", "returned bool True"),
        ("double", "'1.0'", "1", "returned str '1.0'"),
        ("double", "1 + 0j", "1", "returned complex"),
        ("double", "10 ** 400", "1", "no double can hold"),
        ("int", "True", "1", "returned bool True"),
        ("int", "1.0", "1", "returned float 1.0"),
        ("int", "2 ** 32 + 1", "1", "past the 32 bits"),
        ("long", "10 ** 9000", "1", "past the 64 bits"),
        ("boolean", "1", "true", "returned int 1"),
        ("char", "'ab'", "a", "returned str 'ab'"),
        ("int[]", "{1}", "[1]", "returned set"),
        ("int[]", "{0: 1}", "[0]", "returned dict"),
        ("int[]", "iter([1])", "[1]", "returned list_iterator"),
        ("String[]", "'ab'", "[a, b]", "returned str 'ab'"),
        ("int[][]", "[[1], [2, None]]", "[[1], [2, 3]]", "None at [1][1], where int was"),
    ],
)
def test_the_wrong_kind_of_answer_is_wa_and_says_what_came(returns, expression, expected, says):
    result = result_of(returns, expression, expected)
    assert result.verdict == "WA"
    assert says in result.reason


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("class P:\n  def f(self, n)\n    return 1", "solution.py:2: SyntaxError"),
        ("class P:\n  def f(self, n):\n    print n", "looks like Python 2"),
        ("class P:\n  def f(self, n): return 1L", "looks like Python 2"),
        ("class p:\n  def f(self, n): return 1", "there is no class P; found p"),
        ("class P:\n  def F(self, n): return 1", "has no method f; found F"),
        ("class P: pass\ndef f(self, n): return 1", "f is outside the class P"),
        ("class P:\n  def f(n): return 1", "expected def f(self, n), found def f(n)"),
        ("class P:\n  def __init__(self, x): pass\n  def f(self, n): pass", "without arguments"),
        ("class P:\0", "null bytes"),
    ],
)
def test_a_solution_that_cannot_be_called_is_one_ce(source, says):
    write_problem(cases=identity_cases(*range(50)))
    run = harness.run(write("solution.py", source))
    assert (run.verdict, run.results) == ("CE", ())
    assert says in run.compile_error


def test_an_error_inside_the_method_is_re_with_its_own_lines():
    write_problem()
    solution = python_solution("return helper(n)", top="def helper(n):\n    return len(n)")
    (result,) = harness.run(solution).results
    assert result.verdict == "RE"
    assert result.reply.trace.split("\n") == [
        "solution.py:5 in f",
        "  return helper(n)",
        "solution.py:2 in helper",
        "  return len(n)",
    ]


def test_a_time_out_says_where_the_solution_was():
    write_problem()
    (result,) = harness.run(python_solution("n = 1\nwhile n: n += 1"), time_limit=0.3).results
    assert "while n: n += 1" in result.reply.trace


@pytest.mark.parametrize(("setting", "kind"), [("", "list"), ("python_arrays: tuple", "tuple")])
def test_arrays_arrive_as_the_problem_says(setting, kind):
    write_problem("String f(int[][] n)", f"- {{args: [[[1]]], expected: {kind * 2}}}", setting)
    assert harness.run(python_solution("return type(n).__name__ + type(n[0]).__name__")).passed


def test_rows_that_share_an_anchor_are_separate_lists():
    write_problem("int[][] f(int[][] n)", "- {args: [[&row [1], *row]], expected: [[], [1]]}")
    run = harness.run(python_solution("n[0].clear(); return n"))
    assert run.passed
    assert run.results[0].case.args == ([[1], [1]],)


def test_a_solution_named_like_the_standard_library_may_hold_a_dataclass():
    write_problem()
    top = "from __future__ import annotations\nimport dataclasses, heapq\n"
    top += "@dataclasses.dataclass\nclass Box:\n    x: int"
    python_solution("return heapq.nsmallest(1, [Box(n).x])[0]", name="heapq.py", top=top)
    assert subprocess.run([sys.executable, "-m", "harness", "heapq.py"]).returncode == 0


def test_a_neighbouring_module_cannot_be_imported():
    write_problem()
    write("neighbour.py", "ONE = 1")
    python_solution("return neighbour.ONE", top="import neighbour")
    assert "ModuleNotFoundError" in cpjudge(env={"PYTHONPATH": str(Path.cwd())}).stdout


def test_an_edit_in_the_same_instant_is_seen():
    write_problem()
    for answer, verdict in ((1, "AC"), (2, "WA")):
        os.utime(python_solution(f"return {answer}"), (0, 0))
        assert harness.run().verdict == verdict


def test_set_order_is_the_same_in_every_run():
    write_problem("String f(int n)")
    python_solution("return ''.join(set('abcdefghijklmnop'))")
    assert len({harness.call("solution.py", 1) for _ in range(3)}) == 1


def test_main_blocks_and_plugin_blocks_do_not_run():
    write_problem()
    top = "if __name__ == '__main__': 1 / 0\n# CUT begin\nprint 'python 2'\n# CUT end"
    assert harness.run(python_solution("return 1", top=top)).passed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_source_file_may_be_saved_any_way(encoding):
    write_problem()
    text = "class P:\r\n    def f(self, n):  # caf\xe9\r\n        return int('\xe9' == '\\xe9')\r\n"
    Path("solution.py").write_bytes(text.encode(encoding))
    assert harness.run().passed


def test_another_interpreter_can_judge():
    require("pypy3")
    write_problem(cases=identity_cases(1, 2, 3))
    python_solution(
        "while n == 3: pass\nreturn sys.implementation.name.count('pypy')", top="import sys"
    )
    assert verdicts(harness.run(python="pypy3", time_limit=1)) == ["AC", "WA", "TLE"]


@pytest.mark.parametrize("interpreter", ["no-such-python", "true"])
def test_an_interpreter_that_is_none_is_the_callers_mistake(interpreter):
    write_problem()
    with pytest.raises(harness.InputError, match=interpreter):
        harness.run(python_solution("return 1"), python=interpreter)


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_pool_of_workers_can_be_used_and_left_early(method, monkeypatch):
    monkeypatch.delenv("TMPDIR")  # pytest's is too long for the path of a socket
    write_problem()
    top = "import multiprocessing\ndef work(x): return x and sum(range(10**11))"
    body = f"""
        with multiprocessing.get_context("{method}").Pool(2) as pool:
            return next(pool.imap_unordered(work, range(2))) + 1
    """
    assert harness.run(python_solution(body, top=top), time_limit=20).passed


@pytest.mark.parametrize(
    ("work", "answer", "verdict"),
    [
        ("[][0]", 0, "RE"),
        ("bytearray(1 << 55)", 0, "MLE"),
        ("[][0]", None, "RE"),
        ("[][0]", 1, "AC"),
    ],
)
def test_a_dead_thread_explains_a_wrong_answer(work, answer, verdict):
    write_problem()
    body = f"import threading\nt = threading.Thread(target=lambda: {work}); t.start(); t.join()"
    assert harness.run(python_solution(f"{body}\nreturn {answer}")).verdict == verdict


def test_checking_and_encoding_a_large_answer_is_not_charged():
    write_problem("int[][] f(int n)", "- {args: [1], expected: []}")
    run = harness.run(
        python_solution("return [(7,) * 1000] * 3000"), time_limit=0.3, memory_limit=25
    )
    assert run.results[0].reason == "the length is 3000, not 0"


def test_a_division_that_python_2_would_round_is_pointed_out():
    write_problem()
    (result,) = harness.run(python_solution("return (n + n) / 2")).results
    assert (result.verdict, "Python 2" in result.reason) == ("WA", True)


@pytest.mark.parametrize(
    "expression", ["len(xrange(n))", "len(map(int, [n]))", "{n: n}.keys()[0]", "long(n)"]
)
def test_a_crash_that_python_2_would_not_have_is_pointed_out_once(expression):
    write_problem()
    done = cpjudge(python_solution(f"return {expression}"))
    assert " ".join(done.stdout.split()).count("like Python 2") == 1
