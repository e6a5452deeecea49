import json
import re

import pytest

import harness
from harness.sources.finder import find_problem
from helpers import ROOT, cpjudge, require, write

ECHO = "print(input())"
WRONG = "print(0)"
SLOW_ON_THE_SAMPLE = "import time\ntime.sleep(0.5 if input() == '1' else 0)\n"


def getting(verdicts):
    """A submission that gets these verdicts on the three cases."""
    deeds = {"AC": "print(n)", "WA": WRONG, "RE": "exit(1)", "TLE": "while True: pass"}
    return f"n = int(input())\nexec({[deeds[each] for each in verdicts.replace('_', ' ').split()]}[n - 1])"


def verified(*arguments, **options):
    """The exit status, and each check's mark and detail."""
    done = cpjudge("verify", *arguments, env={"COLUMNS": "500", **options.pop("env", {})})
    checks = re.findall(r"^  (ok|FAIL|skip) +(.+?): (.*)", done.stdout, re.MULTILINE)
    return done.returncode, {name: f"{mark} {detail}" for mark, name, detail in checks}


def marks(checks):
    return {name: text.split()[0] for name, text in checks.items()}


@pytest.mark.parametrize("is_new", [False, True])
def test_each_submission_is_held_to_its_folder_by_its_versions_rules(package, is_new):
    only_in_legacy = "FAIL" if is_new else "ok"
    expected = {
        "accepted/AC_AC_AC": "ok",
        "accepted/AC_AC_WA": "FAIL",
        "wrong_answer/AC_WA_AC": "ok",
        "wrong_answer/AC_AC_AC": "FAIL",
        "wrong_answer/WA_AC_RE": "FAIL",
        "time_limit_exceeded/WA_AC_TLE": only_in_legacy,
        "time_limit_exceeded/RE_AC_TLE": "FAIL",
        "run_time_error/RE_AC_WA": only_in_legacy,
        "rejected/AC_WA_RE": "ok",
        "rejected/AC_AC_AC": "FAIL",
        "brute_force/AC_AC_RE": "ok",
        "brute_force/RE_AC_WA": "FAIL",
    }
    files = {f"submissions/{name}.py": getting(name.partition("/")[2]) for name in expected}
    package("limits: {time_limit: 0.4}", files, is_new)
    status, checks = verified("pkg")
    assert (status, marks(checks)) == (1, {f"{name}.py": mark for name, mark in expected.items()})
    assert "WA on sample/1, but RE on secret/large/3" in checks["wrong_answer/WA_AC_RE.py"]
    assert "stops at the first failure" in checks["wrong_answer/WA_AC_RE.py"]
    assert "stops at the first failure" not in checks["accepted/AC_AC_WA.py"]


def test_the_first_failure_in_the_packages_order_is_named(package):
    files = {"data/sample/1.in": "1" + " " * 99, "submissions/wrong_answer/a.py": WRONG}
    package("limits: {time_limit: 5}", files)
    assert verified("pkg")[1]["wrong_answer/a.py"].startswith("ok WA on sample/1")


def test_a_validator_that_fails_on_one_submission_does_not_stop_the_others(package):
    files = {
        "output_validator/v.py": "exit(42 if int(input()) else 43)",
        "submissions/wrong_answer/a.py": SLOW_ON_THE_SAMPLE + "print('x')",
        "submissions/wrong_answer/b.py": WRONG,
    }
    package("limits: {time_limit: 5}", files, is_new=True)
    status, checks = verified("pkg", "-j", "4")
    assert (status, list(marks(checks).values())) == (2, ["skip", "ok"])
    assert "the validator failed on sample/1: ValueError" in checks["wrong_answer/a.py"]


def test_a_fault_of_one_submission_does_not_stop_the_others(package):
    files = {"accepted/a.py": ECHO, "accepted/b.c": "", "other/c.py": "# @EXPECTED_RESULTS@: MAYBE"}
    settings = "languages: [python3]\nlimits: {time_limit: 5}"
    package(settings, {f"submissions/{name}": text for name, text in files.items()})
    _, checks = verified("pkg")
    assert list(marks(checks).values()) == ["ok", "skip", "skip"]
    assert "allows only python3" in checks["accepted/b.c"]
    assert "MAYBE" in checks["other/c.py"]


@pytest.mark.parametrize(
    ("settings", "limit"),
    [
        ("limits: {time_multiplier: 100, time_resolution: 20}", "40 s"),
        ("problem_format_version: 2025-09\nlimits: {time_multipliers: {ac_to_time_limit: 100}, time_resolution: 20}", "40 s"),
        ("problem_format_version: 2025-09", "1 s"),
    ],
)  # fmt: skip
def test_a_time_limit_is_inferred_from_the_slowest_submission(package, settings, limit):
    slow = "import time\nwhile time.process_time() < 0.22: pass\n" + ECHO
    package(settings, {"submissions/accepted/a.py": ECHO, "submissions/accepted/b.py": slow})
    status, checks = verified("pkg")
    assert status == 0
    assert re.match(f"ok {limit}, inferred from accepted/b.py", checks["time limit"])
    assert re.search(r"slowest \d{3} ms", checks["accepted/b.py"])


@pytest.mark.parametrize(("is_new", "mark"), [(False, "ok"), (True, "FAIL")])
@pytest.mark.slow
def test_a_time_out_that_is_too_near_the_inferred_limit_is_named(package, is_new, mark):
    barely = "import time\nif (n := input()) == '3': time.sleep(1.3)\nprint(n)"
    files = {"submissions/accepted/a.py": ECHO, "submissions/time_limit_exceeded/b.py": barely}
    package("limits: {time_multipliers: {time_limit_to_tle: 9}}", files, is_new)
    text = verified("pkg")[1]["time_limit_exceeded/b.py"]
    assert text.startswith(f"{mark} TLE on secret/large/3; it finishes within 9 times the limit")


@pytest.mark.slow
def test_any_case_may_give_the_margin_of_a_time_out(package):
    source = "import time\ntime.sleep([0, 99, 0, 1.2][int(input())])"
    files = {
        "submissions.yaml": "slow: {required: [TLE]}",
        "slow/b.py": source,
        "accepted/a.py": ECHO,
    }
    package(files={f"submissions/{name}": text for name, text in files.items()}, is_new=True)
    assert marks(verified("pkg", "-j", "1")[1])["slow/b.py"] == "ok"


def test_submissions_yaml_changes_and_adds_requirements(package):
    rules = """
    wrong_answer: {permitted: [AC, WA, RTE]}
    mixed/{a, b}.py:
      sample: {permitted: [AC]}
      secret/l*: {required: [WA]}
    wrong_answer/said*: {message: 'got "0"'}
    wrong_answer/said_not.py: {message: banana}
    accepted/two: {entrypoint: start.py}
    """
    files = {
        "submissions.yaml": rules,
        "wrong_answer/a.py": getting("WA RE AC"),
        "wrong_answer/said.py": WRONG,
        "wrong_answer/said_not.py": WRONG,
        "mixed/a.py": getting("AC RE WA"),
        "mixed/b.py": getting("AC WA AC"),
        "accepted/two/main.py": "echo = lambda: print(input())",
        "accepted/two/start.py": "import main\nmain.echo()",
    }
    package(files={f"submissions/{name}": text for name, text in files.items()}, is_new=True)
    _, checks = verified("pkg", "--time-limit", "5s")
    failures = {name for name, mark in marks(checks).items() if mark != "ok"}
    assert (len(checks), failures) == (6, {"wrong_answer/said_not.py", "mixed/b.py"})
    assert "never WA on secret/l*, only AC" in checks["mixed/b.py"]


def test_a_tag_lists_the_verdicts_outside_the_four_usual_folders(package):
    tag = "# @EXPECTED_RESULTS@: WRONG-ANSWER, COMPILER-ERROR\n"
    sources = {"other/a": WRONG, "other/b": "def", "other/c": ECHO, "accepted/d": ECHO}
    package(files={f"submissions/{name}.py": tag + text for name, text in sources.items()})
    _, checks = verified("pkg", "--time-limit", "5s")
    assert [marks(checks)[f"{name}.py"] for name in sources] == ["ok", "ok", "FAIL", "ok"]


def test_what_cannot_be_judged_is_named_and_counted(package):
    files = {
        "accepted/a.py": ECHO,
        "accepted/b.rb": "",
        "accepted/c.rs": "fn main() {}",
        "accepted/d.py": "#!/usr/bin/env python2\nprint raw_input()",
        "acepted/e.py": ECHO,
    }
    package(
        "limits: {time_limit: 5}", {f"submissions/{name}": text for name, text in files.items()}
    )
    done = cpjudge("verify", "pkg", "--json", "report.json", env={"PATH": "", "COLUMNS": "500"})
    assert (done.returncode, done.stdout.splitlines()[-1]) == (
        0,
        "ok: 1 of 1 check passed, 4 skipped",
    )
    for reason in (
        "b.rb: it is in no lang",
        "needs rustc",
        "it is Python 2",
        "did you mean accepted",
    ):
        assert reason in done.stdout
    with open("report.json") as report:
        assert len(json.load(report)["runs"]) == 1


def test_a_package_whose_submissions_are_all_skipped_is_no_success(package):
    package(files={"submissions/accepted/b.rb": ""})
    done = cpjudge("verify", "pkg")
    assert (done.returncode, "no solution was judged" in done.stdout) == (2, True)
    assert "no accepted submission" in done.stdout


def test_one_bad_package_does_not_stop_the_others(package):
    package("type: multi-pass", name="contest/a")
    package(files={"submissions/accepted/a.py": ECHO}, name="contest/b")
    write("contest/README.md", "")
    done = cpjudge("verify", "contest")
    assert (done.returncode, "a/problem.yaml:1: multi-pass" in done.stderr) == (2, True)
    assert "accepted/a.py: AC on all 3" in done.stdout
    assert "1 problem could not be verified" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("budget", 7), ("digits", 5)])
def test_an_example_package_passes(name, count):
    require("g++")
    status, checks = verified(ROOT / "examples" / name)
    assert (status, list(marks(checks).values())) == (0, ["ok"] * count)


def test_a_submission_whose_name_the_format_ignores_is_skipped_by_name(package):
    files = {"submissions/accepted/a.py": ECHO, "submissions/accepted/a (copy).py": WRONG}
    package("limits: {time_limit: 5}", files)
    status, checks = verified("pkg")
    assert (status, marks(checks)) == (0, {"accepted/a.py": "ok", "accepted/a (copy).py": "skip"})


def test_the_filed_path_of_a_submission_that_is_a_folder_builds_all_of_it(package):
    require("g++")
    files = {
        "submissions/accepted/a/echo.cpp": "#include <cstdio>\nvoid echo() { putchar(getchar()); }",
        "submissions/accepted/a/start.cpp": "void echo();\nint main() { echo(); }",
    }
    folder = package("limits: {time_limit: 5}", files)
    (filed,) = find_problem(folder).filing().solutions
    assert (filed.name, harness.run(filed.path, folder).passed) == ("accepted/a", True)
