"""Statements in the forms that people have them in, read against their samples."""

from itertools import islice
from pathlib import Path

import pytest

from harness.errors import InputError
from harness.inputs.generation.generator import inputs
from harness.inputs.learning.learner import learned
from harness.inputs.rules.constraints import broken_total, format_constraints
from harness.inputs.rules.table import format_rule
from harness.inputs.statements.judging import stated_tolerance
from harness.inputs.statements.space import readings
from harness.model.case import Tolerance
from harness.model.content import Content
from harness.sources.finder import find_problem
from helpers import cpjudge, write


def read(statement, *samples, settings=""):
    for number, sample in enumerate(samples):
        write(f"p/{number}.in", sample)
        write(f"p/{number}.out", "0\n")
    write("p/problem.yaml", f"interface: stdio\n{settings}")
    contents = [Content(each.encode()) for each in samples]
    space = next(readings(find_problem(Path("p")).inputs.space(), contents, statement))
    return learned(space, [test for each in contents for test in space.codec.tests_of(each)])


def rules(space):
    return {name: format_rule(rule) for name, rule in space.assumed_in_full().items()}


def made(space):
    return list(islice(inputs(space, 1, lambda count, _: 1 + count % 20), 60))


ONE_PROBLEM = {
    "Codeforces": "Input\nThe first line contains two integers n\n and k\n (1\u2264k\u2264n\u22642\u22c5105\n) \u2014 the length of the array a\n and the size.\n\nThe second line contains n\n integers a1,a2,\u2026,an\n (\u2212109\u2264ai\u2264109\n).\n\nOutput\nPrint 1\u2264x\u22645.\n",
    "Codeforces' source": "Input\n\nThe first line contains $$$n$$$ and $$$k$$$ ($$$1 \\le k \\le n \\le 2 \\cdot 10^5$$$).\n\nThe second line contains $$$a_1, a_2, \\ldots, a_n$$$ ($$$|a_i| \\le 10^9$$$).\n\nOutput\n",
    "AtCoder": "Constraints\n1\u2264k\u2264n\u22642\xd710 \n5\n \n\u221210 \n9\n \u2264a \ni\n\u200b\n \u226410 \n9\n \nAll input values are integers.\nInput\nThe input is given in the following format:\n\nn k\na \n1\n\u200b\n  a \n2\n\u200b\n  \u2026 a \nn\n\u200b\n \nOutput\n",
    "CSES": "Input\nThe first line has two integers n and k.\nThe second line has n integers a_1,a_2,\\ldots,a_n.\nOutput\nPrint it.\nConstraints\n\n1 \\le k \\le n \\le 2 \\cdot 10^5\n-10^9 \\le a_i \\le 10^9\n\nExample\nInput:\n1 1\n",
    "TeX": "\\newcommand{\\maxn}{200\\,000}\n\\problemname{P} % $n \\le 5$\n\\href{x}{y}\n\\begin{Input}\n\\begin{itemize}\n\\item Two integers $n$ and $k$ ($1 \\leq k \\leq\nn \\leq \\maxn$).\n\\item $n$ integers $a_i$ ($-10^{9} \\leq a_{i} \\leq 10^9$).\n\\end{itemize}\n\\end{Input}\n\\begin{Output}\n\\end{Output}\n",
    "Markdown": "## Constraints\n\n- $1 \\leq k \\leq n \\leq 2 \\times 10^5$\n- $-10^9 \\leq a\\_i \\leq 10^9$\n\n## **Input**\n\n```\n$n$ $k$\n$a_0$ ... $a _ {n - 1}$\n```\n\n## Output\n",
    "HTML": "<html><script>x<1</script><h2>Input</h2><p>Two integers <i>n</i> and <i>k</i> (1 &le; <i>k</i> &le; <i>n</i> &le; 2&middot;10<sup>5</sup>).</p><p>Then <i>n</i> integers <i>a</i><sub>i</sub> (-10<sup>9</sup> &le; <i>a</i><sub>i</sub> &le; 10<sup>9</sup>).</p><h2>Output</h2></html>",
}  # fmt: skip


@pytest.mark.parametrize("form", ONE_PROBLEM)
def test_every_form_of_a_statement_gives_the_same_rules(form):
    space = read(ONE_PROBLEM[form], "3 3\n1 2 3\n")  # by which k could be the count
    assert space.inferred_format == ("n k", "a[n]")
    assert rules(space) == {
        "n": "{min: 1, max: 200000}",
        "k": "{min: 1, max: n}",
        "a": "{length: n, min: -1000000000, max: 1000000000}",
    }
    assert space.unchecked_constraints == ()
    assert "machine" in space.doubts[0]


MANY_TESTS = """time limit per test2 seconds
memory limit per test512 megabytes
Input
The first line contains t (1 <= t <= 10^4), the number of test cases.
Each test case has n (1 <= n <= 10^5), and then a string s of length n, consisting only of the characters 'a', 'b' and '?'.
It is guaranteed that the sum of n over all test cases does not exceed 2*10^5.
Output
The absolute or relative error must not exceed 10^-6.
"""


def test_what_was_read_can_be_kept_in_problem_yaml():
    sample = "2\n3\naba\n2\nbb\n"
    space = read(MANY_TESTS, sample)
    assert space.inferred_format == ("t tests:", "n", "s:chars[n]")
    assert set(space.constraints["s"].alphabet) == set("ab?")
    assert broken_total(space.constraints, space.names, [(10**5, "")] * 2) is None
    assert "n adds up" in broken_total(space.constraints, space.names, [(10**5, "")] * 3)
    format = ["input: |", *(f"  {line}" for line in space.inferred_format)]
    lines = [*space.preamble, *format, *format_constraints(space.assumed_in_full())]
    kept = read("", sample, settings="\n".join(lines))
    assert (format_constraints(kept.constraints), kept.doubts) == (
        format_constraints(space.constraints),
        (),
    )
    assert kept.codec.test_counts == space.codec.test_counts == range(1, 10**4 + 1)
    limits = find_problem(Path("p")).limits
    assert (limits.seconds, limits.memory_bytes) == (2, 512 * 2**20)


def test_the_story_makes_edges_a_tree():
    statement = "A tree is given.\nInput\nAn integer n (2 <= n <= 50). Then n-1 lines with u and v (1 <= u, v <= n)."
    assert read(statement, "3\n1 2\n3 2\n").constraints["v"].tree == "u"


def test_each_kind_of_query_has_its_own_names():
    statement = """Handle `1 p x` and `2 l r`.
Constraints
1 <= n, q <= 99
1 <= p <= n
0 <= x <= 7
1 <= l <= r <= n
Input
n q
Then q queries follow.
"""
    space = read(statement, "5 3\n1 2 0\n2 1 4\n1 5 7\n")
    assert space.inferred_format == ("n q", "q lines: 1 p x | 2 l r")
    assert rules(space)["x"] == "{length: q, min: 0, max: 7}"


def test_only_the_quoted_words_are_drawn():
    statement = "Input\nAn integer n (1 <= n <= 9). Then n lines with a word, which is either `left`, `right` or `stay`."
    space = read(statement, "3\nleft\nright\nleft\n")
    assert {word for _, words in made(space) for word in words} == {"left", "right", "stay"}


def test_a_rule_that_a_sample_breaks_and_a_sentence_beyond_any_rule_are_kept_as_doubts():
    statement = (
        "Input\nn k\nConstraints\n1 <= n <= 50\n1 <= k <= 99\nk < n\nThe answer fits in a byte.\n"
    )
    space = read(statement, "3 8\n")
    assert space.doubts[1:] == ("k < n", "The answer fits in a byte.")
    assert space.violation((3, 8)) is None


def test_the_users_own_names_and_rules_stand():
    settings = "input: |\n  size most\n  b[size]\nconstraints: {b: {min: 0, max: 5}}"
    space = read(ONE_PROBLEM["CSES"], "3 2\n1 2 3\n", settings=settings)
    assert (space.constraints["b"].max, str(space.constraints["most"].max)) == (5, "size")
    assert space.inferred_format == ()


@pytest.mark.parametrize(
    ("sentence", "tolerance"),
    [
        ("with an absolute or relative error of at most $10^{-6}$.", Tolerance(1e-6, 1e-6)),
        ("if its absolute error does not exceed 10\u22124.", Tolerance(1e-4, 0)),
        ("within 10<sup>-9</sup> relative error", Tolerance(0, 1e-9)),
        ("The absolute difference of a and b is between 10-20.", None),
        ("Print the error. Each x is at least 10^-6.", None),
    ],
)
def test_a_tolerance_is_read_with_its_kinds(sentence, tolerance):
    assert stated_tolerance(sentence) == tolerance


def test_run_takes_the_statements_tolerance_where_none_is_set_and_says_so():
    write("p/1.in", "1\n")
    write("p/1.out", "0.3333333\n")
    solution = write("p/a.py", "print(int(input()) / 3)")
    assert cpjudge(solution).returncode == 1
    write("p/statement.txt", "An absolute or relative error of 10^-6 is allowed.")
    run = cpjudge(solution)
    assert run.returncode == 0
    assert "statement.txt" in run.stdout + run.stderr
    assert cpjudge(solution, "--tolerance", "1e-12").returncode == 1


def test_a_letter_that_is_not_in_the_input_is_the_length_of_its_string():
    space = read(
        "Input\nThe only line has a string of n characters.\nConstraints\n1 <= n <= 10^6\n",
        "ATTCGG\n",
    )
    assert space.constraints["s"].length == (1, 10**6)


def test_a_statement_of_unusual_length_is_refused():
    with pytest.raises(InputError, match="50,000"):
        read("Input\n" + "a_1, " * 20_000, "1\n")


def tex(input, rest=""):
    return f"\\section*{{Input}}\n{input}\n\\section*{{Output}}\nPrint it.\n{rest}"


GRID = "2 2\n1 2\n3 4\n"
ARRAY = "3\n4 1 2\n"


@pytest.mark.parametrize(
    ("statement", "sample", "name", "says"),
    [
        (tex("$n$ and $m$. Then $n$ lines of $m$ integers $0 \\le a_{ij} \\le 77$."), GRID, "a", "max: 77"),
        (tex("$n$, and then $n$ integers $1 \\le A[0], A[1], \\dots, A[n-1] \\le 77$."), ARRAY, "A", "max: 77"),
        (tex("$n$ ($1 \\le n \\le 77$ - the size), and then $n$ integers."), ARRAY, "n", "max: 77"),
        (tex("An integer $1 \\le n \\le 77$ - the size. Then $n$ integers."), ARRAY, "n", "max: 77"),
        (tex("Integers $x$ and $x'$ ($0 \\le x' \\le x \\le 77$)."), "5 3\n", "x2", "max: x"),
        (tex("$x_{min}$ and $x_{max}$ ($1 \\le x_{min} < x_{max} \\le 77$)."), "3 5\n", "xmax", "max: 77"),
        (tex("$u$ and $v$ ($1 \\le u \\ne v \\le 77$)."), "3 5\n", "u", "max: 77"),
        (tex("A string of \u201d\\verb!.!\u201d, `\\texttt{\\#}' and ``\\texttt{x}''."), "..#\n", "s", 'alphabet: "x#."'),
        (tex("$n$, then $n$ integers.", "\\section*{Points}\n1 & $n \\le 9$ \\\\ 2 & $n \\le 77$"), ARRAY, "n", "max: 77"),
        (tex("$n$, then $n$ integers.", "\\section*{Constraints and Scoring}\n$n \\le 77$\n\nYour solution will be tested so: $n \\le 9$"), ARRAY, "n", "max: 77"),
        (tex("$n$ and $k$ ($1 \\le k \\le n \\le 77$). Then $k$ distinct integers."), "5 2\n4 1\n", "k", "max: n}"),
        ("Indata\nEtt heltal N (1 <= N <= 9). Sedan N olika heltal mellan 1 och 77.", ARRAY, "a", "distinct: true, min: 1, max: 77"),
        ("input\nstandard input\noutput\nstandard output\nInput\nOne integer x (0\u2264x<230).", "5\n", "x", "max: 1073741823"),
        ("Constraints\nS is a string of length between \n1 and \n77, inclusive, consisting of lowercase English letters.\nInput\nS\n", "ab\n", "S", "length: [1, 77]"),
    ],
)  # fmt: skip
def test_a_way_of_writing_a_rule_is_read(statement, sample, name, says):
    assert says in rules(read(statement, sample))[name]


@pytest.mark.parametrize(
    ("input", "sample", "format"),
    [
        ("$R$ and $C$. Then $R$ lines follow. Each has $C$ integers.", GRID, ("R C", "R lines: a[C]")),
        ("$n$ and $m$. Then $m$ lines with $u_i$ and $v_i$.", "3 2\n0 1\n1 2\n", ("n m", "m lines: u v")),
        ("$n$. Then $p_2, \\dots, p_n$. Then $n-1$ lines with $a$.", "6\n1 1 2 2 3\n9\n8\n9\n7\n8\n", ("n", "p[n-1]", "n-1 lines: a")),
    ],
)  # fmt: skip
def test_the_statement_decides_between_formats_that_a_sample_fits_alike(input, sample, format):
    assert read(tex(input), sample).inferred_format == format


def test_edges_that_are_called_a_tree_leave_no_doubt_and_the_queries_after_them_are_free():
    statement = tex(
        "$n$ and $q$ ($2 \\le n, q \\le 50$). Then $n-1$ lines with $u$ and $v$ ($1 \\le u, v \\le n$). "
        "It is guaranteed that the edges form a tree. Then $q$ lines with $x$ and $y$ ($1 \\le x, y \\le n$)."
    )
    space = read(statement, "4 2\n1 2\n3 2\n4 2\n1 3\n2 4\n")
    assert (space.constraints["v"].tree, space.unchecked_constraints) == ("u", ())
    assert not space.constraints["y"].graph


def test_a_guarantee_in_the_story_is_a_doubt():
    space = read("It is guaranteed that she wins.\n" + tex("$1 \\le n \\le 9$."), "3\n")
    assert space.unchecked_constraints == ("It is guaranteed that she wins.",)
