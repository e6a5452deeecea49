"""What CompetiTest, cargo-compete and cph save is judged as those tools judge it."""

import hashlib
import json

import msgpack
import pytest
from repositories import DOUBLES, judged, passed_over

import harness
from helpers import cpjudge, report, write

SUITE = """
---
type: Batch
timelimit: 1s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      2
    out: |
      4

extend:
  - type: Text
    path: "./a"
    in: /in/*.txt
    out: /out/*.txt
"""


def ids(solution, **options):
    run = harness.run(solution, **options)
    assert run.passed, run.failures
    return [result.case.id for result in run.results]


def write_cph(name, tests, **fields):
    tests = [{"input": input, "output": output} for input, output in tests]
    return write(f".cph/.{name}_{'0' * 32}.prob", json.dumps({"tests": tests, **fields}))


def test_cargo_compete_gives_each_program_its_suite_and_the_files_that_extend_it():
    write("src/bin/a.py", DOUBLES), write("testcases/a.yml", SUITE)
    write("testcases/a/in/big.txt", "50"), write("testcases/a/out/big.txt", "100")
    write("src/bin/b.py", "print(2)"), write("testcases/b.yml", SUITE.replace("./a", "./b"))
    a, b = report(".")
    assert [case["id"] for case in a["cases"]] == ["testcases/a/sample1", "testcases/a/in/big"]
    assert (a["verdict"], a["time_limit_seconds"], a["warnings"]) == ("AC", 1.5, [])
    assert (b["verdict"], len(b["cases"])) == ("WA", 1)


@pytest.mark.parametrize(("error", "verdict"), [("1e-3", "AC"), ("1e-9", "WA")])
def test_cargo_compete_gives_its_tolerance(error, verdict):
    write("src/bin/a.py", "print(4.0001)")
    match = f"match:\n  Float:\n    relative_error: ~\n    absolute_error: {error}"
    write("testcases/a.yml", SUITE.replace("match: Lines", match))
    assert harness.run("src/bin/a.py").verdict == verdict


@pytest.mark.parametrize(
    ("suite", "says"),
    [
        ("type: Interactive\ntimelimit: 2s", "--interactor"),
        ("type: Batch\ntimelimit: soon", "a.yml:2"),
        ("type: Batch\ncases: 3", "a.yml:2"),
    ],
)
def test_a_suite_that_cannot_be_judged_says_why(suite, says):
    write("src/bin/a.py", DOUBLES), write("testcases/a.yml", suite)
    done = cpjudge("src/bin/a.py")
    assert (done.returncode, says in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(
    ("tests", "name"),
    [({0: {"input": "2\n", "output": "4"}}, "0"), ([{"input": "2", "output": "4"}], "1")],
)
def test_competitest_keeps_a_programs_tests_in_one_file(tests, name):
    write("main.py", DOUBLES)
    write("main.testcases", "").write_bytes(msgpack.packb(tests))
    assert ids("main.py") == [f"competitest/{name}"]


@pytest.mark.parametrize("data", [b"", b"\x81\x00", b"\x91\x03", b"1 2\n3\n"])
def test_a_damaged_file_of_competitest_is_named(data):
    write("main.py", DOUBLES)
    write("main.testcases", "").write_bytes(data)
    done = cpjudge("main.py")
    assert (done.returncode, "main.testcases" in done.stderr) == (2, True)


def test_competitests_pairs_are_for_the_file_or_the_folder_that_they_name():
    for name, source in {
        "main": "main.py",
        "B": "B.py",
        "C. Big Sum": "C. Big Sum/main.py",
    }.items():
        write(source, f"print({name!r})")
        write(f"{name}_input0.txt", ""), write(f"{name}_output0.txt", name)
    runs = report(".")
    assert [(run["verdict"], len(run["cases"]), run["warnings"]) for run in runs] == [
        ("AC", 1, [])
    ] * 3


def test_saved_tests_whose_program_is_gone_are_listed():
    write("a.py", DOUBLES), write_cph("a.py", [("1", "2")])
    gone = write_cph("renamed.py", [("1", "2")])
    assert passed_over(".") == {str(gone): "test with no solution"}


def test_under_cph_a_program_may_use_the_standard_streams_or_the_sites_files():
    files = {side: {"type": "file", "fileName": f"{side}.txt"} for side in ("input", "output")}
    write("streams.py", DOUBLES)
    write("files.py", "print(2 * int(open('input.txt').read()), file=open('output.txt', 'w'))")
    write("wrong.py", "print(4); print(5, file=open('output.txt', 'w'))")
    for name in ("streams.py", "files.py", "wrong.py"):
        write_cph(name, [("2", "4")], **files)
    assert judged(".", status=1) == {"files.py": "AC", "streams.py": "AC", "wrong.py": "WA"}


def test_an_interactive_sample_is_kept_to_read_and_is_no_test():
    write("a.py", DOUBLES), write("1.in", "21")
    write("talk.py", "import sys\nprint(open(sys.argv[1]).read())\nsys.exit(input() != '42')")
    write_cph("a.py", [("8\n\nle", "? 4")], interactive=True)
    assert ids("a.py", interactor="talk.py") == ["1"]
    assert "dialogues" in harness.run("a.py", interactor="talk.py").problem.warnings[0]


def test_dialogues_that_an_earlier_listen_stored_as_tests_are_left_out():
    write("a.py", DOUBLES), write("test/mine-1.in", "21")
    write("talk.py", "import sys\nprint(open(sys.argv[1]).read())\nsys.exit(input() != '42')")
    write("problem.yaml", "interactive: true\ninteractor: talk.py")
    write("test/sample-1.in", "le\n"), write("test/sample-1.out", "? 4\n")
    digest = hashlib.sha256(json.dumps([0, "le\n", "? 4\n"]).encode()).hexdigest()
    write(".cpjudge-task", json.dumps({"samples": {digest: "sample-1"}}))
    assert ids("a.py") == ["test/mine-1"]
