"""`cpjudge debug`, typed at in a real terminal."""

import os
import pty
import re
import select
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from helpers import (
    COMMAND,
    cpjudge,
    cpp_solution,
    identity_cases,
    python_solution,
    require,
    wait_until,
    write,
    write_problem,
)

# Makes the terminal the command's own, so that Ctrl-C reaches it.
LOGIN = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
GDB = pytest.param("gdb", marks=pytest.mark.skipif(sys.platform == "darwin", reason="no gdb there"))
LLDB = pytest.param("lldb", marks=pytest.mark.slow)
DOUBLERS = {
    "a.c": '#include <stdio.h>\nint main(void) {\n  int n; scanf("%d", &n);\n  printf("%d\\n", 2 * n);\n}',
    "a.cpp": "#include <cstdio>\nint main() {\n  int n; scanf(\"%d\", &n);\n  printf(\"%d\\n\", 2 * n);\n}",
}  # fmt: skip


class Terminal:
    def __init__(self, descriptor):
        self._descriptor, self._unread = descriptor, ""

    def expect(self, pattern):
        """Waits until the pattern is shown, and passes over all up to its end."""

        def found():
            if select.select([self._descriptor], [], [], 0.05)[0]:
                self._unread += os.read(self._descriptor, 1 << 16).decode(errors="replace")
            self._unread = re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\r", "", self._unread)
            return re.search(pattern, self._unread)

        try:
            match = wait_until(found, pattern, 120)
        except AssertionError:
            pytest.fail(f"{pattern} is not in:\n{self._unread}")
        self._unread = self._unread[match.end() :]
        return match

    def type(self, text, expect):
        os.write(self._descriptor, text.encode())
        return self.expect(expect)


@contextmanager
def debugging(*arguments, status=0):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", LOGIN, *COMMAND, "debug", *map(str, arguments)]
    process = subprocess.Popen(
        command, stdin=theirs, env={**os.environ, "TERM": "xterm", "LINES": "200"}
    )
    try:
        yield Terminal(ours)
        assert process.wait(60) == status
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, 9)
        process.wait()
        os.close(ours)
        os.close(theirs)


def unattended(*arguments):
    return cpjudge("debug", *arguments, stdin=subprocess.DEVNULL)


@pytest.fixture
def doubling():
    Path("1.in").write_bytes(b"\xef\xbb\xbf21\r\n")
    write("1.out", "42\n")


def test_breakpoint_stops_in_a_method_and_the_answers_are_shown_at_the_end():
    write_problem(cases=identity_cases(5, 6))
    solution = python_solution("m = n + 1\nbreakpoint()\nreturn m")
    with debugging(solution, "-k", "main/1", status=1) as terminal:
        terminal.expect(r"solution\.py\(\d\)f\(\)")
        terminal.type("p m * 100\n", expect="700")
        terminal.type("c\n", expect=r"WA main/1[\s\S]*expected +6\n +actual +7")


@pytest.mark.parametrize("stop", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_pdb_reads_the_keyboard_while_the_program_reads_its_case(doubling, stop):
    write("a.py", f"print(end='4')\n{stop}\nn = int(open(0).read())\n{stop}\nprint(n - 19)")
    with debugging("a.py") as terminal:
        terminal.expect(r"\(Pdb\)")
        terminal.type("c\n", expect=r"\(Pdb\)")
        terminal.type("print(n * 100)\n", expect="2100")
        terminal.type("c\n", expect="AC 1")


@pytest.mark.parametrize(
    "start",
    [
        "main()",
        "threading.Thread(target=main).start()",
        "t = threading.Thread(target=main); t.start(); t.join()",
    ],
)
def test_an_exception_opens_pdb_where_it_was_raised(doubling, start):
    write("a.py", f"import threading\ndef main():\n  n = int(input())\n  [][n]\n{start}")
    with debugging("a.py", status=1) as terminal:
        terminal.expect(r"a\.py\(4\)main\(\)")
        terminal.type("p n * 100\n", expect="2100")
        terminal.type("q\n", expect=r"RE 1[\s\S]*IndexError")


def test_ctrl_c_opens_pdb_in_an_endless_loop():
    write_problem()
    solution = python_solution(
        "while True: print('busy', flush=True); time.sleep(1)", top="import time"
    )
    with debugging(solution, status=130) as terminal:
        terminal.expect("busy")
        terminal.type("\x03", expect=r"solution\.py\(\d\)f\(\)[\s\S]*\(Pdb\)")
        terminal.type("q\n", expect="Interrupted main/0")


def test_there_are_no_limits():
    write_problem(extra="limits: {time: 50ms, memory: 32MB}")
    solution = python_solution(
        "big = b'x' * (99 << 20)\ntime.sleep(0.3)\nreturn n", top="import time"
    )
    assert unattended(solution).returncode == 0


@pytest.mark.parametrize("debugger", [GDB, LLDB])
def test_a_cpp_method_is_stopped_at_its_first_line(debugger):
    require("g++", debugger)
    write_problem(cases=identity_cases(7))
    with debugging(cpp_solution("int m = n;\nreturn m;"), "--debugger", debugger) as terminal:
        terminal.expect(r"P::f ?\(.*n=7\)\s+at .*P\.cpp:4[\s\S]*int m = n;")
        terminal.type("continue\n", expect="exited")
        terminal.type("quit\n", expect="AC main/0")


@pytest.mark.parametrize("debugger", [GDB, LLDB])
@pytest.mark.parametrize("name", DOUBLERS)
def test_a_compiled_program_reads_its_case_under_the_debugger(doubling, name, debugger):
    require("g++", debugger)
    with debugging(write(name, DOUBLERS[name]), "--debugger", debugger) as terminal:
        terminal.expect(rf"main.*\s+at .*{name}:3[\s\S]*\({debugger}\) ")
        terminal.type("next\n", expect=r"(?m)^(-> )?4\s+printf")
        terminal.type("p n * 100\n", expect="2100")
        terminal.type("continue\n", expect="exited")
        terminal.type("quit\n", expect="AC 1")


@pytest.mark.slow
@pytest.mark.parametrize("debugger", [GDB, LLDB])
@pytest.mark.parametrize("ending", ["return 3;", "__builtin_trap();"])
def test_a_right_output_does_not_excuse_a_bad_end(doubling, debugger, ending):
    require("g++", debugger)
    write("a.cpp", f'#include <cstdio>\nint main() {{\n puts("42"); fflush(stdout);\n {ending}\n}}')
    done = unattended("a.cpp", "--debugger", debugger)
    assert (done.returncode, "RE 1" in done.stdout) == (1, True)


@pytest.mark.parametrize("debugger", [GDB, LLDB])
def test_leaving_the_debugger_is_told_from_a_crash(doubling, debugger):
    require("g++", debugger)
    write("a.cpp", "int* nowhere;\nint main() {\n return *nowhere;\n}")
    left = cpjudge("debug", "a.cpp", "--debugger", debugger, input="quit\n")
    assert (left.returncode, "Stopped 1" in left.stdout) == (1, True)
    if sys.platform == "linux":
        crashed = unattended("a.cpp", "--debugger", debugger)
        assert re.search(r"RE 1[\s\S]*reason +segmentation fault", crashed.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("debugger", [GDB])
def test_the_debugger_stops_at_a_sanitizers_find(doubling, debugger):
    require("g++", debugger)
    write("a.cpp", "int main(int n, char**) {\n return (new int[1])[n];\n}")
    done = unattended("a.cpp", "--debug", "--debugger", debugger)
    assert re.search(r"SIGABRT[\s\S]*main .*\s+at .*a\.cpp:2", done.stdout)


def test_leaving_pdb_is_no_fault_of_the_solution(doubling):
    done = cpjudge("debug", write("a.py", "breakpoint()\nprint(42)"), input="q\n")
    assert (done.returncode, "Stopped 1" in done.stdout) == (1, True)


@pytest.mark.slow
def test_jdb_stops_at_a_method_and_finds_its_source():
    require("javac", "jdb")
    write_problem(cases=identity_cases(7))
    write(
        "other.java", "package a.b;\npublic class P {\n public int f(int n) {\n  return n;\n }\n}"
    )
    with debugging("other.java") as terminal:
        terminal.expect(r"a\.b\.P\.f\(\), line=4[\s\S]*return n;")
        terminal.type("print n\n", expect="n = 7")
        terminal.type("cont\n", expect="AC main/0")


def test_java_waits_on_a_port_for_an_ide(doubling):
    require("javac")
    write("a.java", "class A { public static void main(String[] x) { System.out.println(42); } }")
    with debugging("a.java", "--port", "0") as terminal:
        port = int(terminal.expect(r"127\.0\.0\.1:(\d+)\.")[1])
        with socket.create_connection(("127.0.0.1", port)) as ide:
            ide.sendall(b"JDWP-Handshake")
            assert ide.recv(14, socket.MSG_WAITALL) == b"JDWP-Handshake"
        terminal.expect("AC 1")


def test_another_language_runs_alone(doubling):
    require("node")
    done = unattended(write("a.js", "console.error('here'); console.log(43)"))
    assert (done.returncode, done.stderr) == (1, "here\n")
    assert "42" in done.stdout and "43" in done.stdout


def test_named_files_are_in_its_folder(doubling):
    write("problem.yaml", "interface: stdio\nfiles: {input: milk.in, output: milk.out}")
    write("a.py", "print(2 * int(open('milk.in').read()), file=open('milk.out', 'w'))")
    assert unattended("a.py").returncode == 0


@pytest.mark.parametrize(("factor", "status", "shown"), [(2, 0, "AC 1"), (3, 1, "not twice")])
def test_the_interactor_waits_while_the_solution_is_stopped(doubling, factor, status, shown):
    write(
        "judge.py",
        """
        import sys
        n = int(open(sys.argv[1]).read())
        print(n, flush=True)
        sys.exit(0 if int(input()) == 2 * n else "not twice")
        """,
    )
    write("a.py", f"n = int(input())\nbreakpoint()\nprint({factor} * n)")
    with debugging("a.py", "--interactor", "judge.py", status=status) as terminal:
        terminal.expect(r"\(Pdb\)")
        terminal.type("p n * 100\n", expect="2100")
        terminal.type("c\n", expect=shown)


@pytest.mark.parametrize(
    "start",
    [
        "main()",
        "threading.Thread(target=main).start()",
        "t = threading.Thread(target=main); t.start(); t.join()",
    ],
)
def test_the_profile_lists_its_own_functions_hottest_first(doubling, start):
    write(
        "a.py",
        f"""
        import threading
        from fractions import Fraction
        def light(): return 42
        def heavy(): return sum(Fraction(k, 7) for k in [1]) + Fraction(sum(range(2_000_000)))
        def main(): heavy(); breakpoint(); heavy(); print(light())
        {start}
        """,
    )
    done = unattended("a.py", "--profile")
    rows = done.stdout.partition("Function")[2].splitlines()[1:-1]
    assert done.returncode == 0
    assert rows[0].split()[:3] == ["heavy", "(a.py:4)", "2"]
    assert all("(a.py:" in row for row in rows)


def test_a_method_is_profiled_without_the_code_that_calls_it():
    write_problem()
    done = unattended(python_solution("return n"), "--profile")
    assert set(re.findall(r"\((\S+):\d+\)", done.stdout)) == {"solution.py"}


@pytest.mark.parametrize("source", ["class P: (", "class P:\n  def g(self, n): pass"])
def test_a_solution_that_cannot_run_is_a_ce(source):
    write_problem()
    done = unattended(write("a.py", source))
    assert (done.returncode, "CE" in done.stdout, "Pdb" in done.stdout) == (1, True, False)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["a.py"], "there are 2 cases; pick one, as in: -k main/0"),
        (["a.py", "-k", "main"], "matches 2 cases"),
        (["a.py", "-k", "0", "--debugger", "gdb"], "can be pdb or none"),
        (["a.py", "-k", "0", "--port", "5005"], "for solutions in Java"),
        (["P.cpp", "-k", "0", "--profile"], "for solutions in Python"),
    ],
)
def test_a_wrong_call_says_why(arguments, says):
    write_problem(cases=identity_cases(1, 2))
    python_solution("return n", "a.py")
    cpp_solution("return n;")
    done = unattended(*arguments)
    assert (done.returncode, says in done.stderr) == (2, True)
