import json
import re
from pathlib import Path

import pytest
from junitparser import Error, JUnitXml
from markdown_it import MarkdownIt
from repositories import WRONG_ON_2, solved_problem

from helpers import cpjudge, identity_cases, python_solution, require, write, write_problem

GITHUB = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.md", "GITHUB_WORKSPACE": "."}
REPORTS = ["--json", "r.json", "--junit", "r.xml", "--markdown", "r.md"]


def commands_in(output):
    return [line for line in output.splitlines() if line.lstrip().startswith("::")]


@pytest.fixture
def mixed():
    """A pass, a failure, a broken problem and a file with no problem."""
    solved_problem("a.1"), solved_problem("b|*c*", WRONG_ON_2)
    write_problem(cases="- args: [1]")
    python_solution("return n", name="p.py")
    write("script.py", "print(1)")
    done = cpjudge(".", *REPORTS, env=GITHUB)
    assert done.returncode == 2
    return done


def test_json_has_a_run_for_each_solution_and_says_what_was_not_judged(mixed):
    whole = json.loads(Path("r.json").read_text())
    assert whole["format"] == 1
    assert [(run["problem"], run["interface"], run["verdict"]) for run in whole["runs"]] == [
        ("a.1", "stdio", "AC"),
        ("b|*c*", "stdio", "WA"),
    ]
    case = whole["runs"][1]["cases"][1]
    assert (case["input"], case["expected"], case["actual"]) == (
        "b|*c*/test/sample-2.in",
        "4\n",
        "5\n",
    )
    assert whole["skipped"] == [{"solution": "script.py", "reason": "no problem found"}]
    assert [error["solution"] for error in whole["errors"]] == ["p.py"]


def test_junit_has_a_suite_for_each_solution_with_a_class_that_jenkins_can_show(mixed):
    report = JUnitXml.fromfile("r.xml")
    assert (report.tests, report.failures, report.errors, report.skipped) == (6, 1, 1, 1)
    classes = [next(iter(suite)).classname.rpartition(".")[::2] for suite in report]
    assert classes[:3] == [("a.1", "a_1/main_py"), ("b|*c*", "b|*c*/main_py"), ("P", "p_py")]
    assert classes[3:] == [("cpjudge", "script_py")]


def test_a_warning_of_the_scan_is_in_every_report():
    solved_problem("a")
    write("b/main.hs", "main = return ()")
    done = cpjudge(".", *REPORTS, env=GITHUB)
    reports = [Path(name).read_text() for name in ("r.json", "r.xml", "r.md")]
    for text in (*reports, "".join(commands_in(done.stdout))):
        assert "no language is known for .hs" in text
    assert JUnitXml.fromfile("r.xml").failures == 0


def test_markdown_lists_failures_first_and_is_no_comparison(mixed):
    text = Path("r.md").read_text()
    html = MarkdownIt("commonmark").enable("table").render(text)
    assert re.findall(r"<tr>\n<td>(.*)</td>", html) == ["b|*c*/main.py", "p.py", "a.1/main.py"]
    assert "no expected value" in text and "Passed over 1 file" in text and "Speed" not in text
    assert Path("summary.md").read_text() == text + "\n"


def test_annotations_are_on_the_solutions_that_failed(mixed):
    places = [command.split("::")[1] for command in commands_in(mixed.stdout)]
    assert places == [
        "error file=b|*c*/main.py,title=WA on test/sample-2",
        "error file=p.py,title=Not judged",
    ]


def test_every_failing_solution_has_an_annotation():
    solved_problem("a", "print(0)")
    for number in range(11):
        write(f"a/try{number}.py", "print(0)")
    commands = commands_in(cpjudge(".", env=GITHUB).stdout)
    assert len({command.split(",")[0] for command in commands}) == len(commands) == 12


def test_the_job_summary_keeps_within_githubs_limit_and_keeps_the_verdict():
    solved_problem("a", "print(0)")
    for number in range(11):
        write(f"a/try{number}.py", "print(0)")
    summary = write("summary.md", "x" * 998_500 + "\n")
    cpjudge(".", "--markdown", "r.md", env=GITHUB)
    added = summary.read_text().partition("\n")[2]
    assert summary.stat().st_size <= 1_000_000
    assert "0 of 12 solutions passed" in added and "left out" in added
    assert added.count("```") % 2 == 0
    assert Path("r.md").read_text().count("#### WA") == 12


@pytest.mark.parametrize("path", [".", "a/main.py"])
def test_a_problems_warning_is_in_every_report(path):
    solved_problem("a"), write("a/test/open.in", "5")
    done = cpjudge(path, *REPORTS, env=GITHUB)
    (annotation,) = commands_in(done.stdout)
    files = [Path(name).read_text() for name in ("r.json", "r.xml", "r.md")]
    assert all(
        "open.in" in text for text in [annotation, done.stdout.replace(annotation, ""), *files]
    )


@pytest.mark.parametrize("path", [".", "solution.py"])
def test_results_so_far_are_kept_when_the_checker_fails(path):
    folder = write_problem(cases=identity_cases(1, 2, 3))
    write(folder / "problem.py", "def check(args, expected, actual): return 1 / (3 - actual) > 0")
    python_solution("return n")
    done = cpjudge(path, "-j1", *REPORTS)
    assert done.returncode == 2
    assert "main/2" in done.stderr and "ZeroDivisionError" in done.stderr
    assert re.search(r"2/[23]", done.stdout)
    whole = json.loads(Path("r.json").read_text())
    (run,) = whole["runs"]
    assert (run["verdict"], [case["verdict"] for case in run["cases"]]) == (None, ["AC", "AC"])
    assert "ZeroDivisionError" in whole["errors"][0]["reason"]
    assert "ZeroDivisionError" in Path("r.md").read_text()
    (suite,) = (each for each in JUnitXml.fromfile("r.xml") if not each.skipped)
    assert [[type(each) for each in test.result] for test in suite] == [[], [], [Error]]


def test_for_verify_a_solution_passes_by_getting_what_it_is_filed_under():
    python_solution("return 0", name=write_problem() / "solutions/wrong_answer/wrong.py")
    misfiled = write_problem(name="Q") / "solutions/wrong_answer/right.py"
    write(misfiled, "class Q:\n def f(self, n): return n")
    done = cpjudge("verify", *REPORTS, env=GITHUB)
    assert done.returncode == 1
    assert [each.split(",")[0] for each in commands_in(done.stdout)] == [f"::error file={misfiled}"]
    whole = json.loads(Path("r.json").read_text())
    assert [run["verdict"] for run in whole["runs"]] == ["WA", "AC"]
    statuses = {check["check"]: check["status"] for check in whole["checks"]}
    assert (
        statuses.items()
        >= {"wrong_answer/wrong.py": "passed", "wrong_answer/right.py": "failed"}.items()
    )
    tests = [test for suite in JUnitXml.fromfile("r.xml") for test in suite]
    assert [test.name for test in tests if not test.is_passed] == ["wrong_answer/right.py"]
    assert "| Q | wrong_answer/right.py | FAIL |" in Path("summary.md").read_text()


def test_an_annotation_takes_its_line_from_what_a_crash_printed():
    require("node")
    solved_problem("a", "0;\nnull.x;", "a.js", cases=1)
    done = cpjudge(".", env={"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(Path.cwd())})
    assert "::error file=a/a.js,line=2," in done.stdout


def test_every_error_and_warning_names_its_solutions():
    for folder in "ab":
        write(f"{folder}/main.py", "print(1)"), write(f"{folder}/test/1.in", "1")
    solved_problem("c"), write("c/test/open.in", "5")
    done = cpjudge(".")
    assert "a/main.py" in done.stderr and "b/main.py" in done.stderr
    assert "warning: c/main.py: " in done.stdout
