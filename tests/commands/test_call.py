import json
from select import select
from subprocess import PIPE, Popen

import pytest

from helpers import COMMAND, ROOT, cpjudge, python_solution, write, write_problem


def test_the_answer_is_printed_alone():
    done = cpjudge("call", ROOT / "solution.py", "6", "{1, 1, 3}")
    assert (done.returncode, done.stdout, done.stderr) == (0, "0.7\n", "")


@pytest.mark.parametrize(
    ("type", "words", "meant"),
    [
        ("double", ["-1e-9"], -1e-9),
        ("double", ["-inf"], "-Infinity"),
        ("String", ["a: b # c"], "a: b # c"),
        ("String", [""], ""),
        ("String", ['"two\\nlines"'], "two\nlines"),
        ("String", ["--", "--debug"], "--debug"),
        ("char", ["'"], "'"),
        ("String[]", ['{"NO", "NO"}'], ["NO", "NO"]),
    ],
)
def test_an_argument_means_what_its_type_says(type, words, meant):
    write_problem(f"{type} f({type} n)")
    done = cpjudge("call", python_solution("print('aside'); return n"), *words)
    assert (json.loads(done.stdout), done.stderr) == (meant, "aside\n")


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        ([], 2, "takes 1 argument"),
        (["x"], 2, "must be an int"),
        (["0"], 1, "RE: ZeroDivisionError"),
    ],
)
def test_without_an_answer_standard_output_stays_empty(words, status, says):
    write_problem()
    done = cpjudge("call", python_solution("return 1 // n"), *words)
    assert (done.returncode, done.stdout, says in done.stderr) == (status, "", True)


def test_an_input_outside_the_constraints_is_answered_with_a_warning():
    done = cpjudge("call", ROOT / "solution.py", "51", "[3]")
    assert (done.returncode, done.stdout, "above its maximum" in done.stderr) == (0, "0.0\n", True)


@pytest.mark.parametrize("is_declared", [True, False])
def test_the_user_plays_the_judge_where_there_is_no_interactor(is_declared):
    write("a.py", "print('? 5', flush=True)\nprint('!', input())")
    if is_declared:
        write("problem.yaml", "interactive: true")
    words = [*COMMAND, "call", "a.py", *([] if is_declared else ["--interactive"])]
    with Popen(words, stdin=PIPE, stdout=PIPE, text=True) as process:
        assert select([process.stdout], [], [], 60)[0], "the question comes before any reply"
        assert process.stdout.readline() == "? 5\n"
        assert (process.communicate("less\n")[0], process.returncode) == ("! less\n", 0)


@pytest.mark.parametrize("first", ["3", "1", "0.5", "a word", "", "x" * 300])
def test_the_solution_may_be_left_out_before_an_input(first):
    write("1700A.py", "print(open(0).read(), end='')")
    assert cpjudge("call", first, "1 2").stdout == f"{first}\n1 2\n"


def test_a_tasks_name_or_a_misspelt_file_is_no_input():
    write("A_Echo.py", "print(input())")
    assert cpjudge("call", "A", "7").stdout == "7\n"
    done = cpjudge("call", "A_Ecco.py", "7")
    assert done.returncode == 2 and "no such file" in done.stderr
