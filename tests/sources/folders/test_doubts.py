"""Each hint about finding tests works when it is pasted, in a folder with an awkward name."""

import json
import re
import shlex
from pathlib import Path

import pytest
from repositories import DOUBLES

from helpers import cpjudge, write

FOLDER = "it's a $(folder)"
READS_FILE = "print(2 * int(open('milk.in').read()), file=open('milk.out', 'w'))"
BUILDS_NAME = "n = 'milk'\nprint(2 * int(open(n + '.in').read()), file=open(n + '.out', 'w'))"
LENIENT = "import sys\nsys.exit(int(open(sys.argv[2]).read()) % 2)"
CPH = {f".cph/.a.py_{'0' * 32}.prob": json.dumps({"tests": [{"input": "1", "output": "2"}]})}


def pair(stem, answer="2"):
    return {f"{stem}.in": "1", f"{stem}.out": answer}


def said_about(solution, files):
    for name, text in {solution: DOUBLES, **files}.items():
        write(Path(FOLDER, name), text)
    done = cpjudge(Path(FOLDER, solution), env={"COLUMNS": "1000"})
    return done.stdout + done.stderr


def passed_cases(*arguments):
    done = cpjudge(*arguments, "--json", "-")
    assert done.returncode == 0, done.stdout + done.stderr
    return len(json.loads(done.stdout)["runs"][0]["cases"])


@pytest.mark.parametrize(
    ("solution", "files", "cases"),
    [
        ("a.py", pair("b"), 1),
        ("a.py", pair("a") | pair("b"), 2),
        ("a.py", CPH | pair("test/1") | pair("test/2"), 2),
        ("a2.py", CPH | {"a.py": DOUBLES}, 1),
        ("a.py", pair("examples/1") | pair("examples/2"), 2),
        ("a.py", pair("1") | pair("examples/1") | pair("examples/2"), 2),
        ("a.py", {"input.txt": "1", "output.txt": "2"}, 1),
        ("a.py", pair("1", answer="4") | {"check.py": LENIENT}, 1),
    ],
)
def test_a_flag_that_is_offered_works(solution, files, cases):
    word = r"""(?:'[^']*'|"'"|[^\s'":;])+"""
    hint = re.search(
        rf"(?:cpjudge {word}|without) ((?:-p|--\w+) {word})", said_about(solution, files)
    )
    assert passed_cases(Path(FOLDER, solution), *shlex.split(hint[1])) == cases


@pytest.mark.parametrize(
    "files",
    [
        pair("1") | {"a.py": READS_FILE},
        pair("1") | {"a.py": BUILDS_NAME},
        pair("1") | {"a.py": "print(2 * int(open('input.txt').read()))"},
        pair("1") | {"a.py": f"# TASK: milk\n{READS_FILE}"},
        pair("1", answer="4") | {"check.py": LENIENT},
    ],
)
def test_a_line_that_is_offered_for_problem_yaml_works(files):
    path, line = re.search(r"put in (.*problem\.yaml): (.*)", said_about("a.py", files)).groups()
    write(path, line)
    assert passed_cases(Path(FOLDER, "a.py")) == 1
    assert "put in" not in cpjudge(Path(FOLDER, "a.py")).stdout


@pytest.mark.parametrize("command", ["run", "bundle"])
@pytest.mark.parametrize("others", [pair("b"), pair("examples/1"), pair("-old/1")])
def test_a_hint_is_a_whole_command_on_one_line_whichever_command_gives_it(command, others):
    for name, text in {"a.py": DOUBLES, **pair("a"), **others}.items():
        write(Path(FOLDER, name), text)
    done = cpjudge(command, Path(FOLDER, "a.py"))
    hint = re.search(r"run:\s+cpjudge (.*)", done.stdout + done.stderr)
    assert passed_cases(*shlex.split(hint[1])) == (2 if "b.in" in others else 1)
    assert "not judged" not in cpjudge(*shlex.split(hint[1])).stdout


def test_a_folders_warning_is_given_once_for_all_its_solutions():
    for name, text in {"a.py": DOUBLES, "b.py": DOUBLES, **pair("1"), **pair("old/1")}.items():
        write(name, text)
    assert cpjudge(".").stdout.count("--cases old") == 1
