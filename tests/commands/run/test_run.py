import json
import os
import pty
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import harness
from helpers import (
    COMMAND,
    ROOT,
    cpjudge,
    identity_cases,
    python_solution,
    report,
    write,
    write_problem,
)


def test_the_projects_own_solution_passes_on_one_screen():
    done = cpjudge(cwd=ROOT)
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    assert "7/7" in done.stdout and "136 could not be obtained" in done.stdout


def test_many_files_of_cases_still_fit_on_one_screen():
    folder = write_problem()
    for number in range(40):
        write(folder / f"a rather long name for file {number}.yaml", identity_cases(1))
    lines = cpjudge(python_solution("return n")).stdout.splitlines()
    assert len(lines) <= 24
    assert lines[-1] == "AC: 41 of 41 cases passed"


def test_a_failure_is_shown_in_full_and_the_smallest_comes_first():
    write_problem(cases=identity_cases(900, 1, 500, 7, 800))
    done = cpjudge(python_solution("print('clue', n)\nreturn 1"))
    assert done.returncode == 1
    assert done.stdout.split("\n\n")[1].splitlines()[:-1] == [
        "WA main/3",
        "  n         7",
        "  expected  7",
        "  actual    1",
        "  reason    got 1, not 7",
        "  printed   clue 7",
    ]
    assert "WA on main/0, main/2, main/3, main/4" in done.stdout


def rerun_of(done):
    return next(line for line in done.stdout.splitlines() if "rerun" in line).partition("rerun")[2]


def test_the_rerun_command_judges_that_case_alone():
    folder = write_problem().rename("else where")
    cases = '- {name: "it\'s $(x) *", args: [2], expected: 2}\n- {name: "it\'s $(x) *1", args: [3], expected: 3}'
    write("-my cases.yaml", cases)
    python_solution("return 1", name="my solution.py")
    done = cpjudge("my solution.py", "-p", folder, "--cases=-my cases.yaml", "--time-limit", "5s")
    again = subprocess.run(shlex.split(rerun_of(done)), capture_output=True, text=True)
    assert "WA: 0 of 1 case passed" in again.stdout
    assert "5 s" in again.stdout


def test_fail_fast_stops_at_the_first_failure_in_case_order():
    write_problem(cases=identity_cases(*range(30)))
    python_solution("import time; time.sleep(0.3 * (n == 2)); return min(n, 1)")
    (run,) = report("-x", "-j2")
    assert [case["verdict"] for case in run["cases"]] == ["AC", "AC", "WA"]


def test_a_runs_verdict_is_that_of_its_first_failing_case():
    write_problem(cases=identity_cases(1, 2, 3))
    python_solution("import time; time.sleep(0.3 * (n == 2)); return [0, 1, 0][n]")
    assert report("-j3")[0]["verdict"] == "WA"


def test_more_cases_than_the_queue_holds_are_all_judged():
    write_problem(cases=identity_cases(*range(500)))
    (run,) = report(python_solution("return n"))
    assert [case["actual"] for case in run["cases"]] == list(range(500))


def test_verbose_lists_every_case():
    write_problem(cases=identity_cases(1, 2))
    lines = cpjudge(python_solution("return n"), "-v").stdout.splitlines()
    assert [line.split()[:2] for line in lines[1:3]] == [["AC", "main/0"], ["AC", "main/1"]]


def test_a_case_outside_the_constraints_still_runs():
    write_problem(extra="constraints: {n: {min: 5}}")
    assert cpjudge(python_solution("return n")).returncode == 0


def test_users_text_is_neither_markup_nor_control_codes():
    write_problem(
        cases="- {name: '[bold]x[/]', args: [1], expected: 1}", extra="note: '[/red] :smile:'"
    )
    done = cpjudge(python_solution(r"print('\x1b[2J\x07[/]'); return 2"))
    assert "\x1b" not in done.stdout
    for text in ("[bold]x[/]", "[/red] :smile:", r"\x1b[2J\x07[/]"):
        assert text in done.stdout


@pytest.mark.parametrize("env", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}])
def test_an_ascii_locale_gets_ascii(env):
    write_problem("String f(int n)", "- {args: [1], expected: caf\xe9}")
    done = cpjudge(python_solution("print('\u2660'); return ''"), env=env)
    assert done.stdout.isascii()
    assert "caf\\xe9" in done.stdout and "\\u2660" in done.stdout


def test_the_json_report_is_strict_and_has_the_promised_keys():
    write_problem("double[] f(int n)", "- {args: [1], expected: [.nan, .inf]}")
    done = cpjudge(python_solution("print('noise'); return [float('nan'), -1e999]"), "--json", "-")
    whole = json.loads(done.stdout, parse_constant=pytest.fail)
    (run,) = whole["runs"]
    (case,) = run.pop("cases")
    assert whole["format"] == 1
    assert (
        run.items()
        >= {
            "problem": "P",
            "solution": "solution.py",
            "language": "python",
            "verdict": "WA",
        }.items()
    )
    assert (case["id"], case["args"], case["verdict"]) == ("main/0", {"n": 1}, "WA")
    assert (case["expected"], case["actual"]) == (["NaN", "Infinity"], ["NaN", "-Infinity"])
    assert min(case["cpu_seconds"], case["wall_seconds"], case["memory_bytes"]) > 0


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["missing.py"], "no such file"),
        (["cases"], "it is a folder"),
        (["cases/P/main.yaml"], "cannot tell its language"),
        (["comprae"], "did you mean compare"),
        (["-p", "CardDrawGme"], "did you mean CardDrawGame"),
        (["-p", "P", "compare"], "the command comes first"),
        (["-k", "nothing"], "no case matches"),
        (["--cases", "empty.yaml"], "empty.yaml:1: there are no cases"),
        (["--cases", "missing.yaml"], "missing.yaml: cannot read"),
        (["-j", "0"], "--jobs"),
        (["--time-limit", "-1"], "--time-limit"),
        (["--memory-limit", "much"], "--memory-limit"),
        (["--jso", "x"], "unrecognized"),
        (["--json", "no/folder/a.json"], "cannot write"),
        (["--json", "solution.py"], "cannot take the name"),
        (["--json", "-", "--junit", "-"], "same place"),
    ],
)
def test_a_wrong_call_is_status_2_before_anything_runs(arguments, says):
    write_problem()
    write("empty.yaml", "# nothing yet")
    python_solution(f"open({str(Path('ran').absolute())!r}, 'w'); return 1")
    done = cpjudge(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr and "Traceback" not in done.stderr
    assert not Path("ran").exists()


def test_a_checker_decides_where_there_is_one():
    folder = write_problem(cases=identity_cases(2, 3))
    write(
        folder / "problem.py",
        "def check(args, expected, actual):\n print(1)\n return actual == -args[0]",
    )
    assert [case["verdict"] for case in report(python_solution("return -2"))[0]["cases"]] == [
        "AC",
        "WA",
    ]


@pytest.mark.parametrize("body", ["1 / 0", "return 'ok'", "return None, 'why'", "assert True"])
def test_a_broken_checker_is_the_problems_fault(body):
    write(write_problem() / "problem.py", f"def check(args, expected, actual):\n  {body}")
    done = cpjudge(python_solution("return 1"))
    assert done.returncode == 2
    assert "problem.py" in done.stderr and "WA" not in done.stdout


@pytest.mark.parametrize(
    "command", ["", "run", "call", "compare", "stress", "generate", "verify", "new"]
)
def test_help_has_examples_and_fits_the_screen(command):
    done = cpjudge(*command.split(), "--help", env={"COLUMNS": "80"})
    assert (done.returncode, "examples:" in done.stdout) == (0, True)
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_the_module_is_the_same_command():
    output = subprocess.check_output([sys.executable, "-m", "harness", "--version"], text=True)
    assert output == cpjudge("--version").stdout == f"cpjudge {harness.__version__}\n"


def test_a_closed_pipe_is_not_a_failed_solution():
    write_problem()
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, python_solution("return 1")], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_one_chosen_case_shows_its_prints_with_verbose_though_it_passes():
    write_problem(cases=identity_cases(1, 2))
    python_solution("print('clue', n); return n")
    assert "clue 2" in cpjudge("-v", "-k", "main/1").stdout
    assert "clue" not in cpjudge("-v").stdout + cpjudge("-k", "main/1").stdout


def in_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=theirs, env={**os.environ, "TERM": "dumb"}
    ):
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return " ".join(shown.decode().split())


@pytest.mark.parametrize("path", ["solution.py", "."])
def test_only_a_terminal_with_no_report_stops_after_ten_time_outs(path):
    write_problem(cases=identity_cases(*range(12)))
    python_solution("import time; time.sleep(9)")
    flags = path, "--time-limit", "10ms"
    stopped = in_a_terminal(*flags)
    assert "Stopped after 10 time-outs" in stopped and "--keep-going" in stopped
    for whole in (
        in_a_terminal(*flags, "--keep-going"),
        in_a_terminal(*flags, "--json", "report.json"),
        cpjudge(*flags).stdout,
    ):
        assert "0/12" in whole and "Stopped" not in whole


def test_cases_may_name_a_folder_of_case_files():
    write_problem()
    python_solution("return n")
    write("more/a.yaml", identity_cases(2))
    write("more/b.yaml", identity_cases(3))
    assert [case["id"] for case in report("--cases", "more")[0]["cases"]] == ["a/0", "b/0"]
    write("none/notes.txt", "")
    done = cpjudge("--cases", "none")
    assert (done.returncode, "no file of cases" in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["mine.json", "mine.yaml.txt"])
def test_cases_under_a_name_that_is_not_read_are_named(name):
    folder = write_problem()
    python_solution("return n")
    cpjudge("--json", folder / "report.json")
    write(folder / name, '[{"args": [1], "expected": 2}]')
    (warning,) = report()[0]["warnings"]
    assert f"{name} is not judged" in warning


def test_a_note_about_a_file_of_cases_shows_only_when_they_are_all_judged():
    write_problem(cases=identity_cases(1, 2), extra="note: Two are archived.")
    assert "Two are" in cpjudge(python_solution("return n"), "-k", "main/0").stdout
    write_problem(cases=identity_cases(1, 2), extra="note: Two are ours.\nnote_about: main.yaml")
    assert "Two are" in cpjudge().stdout
    assert "Two are" not in cpjudge("-k", "main/0").stdout
