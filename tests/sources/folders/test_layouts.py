"""Tests are found wherever the common tools leave them."""

import json
from pathlib import Path
from string import ascii_lowercase

import pytest

import harness
from helpers import cpjudge, report, write, write_problem, write_tests

DOUBLE = "print(2 * int(input()))"


def ids(solution="a.py", problem=None):
    run = harness.run(solution, problem)
    assert run.passed, run.failures
    return [result.case.id for result in run.results]


def pair(input_name, answer_name, number=1):
    write(input_name, f"{number}\n")
    write(answer_name, f"{2 * number}\n")


def write_cph(name="a.py", digest="0" * 32, **fields):
    task = {"name": "A. Double", "tests": [{"input": "4", "output": "8"}], **fields}
    return write(f".cph/.{name}_{digest}.prob", json.dumps(task))


@pytest.fixture(autouse=True)
def solution(own_folders):
    write("a.py", DOUBLE)


@pytest.mark.parametrize(
    ("input_name", "answer_name", "id"),
    [
        ("test/sample-1.in", "test/sample-1.out", "test/sample-1"),
        ("tests/sample-1.in", "tests/sample-1.out", "tests/sample-1"),
        ("tests/big/x.in", "tests/big/x.ans", "tests/big/x"),
        ("in1.txt", "ans1.txt", "in1"),
        ("in_1.txt", "out_1.txt", "in_1"),
        ("a_1.in", "a_1.ans", "a_1"),
        ("1.in", "1.out", "1"),
        ("I.1", "O.1", "I.1"),
        ("in1", "out1", "in1"),
        ("a.in1", "a.ans1", "a.in1"),
        ("a_input0.txt", "a_output0.txt", "a_input0"),
        ("Test_Cases/ts1_input.txt", "Test_Cases/ts1_output.txt", "Test_Cases/ts1_input"),
        ("input/input00.txt", "output/output00.txt", "input/input00"),
        ("in/01.txt", "out/01.txt", "in/01"),
        ("tests/in/big.in", "tests/out/big.out", "tests/in/big"),
        ("test/Input2.txt", "test/Output2.txt", "test/Input2"),
        ("BIG.IN", "big.Out", "BIG"),
        ("Input/1.txt", "Output/1.txt", "Input/1"),
        ("test/big.in.txt", "test/big.out.txt", "test/big.in"),
        ("test/input_big.txt", "test/output_big.txt", "test/input_big"),
        ("tests/02", "tests/02.a", "tests/02"),
        ("tests/task.in.1a", "tests/task.out.1a", "tests/task.in.1a"),
        ("tests/one/input.txt", "tests/one/output.txt", "tests/one/input"),
        ("input.txt", "expected_output.txt", "input"),
        ("sampleInput.txt", "sampleOutput.txt", "sampleInput"),
        ("SUM.INP", "SUM.OUT", "SUM.INP"),
    ],
)
def test_each_layout_is_found(input_name, answer_name, id):
    pair(input_name, answer_name)
    assert ids() == [id]


def test_cases_come_in_the_order_of_their_numbers():
    for number in (10, 2, 1):
        pair(f"{number}.in", f"{number}.out", number)
    assert ids() == ["1", "2", "10"]


def test_an_output_that_a_program_left_is_no_answer():
    pair("1.in", "1.ans")
    write("1.out", "stale")
    write("input.txt", "3")
    write("output.txt", "stale")
    assert ids() == ["1"]


def test_tests_named_after_the_file_come_before_the_folders():
    pair("a_1.in", "a_1.ans")
    pair("test/1.in", "test/1.out")
    assert ids() == ["a_1"]
    assert "not judged: test/1; to judge them, run: cpjudge a.py -p ." in " ".join(
        cpjudge("a.py").stdout.split()
    )
    assert ids(problem=".") == ["a_1", "test/1"]


@pytest.mark.parametrize("stem", ["{}_1", "{}", "{}2", "tests/{}/1", "test/{}_sample1"])
def test_a_file_is_never_judged_on_its_neighbours_tests(stem):
    write("b.py", "print('b')")
    write("c.py", "print('c')")
    pair(stem.format("a") + ".in", stem.format("a") + ".out")
    write(stem.format("b") + ".in", "")
    write(stem.format("b") + ".out", "b")
    assert (ids("a.py"), ids("b.py")) == ([stem.format("a")], [stem.format("b")])
    with pytest.raises(harness.InputError, match="named after other files"):
        harness.run("c.py")


@pytest.mark.parametrize("stem", ["{}1", "{}", "tests/{}/1"])
def test_the_tests_of_a_problem_not_yet_begun_are_named_and_left_alone(stem):
    pair(stem.format("b") + ".in", stem.format("b") + ".out")
    pair(stem.format("a") + ".in", stem.format("a") + ".out")
    assert ids() == [stem.format("a")]
    (warning,) = harness.run("a.py").problem.warnings
    assert warning.endswith(f": {stem.format('b')}; to judge them, run: cpjudge a.py -p .")


def test_a_file_with_only_the_common_tests_is_told_of_the_others():
    write("greedy.py", DOUBLE)
    pair("1.in", "1.out"), pair("greedy_fails.in", "greedy_fails.out")
    (warning,) = harness.run("a.py").problem.warnings
    assert ": greedy_fails;" in warning


def test_another_letters_tests_are_not_taken_for_lack_of_ones_own():
    pair("b.in", "b.out")
    with pytest.raises(harness.InputError, match="named after other files"):
        harness.run("a.py")


@pytest.mark.parametrize(
    ("tests", "expected"),
    [
        ("A1 B1", {"A_Double.py": "A1", "B. Twice.py": "B1"}),
        ("1000 1001_big", {"1000.py": "1000", "1001.py": "1001_big"}),
        ("a b", {"a.py": "a", "a2.py": "a", "a_slow.py": "a", "b.py": "b"}),
        ("a1 a2", {"a.py": "a1 a2", "a2.py": "a1 a2"}),
        ("milk milk2", {"milk.py": "milk", "milk2.py": "milk2"}),
        ("milk big t1", {"milk.py": "big milk t1", "brute.py": "big milk t1"}),
        ("p-1 p-2", {"p.py": "p-1 p-2", "other.py": "p-1 p-2"}),
        ("cups.1 pot.1 zoo.1", {"cups.py": "cups.1", "pot.py": "pot.1"}),
        ("test/1 test/dp_big", {"dp.py": "test/1 test/dp_big", "main.py": "test/1 test/dp_big"}),
        ("test/a test/b", {"a.py": "test/a test/b"}),
        ("1 2", {"1.py": "1", "2.py": "2"}),
        ("1 1_big 2 3", {"1.py": "1 1_big", "2.py": "2"}),
        ("test/1 test/2", {"1.py": "test/1 test/2", "2.py": "test/1 test/2"}),
        ("main1 B1", {"main.py": "main1", "B.py": "B1"}),
        ("main1 main2", {"main.py": "main1 main2", "other.py": "main1 main2"}),
        ("1 2 slow", {"1.py": "1 2 slow", "2.py": "1 2 slow", "slow.py": "1 2 slow"}),
        ("tests/a/1 tests/b/1", {"src/bin/a.py": "tests/a/1", "src/bin/b.py": "tests/b/1"}),
    ],
)
def test_names_tell_which_tests_are_whose(tests, expected):
    for name in tests.split():
        pair(f"p/{name}.in", f"p/{name}.out")
    for name in expected:
        write(f"p/{name}", DOUBLE)
    found = {run["solution"][2:]: [case["id"] for case in run["cases"]] for run in report("p")}
    assert found == {name: ids.split() for name, ids in expected.items()}


def test_a_collections_loose_tests_are_only_for_a_file_that_is_named():
    for name in ascii_lowercase:
        write(f"problem_{name}.py", DOUBLE)
    pair("problem_z.in", "problem_z.out")
    pair("1.in", "1.out")
    assert [run["solution"] for run in report(".")] == ["problem_z.py"]
    assert "too many programs share its tests" in cpjudge(".").stdout
    assert (ids("problem_y.py"), ids("problem_z.py")) == (["1"], ["problem_z"])


def test_files_that_only_look_like_tests_are_named_and_not_judged():
    pair("1.in", "1.out")
    names = ["in2", "old_input3.txt", "input/day1.txt", "in/0000.txt", "test/7.out", "test/big.txt"]
    for name in [*names, "out/0000.txt", "MANIFEST.in", "fast_input.h", "test/README.md", "1.in~"]:
        write(name, "x")
    write("a.out", "\x7fELF")
    run = harness.run("a.py")
    (warning,) = run.problem.warnings
    assert (run.planned, set(warning.partition(": ")[2].split(", "))) == (1, set(names))


def test_inputs_that_differ_only_in_letter_case_never_share_an_answer():
    pair("x.in", "x.out")
    write("X.in", "5")
    assert ids() == ["x"]


def test_a_problem_with_no_class_needs_no_interface():
    write("1.in", "1"), write("1.out", "2.0000001")
    write("problem.yaml", "tolerance: 1e-6")
    assert ids() == ["1"]


def test_an_input_among_answered_ones_of_its_kind_is_named():
    pair("in1", "out1")
    write("in2", "2")
    assert harness.run("a.py").problem.warnings[0].endswith("lack of an answer: in2")


def test_a_cph_file_with_no_tests_gives_way_to_the_folders():
    write_cph(tests=[])
    pair("test/1.in", "test/1.out")
    assert ids() == ["test/1"]


@pytest.mark.parametrize(("name", "answer"), [("a", "a.out"), ("a_1", "a_1.ans")])
def test_a_built_program_or_an_unfilled_answer_is_no_answer(name, answer):
    write(f"{name}.in", "1")
    write(answer, "\x7fELF" if answer == "a.out" else "").chmod(0o755)
    with pytest.raises(harness.InputError, match="no answer"):
        harness.run("a.py")


def test_a_folders_only_program_is_judged_whatever_its_name():
    pair("p/1.in", "p/1.out")
    write("p/generate_parentheses.py", "print('wrong')")
    assert cpjudge("p").returncode == 1


def test_a_linked_folder_of_tests_is_followed_once():
    pair("elsewhere/1.in", "elsewhere/1.out")
    Path("tests").mkdir()
    Path("tests/big").symlink_to("../elsewhere")
    Path("elsewhere/round").symlink_to("../tests")
    assert ids() == ["tests/big/1"]


def test_letter_case_does_not_hide_whose_a_test_is():
    write("b.py", "print('b')")
    pair("A1.in", "A1.out")
    write("B1.in", "")
    write("B1.out", "b")
    assert (ids("a.py"), ids("b.py")) == (["A1"], ["B1"])


def test_a_contests_data_gives_a_file_only_its_own_folder():
    pair("data/a/1/x.in", "data/a/1/x.out")
    write("data/b/1/x.in", "")
    write("data/b/1/x.out", "b")
    pair("in1.txt", "ans1.txt")
    assert ids() == ["in1", "data/a/1/x"]


def test_the_named_files_that_a_run_by_hand_left_are_no_test():
    write("problem.yaml", "interface: stdio\nfiles: {input: milk.in}")
    write("a.py", "print(2 * int(open('milk.in').read()))")
    pair("1.in", "1.out")
    pair("milk.in", "milk.out")
    assert ids() == ["1"]


def test_a_report_never_overwrites_a_test():
    pair("1.in", "1.out")
    assert cpjudge("a.py", "--json", "1.out").returncode == 2
    assert Path("1.out").read_text() == "2\n"


def test_a_generator_does_not_own_the_tests_that_it_made():
    write("gen.py", "print(1)")
    pair("test/gen-1.in", "test/gen-1.out")
    pair("test/sample-1.in", "test/sample-1.out")
    assert ids() == ["test/gen-1", "test/sample-1"]


def test_cph_gives_its_tests_and_limits_in_a_clone_at_any_path():
    write_cph(timeLimit=1500, memoryLimit=512, srcPath="C:\\elsewhere\\a.py")
    (run,) = report("a.py")
    assert (run["problem"], run["verdict"]) == ("A. Double", "AC")
    assert (run["time_limit_seconds"], run["memory_limit_bytes"]) == (1.5, 512 << 20)
    assert Path(run["cases"][0]["input"]).suffix == ".prob"


def test_an_interactive_task_is_not_judged_as_a_plain_one():
    write_cph(interactive=True)
    done = cpjudge("a.py")
    assert (done.returncode, "--interactor" in done.stderr) == (2, True)


@pytest.mark.parametrize("text", ['{"tests": [', '{"tests": 3}', "[]", '{"tests": [{}]}'])
def test_a_damaged_cph_file_is_named(text):
    path = write_cph()
    path.write_text(text)
    done = cpjudge("a.py")
    assert (done.returncode, path.name in done.stderr) == (2, True)


def test_atcoder_tools_gives_its_time_limit_and_tolerance():
    write("in_1.txt", "1")
    write("out_1.txt", "2.0000001")
    judge = {"judge_type": "decimal", "error_type": "absolute_or_relative", "diff": 1e-6}
    metadata = {"sample_in_pattern": "in_*.txt", "timeout_ms": 3000, "judge": judge}
    write("metadata.json", json.dumps(metadata))
    (run,) = report("a.py")
    assert (run["verdict"], run["time_limit_seconds"]) == ("AC", 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_bom_and_crlf_reach_neither_the_program_nor_the_comparison(encoding):
    write_tests(("ab\r\ncd\r".encode(encoding), "b'ab\\ncd\\n'\r\n".encode(encoding)))
    write("a.py", "import sys; print(sys.stdin.buffer.read())")
    assert ids() == ["test/1"]


def test_an_input_with_no_answer_is_named_and_not_passed():
    pair("1.in", "1.out")
    write("2.in", "5")
    done = cpjudge("a.py")
    assert "lack of an answer: 2.in" in done.stdout
    assert "1 of 1 case passed" in done.stdout
    Path("1.out").unlink()
    done = cpjudge("a.py")
    assert (done.returncode, "1.in, 2.in" in done.stderr) == (2, True)


def test_with_no_tests_it_says_where_it_looked():
    done = cpjudge("a.py")
    assert done.returncode == 2
    assert all(place in done.stderr for place in ("test/", ".cph/", "a_1.in", "in1.txt"))


def test_a_class_names_its_problem_unless_it_lacks_the_method_and_has_tests():
    write_problem()
    pair("1.in", "1.out")
    write("a.py", f"class P: pass\n{DOUBLE}")
    assert ids() == ["1"]
    write("a.py", "class P:\n    def f(self, n): return n")
    assert ids() == ["main/0"]


def test_cases_takes_an_input_or_a_folder():
    pair("test/1.in", "test/1.out")
    pair("more/7.in", "more/7.out")
    chosen = harness.run("a.py", cases=["more", "test/1.in"])
    assert [result.case.id for result in chosen.results] == ["more/7", "test/1"]
    pair("in/8.txt", "out/8.txt")
    assert harness.run("a.py", cases=["out/8.txt"]).results[0].case.id == "in/8"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("interfce: stdio", 'problem.yaml:1: unknown key "interfce"'),
        ("interface stdio", "problem.yaml:1: a problem must be a mapping"),
        ("interface: stdin", "problem.yaml:1: interface is call or stdio"),
        ("interface: stdio\ntolerence: 1", "problem.yaml:2: unknown key"),
        ("interface: stdio\nchecker: gone.cpp", "problem.yaml:2: there is no checker"),
        ("interface: stdio\nfiles: {input: ../x}", 'problem.yaml:2: "../x" must be a file\'s name'),
    ],
)
def test_a_fault_in_problem_yaml_has_its_line(text, says):
    pair("1.in", "1.out")
    write("problem.yaml", text)
    done = cpjudge("a.py")
    assert (done.returncode, says in done.stderr) == (2, True), done.stderr


def test_a_hackerrank_program_writes_to_its_output_path():
    pair("input/input00.txt", "output/output00.txt")
    write("a.py", "import os; print(2, file=open(os.environ['OUTPUT_PATH'], 'w'))")
    assert ids() == ["input/input00"]


def test_a_way_of_judging_that_is_not_applied_is_named():
    pair("in_1.txt", "out_1.txt")
    metadata = {"sample_in_pattern": "in_*.txt", "judge": {"judge_type": "multisolution"}}
    write("metadata.json", json.dumps(metadata))
    assert "multisolution" in cpjudge("a.py").stdout


@pytest.mark.parametrize(("name", "says"), [("p/data/secret", "package p;"), ("p.zip", "unpack")])
def test_a_packages_data_or_archive_is_not_taken_for_plain_tests(name, says):
    pair("p/data/secret/1.in", "p/data/secret/1.ans")
    write("p/problem.yaml", "name: Double"), write("p.zip", "PK")
    with pytest.raises(harness.InputError, match=says):
        harness.run("a.py", name)
