from pathlib import Path

import pytest

from harness.errors import InputError
from harness.interfaces.call.signature import parse_signature
from harness.model.case import Limits, Tolerance
from harness.model.formatting import MB
from harness.sources.classes.catalogue import SHIPPED
from harness.sources.classes.problem_file import read_problem
from harness.sources.finder import find_problem
from helpers import python_solution, write, write_problem


def problem(extra="", signature="int f(int n, int[] a, String[] s)"):
    return read_problem(write_problem(signature, extra=extra))


def test_limits_and_tolerance_have_defaults():
    assert (problem().limits, problem().tolerance) == (Limits(2, 256 * MB), Tolerance(1e-9, 1e-9))


def test_limits_take_their_usual_spellings():
    assert problem("limits: {time: 500 ms, memory: 1.5GiB}").limits == Limits(0.5, 1536 * MB)
    assert problem("limits: {time: 3, memory: 64}").limits == Limits(3, 64 * MB)


def test_naming_one_kind_of_error_leaves_out_the_other():
    assert problem("tolerance: {relative: 1e-6}").tolerance == Tolerance(0, 1e-6)


@pytest.mark.parametrize(
    "text",
    [
        "public long[][] f(int a[], String s);",
        "vector<vector<long long> > f(const std::vector<int> &a, string s)",
        "vector <vector<int64_t>>f(vector <int>a,const string&s)",
    ],
)
def test_java_and_cpp_signatures_read_the_same(text):
    assert str(parse_signature(text)) == "long[][] f(int[] a, String s)"


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("tolerance: 1e6", "below 1"),
        ("tolerance: 1", "below 1"),
        ("tolerance: {absolute: -1e-9}", "at least 0"),
        ("tolerance: .nan", "below 1"),
        ("tolerence: 1e-9", "did you mean tolerance"),
        ("class: Q", "class is repeated"),
        ("limits: {time: 2000}", "seconds or milliseconds"),
        ("limits: {memory: lots}", "such as 256MB"),
        ("python_arrays: numpy", "list or tuple"),
        ("constraints: {m: {min: 1}}", "unknown key"),
        ("constraints: {n: {length: 3}}", "unknown key"),
        ("constraints: {n: {min: 2, max: 1}}", "above its max"),
        ("constraints: {a: {length: [3, 1]}}", "least, most"),
        ("constraints: {a: {same_length_as: n}}", "another array"),
    ],
)
def test_a_mistake_is_named_with_file_line_and_cause(extra, cause):
    with pytest.raises(InputError, match=f"^cases/P/problem.yaml:3: .*{cause}"):
        problem(extra)


@pytest.mark.parametrize(
    "signature", ["float f(int n)", "int f(int)", "int f", "int f(int a, int a)"]
)
def test_a_bad_signature_is_refused(signature):
    with pytest.raises(InputError, match=r"problem\.yaml:2: "):
        problem(signature=signature)


@pytest.mark.parametrize(
    ("args", "fault"),
    [
        ((1, [1, 2], ["a-", "cx"]), None),
        ((0, [1, 2], ["aa", "aa"]), "n holds 0, below its minimum of 1"),
        ((1, [1, 9], ["aa", "aa"]), "a holds 9, above its maximum of 5"),
        ((1, [], []), "a has length 0, outside [1, 3]"),
        ((1, [2, 2], ["aa", "aa"]), "a has a repeated element"),
        ((1, [1], ["aa", "aa"]), "s and a differ in length"),
        ((1, [1, 2], ["a", "aa"]), "s has elements of different lengths"),
        ((1, [1], ["aaa"]), "s has an element of length 3, outside [1, 2]"),
        ((1, [1], ["d"]), "s holds 'd', which is not in its alphabet"),
    ],
)
def test_each_constraint_is_checked(args, fault):
    rules = """
        constraints:
          n: {min: 1}
          a: {length: [1, 3], max: 5, distinct: true}
          s: {same_length_as: a, rectangular: true, element_length: [1, 2], alphabet: a-cx-}
    """
    assert problem(rules).input_space().violation(args) == fault


def test_the_problem_beside_the_solution_wins_over_the_working_folders(monkeypatch):
    write_problem()
    write("far/cases/P/problem.yaml", "class: P\nsignature: int g()")
    assert find_problem(None, python_solution("pass", "far/deep/a.py")).title == "P.g"
    assert find_problem(None, python_solution("pass", "near/a.py")).title == "P.f"


@pytest.mark.parametrize("name", ["CardDrawGame", "Carddrawgame", "CardDrawGam"])
def test_a_shipped_problem_is_found_from_anywhere_even_by_a_slip(name):
    solution = write(
        "a.py", f"# class P\nclass Helper: pass\nclass {name}:\n  def winChance(): pass"
    )
    assert find_problem(None, solution).folder == SHIPPED / "CardDrawGame"


def test_a_similar_name_alone_finds_nothing():
    with pytest.raises(InputError, match="no problem is named CardDrawGameHard"):
        find_problem(None, write("a.py", "class CardDrawGameHard: pass"))


def test_a_fault_in_problem_py_names_its_line():
    write(
        write_problem() / "problem.py", "\n\nimport math\ndef valid(n):\n    return math.sqrt(-n)"
    )
    with pytest.raises(InputError, match=r"problem.py:3: valid\(\) raised ValueError"):
        find_problem("P").inputs.violation((1,))
    assert not list(Path().rglob("__pycache__"))


@pytest.mark.parametrize("complaint", ["'too big'", "False, 'too big'"])
def test_a_complaint_from_valid_is_not_taken_for_a_yes(complaint):
    write(write_problem() / "problem.py", f"def valid(n): return {complaint}")
    with pytest.raises(InputError, match=r"valid\(\) must return True or False"):
        find_problem("P").inputs.violation((1,))


def test_a_helper_class_does_not_pick_the_problem():
    write_problem()
    solution = write("a.py", "class P: pass\nclass CardDrawGame:\n  def winChance(): pass")
    assert find_problem(None, solution).name == "CardDrawGame"


def test_a_misnamed_hook_is_not_ignored():
    write(write_problem() / "problem.py", "def checker(args, expected, actual): return True")
    with pytest.raises(InputError, match=r"problem\.py:1: .*did you mean check"):
        find_problem("P")


def test_a_problem_may_say_that_its_interface_is_call():
    write_problem(extra="interface: call")
    assert find_problem("P").interface.name == "call"
