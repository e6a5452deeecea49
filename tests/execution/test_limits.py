"""What is measured is the solution's own doing, whatever surrounds it."""

import os
import resource
import subprocess
import sys

import pytest

import harness
from harness.execution.server import processes
from harness.model.formatting import MB
from helpers import (
    cpjudge,
    identity_cases,
    python_solution,
    report,
    solution_in,
    write_problem,
)

BURN = "import time\ndef burn(seconds):\n    while time.process_time() < seconds: pass"


def lower_stack_limit():
    if sys.platform == "linux":  # on macOS it is low already
        resource.setrlimit(resource.RLIMIT_STACK, (8 * MB, 8 * MB))


@pytest.mark.skipif(sys.platform != "linux", reason="needs to pin processes to one core")
@pytest.mark.parametrize(
    "body",
    [
        "burn(0.2)",
        "import threading; t = threading.Thread(target=burn, args=[0.2]); t.start(); t.join()",
    ],
)
def test_waiting_for_a_busy_core_is_not_charged(body):
    write_problem(cases=identity_cases(*[1] * 8))
    core = min(os.sched_getaffinity(0))
    solution = python_solution(
        f"import os; os.sched_setaffinity(0, [{core}])\n{body}\nreturn 1", top=BURN
    )
    run = harness.run(solution, jobs=8, time_limit=0.6)
    assert run.passed
    assert max(result.execution.wall_seconds for result in run.results) > 0.6


def test_sleep_and_work_add_up():
    write_problem()
    solution = python_solution("time.sleep(0.8); burn(0.8); return 1", top=BURN)
    assert harness.run(solution, time_limit=1).verdict == "TLE"


def test_work_at_import_is_charged_to_every_case():
    write_problem(cases=identity_cases(1, 1, 1))
    run = harness.run(python_solution("return 1", top=BURN + "\nburn(0.1)"), jobs=1)
    assert all(result.execution.cpu_seconds >= 0.1 for result in run.results)


@pytest.mark.parametrize(("language", "body"), [("python", "return 1"), ("cpp", "return 1;")])
def test_a_large_parent_is_not_charged_to_a_small_solution(language, body):
    write_problem()
    ballast = b"x" * (300 * MB)
    (result,) = harness.run(solution_in(language, body)).results
    assert result.execution.memory_bytes < 50 * MB < len(ballast)


def test_time_outranks_memory_and_memory_outranks_an_error():
    write_problem(cases=identity_cases(1, 2))
    # The first case passes both limits, as overtime keeps the supervisor from stopping it.
    body = "if n == 1: burn(1.1)\nblock = b'x' * (80 << 20)\nraise ValueError"
    python_solution(body, top=BURN)
    (run,) = report("--time-limit", "1s", "--memory-limit", "64MB", "--overtime", "30s")
    assert [case["verdict"] for case in run["cases"]] == ["TLE", "MLE"]
    assert all(case["memory_bytes"] > 64 * MB for case in run["cases"])


@pytest.mark.parametrize(
    ("language", "top", "body"),
    [
        ("python", "def deep(k): return k and sum(map(deep, [k - 1]))", "return deep(400) + 1"),
        ("cpp", "", "volatile char a[20 << 20]; for (auto& c : a) c = 1; return a[n];"),
    ],
)
def test_a_low_hard_limit_on_the_stack_is_worked_around(language, top, body):
    write_problem()

    if language == "python" and sys.version_info < (3, 12):
        body = body.replace("400", "50_000")
    done = cpjudge(solution_in(language, body, top), preexec_fn=lower_stack_limit)
    assert done.returncode == 0, done.stdout


def test_a_signal_handler_can_be_set_under_a_low_limit_on_the_stack():
    write_problem()
    body = "import signal; signal.signal(signal.SIGALRM, print); return 1"
    done = cpjudge(python_solution(body), preexec_fn=lower_stack_limit)
    assert done.returncode == 0, done.stdout


def test_without_proc_psutil_gives_the_same_facts(monkeypatch):
    program = f"{BURN}\nblock = b'x' * (60 << 20); burn(0.2); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", program], stdin=-1, stdout=-1) as child:
        child.stdout.readline()
        monkeypatch.setattr(processes, "HAS_PROC", False)
        assert child.pid in processes.descendants(os.getpid())
        assert processes.cpu_seconds(child.pid) >= 0.15
        assert processes.peak_resident_bytes(child.pid) > 60 * MB
        child.communicate(b"\n")
