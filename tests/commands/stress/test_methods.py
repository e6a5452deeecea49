import json
import re
from types import SimpleNamespace

import pytest

from harness.commands.stress import search
from harness.judge import Judge, Options
from harness.sources.finder import find_problem
from helpers import CASES, cpjudge, identity_cases, python_solution, report, write, write_problem

RANGE = "constraints: {n: {min: 0, max: 1000000}}"
PATIENT = ("--seed", "1", "--seconds", "300")  # these searches end by themselves


def with_reference(body="return n", extra=RANGE):
    folder = write_problem(extra=extra)
    python_solution(body, folder / "reference.py")
    return folder


def field(output, label):
    return re.search(rf"^  {label} +(.*)", output, re.MULTILINE)[1]


def test_never_discarding_all_three_shrinks_to_a_tiny_deck():
    done = cpjudge(
        "stress", CASES / "CardDrawGame/solutions/wrong_answer/never_discards_all.py", *PATIENT
    )
    assert done.returncode == 1
    assert sum(json.loads(field(done.stdout, "count"))) in (6, 7)


@pytest.mark.parametrize(
    ("body", "verdict"), [("return min(n, 776)", "WA"), ("return n // (n < 777)", "RE")]
)
def test_a_failure_is_shrunk_and_shown_with_its_seed(body, verdict):
    with_reference()
    output = cpjudge("stress", python_solution(body), *PATIENT).stdout
    assert [field(output, label) for label in ("n", "expected", "seed")] == ["777", "777", "1"]
    assert f"{verdict}: found after" in output


def test_a_time_out_is_shrunk_too():
    with_reference()
    solution = python_solution("while n > 4: pass\nreturn n")
    assert field(cpjudge("stress", solution, "--time-limit", "0.3", *PATIENT).stdout, "n") == "5"


@pytest.mark.slow
def test_the_same_seed_gives_the_same_result_whatever_the_jobs():
    with_reference()
    python_solution("return n + (n % 97 == 60)")
    first, second = (cpjudge("stress", *PATIENT, "-j", jobs).stdout for jobs in "13")
    assert re.sub(r" in [\d.]+ m?s .*\)", "", first) == re.sub(r" in [\d.]+ m?s .*\)", "", second)


def test_a_failing_opponent_is_skipped_and_counted():
    with_reference("return n // (n % 2)", extra="constraints: {n: {min: 0, max: 9}}")
    done = cpjudge("stress", python_solution("return n if n % 2 else -1"), *PATIENT)
    assert done.returncode == 0
    assert "Skipped 5 inputs" in done.stdout and "no difference in 5 inputs" in done.stdout


@pytest.mark.parametrize("opponent", ["return None", "return ("])
def test_an_opponent_that_never_answers_is_no_pass(opponent):
    write_problem(extra=RANGE)
    done = cpjudge(
        "stress",
        python_solution("return n"),
        "--against",
        python_solution(opponent, "b.py"),
        "--seconds",
        "0.2",
    )
    assert done.returncode == 2


def test_a_solution_against_itself_is_no_pass():
    write_problem(extra=RANGE)
    solution = python_solution("return n")
    done = cpjudge("stress", solution, "--against", solution, "--seconds", "0.1")
    assert (done.returncode, "AC" in done.stdout) == (2, False)


def test_a_found_case_is_saved_once_with_the_opponents_answer():
    cases = with_reference() / "main.yaml"
    before = cases.read_text()
    python_solution("return min(n, 5)")
    for _ in range(2):
        cpjudge("stress", *PATIENT, "--save", cases)
    assert cases.read_text().startswith(before)
    assert [(case["id"], case["expected"]) for case in report()[0]["cases"]] == [
        ("main/0", 1),
        ("main/stress-1", 6),
    ]


def test_rules_that_nothing_checks_are_warned_of():
    with_reference(extra=f"{RANGE}\nunchecked_constraints: [n will be prime.]")
    assert (
        "n will be prime."
        in cpjudge("stress", python_solution("return n"), "--seconds", "0.1").stdout
    )


def test_a_find_is_not_called_certain_while_a_rule_is_unchecked():
    with_reference(extra=f"{RANGE}\nunchecked_constraints: [n will be lucky.]")
    done = cpjudge("stress", python_solution("return min(n, 5)"), *PATIENT)
    assert (done.returncode, "WA: found" in done.stdout) == (1, False)
    assert "- n will be lucky.\nFound a difference on an input that may be illegal" in done.stdout


def test_a_pass_that_means_little_says_so():
    with_reference("return 1", extra="constraints: {n: {min: 0, max: 9}}")
    output = cpjudge("stress", python_solution("return 1"), *PATIENT).stdout
    assert "this pass means little: every input had the same answer" in output
    assert "Largest size reached: n = 9, of 9 allowed" in output


def test_running_out_of_inputs_under_assumed_rules_is_no_proof():
    cases = "".join(f"- {{args: [{name}], expected: {len(name)}}}\n" for name in ("Kyoto", "Nara"))
    write_problem("int f(String n)", cases)
    opponent = python_solution("return len(n)", "b.py")
    done = cpjudge("stress", python_solution("return len(n)"), "--against", opponent, *PATIENT)
    assert "this pass means little: only 2 inputs" in done.stdout


def test_a_pass_names_the_structure_that_it_only_assumed():
    write_problem("int f(int[] n)", "- {args: [[1, 5, 6, 20]], expected: 4}")
    opponent = python_solution("return len(n)", "b.py")
    done = cpjudge(
        "stress", python_solution("return len(n)"), "--against", opponent, "--seconds", "0.1"
    )
    assert "assumed rules were tried: sorted, distinct on n." in " ".join(done.stdout.split())


def test_save_without_a_name_adds_to_the_users_own_cases():
    with_reference()
    python_solution("return min(n, 5)")
    cpjudge("stress", *PATIENT, "--save")
    assert [case["id"] for case in report()[0]["cases"]] == ["main/0", "mine/stress-1"]


def test_a_generator_may_print_the_arguments_of_a_call():
    with_reference()
    generator = write("gen.py", "import sys; print(100 * int(sys.argv[1]))")
    solution = python_solution("return min(n, 250)")
    assert (
        field(cpjudge("stress", solution, "--generator", generator, *PATIENT).stdout, "n") == "251"
    )


def test_larger_inputs_grow_from_the_few_that_valid_lets_through():
    rules = "constraints: {p: {length: [1, 200], min: -1, max: 198}}"
    folder = write_problem("int f(int[] p)", cases="", extra=rules)
    valid = "def valid(p): return p[0] == -1 and all(0 <= p[i] < i for i in range(1, len(p)))"
    write(folder / "problem.py", valid)
    python_solution("return len(p)", folder / "reference.py", "p")
    solution = python_solution("return min(len(p), 7)", parameters="p")
    output = cpjudge("stress", solution, *PATIENT).stdout
    assert field(output, "p") == "[-1, 0, 0, 0, 0, 0, 0, 0]"
    assert re.search(r"Dropped \d+ illegal inputs \(\d+% of those made", output)


def test_shrinking_stops_at_its_deadline_even_while_it_succeeds(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(search, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def spend_time(findings):
        clock.now = findings.shrink_steps * search.SHRINK_SECONDS * 0.6

    problem = find_problem(with_reference())
    with (
        Judge(python_solution("return min(n, 77776)"), problem, Options()) as solution,
        Judge(problem.folder / "reference.py", problem, Options(checks_answers=False)) as opponent,
    ):
        findings = search.Stress(solution, opponent, 1, spend_time).run(300)
    assert (findings.failure.verdict, findings.shrink_steps) == ("WA", 2)
    assert findings.failure.case.input[0] > 77777 and not findings.is_minimal


def test_an_opponent_that_hangs_on_the_smallest_inputs_does_not_use_up_the_search():
    write_problem(cases=identity_cases(5), extra="constraints: {n: {min: 0, max: 30}}")
    opponent = python_solution("while n < 2: pass\nreturn n", "b.py")
    flags = ["--against", opponent, "--seed", "1", "--seconds", "5", "--time-limit", "60"]
    done = cpjudge("stress", python_solution("return min(n, 20)"), *flags)
    assert (done.returncode, field(done.stdout, "n")) == (1, "21")


def test_after_the_opponent_times_out_on_a_large_input_the_search_goes_on_with_smaller_ones():
    rules = "constraints: {n: {length: [1, 100], min: 0, max: 9}}"
    folder = write_problem("int f(int[] n)", "- {args: [[1]], expected: 1}", rules)
    python_solution("while len(n) > 3: pass\nreturn len(n)", folder / "reference.py")
    solution = python_solution("return len(n) + (n[:2] == [7, 3])")
    done = cpjudge("stress", solution, "--seed", "1", "--seconds", "20", "--time-limit", "0.3")
    assert field(done.stdout, "n") == "[7, 3]"


def test_an_accepted_solution_is_the_opponent_where_there_is_no_reference():
    python_solution("return n", write_problem(extra=RANGE) / "solutions/accepted/right.py")
    done = cpjudge("stress", python_solution("return min(n, 5)"), *PATIENT)
    assert ("against right.py" in done.stdout, field(done.stdout, "n")) == (True, "6")
    assert cpjudge("generate", "-p", "P", "--count", "2").returncode == 0


def test_a_class_names_its_validator_in_problem_yaml():
    folder = with_reference(extra=f"{RANGE}\nvalidator: even.py")
    write(folder / "even.py", "n = int(input()); assert n % 2 == 0 or n < 777")
    output = cpjudge("stress", python_solution("return min(n, 776)"), *PATIENT).stdout
    assert int(field(output, "n")) % 2 == 0 and "even.py" in output
