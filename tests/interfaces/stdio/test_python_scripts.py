"""A forked script behaves exactly as `python a.py < in > out` does."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from helpers import require, verdicts, write, write_tests

INPUT = "3\n1 2 3\n"
DEPTH = "def deep(k):\n    try: return deep(k + 1)\n    except RecursionError: return k\n"

SCRIPTS = {
    "reads by the size of its input": "import os; print(os.read(0, os.fstat(0).st_size))",
    "maps its input": "import mmap; print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).read())",
    "opens descriptor 0": "print(open(0).read().split())",
    "opens /dev/stdin": "print(open('/dev/stdin').read().split())",
    "uses the buffers": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "looks at its streams": "import sys\nfor s in sys.stdin, sys.stdout:\n"
    "    print(s.fileno(), s.mode, s.name, s.buffer.mode, s.isatty(), s.seekable(), s.errors)",
    "writes at exit": "import atexit, io, os, sys\nsys.stdout = kept = io.StringIO()\n"
    "atexit.register(lambda: os.write(1, kept.getvalue().encode()))\nprint(input())",
    "leaves its work to a thread": "import threading, time\n"
    "def main(): time.sleep(0.05); print(input())\n"
    "threading.stack_size(1 << 26); threading.Thread(target=main).start()",
    "never closes its own writer": "out = open(1, 'w'); out.write(input())",
    "replaces stdout with a buffer of its own": "import os, sys\nclass Out:\n    text = ''\n"
    "    def write(self, s): self.text += s\n"
    "    def flush(self): os.write(1, self.text.encode()); self.text = ''\n"
    "sys.stdout = Out(); print(input())",
    "prints from a finaliser": "class Last:\n    def __del__(self): print('last')\nx = Last()",
    "leaves a generator suspended": "def g():\n    try: yield\n    finally: print('closed')\n"
    "x = g(); next(x)",
    "prints through C": "import ctypes; ctypes.CDLL(None).puts(b'from C')",
    "calls exit": "print(1); exit()",
    "calls quit with a status": "print(1); quit(3)",
    "exits with a text": "exit('text')",
    "exits with 256": "import sys; sys.exit(256)",
    "halts without flushing": "import os; print(1); os._exit(0)",
    "closes stdout": "import sys; print(1); sys.stdout.close()",
    "silences stderr": "import sys; sys.stderr = None; print(1)",
    "detaches stdout": "import sys; out = sys.stdout.detach(); out.write(b'1'); out.flush()",
    "exits from its excepthook": "import sys; sys.excepthook = lambda *a: sys.exit(); print(1); [][0]",
    "wraps stdout anew": "import sys; out = type(sys.stdout)(sys.stdout.buffer); out.write('1')",
    "throws": "print(1); [][0]",
    "has a thread that throws": "import threading; threading.Thread(target=[].pop).start(); print(1)",
    "knows that it is main": "import sys\nprint(__name__, sorted(globals()), sys.argv[1:], __doc__)\n"
    "print(__file__ == sys.argv[0], sys.modules['__main__'].__dict__ is globals())",
    "recurses to the usual limit": f"{DEPTH}print(deep(0))",
    "recurses to its own limit": f"import sys\n{DEPTH}print(sys.getrecursionlimit())\n"
    "sys.setrecursionlimit(5000); print(deep(0), sys.getrecursionlimit())",
    "meets the cap on digits": "print(10**5000)",
    "imports a neighbour": "import helper; print(helper.VALUE)",
    "pickles for a pool": "import multiprocessing\ndef twice(x): return 2 * x\n"
    "if __name__ == '__main__':\n    for how in 'fork', 'spawn':\n"
    "        with multiprocessing.get_context(how).Pool(1) as p: print(p.map(twice, [1, 2]))",
    "has its own alarm and handlers": "import signal\n"
    "print([signal.getsignal(n) for n in (signal.SIGTERM, signal.SIGCHLD, signal.SIGPIPE)])",
}


def by_hand(script):
    with open("test/1.in") as input, open("by-hand", "w") as output:
        environment = {**os.environ, "PYTHONUTF8": "1"}
        environment.pop("PYTHONUNBUFFERED", None)
        command = [sys.executable, script.absolute()]
        done = subprocess.run(command, stdin=input, stdout=output, env=environment)
    return done.returncode, Path("by-hand").read_text()


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_gives_the_output_and_status_that_it_gives_by_hand(name):
    write("helper.py", "VALUE = 7")
    script = write("a.py", SCRIPTS[name])
    write_tests((INPUT, ""))
    status, output = by_hand(script)
    write_tests((INPUT, output), (INPUT, output))
    for result in harness.run(script, jobs=1, time_limit=30).results:
        assert (result.execution.exit_status, result.actual or "") == (status, output)
        assert result.verdict == ("RE" if status else "AC")


def test_a_neighbour_named_like_a_standard_module_is_the_one_imported():
    write("heapq.py", "heappush = 'ours'")
    write_tests(("", "ours"))
    assert harness.run(write("a.py", "import heapq; print(heapq.heappush)")).passed


def test_a_syntax_error_is_a_ce_with_its_line():
    write_tests(("", ""))
    run = harness.run(write("a.py", "x = 1\nprint 'old'"))
    assert run.verdict == "CE"
    assert "a.py:2: SyntaxError" in run.compile_error
    assert "looks like Python 2" in run.compile_error


@pytest.mark.parametrize(("body", "verdict"), [("[][0]", "RE"), ("bytearray(1 << 55)", "MLE")])
def test_a_dead_thread_explains_a_wrong_output(body, verdict):
    write_tests(("", "1"))
    script = write("a.py", f"import threading\nthreading.Thread(target=lambda: {body}).start()")
    assert verdicts(harness.run(script)) == [verdict]


def test_a_time_out_says_where_the_script_was():
    write_tests(("", "1"))
    script = write("a.py", "def slow():\n    return sum(range(10**11))\nslow()")
    (result,) = harness.run(script, time_limit=0.2).results
    assert (result.verdict, "a.py:2 in slow" in result.reply.trace) == ("TLE", True)


def test_pypy_runs_a_script():
    require("pypy3")
    write_tests(("", "True"))
    script = write("a.py", "import sys; print(hasattr(sys, 'pypy_version_info'))")
    assert harness.run(script, python="pypy3", time_limit=30).passed
