"""Writes the benchmark's problems, in the form that each judge wants."""

import json
import random
import re
import shutil
import subprocess
import uuid
from pathlib import Path

CASES = 143
CASE_COUNTS = (CASES, 10 * CASES, 100 * CASES)
SOLUTIONS = 300
DOUBLES = 1_000_000
HEADERS = 20
FIRST_RELEASE = "e53734b"

_PROJECT = Path(__file__).parents[1]
_EVERYTHING = "#include <bits/stdc++.h>\nusing namespace std;\n"
_PROGRAM = "print(int(input()) * 0.0)\n"
_SOURCES = {
    "cases/Empty/problem.yaml": "class: Empty\nsignature: double solve(int target, int[] count)\n",
    "empty.py": "class Empty:\n    def solve(self, target, count):\n        return 0.0\n",
    "Empty.cpp": _EVERYTHING
    + "struct Empty { double solve(int target, vector<int> count) { return 0; } };\n",
    "Empty.java": "public class Empty { public double solve(int t, int[] c) { return 0; } }\n",
    "main.py": _PROGRAM,
    "sample/main.py": _PROGRAM,
    "sample/test/1.in": "1\n",
    "sample/test/1.out": "0.0\n",
    "main.cpp": _EVERYTHING + 'int main() { int n; cin >> n; cout << "0.0" << endl; }\n',
    "Main.java": "class Main { public static void main(String[] a) throws Exception {\n"
    "    System.in.read(); System.out.println(0.0); } }\n",
    "doubles/main.py": "import sys\nsys.stdout.write(sys.stdin.read())\n",
    "test_empty.py": "import json, pytest\nfrom empty import Empty\n"
    "@pytest.mark.parametrize('args', json.load(open('inputs.json')))\n"
    "def test_case(args):\n    assert Empty().solve(*args) == pytest.approx(0.0)\n",
    # Without this, oj asks the network for updates at every start.
    "cache/online-judge-tools/pypi.json": json.dumps(
        {
            "online-judge-tools": {"time": 9999999999, "version": "11.5.1"},
            "online-judge-api-client": {"time": 9999999999, "version": "10.10.1"},
        }
    ),
}


def write_files(folder: Path) -> None:
    files = _SOURCES | _small_cases() | _repository() | _doubles() | _library()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name, commit in (("clone", "HEAD"), ("first-release", FIRST_RELEASE)):
        subprocess.run(["git", "clone", "-q", _PROJECT, folder / name], check=True)
        subprocess.run(["git", "-C", folder / name, "checkout", "-q", commit], check=True)
    for name in ("budget", "digits"):
        shutil.copytree(_PROJECT / "examples" / name, folder / name, symlinks=True)
    settings = folder / "budget" / "problem.yaml"
    # BAPCtools fails on a package whose uuid it has seen at another path.
    settings.write_text(re.sub(r"uuid: .*", f"uuid: {uuid.uuid4()}", settings.read_text()))


def _small_cases() -> dict[str, str]:
    inputs = [(n % 51, list(range(1 + n % 20))) for n in range(max(CASE_COUNTS))]
    files = {"inputs.json": json.dumps(inputs[:CASES])}
    for total in CASE_COUNTS:
        files[f"{total}.yaml"] = "".join(
            f"- args: {{target: {target}, count: {count}}}\n  expected: 0.0\n"
            for target, count in inputs[:total]
        )
    for number, (target, count) in enumerate(inputs[:CASES]):
        files[f"test/{number}.in"] = f"{target}\n{' '.join(map(str, count))}\n"
        files[f"test/{number}.out"] = "0.0\n"
    return files


def _repository() -> dict[str, str]:
    files = {}
    for number in range(SOLUTIONS):
        files[f"repository/{number}/main.py"] = f"# {number}\n{_PROGRAM}"
        for case in range(3):
            files[f"repository/{number}/test/{case}.in"] = f"{case}\n"
            files[f"repository/{number}/test/{case}.out"] = "0.0\n"
    return files


def _library() -> dict[str, str]:
    """Each header has 50 small functions, and includes one of those before it."""
    files = {}
    for number in range(HEADERS):
        earlier = f'#include "{number // 2}.hpp"\n' if number else ""
        functions = (f"int f{number}_{n}(int x) {{ return x + {n}; }}\n" for n in range(50))
        files[f"library/{number}.hpp"] = f"#pragma once\n{earlier}{''.join(functions)}"
    includes = "".join(f'#include "{number}.hpp"\n' for number in range(HEADERS))
    return files | {"library/main.cpp": f"{_EVERYTHING}{includes}int main() {{}}\n"}


def _doubles() -> dict[str, str]:
    """The program echoes its input, whose numbers have more digits than the answer's."""
    rng = random.Random(0)
    numbers = [rng.uniform(-1000, 1000) for _ in range(DOUBLES)]
    return {
        "doubles/test/1.in": "".join(f"{number:.10f}\n" for number in numbers),
        "doubles/test/1.out": "".join(f"{number:.8f}\n" for number in numbers),
    }
