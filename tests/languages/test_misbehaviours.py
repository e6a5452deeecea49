"""One table of the ways to misbehave, for every language and both interfaces.

Each solution's method should return 1. As a program, it gets a main that prints what it returns.
"""

import sys
from dataclasses import dataclass
from itertools import product

import pytest

import harness
from helpers import identity_cases, leftovers, solution_in, verdicts, write, write_problem


@dataclass
class Row:
    name: str
    verdict: str
    python: str | tuple | None = None  # the method's body, or (what stands above it, its body)
    cpp: str | tuple | None = None
    java: str | tuple | None = None
    says: str | dict = ""  # in the reason
    printed: str = ""
    stdio: str | dict | None = None  # where a program's verdict differs


STDIO, STDLIB, UNISTD = "#include <cstdio>\n", "#include <cstdlib>\n", "#include <unistd.h>\n"
VECTOR, SIGNAL = "#include <vector>\n", "#include <csignal>\n"
SPIN = "for (volatile int i = 0;;) i = 0;"
JOIN = "t.start(); t.join();"

TABLE = [
    # Time
    Row("endless loop", "TLE", "while True: pass", SPIN, "while (true) n++;"),
    Row("one long library call", "TLE", python="return sum(range(10**11))"),
    Row(
        "sleeps past the limit",
        "TLE",
        "import time; time.sleep(60)",
        (UNISTD, "sleep(60); return 1;"),
        "Thread.sleep(60000); return 1;",
        says="asleep",
    ),
    Row(
        "stops itself",
        "TLE",
        "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)",
        (SIGNAL, "raise(SIGSTOP); return 1;"),
    ),
    Row(
        "ignores every signal that it can",
        "TLE",
        "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\n"
        "while True: pass",
        (SIGNAL, f"signal(SIGTERM, SIG_IGN); signal(SIGPROF, SIG_IGN); {SPIN}"),
    ),
    Row(
        "loops before the method is called",
        "TLE",
        ("while True: pass", "return 1"),
        (f"int slow = [] {{ {SPIN} return 0; }}();", "return 1;"),
        ("static long x; static { while (x >= 0) x = x % 7 + 1; }", "return 1;"),
    ),
    Row(
        "hands its loop to a child process",
        "TLE",
        python="import os\nif os.fork(): os.wait()\nelse: sum(range(10**11))",
    ),
    Row(
        "prints and then loops",
        "TLE",
        "print('so far')\nwhile True: pass",
        (STDIO, f'printf("so far"); {SPIN}'),
        'System.out.println("so far"); while (true) n++;',
        printed="so far",
    ),
    Row(
        "uses its own alarm",
        "AC",
        python="import signal; signal.signal(signal.SIGALRM, print); signal.alarm(50); return 1",
    ),
    # Memory and stack
    Row(
        "400 MB that it never touches",
        "AC",
        "import mmap; block = mmap.mmap(-1, 400 << 20); return 1",
        ("char big[400 << 20];", "big[n] = 1; return big[1];"),
    ),
    Row(
        "180 MB that it does touch",
        "AC",
        "block = b'x' * (180 << 20); return 1",
        (VECTOR, "static std::vector<char> v(180 << 20, 1); return v[n];"),
        "byte[] b = new byte[180 << 20]; java.util.Arrays.fill(b, (byte) 1); return b[n];",
    ),
    Row(
        "a gigabyte of garbage",
        "AC",
        "for _ in range(100): block = b'x' * (10 << 20)\nreturn 1",
        java=("byte[] b;", "for (int i = 0; i < 1000; i++) b = new byte[1 << 20]; return 1;"),
    ),
    Row(
        "really uses too much",
        "MLE",
        "blocks = [b'x' * (1 << 20) for _ in range(2000)]",
        (VECTOR, "static std::vector<char> v(2000u << 20, 1); return v[n];"),
        ("static byte[][] b = new byte[2000][];", "for (n = 0;; n++) b[n] = new byte[1 << 20];"),
    ),
    Row(
        "a little too much, briefly",
        "MLE",
        "b'x' * (262 << 20); return 1",
        (VECTOR, "static std::vector<char> v(262 << 20, 1); return v[n];"),
        "return (new byte[290 << 20])[0] + 1;",
    ),
    Row(
        "one huge allocation",
        "MLE",
        "return len(bytearray(1 << 55))",
        (VECTOR, "static std::vector<char> v(1LL << 55, 1); return v[n];"),
        "return new long[2000000000].length;",
        says={"python": "MemoryError", "cpp": "bad_alloc", "java": "OutOfMemoryError"},
    ),
    Row(
        "deep recursion",
        "AC",
        ("def deep(k): return k and deep(k - 1) + 1", "return deep(300_000) // 300_000"),
        (
            "int deep(int k) { volatile int x = k; return k ? (deep(k - 1), x) : 0; }",
            "return deep(1000000) / 1000000;",
        ),
        (
            "int deep(int k) { return k == 0 ? 0 : deep(k - 1) + 1; }",
            "return deep(1000000) / 1000000;",
        ),
    ),
    Row(
        "deep recursion through lru_cache",
        "AC" if sys.version_info < (3, 12) or sys.version_info >= (3, 14) else "RE",
        python=(
            "import functools\n@functools.lru_cache(None)\ndef deep(k): return k and deep(k-1) + 1",
            "return deep(100_000) // 100_000",
        ),
        says="Python itself caps" if (3, 12) <= sys.version_info < (3, 14) else "",
    ),
    Row(
        "a 20 MB local array",
        "AC",
        cpp="volatile char a[20 << 20]; for (auto& c : a) c = 1; return a[n];",
    ),
    Row(
        "works on a thread",
        "AC",
        "import threading; t = threading.Thread(target=print); t.start(); t.join(); return 1",
        ("#include <thread>", "int x = 0; std::thread([&] { x = 1; }).join(); return x;"),
        ("int x;", "Thread t = new Thread(() -> x = 1); t.start(); t.join(); return x;"),
    ),
    Row(
        "endless recursion",
        "RE",
        "return self.f(n) + 1",
        "volatile char pad[1 << 15]; pad[0] = 1; return f(n) + pad[0];",
        "return f(n) + 1;",
        says={"python": "RecursionError", "cpp": "stack overflowed", "java": "StackOverflowError"},
    ),
    Row(
        "endless recursion in small frames",
        "RE",
        cpp="volatile int x = n; f(n + 1); return x;",
        says="stack overflowed",
    ),
    Row(
        "prints and then overflows its stack",
        "RE",
        cpp=(STDIO, 'if (n == 1) printf("a clue"); volatile int x = n; f(n + 1); return x;'),
        says="stack overflowed",
        printed="a clue",
    ),
    Row(
        "200 MB in arrays of just over 1 MB",
        "AC",
        java="return new int[200][1 << 18].length / 200;",
    ),
    # Threads that die
    Row(
        "its worker thread throws",
        "RE",
        (
            "import threading",
            "got = [0]; t = threading.Thread(target=lambda: got.append([][n]))\n"
            "t.start(); t.join(); return got[-1]",
        ),
        (
            VECTOR + "#include <thread>",
            "std::thread([&] { n = std::vector<int>().at(n); }).join(); return n;",
        ),
        ("int x;", f"Thread t = new Thread(() -> x = (new int[0])[n]); {JOIN} return x;"),
        says={"python": "IndexError", "cpp": "out_of_range", "java": "OutOfBounds"},
    ),
    Row(
        "its worker thread runs out of memory",
        "MLE",
        (
            "import threading",
            "got = [0]; t = threading.Thread(target=lambda: got.append(bytearray(1 << 55)))\n"
            "t.start(); t.join(); return got[-1]",
        ),
        java=(
            "int x; static java.util.List<long[]> all = new java.util.ArrayList<>();",
            "Thread t = new Thread(() -> { for (;;) all.add(new long[1 << 16]); });"
            f"{JOIN} return x;",
        ),
    ),
    Row(
        "a thread throws, and the answer is right",
        "AC",
        "import threading; t = threading.Thread(target=[].pop); t.start(); t.join(); return 1",
        java=f"Thread t = new Thread(() -> {{ throw new Error(); }}); {JOIN} return 1;",
    ),
    # Output
    Row(
        "debug prints",
        "AC",
        "print('x' * 200_000); return 1",
        (STDIO, 'for (int i = 0; i < 200000; i++) puts("2"); fputs("3", stderr); return 1;'),
        'System.out.println("x".repeat(200000)); System.err.print(3); return 1;',
        stdio="WA",
    ),
    Row(
        "debug prints on standard error",
        "AC",
        "import sys; print('x' * 200_000, file=sys.stderr); return 1",
        (STDIO, 'fprintf(stderr, "%200000d", n); return 1;'),
        'System.err.println("x".repeat(200000)); return 1;',
    ),
    Row(
        "prints, with a wrong answer",
        "WA",
        "print('a clue', end=''); return 2",
        (
            "#include <iostream>",
            'std::ios::sync_with_stdio(false); std::cout << "a clue"; return 2;',
        ),
        'System.out.print("a clue"); return 2;',
        says="got 2, not 1",
        printed="a clue",
        stdio="WA",
    ),
    Row(
        "prints without end",
        "OLE",
        "while True: print('x' * 100_000)",
        (STDIO, 'for (;;) printf("%100000d", n);'),
        'String s = "x".repeat(100000); while (true) System.out.print(s);',
    ),
    Row(
        "closes its output",
        "AC",
        "import os, sys; sys.stdout.close(); os.close(2); return 1",
        (STDIO, "fclose(stdout); fclose(stderr); return 1;"),
        "System.out.close(); System.err.close(); return 1;",
        stdio={"python": "RE", "cpp": "WA", "java": "WA"},
    ),
    # Endings
    Row(
        "exits with status 0",
        "RE",
        "import sys; sys.exit(0)",
        (STDLIB, "exit(0);"),
        "System.exit(0); return 1;",
        says="did not return",
        stdio="WA",
    ),
    Row(
        "halts with status 0",
        "RE",
        "import os; os._exit(0)",
        (UNISTD, "_exit(0);"),
        "Runtime.getRuntime().halt(0); return 1;",
        says="exited with status 0",
        stdio="WA",
    ),
    Row(
        "throws",
        "RE",
        "print('a clue'); return [][n]",
        (STDIO + VECTOR, 'printf("a clue"); return std::vector<int>().at(n);'),
        'System.out.print("a clue"); return (new int[0])[n];',
        says={"python": "IndexError", "cpp": "uncaught std::out_of_range", "java": "OutOfBounds"},
        printed="a clue",
    ),
    Row(
        "throws before the method is called",
        "RE",
        ("raise KeyError('early')", "return 1"),
        ('#include <stdexcept>\nint x = (throw std::runtime_error("early"), 0);', "return 1;"),
        ('static { if (true) throw new RuntimeException("early"); }', "return 1;"),
        says="early",
    ),
    Row(
        "touches address 0",
        "RE",
        "import ctypes; ctypes.string_at(0)",
        ("int* volatile nowhere;", "return *nowhere;"),
        says="segmentation fault",
    ),
    Row(
        "runs into a trap instruction",
        "RE",
        cpp=(STDIO, 'printf("a clue"); __builtin_trap();'),
        printed="a clue",
    ),
    Row(
        "fails an assertion",
        "RE",
        "assert n == 2",
        ("#include <cassert>", "assert(n == 2); return 1;"),
    ),
    Row(
        "reads standard input",
        "RE",
        "return int(input())",
        (STDIO, "if (getchar() == EOF) throw 7; return 1;"),
        "return new java.util.Scanner(System.in).nextInt();",
    ),
    Row(
        "kills its process group",
        "RE",
        "import os; os.killpg(0, 9)",
        (SIGNAL, "kill(0, SIGKILL); return 1;"),
        says="killed",
    ),
    Row(
        "writes to every descriptor",
        "RE",
        python="import os\nfor fd in range(3, 200):\n  try: os.write(fd, b'junk')\n"
        "  except OSError: pass\nreturn 1",
        stdio="AC",
    ),
    # What one case might leave to the next
    Row(
        "counts its calls in a global",
        "AC",
        ("calls = []", "calls.append(0); return len(calls)"),
        "static int calls; return ++calls;",
        ("static int calls;", "return ++calls;"),
    ),
    Row(
        "changes the runtime's own state",
        "AC",
        "import math; math.calls = getattr(math, 'calls', 0) + 1; return math.calls",
        java='return System.setProperty("seen", "yes") == null ? 1 : 2;',
    ),
    Row(
        "leaves a file",
        "AC",
        "open('note', 'x').close(); return 1",
        (STDIO, 'return fopen("note", "wx") != nullptr;'),
        'return new java.io.File("note").createNewFile() ? 1 : 2;',
    ),
    Row(
        "leaves a locked folder",
        "AC",
        python="import os; os.mkdir('d'); open('d/f', 'x').close(); os.chmod('d', 0); return 1",
    ),
    Row(
        "leaves a thread running",
        "AC",
        "import threading, time; threading.Thread(target=time.sleep, args=[60]).start(); return 1",
        (UNISTD + "#include <thread>", "std::thread([] { sleep(60); }).detach(); return 1;"),
        "new Thread(() -> { for (;;) Thread.yield(); }).start(); return 1;",
        stdio={"python": "TLE", "cpp": "AC", "java": "TLE"},  # as when it is run by hand
    ),
    Row(
        "leaves a child behind",
        "AC",
        "import os, time\nif not os.fork(): time.sleep(60)\nreturn 1",
        (UNISTD, "if (!fork()) sleep(60); return 1;"),
        'new ProcessBuilder("sleep", "60").inheritIO().start(); return 1;',
    ),
    Row(
        "leaves a detached child behind",
        "AC",
        "import os, time\nif not os.fork(): os.setsid(); time.sleep(60)\ntime.sleep(0.05); return 1",
        (UNISTD, "if (!fork()) { setsid(); sleep(60); } usleep(50000); return 1;"),
    ),
]


MAINS = {
    # Python 3.14 needs over 256 MB to print a traceback of 500,000 frames.
    "python": "\nimport sys; sys.setrecursionlimit(500_000 if 'deep' in globals() else 10_000)"
    "\nprint(P().f(int(input())))\n",
    "cpp": 'extern "C" int scanf(const char*, ...), printf(const char*, ...);\n'
    'int main() { int n; scanf("%d ", &n); printf("%d\\n", P().f(n)); }\n',
    "java": "class Main { public static void main(String[] args) throws Exception {\n"
    "int n = System.in.read() - '0'; System.out.println(new P().f(n)); } }\n",
}


def write_solution_and_cases(interface, language, code, numbers):
    top, body = code if isinstance(code, tuple) else ("", code)
    solution = solution_in(language, body, top)
    if interface == "call":
        write_problem(cases=identity_cases(*numbers))
        return solution
    for index, number in enumerate(numbers):
        write(f"test/{index}.in", f"{number}\n")
        write(f"test/{index}.out", f"{number}\n")
    return write(solution, solution.read_text() + MAINS[language])


def for_language(value, language):
    return value[language] if isinstance(value, dict) else value


def parameters():
    for row, language, interface in product(TABLE, MAINS, ("call", "stdio")):
        if getattr(row, language):
            is_quick = language == "python" or (language, interface) == ("cpp", "call")
            marks = [] if is_quick else [pytest.mark.slow]
            name = f"{language} {interface}: {row.name}"
            yield pytest.param(row, language, interface, id=name, marks=marks)


@pytest.mark.parametrize(("row", "language", "interface"), list(parameters()))
def test_a_misbehaviour_gets_its_verdict_and_leaves_nothing(row, language, interface, monkeypatch):
    if "detached" in row.name and sys.platform != "linux":
        pytest.skip("only Linux lets a parent keep hold of a detached process")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xmx1k")
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    verdict, says = row.verdict, for_language(row.says, language)
    if interface == "stdio" and row.stdio:
        verdict, says = for_language(row.stdio, language), ""
    # The second case meets whatever the first has left.
    solution = write_solution_and_cases(interface, language, getattr(row, language), (1, 1))

    limit = 0.4 if verdict == "TLE" else 30
    run = harness.run(solution, jobs=1, time_limit=limit)

    assert verdicts(run) == [verdict] * 2, run.compile_error or run.results[0]
    result = run.results[1]
    assert says in result.reason
    if interface == "call":
        assert row.printed in result.execution.output
    elif (language, verdict) != ("python", "TLE"):  # Python ends on SIGTERM without flushing
        assert row.printed in str(result.actual)
    assert len(result.execution.output) < 20_000
    assert leftovers() == []


@pytest.mark.parametrize("interface", ["call", "stdio"])
@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("python", "while n == 2: pass\nreturn [0, 1][n]"),
        ("cpp", f"if (n == 2) {SPIN} if (n == 3) throw 0; return n;"),
        ("java", "while (n == 2); if (n == 3) System.exit(1); return n;"),
    ],
)
def test_a_fault_does_not_reach_the_next_case(language, body, interface):
    solution = write_solution_and_cases(interface, language, body, (1, 2, 1, 3, 1))
    run = harness.run(solution, jobs=1, time_limit=1)
    assert verdicts(run) == ["AC", "TLE", "AC", "RE", "AC"]
