"""Small repositories of solved problems, for the tests that judge many solutions."""

import json
import subprocess
from pathlib import Path

from helpers import cpjudge, require, write

DOUBLES = "print(2 * int(input()))\n"
WRONG_ON_2 = "n = int(input()); print(2 * n + (n == 2))\n"


def solved_problem(folder, source=DOUBLES, name="main.py", cases=2):
    """Writes a solution, beside tests that ask for twice a number."""
    for number in range(1, cases + 1):
        write(Path(folder, "test", f"sample-{number}.in"), f"{number}\n")
        write(Path(folder, "test", f"sample-{number}.out"), f"{2 * number}\n")
    return write(Path(folder, name), source)


def git(*arguments):
    require("git")
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *identity, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit_all():
    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "Solve more")


def whole_report(*arguments, status=0, **options):
    done = cpjudge(*arguments, "--json", "-", **options)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def judged(*arguments, **options):
    """Each solution's verdict, by its path."""
    return {run["solution"]: run["verdict"] for run in whole_report(*arguments, **options)["runs"]}


def passed_over(*arguments, **options):
    skipped = whole_report(*arguments, **options)["skipped"]
    return {each["solution"]: each["reason"] for each in skipped}
