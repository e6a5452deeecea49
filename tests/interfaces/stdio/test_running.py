"""Judging a program from end to end: cards, reports, named files, sizes and checkers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from helpers import COMMAND, cpjudge, leftovers, report, require, verdicts, write, write_tests

ECHO = "import sys; sys.stdout.write(sys.stdin.read())"
ANY_ORDER = """
    import sys
    input, output, answer = (open(name).read().split() for name in sys.argv[1:])
    if sorted(output) != sorted(answer):
        sys.exit(f"not an order of {len(input)} numbers")
"""


def test_a_wrong_answer_shows_the_input_the_first_difference_and_standard_error():
    write_tests(("some input\n", "1 2\n3 4 5\n"))
    write("a.py", "import sys; print('a clue', file=sys.stderr); print('1 2\\n\\n3 9 5')")
    done = cpjudge("a.py")
    assert done.returncode == 1
    for text in ("some input", "2  3 4 5", "3  3 9 5", "line 3, token 2", "a clue"):
        assert text in done.stdout
    assert "cpjudge debug a.py -k test/1" in done.stdout


def test_standard_error_never_fails_a_case():
    write_tests(("", "1"))
    script = "import sys\nfor _ in range(70): sys.stderr.write('x' * 2**20)\nprint(1)"
    assert harness.run(write("a.py", script), time_limit=30).passed


@pytest.mark.parametrize(
    ("answer", "output", "flags", "key"),
    [
        ("YES", "Yes", ["--ignore-case"], "ignore_case: true"),
        ("0.3333333", "0.3333331", ["--tolerance", "1e-6"], "tolerance: 1e-6"),
    ],
)
def test_a_hint_names_a_setting_that_makes_it_pass(answer, output, flags, key):
    write_tests((output, answer))
    write("a.py", ECHO)
    (run,) = report("a.py")
    assert " ".join(flags) in run["cases"][0]["reason"]
    assert key in run["cases"][0]["reason"]
    assert cpjudge("a.py", *flags).returncode == 0
    write("problem.yaml", f"interface: stdio\n{key}")
    assert cpjudge("a.py").returncode == 0


def test_the_report_has_the_inputs_path_and_the_start_of_each_answer():
    write_tests(("\xe9" * 2000, "\xe9" * 2000))
    (run,) = report(write("a.py", ECHO))
    (case,) = run["cases"]
    assert (run["interface"], case["input"], "args" in case) == ("stdio", "test/1.in", False)
    assert case["expected"] == case["actual"] == "\xe9" * 512


def test_the_library_gives_texts():
    write_tests(("1\n", "2\n"))
    (result,) = harness.run(write("a.py", ECHO)).results
    assert (result.case.args, result.case.expected, result.actual) == (("1\n",), "2\n", "1\n")
    assert harness.call("a.py", "x" * 200_000) == "x" * 200_000


def test_call_takes_lines_or_standard_input_and_needs_no_tests():
    write("a.py", ECHO)
    assert cpjudge("call", "a.py", "2", "-1 5").stdout == "2\n-1 5\n"
    assert cpjudge("call", "a.py", input="piped\r\n").stdout == "piped\n"


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("print('chat'); open('milk.out', 'w').write(open('milk.in').read())", "AC"),
        ("print(open('milk.in').read())", "WA"),
        ("open('milk.out', 'w').write(input())", "RE"),
        ("import os; os.mkfifo('milk.out')", "WA"),
        ("out = open('milk.out', 'w')\nwhile True: out.write('x' * 2**20)", "OLE"),
    ],
)
def test_named_files_take_the_place_of_the_streams(script, verdict):
    write_tests(("7\r\n", "7"), ("8", "8"))
    write("problem.yaml", "interface: stdio\nfiles: {input: milk.in, output: milk.out}")
    assert verdicts(harness.run(write("a.py", script), jobs=1, time_limit=30)) == [verdict] * 2
    assert leftovers() == []


def test_a_program_that_opens_a_file_is_told_of_the_setting():
    write_tests(("7", "7"))
    done = cpjudge(write("a.py", "open('milk.in')"))
    assert "files: {input: milk.in, output: milk.out}" in done.stdout


def test_a_program_cannot_change_its_test():
    write_tests(("7", "7"))
    harness.run(write("a.py", "import os; os.write(0, b'x')"))
    assert Path("test/1.in").read_text() == "7"


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["123456789 ", "1234567890"])
def test_the_judge_stays_small_with_large_tests(unit):
    write_tests((unit * 10_000_000, unit * 5_000_000 + "\r\n"))
    script = "import sys\nfor _ in range(50): sys.stdout.write(sys.stdin.read(10**6))"
    command = [*COMMAND, str(write("a.py", script)), "--time-limit", "60s"]
    # A new interpreter stands between, or the peak would be this test's own.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", measure, *command]).split()[-1])
    assert peak * (1 if sys.platform == "darwin" else 1024) < 150 << 20


def test_a_large_output_is_removed_once_it_is_checked():
    write_tests(*[("1 " * 50_000, "1 " * 50_000)] * 3)
    seen = []

    def count_files(result):
        seen.append(sum(len(files) for _, _, files in os.walk(os.environ["TMPDIR"])))

    assert harness.run(write("a.py", ECHO), jobs=1, on_result=count_files).passed
    assert seen[-1] == 0


def test_a_checkers_message_is_the_reason():
    write_tests(("2 1", "1 2"), ("2 2", "1 2"))
    write("check.py", ANY_ORDER)
    write("problem.yaml", "interface: stdio\nchecker: check.py")
    run = harness.run(write("a.py", ECHO))
    assert verdicts(run) == ["AC", "WA"]
    assert run.results[1].reason == "not an order of 2 numbers"


def test_a_checker_may_be_compiled_and_needs_no_answers():
    require("g++")
    write("1.in", "5")
    source = "#include <fstream>\nint main(int, char** v) { int n; std::ifstream(v[2]) >> n; return n != 5; }"
    assert harness.run(write("a.py", ECHO), checker=write("check.cpp", source)).passed


def test_a_checkers_time_is_not_the_solutions():
    write_tests(("1", "1"))
    checker = write("check.py", "import time; time.sleep(0.8)")
    assert harness.run(write("a.py", ECHO), checker=checker, time_limit=0.5).passed


@pytest.mark.parametrize(
    ("checker", "says"),
    [
        ("import sys; print('bad jury'); sys.exit(3)", "status 3: bad jury"),
        ("import sys; sys.exit(9)", "status 9"),
        ("[][0]", "IndexError"),
        ("def broken(:", "does not compile"),
        ("import os; os.abort()", "SIGABRT"),
    ],
)
def test_a_checker_that_fails_is_the_problems_fault(checker, says):
    write_tests(("1", "1"))
    done = cpjudge(write("a.py", ECHO), "--checker", write("check.py", checker))
    assert (done.returncode, says in done.stderr, "test/1" in done.stderr) == (2, True, True)
    assert "WA" not in done.stdout


@pytest.mark.parametrize(
    ("tool", "name", "source"),
    [
        ("node", "check.js", "throw new Error('x')"),
        ("go", "check.go", "package main\nfunc main() { panic(1) }"),
    ],
)
def test_a_crash_whose_status_looks_like_a_rejection_is_no_verdict(tool, name, source):
    require(tool)
    write_tests(("1", "1"))
    with pytest.raises(harness.InputError, match="the checker failed"):
        harness.run(write("a.py", ECHO), checker=write(name, source))


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("print(1)", "its answer is right"),
        ("print(2)", "its answer is wrong"),
        ("while True: pass", "not done after"),
    ],
)
def test_overtime_is_still_a_tle_and_says_what_came_of_it(script, says):
    write_tests(("", "1"))
    write("a.py", f"import time\nwhile time.process_time() < 0.2: pass\n{script}")
    (run,) = report("a.py", "--time-limit", "0.1s", "--overtime", "0.7s")
    assert (run["verdict"], says in run["cases"][0]["reason"]) == ("TLE", True)


@pytest.mark.parametrize("name", ["problem.yml", "problem.yaml.txt"])
def test_a_misnamed_problem_file_is_refused(name):
    write_tests(("", "1"))
    write(name, "interface: stdio\nlimits: {time: 1ms}")
    done = cpjudge(write("a.py", "print(1)"))
    assert (done.returncode, f"{name}: it would be ignored" in done.stderr) == (2, True)


@pytest.mark.parametrize("flag", ["--checker", "--interactor"])
def test_a_solution_cannot_check_itself(flag):
    write_tests(("", "1"))
    done = cpjudge(write("a.py", "print(2)"), flag, "./a.py")
    assert (done.returncode, "its own checker" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux opens a descriptor anew")
@pytest.mark.parametrize("command", ["run", "debug"])
def test_a_solution_cannot_change_its_stored_input_through_standard_input(command):
    stored = write("test/1.in", "1\n")
    write("test/1.out", "1\n")
    write("a.py", "print(input())\nopen('/dev/stdin', 'w').write('lost')")
    assert cpjudge(command, "a.py").returncode == 0
    assert stored.read_text() == "1\n"
