from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import psutil
import pytest

from harness.errors import InputError
from harness.programs import hook_workers
from harness.programs.hooks import load_hooks
from helpers import (
    cpjudge,
    identity_cases,
    python_solution,
    report,
    started,
    wait_until,
    write,
    write_problem,
)


def hooks(text):
    return load_hooks(write("problem.py", text))


def with_check(body):
    folder = write_problem(cases=identity_cases(1, 2))
    write(folder / "problem.py", f"def check(args, expected, actual):\n    {body}")
    return python_solution("return n * 21")


@pytest.mark.parametrize(
    ("text", "line", "meant"),
    [
        ('"""The checker."""\ndef checker(a, e, x): return True', 2, "check"),
        ("# checker\n\ndef checker(a, e, x): return checker", 3, "check"),
        ("def checker(a, e, x): return True\nassert checker(1, 1, 1)", 1, "check"),
        ("def valid(n): 1\ndef checker(*a): 1\nif __name__ == '__main__': checker(valid)", 2, "check"),
        ("def checker(a, e, x): return True\ndef try_it(): checker(1, 1, 1)", 1, "check"),
        ("checker = lambda a, e, x: True", 1, "check"),
        ("def Check(a, e, x): return True", 1, "check"),
        ("def chek(a, e, x): return True", 1, "check"),
        ("def check_answer(a, e, x): return True", 1, "check"),
        ("def isValid(n): return True", 1, "valid"),
        ("def vaild(n): return True", 1, "valid"),
        ("def check(*a): 'not a generator'\ndef generator(rng, size): return [1]", 2, "generate"),
    ],
)  # fmt: skip
def test_a_misnamed_hook_is_caught_whatever_else_the_file_says(text, line, meant):
    with pytest.raises(InputError, match=rf"problem\.py:{line}: .*did you mean {meant}\?"):
        hooks(text)


@pytest.mark.parametrize(
    "text",
    [
        "def is_valid(n): return n\ndef pick(): return is_valid(1)\ndef generate(rng, size): return [pick()]",
        "def is_valid(n): return n\nALL = []\nfor n in range(2):\n  if is_valid(n): ALL.append(n)\ndef generate(rng, size): return ALL",
        "checks = 3\ndef generate(rng, size): return [1]",
    ],
)
def test_a_helper_may_have_a_name_like_a_hook(text):
    assert hooks(text).generate(Random(0), 1) == [1]


def test_a_hook_may_come_from_another_module():
    write("shared_rules.py", "def valid(n): return n > 0")
    valid = hooks("import os, sys\nsys.path.append(os.getcwd())\nfrom shared_rules import *").valid
    assert (valid(1), valid(0)) == (True, False)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("#\nimport no_such_module", "2: loading it raised ModuleNotFoundError"),
        ("#\n\ndef valid(n:", "3: loading it raised SyntaxError"),
        ("import os\nos._exit(0)", " loading it ended its process"),
    ],
)
def test_a_file_that_does_not_load_says_why(text, says):
    with pytest.raises(InputError, match=rf"problem\.py:{says}"):
        hooks(text)


@pytest.mark.parametrize("endless", ["while True: pass", "sum(range(10**12))", "time.sleep(99)"])
def test_every_hook_has_a_time_limit_on_any_thread(endless, monkeypatch):
    loaded = hooks(f"import time\ndef valid(n):\n  if n: return True\n  {endless}")
    assert loaded.valid(1)
    with monkeypatch.context() as patch, ThreadPoolExecutor() as threads:
        patch.setattr(hook_workers, "HOOK_SECONDS", 0.5)
        with pytest.raises(InputError, match=r"problem\.py:4: valid\(\) took over 500 ms"):
            threads.submit(loaded.valid, 0).result()
    assert loaded.valid(1)


def test_loading_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(hook_workers, "HOOK_SECONDS", 0.5)
    with pytest.raises(InputError, match="loading it took over 500 ms"):
        hooks("while True: pass")


def test_threads_get_their_own_answers():
    valid = hooks("def valid(n): return n % 3 == 0").valid
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(valid, range(300))) == [True, False, False] * 100


def test_generate_draws_from_the_callers_rng_and_may_return_its_own_types():
    generate = hooks("""
        from collections import namedtuple
        Args = namedtuple("Args", "n")
        def generate(rng, size): return Args(rng.random())
    """).generate
    ours, twin = Random(5), Random(5)
    assert [generate(ours, 1), generate(ours, 1)] == [[twin.random()], [twin.random()]]


def test_many_problems_share_a_worker_and_keep_their_own_hooks():
    every = [hooks(f"def valid(n): return n == {number}").valid for number in range(50)]
    every[0](0)
    workers = len(psutil.Process().children())
    assert [valid(7) for valid in every * 2].count(True) == 2
    assert len(psutil.Process().children()) == workers


@pytest.mark.parametrize(
    "body", ["return actual == 21 or 'it is even'", "return actual == 21, 'it is even'"]
)
def test_check_can_give_a_reason(body):
    cases = report(with_check(body))[0]["cases"]
    assert [case["verdict"] for case in cases] == ["AC", "WA"]
    assert cases[1]["reason"] == "it is even"


@pytest.mark.parametrize("result", ["None", "''", "'OK'", "None, 'why'", "2"])
def test_an_unclear_result_of_check_is_no_verdict(result):
    with pytest.raises(InputError, match="must return True or False"):
        hooks(f"def check(args, expected, actual): return {result}").check((), 1, 1)


def test_a_check_that_raises_names_the_case_and_the_answer():
    done = cpjudge(with_check("return 1 / (42 - actual) > 0"))
    assert done.returncode == 2
    assert "problem.py:2: check() raised ZeroDivisionError" in done.stderr
    assert "case main/1, with args [2] and the answer 42" in done.stderr


@pytest.mark.slow
def test_a_check_that_never_returns_names_the_case_and_the_answer():
    done = cpjudge(with_check("return actual == 21 or sum(range(10**12))"))
    assert done.returncode == 2
    assert "problem.py:2: check() took over 10 s" in done.stderr
    assert "case main/1, with args [2] and the answer 42" in done.stderr


def test_ctrl_c_ends_a_hook_that_is_stuck():
    body = "import os, time; os.mkdir(f'pid{os.getpid()}'); time.sleep(99)"
    with started(str(with_check(body))) as judge:
        (marker,) = wait_until(lambda: list(Path().glob("pid*")), "the hook")
        judge.send_signal(2)
        assert judge.wait(30) == 130
    assert not psutil.pid_exists(int(marker.name[3:]))


@pytest.mark.parametrize(("body", "cause"), [("[][0]", "IndexError"), ("exit('why')", "why")])
def test_a_thread_that_fails_is_a_failure_of_check_though_nobody_waits_for_it(body, cause):
    text = f"""
        import threading, time
        def compare():
            time.sleep(0.1)
            {body}
        def check(args, expected, actual):
            threading.Thread(target=compare).start()
            return True
    """
    with pytest.raises(InputError, match=f"(?s){cause}.*Traceback.*in compare"):
        hooks(text).check((1,), 1, 2)


def test_check_may_keep_a_pool_of_threads():
    pool = "import concurrent.futures as f\npool = f.ThreadPoolExecutor()\n"
    assert hooks(pool + "def check(*a): return pool.submit(bool, 1).result()").check(1, 1, 1) == ""
