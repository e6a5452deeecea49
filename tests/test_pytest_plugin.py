import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from repositories import WRONG_ON_2, solved_problem

from helpers import identity_cases, python_solution, write, write_problem


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr


def real_test(name="test_real.py"):
    return write(name, "def test_it(): pass")


@pytest.fixture(autouse=True)
def project():
    write_problem(cases=identity_cases(1, 2, 3))
    python_solution("return min(n, 2)")
    write(
        "test_other.py",
        "import sys\ndef test_it(): assert not {'harness.judge', 'yaml', 'rich'} & set(sys.modules)",
    )


def test_each_case_is_a_test_and_the_last_failed_can_be_run_again():
    output = run_pytest("--cpjudge", "solution.py")
    assert "FAILED solution.py::main/2" in output and "got 2, not 3" in output
    assert "1 failed, 2 passed" in output
    assert (
        "1 failed" in (again := run_pytest("--cpjudge", "solution.py", "--lf"))
        and "passed" not in again
    )


def test_cases_can_be_chosen_by_name():
    assert "1 passed, 2 deselected" in run_pytest("--cpjudge", "solution.py", "-k", "main/1")


def test_cases_can_be_spread_over_workers():
    assert "1 failed, 2 passed" in run_pytest("--cpjudge", "solution.py", "-n", "2")


def test_a_broken_file_is_a_collection_error():
    write("mine.yaml", "- args: [1]")
    output = run_pytest("--cpjudge", "solution.py", "--cpjudge-cases=mine.yaml")
    assert "mine.yaml:1: this case has no expected value" in output and "1 error" in output


def test_the_plugin_loads_nothing_unless_it_is_asked_for():
    assert "1 passed" in run_pytest()


def test_a_printed_id_runs_that_case():
    assert "1 failed in" in run_pytest("--cpjudge", "solution.py", "solution.py::main/2")


def test_a_compile_error_is_one_failure():
    python_solution("return (")
    assert "1 failed, 2 skipped" in run_pytest("--cpjudge", "solution.py")


@pytest.mark.parametrize("wrong", ["sol/b.py", "sol/primality_test.py"])
def test_every_file_of_a_glob_is_judged(wrong):
    python_solution("return n", name="sol/a.py")
    python_solution("return 1", name=wrong, top="def testcase(): pass" * (wrong == "sol/b.py"))
    output = run_pytest("--cpjudge", "sol/a.py", wrong, real_test())
    assert f"FAILED {wrong}::main/1" in output and "2 failed, 5 passed" in output


def test_a_named_file_with_no_problem_is_an_error_that_does_not_stop_the_rest():
    output = run_pytest("--cpjudge", "solution.py", write("lost.py", "print(1)"))
    assert "ERROR lost.py" in output and "1 failed, 2 passed, 1 error" in output


def test_folders_of_both_interfaces_are_judged_and_what_is_passed_over_is_counted():
    solved_problem("a"), solved_problem("b", WRONG_ON_2)
    write("b/empty.py", "")
    output = run_pytest("--cpjudge", "a", "b")
    assert "FAILED b/main.py::test/sample-2" in output and "1 failed, 3 passed" in output
    assert "Passed over 1 file: empty" in output
    assert "2 failed, 5 passed" in run_pytest("--cpjudge", ".")


def test_a_folder_of_real_tests_is_left_to_pytest():
    real_test("tests/test_real.py")
    assert "1 failed, 3 passed" in run_pytest("--cpjudge", "solution.py", "tests")


def test_an_input_with_no_answer_is_a_warning():
    solved_problem("a"), write("a/test/open.in", "5")
    output = run_pytest("--cpjudge", "a")
    assert "open.in" in output and "2 passed, 1 warning" in output


@pytest.mark.parametrize("arguments", [["cases"], ["solution.py", "solution.py::main/9"]])
def test_judging_nothing_is_no_success(arguments):
    assert "ERROR: " in run_pytest("--cpjudge", *arguments)


def test_workers_share_solutions_and_real_tests_that_were_named_together():
    solved_problem("sample")
    named = "solution.py", "sample", real_test()
    assert "3 passed" in run_pytest("--cpjudge", *named, "-k", "sample or real", "-n1")


def test_workers_judge_their_own_checkout_at_another_path(tmp_path_factory):
    solved_problem("a")
    elsewhere = shutil.copytree(".", tmp_path_factory.mktemp("worker") / "checkout")
    write(elsewhere / "a/main.py", WRONG_ON_2)
    workers = ["--dist=load", "--tx", f"2*popen//chdir={elsewhere}"]
    output = run_pytest("--cpjudge", Path("solution.py").absolute(), "a", *workers)
    assert "FAILED a/main.py::test/sample-2" in output and "2 failed, 3 passed" in output


@pytest.mark.slow
def test_a_worker_with_no_checkout_uses_the_original(tmp_path_factory):
    write("mine.yaml", identity_cases(1, 9))
    workers = [
        "--dist=load",
        "--tx",
        "popen",
        "--tx",
        f"popen//chdir={tmp_path_factory.mktemp('bare')}",
    ]
    flags = ["--cpjudge-problem", "cases/P", "--cpjudge-cases", "mine.yaml"]
    output = run_pytest("--cpjudge", "solution.py", *flags, *workers)
    assert "FAILED solution.py::mine/1" in output and "1 failed, 1 passed" in output
