"""Which solutions and cases are taken, where one folder or argument could mean several."""

import subprocess
import sys

import pytest


def run_in(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text + "\n")


@pytest.mark.parametrize(("number", "names"), [("", ["a.py", "b.py"]), ("_1", [])])
def test_compare_refuses_neighbours_with_tests_of_their_own(tmp_path, number, names):
    for stem, text in (("a", "1"), ("b", "2")):
        tests = {f"{stem}{number}.in": text, f"{stem}{number}.ans": text}
        write(tmp_path, {f"{stem}.py": f"print({text})", **tests})
    done = run_in(tmp_path, sys.executable, "-m", "harness", "compare", *names)
    assert "different problems" in done.stderr


def test_the_pytest_flag_takes_a_case_id(tmp_path):
    write(tmp_path, {"m.py": "print(2)", "1.in": "", "1.out": "1", "2.in": "", "2.out": "2"})
    done = run_in(tmp_path, sys.executable, "-m", "pytest", "--cpjudge", "m.py::2")
    assert done.returncode == 0
    assert "1 passed" in done.stdout


def test_a_checker_deleted_from_another_folder_is_a_change(tmp_path):
    write(tmp_path, {"p/m.py": "print(1)", "p/1.in": "", "p/1.out": "1", "lib/check.py": ""})
    write(tmp_path, {"p/problem.yaml": "interface: stdio\nchecker: ../lib/check.py"})
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.com"
    for words in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        run_in(tmp_path, *git, *words).check_returncode()
    (tmp_path / "lib/check.py").unlink()
    done = run_in(tmp_path, sys.executable, "-m", "harness", "run", ".", "--changed", "HEAD")
    assert done.returncode == 2
    assert "there is no checker" in done.stderr
