import json
import re
import signal
import socket
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
import yaml

from harness.errors import InputError
from harness.importers.companion.server import MAX_BODY_BYTES, Arrivals, listen
from harness.importers.companion.storing import Template, store_task
from harness.importers.companion.tasks import read_tasks
from harness.sources.folders.dialogues import stored_dialogues
from helpers import cpjudge, report, started, wait_until, write

TASK = {
    "name": "A. Twice",
    "group": "Some Judge - Round 1",
    "url": "https://judge.example/1/A",
    "interactive": False,
    "memoryLimit": 128,
    "timeLimit": 1500,
    "tests": [{"input": "1\n", "output": "2\n"}, {"input": "4\n", "output": "8\n"}],
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
}


def store(**changes):
    (task,) = read_tasks(json.dumps(TASK | changes))
    return store_task(task, Path("into"), Template("solution.py", b"")).solution.parent


def settings(folder):
    return yaml.safe_load((folder / "problem.yaml").read_text())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def printed(pattern):
    return wait_until(lambda: re.search(pattern, Path("out.txt").read_text()), pattern)


def post(port, body, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST", "/", body, headers)
    return connection.getresponse().status


@pytest.fixture
def listener():
    write("mine.py", "print(2 * int(input()))")
    with started("listen", "--port", "0", "--into", "into", "--template", "mine.py") as process:
        process.port = int(printed(r"port (\d+)")[1])
        yield process


def test_a_contest_arrives_ready_to_judge(listener):
    for name in ("A. Twice", "B. Again"):
        body = json.dumps(TASK | {"name": name})
        assert post(listener.port, body, Origin="chrome-extension://abc") == 200
    printed(r"cpjudge into/A-Twice/solution.py\n(.|\n)*cpjudge into/B-Again/solution.py")
    (run,) = report("into/A-Twice/solution.py")
    assert [case["id"] for case in run["cases"]] == ["test/sample-1", "test/sample-2"]
    assert run["verdict"] == "AC"
    listener.send_signal(signal.SIGINT)
    assert listener.wait(60) == 130


def test_it_listens_on_loopback_alone(listener):
    addresses = {each.laddr.ip for each in psutil.Process(listener.pid).net_connections()}
    assert {"127.0.0.1"} <= addresses <= {"127.0.0.1", "::1"}


def test_bad_posts_are_refused_and_do_not_stop_it(listener):
    port, body = listener.port, json.dumps(TASK | {"name": "Refused"})
    with socket.create_connection(("127.0.0.1", port)):  # it stays silent, and holds up nobody
        assert post(port, body, Origin="https://page.example") == 403
        assert post(port, body, Origin="null") == 403
        assert post(port, "", **{"Content-Length": str(MAX_BODY_BYTES + 1)}) == 413
        assert post(port, " " * (MAX_BODY_BYTES + 1)) == 413
        for text in ("{", "[]", "[" * 100_000, '{"name": 1, "tests": []}', b"\xff"):
            assert post(port, text) == 400
        assert post(port, json.dumps(TASK)) == 200
    printed("over the limit of 16 MB(.|\n)*solution.py")
    assert [path.name for path in Path("into").iterdir()] == ["A-Twice"]


def test_it_takes_the_first_free_port():
    with ExitStack() as cleanup:
        taken = listen([0], Arrivals(), cleanup)
        assert listen([taken, 0], Arrivals(), cleanup) != taken
        done = cpjudge("listen", "--port", taken)
    assert (done.returncode, f"cannot listen on port {taken}" in done.stderr) == (2, True)


def test_a_task_keeps_its_limits_file_names_and_interactive_flag():
    files = {side: {"type": "file", "fileName": f"milk.{side}"} for side in ("input", "output")}
    assert settings(store(interactive=True, **files)) == {
        "interface": "stdio",
        "name": "A. Twice",
        "url": "https://judge.example/1/A",
        "limits": {"time": "1.5s", "memory": "128MB"},
        "files": {"input": "milk.input", "output": "milk.output"},
        "interactive": True,
    }


def test_a_pattern_for_the_input_file_gives_its_shortest_name():
    folder = store(input={"type": "regex", "pattern": "frog_.*input[.]txt"})
    assert settings(folder)["files"]["input"] == "frog_input.txt"


@pytest.mark.parametrize("limit", [None, 0, -1, "soon", 1e300])
def test_a_limit_that_makes_no_sense_is_left_out(limit):
    assert settings(store(timeLimit=limit))["limits"] == {"memory": "128MB"}


@pytest.mark.parametrize(
    "name", ["../up", "/root", "..", "", "-rf", "a\nb: \0", "\u5927\u9b5a" * 200, "no", "#1: 'x'"]
)
def test_any_name_gives_a_folder_inside_the_target(name):
    folder = store(name=name)
    assert list(Path("into").iterdir()) == [folder]
    assert folder.name[0].isalnum()
    assert settings(folder)["name"] == name


@pytest.mark.parametrize(
    ("name", "folder"),
    [("Cafe\u0301 2", "Caf\xe9-2"), ("\u0939\u093f \u0926", "\u0939\u093f-\u0926")],
)
def test_a_folders_name_keeps_accents_and_vowel_marks(name, folder):
    assert store(name=name).name == folder


def test_half_a_surrogate_pair_leaves_a_task_that_can_be_judged():
    folder = store(name="A\ud800", tests=[{"input": "\ud800", "output": "\ud800"}])
    assert cpjudge(write(folder / "a.py", "print(input())")).returncode == 0


def test_an_empty_output_gets_a_warning():
    write("task.json", json.dumps(TASK | {"tests": [{"input": "1", "output": ""}]}))
    assert "output is empty" in cpjudge("import", "task.json").stdout


def test_the_longest_name_fits():
    assert store(name="\U00020000" * 99).is_dir()


def test_a_task_is_stored_where_file_names_are_ascii():
    write("task.json", json.dumps(TASK | {"name": "Caf\xe9 2"}))
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert cpjudge("import", "task.json", env=ascii_only).returncode == 0


def test_a_template_keeps_its_suffix():
    write("task.json", json.dumps(TASK))
    done = cpjudge("import", "task.json", "--template", write("mine.mjs", ""))
    assert "cpjudge A-Twice/solution.mjs" in done.stdout


def test_one_file_for_both_input_and_output_is_refused():
    file = {"type": "file", "fileName": "a.txt"}
    with pytest.raises(InputError, match="different names"):
        store(input=file, output=file)


def test_a_file_name_that_leads_elsewhere_is_refused():
    with pytest.raises(InputError, match="needs a plain name"):
        store(output={"type": "file", "fileName": "../milk.out"})


def test_tasks_of_one_name_do_not_collide():
    own = write("into/A-Twice/notes.txt", "mine").parent
    folders = [store(), store(url="https://judge.example/2/A"), store(group="Other"), store()]
    assert [each.name for each in folders] == ["A-Twice-2", "A-Twice-3", "A-Twice-4", "A-Twice-2"]
    assert len(contents(own)) == 1


def test_receiving_a_task_again_keeps_every_edit_and_adds_what_is_new():
    folder = store()
    for name in ("solution.py", "problem.yaml", "test/sample-1.out", "test/sample-3.in"):
        write(folder / name, "edited")
    before = contents(folder)
    del before[folder / ".cpjudge-task"]
    assert store(tests=[*TASK["tests"], {"input": "5\n", "output": "10\n"}]) == folder
    assert before.items() <= contents(folder).items()
    assert (folder / "test/sample-4.out").read_text() == "10\n"
    assert len(list(folder.glob("test/*.in"))) == 4


def test_receiving_a_task_again_updates_limits_that_were_not_edited():
    store()
    assert settings(store(timeLimit=3000))["limits"]["time"] == "3s"


def test_an_interactive_tasks_samples_are_kept_to_read_and_are_no_tests():
    store(interactive=True)
    folder = store(interactive=True)
    assert sorted(path.name for path in folder.glob("*.txt")) == [
        "dialogue-1.txt",
        "dialogue-2.txt",
    ]
    assert "says:\n4\n\nThe solution says:\n8\n" in (folder / "dialogue-2.txt").read_text()
    write(folder / "test/mine-1.in", "secret")
    interactor = write("i.py", "import sys\nassert open(sys.argv[1]).read().strip() == 'secret'")
    (run,) = report(folder / "solution.py", "--interactor", interactor)
    assert [(case["id"], case["verdict"]) for case in run["cases"]] == [("test/mine-1", "AC")]


def test_samples_that_were_stored_as_tests_count_as_dialogues_until_they_are_edited():
    folder = store()
    write(folder / "test/sample-1.in", "the interactor's own input")
    write(folder / "test/mine-1.in", "1\n")
    assert stored_dialogues(folder) == {folder / "test/sample-2.in"}
