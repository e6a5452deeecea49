"""What many tests share: running the real command, and writing problems for it."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import psutil
import pytest

ROOT = Path(__file__).parents[1]
CASES = ROOT / "cases"
COMMAND = [str(Path(sys.executable).with_name("cpjudge"))]


def cpjudge(*arguments, env=None, **options):
    """Runs the command in the working folder, which is each test's own."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        timeout=600,
        **options,
    )


def report(*arguments, **options):
    """The runs of the command's JSON report."""
    done = cpjudge(*arguments, "--json", "-", **options)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)["runs"]


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def write_problem(signature="int f(int n)", cases="- {args: [1], expected: 1}", extra="", name="P"):
    """Writes cases/P with one file of cases, main.yaml, and returns the folder."""
    folder = Path("cases", name)
    write(folder / "problem.yaml", f"class: {name}\nsignature: {signature}\n{dedent(extra)}\n")
    write(folder / "main.yaml", cases)
    return folder


def python_solution(body, name="solution.py", parameters="n", top=""):
    """Writes class P with a method f that has this body."""
    lines = "".join(f"        {line}\n" for line in dedent(body).strip().split("\n"))
    return write(name, f"{dedent(top)}\nclass P:\n    def f(self, {parameters}):\n{lines}")


def load_method(path, class_name, method):
    """A solution's method, to call in this process."""
    return getattr(runpy.run_path(str(path))[class_name](), method)


def require(*tools):
    """Skips without these programs, except in CI, which must have all that Debian offers."""
    for tool in tools:
        if not shutil.which(tool):
            is_due = os.environ.get("CI") and tool not in ("kotlinc", "dotnet")
            (pytest.fail if is_due else pytest.skip)(f"{tool} is not installed")


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def leftovers():
    """The processes and temporary files that this test's judges have left."""
    folder = os.environ["TMPDIR"]
    found = os.listdir(folder)
    for process in psutil.process_iter():
        try:
            if process.environ().get("TMPDIR", "").startswith(folder + os.sep):
                found.append(process.cmdline())
        except (psutil.Error, OSError):
            continue
    return found


def cpp_solution(body, name="P.cpp", top=""):
    """Writes class P with a method int f(int n) that has this body."""
    return write(name, f"{dedent(top)}\nclass P {{\npublic:\nint f(int n) {{\n{body}\n}}\n}};\n")


def java_solution(body, name="P.java", top=""):
    """The same in Java, where `top` goes inside the class."""
    method = f"public int f(int n) throws Exception {{\n{body}\n}}"
    return write(name, f"public class P {{\n{dedent(top)}\n{method}\n}}\n")


def solution_in(language, body, top=""):
    require(*{"python": [], "cpp": ["g++"], "java": ["javac"]}[language])
    writer = {"python": python_solution, "cpp": cpp_solution, "java": java_solution}[language]
    return writer(body, top=top)


def identity_cases(*numbers):
    return "".join(f"- {{args: [{number}], expected: {number}}}\n" for number in numbers)


def verdicts(run):
    return [result.verdict for result in run.results]


@contextmanager
def started(*arguments, **options):
    """The command in the background, with its output in out.txt. It is killed at the end."""
    with open("out.txt", "w") as out:
        process = subprocess.Popen([*COMMAND, *arguments], stdout=out, stderr=out, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def write_tests(*pairs, folder="test"):
    """Writes each (input, answer) as FOLDER/N.in and FOLDER/N.out, counting from 1."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number, pair in enumerate(pairs, 1):
        for suffix, text in zip(("in", "out"), pair):
            data = text if isinstance(text, bytes) else text.encode()
            Path(folder, f"{number}.{suffix}").write_bytes(data)
