"""The verdict of an interactive problem does not depend on which side happens to end first."""

import sys

import pytest

import harness
from helpers import cpjudge, leftovers, require, verdicts, write, write_tests

GUESS = """
    import sys, time
    secret = int(open(sys.argv[1]).read())
    {before}
    for turn, line in enumerate(sys.stdin):
        guess = int(line)
        if turn == 12 or not 1 <= guess <= 1000:
            print("stop", flush=True)
            sys.exit(f"{{guess}} is no good guess")
        print("=" if guess == secret else "<" if secret < guess else ">", flush=True)
        if guess == secret:
            open(sys.argv[2], "w").write(str(turn + 1))
            sys.exit(0)
    sys.exit("it gave up")
"""
SEARCH = """
    low, high = 1, 1000
    while True:
        print(middle := (low + high) // 2, flush=True)
        if (reply := input()) == "=":
            break
        low, high = (low, middle - 1) if reply == "<" else (middle + 1, high)
"""


def judge(script, before="", secrets=("1", "777"), **options):
    for number, secret in enumerate(secrets, 1):
        write(f"test/{number}.in", secret)
    interactor = write("interactor.py", GUESS.format(before=before))
    return harness.run(
        write("a.py", script), interactor=interactor, **{"time_limit": 20, **options}
    )


@pytest.mark.parametrize(
    ("script", "verdict", "says"),
    [
        (SEARCH, "AC", ""),
        ("print(0, flush=True); int(input())", "WA", "0 is no good guess"),
        ("print(0, flush=True); input(); input()", "WA", "0 is no good guess"),
        ("print(0, flush=True)\nwhile True: pass", "WA", "0 is no good guess"),
        ("while True: print(2)", "WA", "2 is no good guess"),
        ("pass", "WA", "it gave up"),
        ("print(2, flush=True); input(); [][0]", "RE", "IndexError"),
        (SEARCH + "    [][0]", "RE", "IndexError"),
        ("block = b'x' * (400 << 20)", "MLE", ""),
    ],
)
def test_each_ending_gets_its_verdict_every_time(script, verdict, says):
    run = judge(script, secrets=("1", "777") * 3, jobs=4)
    assert verdicts(run) == [verdict] * 6
    assert all(says in result.reason for result in run.results)
    assert leftovers() == []


@pytest.mark.parametrize("script", ["while True: pass", SEARCH + "    while True: pass"])
def test_a_time_out_comes_before_the_interactors_verdict(script):
    assert verdicts(judge(script, time_limit=0.3)) == ["TLE"] * 2


@pytest.mark.slow
def test_endless_questions_to_a_slow_interactor_are_a_tle():
    write_tests(("", ""))
    interactor = write("i.py", "import sys, time\nfor line in sys.stdin: time.sleep(0.01)")
    script = write("a.py", "while True: print('?' * 1000)")
    assert verdicts(harness.run(script, interactor=interactor, time_limit=0.3)) == ["TLE"]


@pytest.mark.slow
def test_an_endless_talk_ends_though_neither_side_uses_any_time():
    write_tests(("", ""))
    interactor = "import sys, time\nfor line in sys.stdin: time.sleep(0.1); print(1, flush=True)"
    script = write("a.py", "while True: input('?\\n')")
    limit = 1 if sys.platform == "linux" else 0.3
    run = harness.run(script, interactor=write("i.py", interactor), time_limit=limit)
    assert verdicts(run) == ["TLE"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc to see an interactor sleep")
def test_a_few_questions_to_a_very_slow_interactor_are_no_tle():
    assert judge(SEARCH, "time.sleep(7)", secrets=["5"], time_limit=0.4).passed


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what a process waits for")
def test_a_solution_that_never_reads_its_replies_is_told_so():
    write_tests(("", ""))
    interactor = write("i.py", "import sys\nfor line in sys.stdin: print(line)")
    run = harness.run(write("a.py", "while True: print('?' * 999)"), interactor=interactor)
    assert (verdicts(run), "does not read" in run.results[0].reason) == (["TLE"], True)


def test_an_interactor_may_close_its_output_and_wait_for_the_answer():
    write_tests(("", ""))
    interactor = "import os\nprint(1, 2, flush=True)\nos.close(1)\nos._exit(input() != '3')"
    script = write("a.py", "print(sum(map(int, open(0).read().split())))")
    assert harness.run(script, interactor=write("i.py", interactor), time_limit=20).passed


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc to see an interactor sleep")
def test_a_late_rejection_counts_though_the_interactor_closed_its_output_before():
    before = "import os; os.close(1); time.sleep(0.3); os._exit(1)"
    assert verdicts(judge("input()", before)) == ["WA"] * 2


def test_a_crash_is_an_re_though_the_interactor_is_still_writing():
    write_tests(("", ""))
    interactor = write("i.py", "print('x' * 10**6, flush=True)")
    script = write("a.py", "import time; time.sleep(0.2); [][0]")
    assert verdicts(harness.run(script, interactor=interactor)) == ["RE"]


def test_a_deadlock_is_a_tle_that_suggests_a_flush():
    limit = 50 if sys.platform == "linux" else 1  # only Linux tells what a process waits for
    run = judge("import sys; sys.stdout.write('5\\n'); sys.stdin.readline()", time_limit=limit)
    assert verdicts(run) == ["TLE"] * 2
    assert "flush" in run.results[0].reason
    assert run.results[0].execution.seconds < 10


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc to see an interactor sleep")
def test_only_the_solutions_own_time_and_memory_are_charged():
    before = "block = b'x' * (100 << 20); time.sleep(0.7); sum(range(30_000_000))"
    run = judge(SEARCH, before, secrets=["5"], time_limit=0.4, memory_limit=50)
    assert run.passed, run.results


def test_a_failure_shows_who_said_what():
    judge("print(500, flush=True); input(); print(0, flush=True); input()")
    lines = cpjudge("a.py", "--interactor", "interactor.py", "-k", "test/1").stdout
    said = ["solution: 500", "interactor: <", "solution: 0", "interactor: stop"]
    assert " ".join(said) in " ".join(lines.split())


@pytest.mark.parametrize("before", ["[][0]", "sys.exit(3)", "import os; os.abort()"])
def test_an_interactor_that_fails_is_the_problems_fault(before):
    with pytest.raises(harness.InputError, match="the interactor failed on test/"):
        judge("[][0]", before)


def test_a_deadlock_is_a_tle_though_the_interactor_then_crashes_on_the_end_of_its_input():
    write_tests(("", ""))
    run = harness.run(write("a.py", "input()"), interactor=write("i.py", "input()"), time_limit=1)
    assert (verdicts(run), "flush" in run.results[0].reason) == (["TLE"], True)


def test_an_interactors_failure_shows_what_led_up_to_it():
    write_tests(("", ""))
    script, interactor = write("a.py", "print('hi')"), write("i.py", "input(); input()")
    with pytest.raises(
        harness.InputError, match=r"(?s)EOFError.*solution: +hi.*first .with status 0"
    ):
        harness.run(script, interactor=interactor)


def test_a_checker_reads_what_the_interactor_wrote():
    checker = write("check.py", "import sys; sys.exit(int(open(sys.argv[2]).read()) > 1)")
    assert verdicts(judge(SEARCH, secrets=("500", "3"), checker=checker)) == ["AC", "WA"]


def test_without_a_checker_what_the_interactor_wrote_must_be_the_answer():
    write_tests(("", "1"), ("", "1"))
    assert verdicts(judge(SEARCH, secrets=("500", "3"))) == ["AC", "WA"]


@pytest.mark.parametrize(
    ("interactor", "verdict"),
    [
        ("open(sys.argv[2], 'w').write(sys.stdin.read())", "WA"),
        ("pass", "AC"),
        ("def registerInteraction(): open(sys.argv[2], 'w')\nregisterInteraction()", "AC"),
    ],
)
def test_an_empty_output_file_is_wrong_unless_the_interactor_has_no_use_for_it(interactor, verdict):
    write_tests(("", "1"))
    run = harness.run(write("a.py", ""), interactor=write("i.py", f"import sys\n{interactor}"))
    assert verdicts(run) == [verdict]


def test_more_than_a_pipe_holds_can_pass_both_ways():
    require("g++")
    write_tests(("", ""))
    interactor = "import sys; print('x' * 10**6, flush=True); sys.exit(input() != 'x' * 10**6)"
    source = "#include <iostream>\nint main() { std::string s; std::cin >> s; std::cout << s; }"
    run = harness.run(write("a.cpp", source), interactor=write("i.py", interactor), time_limit=20)
    assert run.passed


@pytest.mark.parametrize(
    "interactor", ["input(); input()", "import sys; sys.stdin.read(); exit(3)"]
)
@pytest.mark.parametrize(
    ("script", "verdict"), [("print(1); [][0]", "RE"), ("while True: pass", "TLE")]
)
def test_an_interactor_that_breaks_on_a_failed_solutions_silence_is_not_blamed(
    interactor, script, verdict
):
    write_tests(("", ""))
    run = harness.run(write("a.py", script), interactor=write("i.py", interactor), time_limit=0.5)
    assert verdicts(run) == [verdict]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc to see an interactor sleep")
def test_an_interactors_late_crash_of_its_own_is_not_hidden_by_the_solutions():
    with pytest.raises(harness.InputError, match=r"the interactor failed.*ZeroDivisionError"):
        judge("[][0]", "time.sleep(0.3); 1 / 0")


def test_what_a_solution_flushes_only_as_it_is_stopped_is_not_in_the_conversation():
    require("g++")
    write_tests(("", ""))
    source = (
        '#include <cstdio>\nint main() { puts("early"); fflush(stdout); puts("late"); getchar(); }'
    )
    interactor = write("i.py", "input(); input(); print('reply')")
    (result,) = harness.run(write("a.cpp", source), interactor=interactor, time_limit=1).results
    assert dict(result.reply.details)["conversation"].split() == ["solution:", "early"]
