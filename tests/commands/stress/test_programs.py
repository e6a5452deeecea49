"""stress and generate, on programs that read standard input."""

import re
from pathlib import Path

import pytest

from harness.commands.stress.search import Stress
from harness.judge import Judge, Options
from harness.sources.finder import find_problem
from harness.workflows.legal_inputs import learned_space
from helpers import cpjudge, report, write

PATIENT = ("--seed", "1", "--seconds", "300")  # these searches end by themselves
READ = "n = int(input()); a = list(map(int, input().split())); assert len(a) == n\n"
STATED = """
    interface: stdio
    input: |
      n
      a[n]
    constraints: {n: {min: 1, max: 50}, a: {min: 1, max: 100}}
"""


@pytest.fixture(autouse=True)
def largest_element():
    for name, input, answer in [("1", "3\n9 9 2\n", "9\n"), ("2", "1\n40\n", "40\n")]:
        write(f"test/{name}.in", input)
        write(f"test/{name}.out", answer)
    write("reference.py", READ + "print(max(a))")
    write("a.py", READ + "print(max(a[:2]))")


def shown_input(output):
    return re.search(r"^  input +(.*?)^  \w", output, re.MULTILINE | re.DOTALL)[1].split()


def test_a_find_by_an_inferred_format_is_shrunk_and_not_called_certain():
    done = cpjudge("stress", "a.py", *PATIENT)
    assert (done.returncode, shown_input(done.stdout)) == (1, ["3", "1", "1", "2"])
    assert "input: |\n  n\n  a[n]\n" in done.stdout
    assert "a difference on an input that may be illegal" in done.stdout


def test_a_find_by_a_stated_format_is_certain_and_the_next_run_judges_it():
    write("problem.yaml", STATED)
    assert "WA: found after" in cpjudge("stress", "a.py", *PATIENT, "--save").stdout
    assert Path("test/stress-1.in").read_text() == "3\n1 1 2\n"
    assert report("a.py")[0]["verdict"] == "WA"


def test_state_that_leaks_between_tests_is_found_and_the_other_tests_go():
    write("problem.yaml", "interface: stdio\ninput: [t tests, n, 'a[n]']")
    for name in "12":
        write(f"test/{name}.in", "1\n1\n5\n")
        write(f"test/{name}.out", "5\n")
    loop = f"top = 0\nfor _ in range(int(input())):\n    {READ}"
    write("reference.py", loop + "    print(max(a))")
    write("a.py", loop + "    print(top := max(top, *a))")
    output = cpjudge("stress", "a.py", *PATIENT).stdout
    assert shown_input(output) == ["2", "1", "2", "1", "1"]


GENERATOR = """
    import random, sys
    random.seed(int(sys.argv[1]))
    print("noise", file=sys.stderr)
    print(n := random.randint(1, 9))
    print(*(random.randint(1, 50) for _ in range(n)))
"""


def test_a_find_by_a_users_generator_is_shrunk():
    output = cpjudge("stress", "a.py", "--generator", write("gen.py", GENERATOR), *PATIENT).stdout
    assert shown_input(output)[0] == "3"
    assert "the generator's input for seed" in output


@pytest.mark.parametrize(
    ("code", "says"), [("1 / 0", "ZeroDivisionError"), ("", "printed nothing")]
)
def test_a_failing_generator_is_no_verdict(code, says):
    done = cpjudge("stress", "a.py", "--generator", write("gen.py", code), *PATIENT)
    assert (done.returncode, says in done.stderr) == (2, True)


def test_an_opponent_that_fails_a_stored_case_is_warned_of():
    write("problem.yaml", STATED)
    output = cpjudge("stress", "a.py", "--against", write("b.py", "print(0)"), *PATIENT).stdout
    assert "the opponent fails test/2" in output and "WA: found" not in output


CHECKER = """
    import sys
    input, output, answer = (open(path).read().split() for path in sys.argv[1:4])
    sys.exit(3 if {fails} else output != answer)
"""


def test_a_checker_that_fails_on_a_new_input_is_shown_that_input():
    checker = write("check.py", CHECKER.format(fails="input == ['1', '2']"))
    done = cpjudge("stress", "a.py", "--checker", checker, *PATIENT)
    assert (done.returncode, "input:\n  1\n  2" in done.stderr) == (2, True)


@pytest.mark.slow
def test_a_checker_that_fails_while_shrinking_does_not_cost_the_find():
    checker = write("check.py", CHECKER.format(fails="input == ['3', '1', '1', '2']"))
    done = cpjudge("stress", "a.py", "--checker", checker, *PATIENT)
    assert (done.returncode, shown_input(done.stdout)[0]) == (1, "3")


@pytest.fixture
def package():
    write("pack/problem.yaml", "name: Largest")
    write("pack/data/sample/1.in", "3\n9 9 2\n")
    write("pack/data/sample/1.ans", "9\n")
    write("pack/submissions/accepted/right.py", READ + "print(max(a))")
    return "pack"


def test_what_is_generated_for_an_icpc_package_is_judged_and_teaches_nothing(package):
    assert cpjudge("generate", "-p", package, "--count", "3").returncode == 0
    assert len(report("reference.py", "-p", package, "-k", "generated/")[0]["cases"]) == 3
    assert learned_space(find_problem(package)).examples == ((3, [9, 9, 2]),)


def test_an_icpc_package_is_not_told_to_take_keys_that_it_refuses(package):
    done = cpjudge("stress", "a.py", "-p", package, *PATIENT)
    assert (done.returncode, "problem.yaml" in done.stdout) == (1, False)


def test_an_interactive_problem_is_refused():
    done = cpjudge("stress", "a.py", "--interactor", write("talk.py", ""))
    assert (done.returncode, "interactive" in done.stderr) == (2, True)


def test_generate_takes_the_problem_of_the_folder_it_is_run_in():
    assert "Wrote 2 cases" in cpjudge("generate", "--count", "2").stdout


def test_generate_writes_pairs_that_a_run_judges_and_replaces_only_its_own():
    assert cpjudge("generate", "-p", ".", "--count", "12").returncode == 0
    first = Path("generated/07.in").read_text()
    (run,) = report("reference.py", "-k", "generated/")
    assert (run["verdict"], len(run["cases"])) == ("AC", 12)
    assert cpjudge("generate", "-p", ".", "--count", "12").returncode == 0
    assert Path("generated/07.in").read_text() == first
    write("generated/07.out", "mine\n")
    assert cpjudge("generate", "-p", ".").returncode == 2
    assert Path("generated/07.out").read_text() == "mine\n"


def test_a_failure_on_a_stored_case_is_certain():
    write("a.py", READ + "print(max(a) + (n > 1))")
    done = cpjudge("stress", "a.py", *PATIENT, "--save")
    assert (done.returncode, shown_input(done.stdout)) == (1, ["3", "9", "9", "2"])
    assert "WA: found on the stored case test/1" in done.stdout and "illegal" not in done.stdout
    assert not list(Path("test").glob("stress*"))


def test_a_failure_on_a_large_stored_case_also_gets_a_small_input():
    write("test/3.in", "300\n" + "1 " * 299 + "2\n")
    write("test/3.out", "2\n")
    output = cpjudge("stress", "a.py", *PATIENT).stdout
    assert shown_input(output)[0] == "3" and "WA: found on the stored case test/3" in output


def test_an_accepted_submission_that_is_a_folder_gives_the_answers(package):
    Path("pack/submissions/accepted/right.py").unlink()
    write("pack/submissions/accepted/right/main.py", f"from best import best\n{READ}print(best(a))")
    write("pack/submissions/accepted/right/best.py", "best = max")
    assert cpjudge("stress", "a.py", "-p", package, *PATIENT).returncode == 1
    assert cpjudge("generate", "-p", package, "--count", "2").returncode == 0


def test_generate_takes_the_inputs_of_a_generator_and_records_it():
    write("gen.py", "import sys; print(1); print(sys.argv[1])")
    assert (
        cpjudge("generate", "--generator", "gen.py", "--count", "2", "--seed", "7").returncode == 0
    )
    assert [Path(f"generated/{name}.out").read_text() for name in "01"] == ["7\n", "8\n"]
    assert "--generator gen.py" in cpjudge("generate", "--count", "1").stdout


EVEN_ONLY = READ + "assert all(each % 2 == 0 or each == 9 for each in a), 'an odd number'"


def test_a_validator_filters_the_search_and_the_shrinking_and_makes_the_find_certain():
    output = cpjudge("stress", "a.py", "--validator", write("ok.py", EVEN_ONLY), *PATIENT).stdout
    count, *numbers = map(int, shown_input(output))
    assert count == 3 and all(each % 2 == 0 or each == 9 for each in numbers)
    assert "WA: found after" in output and "an odd number" in " ".join(output.split())


def test_a_validator_that_rejects_the_samples_is_named_and_vouches_for_nothing():
    done = cpjudge("stress", "a.py", "--validator", write("ok.py", "exit('no')"), *PATIENT)
    assert "ok.py is skipped" in done.stdout and "may be illegal" in done.stdout


def test_generate_keeps_to_a_packages_validator(package):
    write("pack/input_validators/even.py", EVEN_ONLY + "\nexit(42)")
    done = cpjudge("generate", "-p", package, "--count", "5")
    inputs = [path.read_text().split() for path in Path("pack").glob("data/*/generated/*.in")]
    assert len(inputs) == 5 and "may be illegal" not in done.stdout
    assert all(int(each) % 2 == 0 or each == "9" for _, *numbers in inputs for each in numbers)


@pytest.mark.slow
def test_a_pasted_statement_gives_the_bounds_and_stays_doubtful():
    statement = """Input
The first line contains an integer n (1 <= n <= 7000).
The second line contains n integers a_1, ..., a_n (1 <= a_i <= 100).
Output
Print the largest."""
    Path("reference.py").unlink()
    write("a.py", READ + "while n == 7000: pass\nprint(max(a))")
    flags = "--statement", "-", "--time-limit", "0.5"
    done = cpjudge("stress", "a.py", *flags, *PATIENT, input=statement)
    assert (done.returncode, shown_input(done.stdout)[0]) == (1, "7000")
    assert "Read from the statement" in done.stdout and "may be illegal" in done.stdout


def test_the_next_reading_is_taken_when_the_opponent_fails_on_most_inputs():
    problem = find_problem(Path())
    right = learned_space(problem)
    write("other/test/1.in", "x\n")
    write("other/test/1.out", "1\n")
    wrong = learned_space(find_problem(Path("other")))
    with (
        Judge(Path("a.py"), problem, Options()) as solution,
        Judge(Path("reference.py"), problem, Options(checks_answers=False)) as opponent,
    ):
        findings = Stress(solution, opponent, 1, lambda _: None, [wrong, right]).run(300)
    assert (findings.space is right, findings.failure.verdict) == (True, "WA")


def test_a_statement_gives_its_limits_to_a_search_with_a_generator():
    flags = "--generator", write("gen.py", GENERATOR), "--statement", "-", "--seconds", "0.5"
    done = cpjudge(
        "stress",
        "reference.py",
        "--against",
        write("b.py", READ + "print(max(a))"),
        *flags,
        input="Time limit: 7 s",
    )
    assert (done.returncode, "of 7 s allowed" in done.stdout) == (0, True)
