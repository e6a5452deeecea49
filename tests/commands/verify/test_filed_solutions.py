import pytest
from repositories import commit_all, whole_report

from helpers import cpjudge, identity_cases, python_solution, write, write_problem

RANGE = "constraints: {n: {min: 0, max: 1000}}\nlimits: {time: 0.5s}\n"


@pytest.fixture
def folder():
    folder = write_problem(cases=identity_cases(1, 2, 3), extra=RANGE)
    python_solution("return n", folder / "reference.py")
    return folder


LOOP = "while n == 3: pass\n"


@pytest.mark.parametrize(
    ("place", "body", "passes"),
    [
        ("reference.py", "return 1", False),
        ("solutions/accepted/a.py", "return n", True),
        ("solutions/accepted/a.py", "return min(n, 2)", False),
        ("solutions/brute_force/a.py", LOOP + "return n", True),
        ("solutions/brute_force/a.py", LOOP + "return 1", False),
        ("solutions/brute_force/a.py", "return (", False),
        ("solutions/wrong_answer/a.py", "return min(n, 2)", True),
        ("solutions/wrong_answer/a.py", "return n // (n < 3)", False),
        ("solutions/time_limit_exceeded/a.py", LOOP + "return n", True),
        ("solutions/time_limit_exceeded/a.py", "return n", False),
        ("solutions/run_time_error/a.py", "return n // (n < 3)", True),
    ],
)
def test_each_solution_must_get_its_folders_verdict(folder, place, body, passes):
    python_solution(body, folder / place)
    done = cpjudge("verify")
    assert done.returncode == (0 if passes else 1)
    assert f"{'ok' if passes else 'FAIL':6}{place.removeprefix('solutions/')}: " in done.stdout


def test_a_brute_force_still_meets_the_cases_after_its_time_outs(folder):
    write(folder / "main.yaml", identity_cases(*range(8)))
    python_solution("while n < 7: pass\nreturn 0", folder / "solutions/brute_force/a.py")
    assert "WA on main/7" in cpjudge("verify", "P").stdout


def test_a_case_outside_the_constraints_fails(folder):
    write(folder / "more.yaml", identity_cases(-1))
    done = cpjudge("verify", "P")
    assert (done.returncode, "more/0: n holds -1" in done.stdout) == (1, True)


def test_a_folder_that_names_no_verdict_is_refused(folder):
    python_solution("return n", folder / "solutions/acepted/a.py")
    assert "did you mean accepted" in cpjudge("verify").stderr


def two_problems():
    for name in "PQ":
        accepted = write_problem(name=name) / "solutions/accepted"
        write(accepted / "a.py", f"class {name}:\n def f(self, n): return n")


def verified(*flags, status=0):
    return {check["problem"] for check in whole_report("verify", *flags, status=status)["checks"]}


def test_verify_takes_only_the_problems_that_changed():
    two_problems()
    commit_all()
    done = cpjudge("verify", "--changed=HEAD", "--")
    assert (done.returncode, "Nothing changed since HEAD in 2 problems" in done.stdout) == (0, True)
    write("cases/Q/solutions/accepted/a.py", "class Q:\n def f(self, n): return 0")
    assert verified("--changed", "HEAD", status=1) == {"Q"}
    write("cases/P/problem.yaml", "class: [")
    assert verified("P", "--changed", "HEAD", status=2) == {"P"}


def test_the_shards_of_verify_share_out_the_problems():
    two_problems()
    assert [verified("--shard", f"{number}/3") for number in (1, 2, 3)] == [{"P"}, {"Q"}, set()]
