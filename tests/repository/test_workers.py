import json
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from repositories import DOUBLES, judged, solved_problem, whole_report

from helpers import leftovers, python_solution, started, wait_until, write, write_problem


def waiting_for(others):
    """A solution that answers only once this many cases, of any solutions, have begun."""
    folder = Path("begun").absolute()
    folder.mkdir(exist_ok=True)
    return f"""
        import os, time
        open("{folder}/%d" % os.getpid(), "w").close()
        while len(os.listdir("{folder}")) < {others}: time.sleep(0.01)
        {DOUBLES}"""


def test_the_last_solution_gets_the_jobs_that_the_others_leave():
    solved_problem("a"), solved_problem("b", waiting_for(3), cases=3)
    assert set(judged(".", "-j3", "--time-limit", "20s").values()) == {"AC"}


def test_builds_and_cases_together_keep_to_the_number_of_jobs():
    log = Path("log").absolute()
    busy = f"""
        import time
        print(1, file=open({str(log)!r}, "a"), flush=True)
        time.sleep(0.1)
        print(-1, file=open({str(log)!r}, "a"), flush=True)
    """
    builder = write("builder.py", busy).absolute()
    row = f"slow:\n  suffixes: [.slow]\n  compile: {sys.executable} {builder}\n  run: {sys.executable} {{source}}"
    for number in range(3):
        for suffix in ("py", "slow"):
            solved_problem(f"all/{number}", f"{busy}    {DOUBLES}", name=f"main.{suffix}")
    env = {"CPJUDGE_LANGUAGES": str(write("languages.yaml", row))}
    assert len(judged("all", "-j2", env=env)) == 6
    steps = list(map(int, log.read_text().split()))
    assert len(steps) >= 2 * (12 + 3)
    assert max(sum(steps[:end]) for end in range(len(steps))) == 2


def test_ctrl_c_gives_the_results_so_far_and_leaves_nothing():
    solved_problem("a"), solved_problem("b", waiting_for(99)), solved_problem("c")
    with started(".", "-j1", "--time-limit", "100s", "--json", "report.json") as process:
        wait_until(lambda: list(Path("begun").iterdir()), "the second solution")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert "Interrupted: 1 of 3 solutions passed, 2 not judged" in Path("out.txt").read_text()
    whole = json.loads(Path("report.json").read_text())
    assert [(run["verdict"], run["interrupted"]) for run in whole["runs"]] == [
        ("AC", False),
        (None, True),
    ]
    assert [error["solution"] for error in whole["errors"]] == ["b/main.py", "c/main.py"]
    assert not leftovers()


def test_fail_fast_stops_each_solution_and_not_the_rest():
    solved_problem("a", "print(0)", cases=3), solved_problem("b", cases=3)
    assert [len(run["cases"]) for run in whole_report(".", "-x", status=1)["runs"]] == [1, 3]


def test_solutions_that_share_a_server_share_nothing_else():
    for folder in "ab":
        source = "import builtins, util\nassert not hasattr(builtins, 'seen')\nbuiltins.seen = 1\n"
        solved_problem(folder, f"{source}assert util.NAME == {folder!r}\n{DOUBLES}")
        write(f"{folder}/util.py", f"NAME = {folder!r}")
    assert judged(".", "-j1") == {"a/main.py": "AC", "b/main.py": "AC"}


def test_a_server_that_dies_is_status_3_and_the_rest_is_still_judged():
    solved_problem("a", "import os; os.kill(os.getsid(0), 9)", cases=1), solved_problem("b")
    assert judged(".", "-j1", status=3) == {"b/main.py": "AC"}


def test_watching_a_folder_judges_again_after_a_save():
    solved_problem("a"), solved_problem("b")
    with started(".", "--watch"):
        wait_until(lambda: "Watching" in Path("out.txt").read_text(), "the first run")
        write("b/main.py", "print(0)")
        wait_until(lambda: "1 of 2 solutions passed" in Path("out.txt").read_text(), "the second")


@pytest.mark.slow
def test_the_judges_memory_does_not_grow_with_the_results():
    words = "x" * 200_000
    write_problem("String f(int n)", f"- {{args: [1], expected: {words}}}")
    for number in range(500):
        python_solution(f"return 'x' * {len(words)}", name=f"try{number}.py")
    peak = 0
    with started(".", "--json", "report.json", "--junit", "report.xml") as process:
        judge = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, judge.memory_info().rss)
            time.sleep(0.02)
    assert process.returncode == 0
    assert Path("report.json").stat().st_size > 200_000_000 > 2 * peak
