import shutil
import signal
import time
from pathlib import Path

from helpers import (
    identity_cases,
    leftovers,
    python_solution,
    started,
    wait_until,
    write,
    write_problem,
    write_tests,
)


def after(change):
    """What --watch prints in answer to a change."""
    seen = len(Path("out.txt").read_text())
    change()
    wait_until(lambda: "Watching" in Path("out.txt").read_text()[seen:], "another run")
    return Path("out.txt").read_text()[seen:]


def save_by_rename(body):
    return lambda: python_solution(body, "draft").replace("solution.py")


def test_every_save_is_judged_with_earlier_failures_first():
    cases = write_problem(cases=identity_cases(1, 2, 3)) / "main.yaml"
    python_solution("return min(n, 2)")
    with started("--watch", "-x") as judge:
        wait_until(lambda: "Watching" in Path("out.txt").read_text(), "the first run")
        assert "WA on main/2" in after(save_by_rename("return 0"))
        assert "SyntaxError" in after(save_by_rename("return ("))
        assert "AC: 3 of 3" in after(save_by_rename("return n"))
        assert "main.yaml:1: " in after(lambda: write("draft", "- oops").replace(cases))
        assert "AC: 1 of 1" in after(lambda: write("draft", identity_cases(5)).replace(cases))
        assert "AC: 2 of 2" in after(
            lambda: write("draft", identity_cases(6)).replace(cases.with_name("new.yaml"))
        )
        assert "solution.py: " in after(Path("solution.py").unlink)
        assert "AC: 2 of 2" in after(save_by_rename("return n"))
        judge.send_signal(signal.SIGINT)
        assert judge.wait() == 130
    assert leftovers() == []


def test_a_programs_module_new_test_and_missing_checker_are_all_noticed():
    write_tests(("", "1"))
    write("a.py", "import helper")
    write("helper.py", "print(1)")

    def save(name, text):
        return lambda: write("draft", text).replace(name)

    with started("a.py", "--watch"):
        wait_until(lambda: "Watching" in Path("out.txt").read_text(), "the first run")
        assert "WA: 0 of 1" in after(save("helper.py", "print(2)"))
        assert "test/2.in" in after(save("test/2.in", ""))
        assert "no checker" in after(save("problem.yaml", "interface: stdio\nchecker: ck.py"))
        assert "AC: 1 of 1" in after(save("ck.py", "print()"))


def test_a_folder_is_watched_for_new_solutions_and_new_folders():
    write("a/a.py", "print(1)")
    write_tests(("", "1"), folder="a/test")

    def becomes(text):
        wait_until(lambda: text in Path("out.txt").read_text(), text)

    with started(".", "--watch"):
        becomes("Watching")
        write("a/second.py", "print(1)")
        becomes("2 of 2 solutions passed")
        write("new/b/b.py", "print(2)")
        becomes("no problem found (1)")
        write("new/b/in1.txt", ""), write("new/b/ans1.txt", "2")
        becomes("3 of 3 solutions passed")


def test_tests_that_are_downloaded_anew_are_still_watched():
    write("a.py", "print(1)")

    def judged(passed, *answers):
        shutil.rmtree("test", ignore_errors=True)
        write_tests(*(("", answer) for answer in answers))
        wait_until(lambda: passed in Path("out.txt").read_text(), passed)

    with started("a.py", "--watch"):
        wait_until(lambda: "Watching" in Path("out.txt").read_text(), "the first run")
        judged("1 of 1", "1")
        judged("2 of 2", "1", "1")
        write("test/2.out", "2")
        wait_until(lambda: "1 of 2" in Path("out.txt").read_text(), "the new answer")


def test_a_module_that_may_be_anywhere_is_watched():
    write_tests(("", "1"), folder="p/test")
    write("p/a.py", "import sys\nsys.path.append(sys.path[0] + '/../lib')\nimport helper")
    write("lib/helper.py", "print(1)")
    with started("p/a.py", "--watch"):
        wait_until(lambda: "Watching" in Path("out.txt").read_text(), "the first run")
        assert "WA: 0 of 1" in after(lambda: write("draft", "print(22)").replace("lib/helper.py"))


def test_ctrl_c_ends_it_though_a_save_is_abandoning_the_run(monkeypatch):
    """The compiler holds the build up, so that the save and Ctrl-C both come in the midst of it."""
    write_tests(("", ""))
    write("slow", f"touch {Path('building').absolute()}; sleep 20")
    row = f"shell: {{suffixes: .sh, compile: 'sh {Path('slow').absolute()}', run: 'sh {{source}}'}}"
    monkeypatch.setenv("CPJUDGE_LANGUAGES", str(write("rows.yaml", row)))
    for pause in (0.05, 0.08, 0.11, 0.2):
        Path("building").unlink(missing_ok=True)
        with started(write("a.sh", ""), "--watch") as judge:
            wait_until(Path("building").exists, "the build")
            write("a.sh", "true")
            time.sleep(pause)
            judge.send_signal(signal.SIGINT)
            assert judge.wait(15) == 130
