"""What the releases promised to keep: their library, commands, reports and files.

These tests use only that public surface, and allow for more flags and keys than they name.
Releases wrote the files in released/, which must never be regenerated: e53734b wrote Words,
and f556591 the rest.
"""

import codecs
import inspect
import json
import math
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import harness
from helpers import (
    ROOT,
    cpjudge,
    identity_cases,
    python_solution,
    report,
    require,
    write,
    write_problem,
    write_tests,
)

RELEASED = Path(__file__).with_name("released")
TWICE = "print(2 * int(input()))\n"


def stored_values(**options):
    """Each case's arguments and answer, as the library reads them for solution.py."""
    cases = (result.case for result in harness.run(**options).results)
    return {case.id: (case.args, case.expected) for case in cases}


def solution_of(name, method):
    write("solution.py", f"class {name}:\n    def {method}(self, *args):\n        return 0\n")


def write_files(files):
    for name, text in files.items():
        write(name, text)


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def whole_report(*arguments):
    return json.loads(cpjudge(*arguments, "--json", "-").stdout)


@pytest.fixture
def twice():
    """A problem for programs, with a right solution and one that is wrong from 3 on."""
    write_tests(("1\n", "2\n"), ("50\n", "100\n"))
    write("problem.yaml", "interface: stdio\ninput: n\nconstraints: {n: {min: 1, max: 99}}")
    write_files({"reference.py": TWICE, "right.py": TWICE})
    write("wrong.py", "print(min(4, 2 * int(input())))")


@pytest.fixture
def half_right():
    write_problem(cases=identity_cases(1, 2), extra="constraints: {n: {min: 1, max: 9}}")
    python_solution("return n", "cases/P/reference.py")
    python_solution("print('hello')\nreturn 1")


# The library

LIMITS = {"time_limit": None, "memory_limit": None, "python": None, "debug": False}


def test_the_library_has_its_names():
    names = {"run", "call", "Run", "CaseResult", "Verdict"}
    names |= {"SolutionError", "InputError", "JudgeError"}
    assert names <= set(harness.__all__)
    assert all(callable(getattr(harness, name)) for name in names)
    for name in ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE"):
        assert harness.Verdict[name] == name


def test_the_functions_have_their_arguments_and_defaults():
    run, call = (inspect.signature(each).parameters for each in (harness.run, harness.call))
    defaults = {"solution": "solution.py", "problem": None, "cases": (), "pattern": None}
    defaults |= {"jobs": None, "fail_fast": False, "on_result": None, **LIMITS}
    defaults |= {"tolerance": None, "ignore_case": False, "checker": None, "interactor": None}
    assert list(run)[:2] == ["solution", "problem"]
    assert {name: run[name].default for name in defaults} == defaults
    assert list(call)[:2] == ["solution", "args"]
    assert {name: call[name].default for name in LIMITS} == LIMITS
    assert call["problem"].default is None


def test_a_run_and_its_results_have_their_attributes(half_right, capfd):
    seen = []
    run = harness.run(on_result=seen.append, time_limit=20, memory_limit=512, jobs=1)
    right, wrong = run.results
    assert capfd.readouterr() == ("", "")
    assert isinstance(run, harness.Run) and isinstance(wrong, harness.CaseResult)
    assert (run.verdict, run.passed, list(run.failures)) == ("WA", False, [wrong])
    assert (run.solution, run.language, run.compile_error) == (Path("solution.py"), "python", None)
    assert [result.case.id for result in seen] == ["main/0", "main/1"]
    assert (right.verdict, right.passed, right.actual) == ("AC", True, 1)
    assert (wrong.verdict, wrong.passed, wrong.actual) == ("WA", False, 1)
    assert (wrong.case.id, wrong.case.args, wrong.case.expected) == ("main/1", (2,), 2)
    assert isinstance(wrong.reason, str) and wrong.reason
    execution = wrong.execution
    assert execution.output == "hello\n"
    assert min(execution.cpu_seconds, execution.wall_seconds, execution.memory_bytes) > 0


def test_the_options_choose_cases(half_right):
    other = write("other.yaml", identity_cases(3, 4, 1))
    assert list(stored_values(pattern="main/1")) == ["main/1"]
    assert list(stored_values(cases=[other], fail_fast=True, problem="P")) == ["other/0"]


def test_call_returns_the_answer_or_raises(half_right):
    assert harness.call("solution.py", 5, problem="P", python=sys.executable, debug=True) == 1
    with pytest.raises(harness.SolutionError) as caught:
        harness.call(python_solution("return 1 // n"), 0)
    assert caught.value.verdict == "RE" and "ZeroDivisionError" in caught.value.reason
    with pytest.raises(harness.InputError):
        harness.call("solution.py", "five")


def test_a_compile_error_is_a_verdict(half_right):
    run = harness.run(python_solution("return ("))
    assert (run.verdict, run.passed, list(run.results)) == ("CE", False, [])
    assert run.compile_error


def test_a_programs_input_and_output_are_strings(twice):
    write("loud.py", "import sys\nprint(2)\nprint('hello', file=sys.stderr)")
    [wrong] = harness.run("loud.py").failures
    assert (wrong.case.args, wrong.case.expected, wrong.actual) == (("50\n",), "100\n", "2\n")
    assert wrong.execution.output == "hello\n"
    assert harness.call("right.py", "21\n") == "42\n"


# Commands

PROBLEM = "-p --problem"
JUDGING = f"{PROBLEM} -j --jobs --time-limit --overtime --memory-limit --python --debug"
CHECKING = f"{JUDGING} --tolerance --ignore-case --checker --interactor"
REPORTS = "--json --junit --markdown"
RUNNING = f"{CHECKING} {REPORTS} --cases -k -x --fail-fast -v --verbose --watch"
FLAGS = {
    "run": f"{RUNNING} --changed --shard --keep-going",
    "call": CHECKING,
    "add": f"{PROBLEM} --expected",
    "debug": f"{CHECKING} -k --cases --profile --debugger --port",
    "compare": f"{RUNNING} --repeat --scale --scale-by --seconds --plot",
    "stress": f"{CHECKING} --against --generator --seed --seconds --save",
    "generate": f"{JUDGING} --count --seed --out",
    "verify": f"{JUDGING} {REPORTS}",
    "import": f"{PROBLEM} --into --lang --template",
    "show": PROBLEM,
    "new": "--lang --out",
    "listen": "--port --into --lang --template",
}


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_has_its_flags(command):
    done = cpjudge(command, "--help")
    listed = re.findall(r"(?:^  |, )(--?[a-z][a-z-]*)", done.stdout, re.MULTILINE)
    assert done.returncode == 0
    assert {*FLAGS[command].split(), "-h", "--help", "--version"} <= set(listed)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("", 1),
        ("run solution.py -p cases/P -k main/0 -x -v -j 1 --time-limit 9s --memory-limit 1GB", 0),
        ("-k nothing", 2),
        ("absent.py", 2),
        ("call solution.py -- -5", 0),
        ("compare solution.py cases/P/reference.py --repeat 2", 1),
        ("stress --against cases/P/reference.py --seed 1 --seconds 60 --save found.yaml", 1),
        ("generate -p P --count 2 --seed 7 --out -", 0),
        ("verify P", 0),
        ("new P --lang java", 0),
        ("new P --out solution.py", 2),
        ("--version", 0),
    ],
)
def test_each_command_has_its_exit_status(half_right, command, status):
    python_solution("return n", "cases/P/solutions/accepted/right.py")
    done = cpjudge(*command.split())
    assert done.returncode == status, done.stdout + done.stderr


# A command, its exit status, and a file that it writes.
PROGRAM_COMMANDS = [
    ("right.py --overtime 30s --keep-going --junit r.xml", 0, "r.xml"),
    ("wrong.py --cases test/1.in --markdown r.md", 0, "r.md"),
    ("right.py wrong.py --shard 1/2", 0, None),
    ("right.py wrong.py --shard 2/2", 1, None),
    ("call right.py 4", 0, None),
    ("add -p . --expected 8 4", 0, "test/mine-1.out"),
    ("debug right.py -k test/2 --profile", 0, None),
    ("debug wrong.py -k test/2 --debugger none", 1, None),
    ("compare right.py reference.py --plot times.svg", 0, "times.svg"),
    ("compare right.py --scale --scale-by n --seconds 60", 0, None),
    ("stress wrong.py --generator gen.py --seed 1 --seconds 60 --save", 1, "test/stress-1.in"),
    ("generate --count 2 --out more", 0, "more/1.out"),
    ("verify -p .", 0, None),
    ("show -p .", 0, None),
    ("new . --lang rust", 0, "solution.rs"),
    ("import task.json --into round --lang go", 0, "round/A-Twice/solution.go"),
    ("import task.json --template right.py", 0, "A-Twice/solution.py"),
]


@pytest.mark.parametrize(("command", "status", "written"), PROGRAM_COMMANDS)
def test_each_command_works_on_a_program(twice, command, status, written):
    write("gen.py", "import sys\nprint(int(sys.argv[1]) % 9 + 1)")
    write("task.json", json.dumps(TASK))
    done = cpjudge(*command.split(), stdin=subprocess.DEVNULL)
    assert done.returncode == status, done.stdout + done.stderr
    assert written is None or Path(written).read_text()


def test_changed_judges_what_differs_from_a_revision(twice):
    require("git")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in ("init", "add .", "commit --no-gpg-sign -m first"):
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    assert cpjudge("--changed", "HEAD").returncode == 0
    write("right.py", "print(0)")
    runs = report("--changed", "HEAD")
    assert {run["solution"]: run["verdict"] for run in runs}["right.py"] == "WA"


def test_the_package_runs_as_a_module_and_call_prints_json_alone(half_right):
    command = [sys.executable, "-m", "harness", "call", "solution.py", "3"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "1\n", "hello\n")


def test_new_has_its_default_names():
    write_problem()
    for flags in ([], ["--lang", "cpp"], ["--lang", "java"]):
        assert cpjudge("new", "P", *flags).returncode == 0
    assert {path.name for path in Path().glob("*.*")} == {"solution.py", "P.cpp", "P.java"}


def test_pytest_has_its_flags_and_ids(half_right):
    write("other.yaml", identity_cases(1, 5))
    flags = ["--cpjudge", "solution.py", "--cpjudge-problem=P", "--cpjudge-cases=other.yaml"]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *flags]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert "FAILED solution.py::other/1" in output and "1 failed, 1 passed" in output


def test_the_action_has_its_inputs():
    inputs = yaml.safe_load((ROOT / "action.yml").read_text())["inputs"]
    names = {"paths", "changed", "shard", "command", "args", "packages", "python-version"}
    assert names <= inputs.keys()


# The JSON report


def test_the_json_report_has_its_keys(half_right):
    whole = json.loads(cpjudge("--json", "-").stdout)
    [run] = whole["runs"]
    right, wrong = run["cases"]
    assert whole["format"] == 1
    stated = {"problem": "P", "solution": "solution.py", "language": "python", "verdict": "WA"}
    stated |= {"compile_error": None, "planned": 2, "interrupted": False}
    stated |= {"time_limit_seconds": 2.0, "memory_limit_bytes": 256 << 20}
    assert stated.items() <= run.items()
    stated = {"id": "main/1", "verdict": "WA", "args": {"n": 2}, "expected": 2, "actual": 1}
    assert (stated | {"output": "hello\n"}).items() <= wrong.items()
    assert {"reason", "trace"} <= wrong.keys() - right.keys()
    for key in ("cpu_seconds", "wall_seconds", "own_seconds", "memory_bytes"):
        assert right[key] >= 0 and wrong[key] >= 0


def test_the_json_report_of_a_program_has_its_keys(twice):
    [run] = report("wrong.py")
    assert {"interface": "stdio", "warnings": []}.items() <= run.items()
    stated = {"id": "test/2", "input": "test/2.in", "expected": "100\n", "actual": "4\n"}
    assert stated.items() <= run["cases"][1].items()


def test_the_json_report_of_a_folder_lists_what_was_not_judged(half_right):
    write_files({"tidy.py": "print()", "broken/a.py": TWICE, "broken/problem.yaml": "["})
    write_tests(("1", "2"), folder="broken/test")
    whole = whole_report(".")
    assert [(run["solution"], run["interface"]) for run in whole["runs"]] == [
        ("solution.py", "call")
    ]
    reasons = {each["solution"]: each["reason"] for each in whole["skipped"]}
    assert reasons["tidy.py"] == "no problem found"
    [error] = whole["errors"]
    assert error["solution"] == "broken/a.py" and "problem.yaml" in error["reason"]
    assert whole["checks"] == []


def test_the_json_report_of_verify_has_a_check_for_each_filed_solution(twice):
    write("solutions/accepted/a.py", TWICE)
    write("solutions/brute_force/a.py", TWICE)
    write("solutions/wrong_answer/a.py", "print(0)")
    write("solutions/run_time_error/a.py", "1 / 0")
    write("solutions/time_limit_exceeded/a.py", TWICE)
    checks = whole_report("verify")["checks"]
    keys = {"problem", "check", "path", "status", "detail", "warnings"}
    assert all(keys <= check.keys() for check in checks)
    statuses = {Path(check["path"]).parent.name: check["status"] for check in checks}
    stated = dict.fromkeys(["accepted", "brute_force", "wrong_answer", "run_time_error"], "passed")
    assert (stated | {"time_limit_exceeded": "failed"}).items() <= statuses.items()


def test_the_json_report_of_compare_has_each_round(half_right):
    runs = report("compare", "solution.py", "cases/P/reference.py", "--repeat", "2")
    assert [len(run["cases"][0]["round_seconds"]) for run in runs] == [2, 2]


def test_the_json_report_spells_doubles_that_are_not_finite():
    write_problem("double[] f(double n)", "- {args: [.nan], expected: [.inf, -.inf]}")
    python_solution("return None")
    [case] = report()[0]["cases"]
    assert (case["args"], case["expected"]) == ({"n": "NaN"}, ["Infinity", "-Infinity"])
    assert case["actual"] is None


# Files that the releases wrote


def test_the_files_that_the_release_wrote_open_to_the_same_values():
    shutil.copytree(RELEASED / "Words", "cases/Words")
    solution_of("Words", "weigh")
    assert stored_values() == {
        "archived/0": ((["no", "#"], 10**12, "#"), 1e-5),
        "archived/1": ((["a" * 45, "b" * 49], -5, "\\"), 2.0),
        "found/stress-1": (([""], 0, "a"), 0.5),
        "generated/0": (([], -2, "c"), 0.0),
    }
    [run] = report("-k", "archived/0")
    assert (run["time_limit_seconds"], run["memory_limit_bytes"]) == (3, 128 << 20)


def test_generate_still_knows_a_file_that_the_release_generated():
    shutil.copytree(RELEASED / "Words", "cases/Words")
    solution_of("Words", "weigh")
    shutil.copy("solution.py", "cases/Words/reference.py")
    assert cpjudge("generate", "-p", "Words", "--count", "3").returncode == 0
    assert len(stored_values(pattern="generated")) == 3


def test_an_imported_problem_opens_with_its_added_found_and_generated_cases():
    shutil.copytree(RELEASED / "Towers", "cases/Towers")
    shutil.copy("cases/Towers/reference.py", "solution.py")
    assert stored_values() == {
        "archived/0": (([4, 9, 2], 1), 9),
        "archived/1": (([5, 7], 2), 5),
        "generated/0": (([1], 1), 1),
        "generated/1": (([2], 1), 2),
        "mine/mine-1": (([3, 8], 1), 8),
        "mine/stress-1": (([2], 1), 2),
    }
    assert "Return the K-th tallest" in cpjudge("show", "Towers").stdout
    assert cpjudge("add", "{6}", "1").returncode == 0
    mine = Path("cases/Towers/mine.yaml").read_bytes()
    assert mine.startswith((RELEASED / "Towers/mine.yaml").read_bytes())
    assert stored_values()["mine/mine-2"] == (([6], 1), 6)


def test_a_programs_added_found_and_generated_tests_open():
    shutil.copytree(RELEASED / "twice", "twice")
    assert stored_values(solution=write("twice/a.py", TWICE)) == {
        "generated/0": (("1\n",), "2\n"),
        "generated/1": (("7\n",), "14\n"),
        "test/mine-1": (("3\n",), "6\n"),
        "test/stress-1": (("1\n",), "2\n"),
    }


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("generated", ["Towers/generated.yaml", "twice/generated/1.in"])
def test_generate_replaces_what_a_release_generated_unless_it_was_edited(generated, is_edited):
    problem = Path(generated).parts[0]
    shutil.copytree(RELEASED / problem, problem)
    if is_edited:
        write(generated, Path(generated).read_text().replace("[2]", "[3]").replace("7\n", "8\n"))
    before = files_in(problem)
    done = cpjudge("generate", "-p", f"./{problem}", "--count", "3")
    assert done.returncode == (2 if is_edited else 0), done.stderr
    assert (files_in(problem) == before) == is_edited


# As Competitive Companion sent it, when listen wrote released/A-Twice.
TASK = {
    "name": "A. Twice",
    "group": "Practice Round",
    "url": "https://judge.example/practice/a",
    "memoryLimit": 128,
    "timeLimit": 1500,
    "tests": [{"input": "2\n", "output": "4\n"}, {"input": "5\n", "output": "10\n"}],
}


def test_a_task_that_listen_stored_is_known_by_its_receipt():
    shutil.copytree(RELEASED / "A-Twice", "A-Twice")
    [run] = report(write("A-Twice/solution.py", TWICE))
    assert (run["problem"], run["verdict"], run["planned"]) == ("A. Twice", "AC", 2)
    assert (run["time_limit_seconds"], run["memory_limit_bytes"]) == (1.5, 128 << 20)

    write_files({"A-Twice/test/sample-1.in": "3\n", "A-Twice/test/sample-1.out": "6\n"})
    write("task.json", json.dumps(TASK | {"timeLimit": 4000}))
    assert cpjudge("import", "task.json").returncode == 0
    [run] = report("A-Twice/solution.py")
    assert (run["verdict"], run["time_limit_seconds"]) == ("AC", 4)
    assert [case["expected"] for case in run["cases"]] == ["6\n", "10\n"]


# A class's problem and case files


def test_every_key_of_problem_yaml_and_every_hook_counts():
    keys = """
        interface: call
        limits: {time: 4500ms, memory: 1GB}
        tolerance: {absolute: 0.25}
        python_arrays: tuple
        note: A line below the table.
        unchecked_constraints: [It is a square.]
        constraints:
          a: {length: [1, 3], element_length: 2, rectangular: true, distinct: true, alphabet: a-c}
          b: {same_length_as: a, min: 1, max: 1e9}
    """
    signature = "double f(const vector<string>& a, vector<long long> b)"
    folder = write_problem(signature, "- {args: [[ab], [1]], expected: 1}", keys)
    python_solution("return 1.2 if type(a) is tuple else 0", parameters="a, b")
    done = cpjudge("--json", "report.json")
    [run] = json.loads(Path("report.json").read_text())["runs"]
    assert (done.returncode, run["time_limit_seconds"], run["memory_limit_bytes"]) == (
        0,
        4.5,
        2**30,
    )
    assert "A line below the table." in done.stdout

    hooks = """
        def valid(a, b): return b != [1]
        def generate(rng, size): return [["cc"], [rng.choice([1, 7])]]
        def check(args, expected, actual): return args != (["ab"], [1])
    """
    write(folder / "problem.py", hooks)
    shutil.copy("solution.py", folder / "reference.py")
    assert harness.run().verdict == "WA"
    [case] = yaml.safe_load(cpjudge("generate", "-p", "P", "--count", "1", "--out", "-").stdout)
    assert case["args"] == {"a": ["cc"], "b": [7]}


def test_several_answers_and_a_relative_tolerance_count():
    keys = "tolerance: {relative: 0.1}\nseveral_answers: true"
    write_problem(
        "double f(int n)", "- {args: [1], expected: 100}\n- {args: [0], expected: 0}", keys
    )
    python_solution("return 105 * n + 0.01")
    assert [result.verdict for result in harness.run().results] == ["AC", "WA"]
    assert "several" in cpjudge().stdout


SPELLINGS = {
    "int": {"010": 10, "-5": -5, "1e9": 10**9, "10^9": 10**9, "0xFF": 255, "1,000,000": 10**6},
    "long": {"5L": 5, "-9223372036854775808": -(2**63)},
    "double": {"3": 3.0, ".5": 0.5, "1.8E-4": 1.8e-4, "NaN": math.nan, "-Infinity": -math.inf},
    "boolean": {"TRUE": True, "false": False, "Yes": True, "no": False, "on": True, "off": False},
    "char": {"'#'": "#", "x": "x"},
    "String": {"NO": "NO", "null": "null", "010": "010", '""': "", "\ufffd": "\ufffd"},
    "int[][]": {"[[1], []]": [[1], []], "{{3, 3}, {}}": [[3, 3], []], "\n  - - 1": [[1]]},
}


@pytest.mark.parametrize("type", SPELLINGS)
def test_every_spelling_of_a_value_means_the_same(type):
    write_problem(f"{type} f()", "".join(f"- expected: {text}\n" for text in SPELLINGS[type]))
    solution_of("P", "f")
    values = [expected for _, expected in stored_values().values()]
    assert repr(values) == repr(list(SPELLINGS[type].values()))


CASE = "- name: one\n  args: {n: 6, words: [caf\xe9, b]}\n  expected: 7\n"
UNICODE_FORMS = {
    f"{encoding}{' with a mark' * len(mark)}": (encoding, mark)
    for encoding in ("utf-8", "utf-16-le", "utf-16-be")
    for mark in ("", "\ufeff")
} | {f"{encoding} with a mark": (encoding, "\ufeff") for encoding in ("utf-32-le", "utf-32-be")}
SAVED_CASES = {
    **{name: (mark + CASE).encode(encoding) for name, (encoding, mark) in UNICODE_FORMS.items()},
    "two marks": codecs.BOM_UTF8 * 2 + CASE.encode(),
    "crlf": CASE.replace("\n", "\r\n").encode(),
    "cr": CASE.replace("\n", "\r").encode(),
    "no-break spaces": CASE.replace(" ", "\xa0").replace("\n", "\xa0\n").encode(),
    "tabs on blank lines": CASE.replace("\n", "\n\t\n \t# why\n").encode(),
    "fence": f"```yaml\n{CASE}```\n".encode(),
    "end-of-file mark": CASE.encode() + b"\x1a",
    "legacy comment and note": CASE.encode() + "  note: caf\xe9  # th\xe9\n".encode("cp1252"),
    "anchors": CASE.replace("n: 6", "<<: &a {n: 6}, <<: *a").encode(),
    "by position": CASE.replace("{n: 6, words: [caf\xe9, b]}", "[6, {caf\xe9, b}]").encode(),
}


def test_a_file_of_cases_opens_however_it_was_saved():
    folder = write_problem("int f(int n, String[] words)", "")
    for name, data in SAVED_CASES.items():
        (folder / f"{name}.yml").write_bytes(data)
    solution_of("P", "f")
    assert stored_values() == {f"{name}/one": ((6, ["caf\xe9", "b"]), 7) for name in SAVED_CASES}


@pytest.mark.parametrize(("encoding", "mark"), UNICODE_FORMS.values(), ids=UNICODE_FORMS)
def test_a_problem_and_a_solution_open_in_every_unicode_form(encoding, mark):
    write_problem("String f(int n)", "- {args: [1], expected: caf\xe9}", "note: th\xe9")
    for path in (Path("cases/P/problem.yaml"), python_solution("return 'caf\xe9'")):
        path.write_bytes((mark + path.read_text("utf-8")).encode(encoding))
    assert harness.run().passed


# A program's problem.yaml

FILES = "open('a.out', 'w').write(str(2 * int(open('a.in').read())))"
JUDGES = {
    "same_size.py": "import sys\nsys.exit(len(open(sys.argv[2]).read()) != len(open(sys.argv[3]).read()))",
    "ask.py": "import sys\nprint(5, flush=True)\nsys.exit(input() != '10')",
}
# A key, its value, the answer to the input 1, and a program that only the key makes right.
SETTINGS = [
    ("tolerance", 0.1, "2.0\n", "print(2.05)"),
    ("ignore_case", True, "Yes\n", "print('YES')"),
    ("checker", "same_size.py", "2\n", "print(3)"),
    ("interactor", "ask.py", "unused\n", TWICE),
]


@pytest.mark.parametrize(("key", "value", "answer", "program"), SETTINGS)
def test_each_setting_counts_as_a_key_a_flag_and_an_option(key, value, answer, program):
    write_tests(("1\n", answer))
    write_files({"solution.py": program, **JUDGES})
    flag = "--" + key.replace("_", "-")
    assert harness.run().verdict == "WA"
    assert harness.run(**{key: value}).passed
    assert cpjudge(flag if value is True else f"{flag}={value}").returncode == 0
    write("problem.yaml", yaml.safe_dump({"interface": "stdio", key: value}))
    assert harness.run().passed


def test_the_other_keys_of_a_programs_problem_count():
    keys = """
        interface: stdio
        name: Twice
        url: https://judge.example/twice
        note: A line below the table.
        limits: {time: 4500ms, memory: 1GB}
        files: {input: a.in, output: a.out}
    """
    write_tests(("1\n", "2\n"))
    write_files({"problem.yaml": keys, "solution.py": FILES})
    done = cpjudge("--json", "report.json")
    [run] = json.loads(Path("report.json").read_text())["runs"]
    assert (run["problem"], run["verdict"]) == ("Twice", "AC")
    assert (run["time_limit_seconds"], run["memory_limit_bytes"]) == (4.5, 2**30)
    assert "A line below the table." in done.stdout

    write("problem.yaml", "interface: stdio\ninteractive: true")
    with pytest.raises(harness.InputError, match="interactor"):
        harness.run()


# Constraints

# Parameters, their constraints, arguments that obey them, and arguments that do not.
RULES = [
    ("int a", "a: {min: 1}", "1", "0"),
    ("int a, int n", "a: {max: n-1}", "2, 3", "3, 3"),
    ("int[] a", 'a: {max: "a[i-1] + len(a)"}', "[1, 3]", "[1, 4]"),
    ("int[] a, int n", 'n: {max: "min(sum(a), 2^3) * abs(-1) // max(1, 2)"}', "[9], 4", "[9], 5"),
    ("String[] g, int n", "n: {max: size(g)/2}", "[ab, cd], 2", "[ab, cd], 3"),
    ("int a", "a: {min: 1, step: 2}", "3", "2"),
    ("String s", "s: {one_of: [left, right]}", "left", "up"),
    ("int a, int[] b", "a: {among: b}", "2, [1, 2]", "3, [1, 2]"),
    ("int a, int b", "a: {differs_from: [0, b]}", "1, 2", "2, 2"),
    ("int x, int y", "y: {avoids: [{x: 0, y: 0}]}", "1, 0", "0, 0"),
    ("String s", 's: {alphabet: "a-c."}', "b.", "d"),
    ("String s, int k", "s: {alphabet: A-Z, alphabet_size: k}", "AB, 2", "AC, 2"),
    ("String s", "s: {length: [1, 2]}", "ab", "abc"),
    ("String s", "s: {length: [2, 6], length_step: 2}", "abcd", "abc"),
    ("int[] a, int[] b", "a: {same_length_as: b}", "[1], [2]", "[1], []"),
    ("int[] a", "a: {distinct: true}", "[1, 2]", "[1, 1]"),
    ("int[] a", "a: {distinct_except: -1}", "[-1, -1, 2]", "[-1, 2, 2]"),
    ("int[] x, int[] y", "y: {distinct_with: x}", "[1, 2], [3, 3]", "[1, 1], [3, 3]"),
    ("int[] a", "a: {sorted: true}", "[1, 1, 2]", "[2, 1]"),
    ("int[] a", "a: {sorted: descending}", "[2, 1]", "[1, 2]"),
    ("int[] a", "a: {permutation: true, min: 1}", "[2, 1]", "[3, 1]"),
    ("int[] a", "a: {sum: [1, 3]}", "[1, 2]", "[2, 2]"),
    ("String s", "s: {occurs: {S: 1, T: [1, inf]}}", "STT", "SST"),
    ("String s", 's: {some_of: "1-9"}', "a1", "a0"),
    ("String s", "s: {first: a}", "ab", "ba"),
    ("int[] a", "a: {last: 0}", "[1, 0]", "[0, 1]"),
    ("String s", 's: {alphabet: "()", balanced: true}', '"()"', '")("'),
    ("int[] p", "p: {tree: true}", "[-1, 0, 0]", "[-1, 2, 0]"),
    ("int[] p", "p: {tree: any order}", "[-1, 2, 0]", "[-1, 2, 1]"),
    ("int[] u, int[] v", "v: {tree: u, min: 1}", "[1, 2], [2, 3]", "[1, 2], [2, 1]"),
    ("int[] u, int[] v", "v: {graph: u}", "[1], [2]", "[1], [1]"),
    (
        "int[] u, int[] v",
        "v: {graph: u, connected: true, min: 1, max: 3}",
        "[1, 2], [2, 3]",
        "[1], [2]",
    ),
    ("String[] g", "g: {element_length: len(g)}", "[ab, cd]", "[ab]"),
    ("String[] g", "g: {rectangular: true}", "[ab, cd]", "[ab, c]"),
    ("String[] g", "g: {each: {sorted: true}}", "[cd, ab]", "[ab, dc]"),
    ("String[] g", "g: {symmetric: true}", "[ab, ba]", "[ab, ab]"),
    ("String[] g", "g: {diagonal: N}", "[NY, YN]", "[NY, YY]"),
    ("String[] g", "g: {symmetric: true, diagonal: N, connected: true}", "[NY, YN]", "[NN, NN]"),
    ("String[] g", "g: {symmetric: true, diagonal: N, tree: true}", "[NY, YN]", "[NYY, YNY, YYN]"),
    ("int[][] e", "e: {columns: [u, v]}, v: {max: 2}", "[[3, 2]]", "[[2, 3]]"),
    ("String s", 's: {shape: "{h:02}:{m:02}"}, h: {max: 23}', '"09:30"', '"9:30"'),
    ("String s", 's: {shape: ["{w:word} {x...}", "{t:token}!"]}', '"go 1 2"', '"go 1 a"'),
    ("String[] s", 's: {joined_shape: "{u} {v},..."}', '["1 2,3", " 4"]', '["1 2,3"]'),
]
# A format, an input that fits it, and one that does not.
FORMATS = [
    ("n k", "1 2", "1"),
    ("k a[2*k]", "1 5 6", "1 5"),
    ("n\na[n]", "2\n5 6", "2\n5"),
    ("x:real s:word", "0.5 ab", "ab 0.5"),
    ("s:line\nn", "a b\n1", "a b\nc"),
    ("n\ns:word[n]", "2\nab c", "2\nab"),
    ("n\nn-1 lines: u v", "2\n1 2", "3\n1 2"),
    ("h w\nh lines: s:chars[w]", "1 2\nab", "1 2\nabc"),
    ("n\nn lines: k a[k]", "2\n1 5\n2 5 6", "2\n1 5\n2 5"),
    ("n\nn lines: a[i+1]", "2\n5\n5 6", "2\n5\n5"),
    ("n\nn records: k; a[k]", "1\n2\n5 6", "1\n2\n5"),
    ("lines until 0 0: a b", "1 2\n0 0", "1 2"),
    ("lines until EOF: a b", "1 2\n3 4", "1 2\n3"),
    ("records until 0: k; a[k]", "1\n5\n0", "1\n5"),
    ("q\nq lines: 1 x | 2 x y", "2\n1 5\n2 5 6", "1\n3 5"),
    ("t tests:\nn", "2\n5\n6", "2\n5"),
    ("tests until 0:\nn", "5\n0", "5"),
    ("tests until EOF:\nn k", "5 6\n7 8", "5 6\n7"),
]


def verified_problems():
    """The names of the problems in cases/ that pass verify, and of those that do not."""
    checks = whole_report("verify")["checks"]
    faulty = {check["problem"] for check in checks if check["status"] in ("failed", "error")}
    return {check["problem"] for check in checks if check["status"] == "passed"} - faulty, faulty


def test_each_rule_tells_legal_arguments_from_illegal_ones():
    for row, (parameters, rules, legal, illegal) in enumerate(RULES):
        for name, args in ((f"Legal{row}", legal), (f"Illegal{row}", illegal)):
            case = f"- {{args: [{args}], expected: 0}}"
            write_problem(f"int f({parameters})", case, f"constraints: {{{rules}}}", name)
    passed, faulty = verified_problems()
    for row, rule in enumerate(RULES):
        assert f"Legal{row}" in passed and f"Illegal{row}" in faulty, rule


def test_each_format_tells_legal_inputs_from_illegal_ones():
    for row, (format, legal, illegal) in enumerate(FORMATS):
        settings = yaml.safe_dump({"interface": "stdio", "input": format})
        for name, text in ((f"Legal{row}", legal), (f"Illegal{row}", illegal)):
            write(f"cases/{name}/problem.yaml", settings)
            write_tests((f"{text}\n", "0\n"), folder=f"cases/{name}/test")
    passed, faulty = verified_problems()
    for row, format in enumerate(FORMATS):
        assert f"Legal{row}" in passed and f"Illegal{row}" in faulty, format


# Layouts of tests

# An input's file, its answer's file, and the id of that case for main.py.
LAYOUTS = [
    ("test/sample-1.in", "test/sample-1.out", "test/sample-1"),
    ("tests/deep/1.in", "tests/deep/1.ans", "tests/deep/1"),
    ("sample/1.in", "sample/1.out", "sample/1"),
    ("samples/1.in", "samples/1.out", "samples/1"),
    ("testcases/1.in", "testcases/1.out", "testcases/1"),
    ("Test_Cases/1.in", "Test_Cases/1.out", "Test_Cases/1"),
    ("data/1.in", "data/1.out", "data/1"),
    ("main_1.in", "main_1.ans", "main_1"),
    ("in1.txt", "ans1.txt", "in1"),
    ("in_1.txt", "out_1.txt", "in_1"),
    ("1.in", "1.ok", "1"),
    ("I.1", "O.1", "I.1"),
    ("in1", "out1", "in1"),
    ("input1.txt", "output1.txt", "input1"),
    ("input1.txt", "answer1.txt", "input1"),
    ("input1.txt", "expected1.txt", "input1"),
    ("main_input1.txt", "main_output1.txt", "main_input1"),
    ("main.in1", "main.out1", "main.in1"),
    ("input/input00.txt", "output/output00.txt", "input/input00"),
    ("in/big", "out/big", "in/big"),
]


@pytest.mark.parametrize(("input", "answer", "id"), LAYOUTS)
def test_each_layout_gives_its_case(input, answer, id):
    write_files({"main.py": TWICE, input: "1\n", answer: "2\n"})
    assert stored_values(solution="main.py") == {id: (("1\n",), "2\n")}


@pytest.mark.parametrize(
    ("solution", "own", "other"),
    [
        ("a.py", "a", "b"),
        ("A_Twice.py", "a_big", "b_big"),
        ("a.py", "tests/a/1", "tests/b/1"),
        ("src/bin/a.py", "tests/1", "elsewhere/1"),
    ],
)
def test_a_file_gets_its_own_tests(solution, own, other):
    write_files({solution: TWICE, "b.py": "print(input())"})
    write_files({f"{own}.in": "1", f"{own}.out": "2", f"{other}.in": "1", f"{other}.out": "1"})
    assert list(stored_values(solution=solution)) == [own]


def test_cph_gives_its_tests_limits_and_file_names():
    files = {"input": {"fileName": "a.in"}, "output": {"fileName": "a.out"}}
    write(f".cph/.main.py_{'0' * 32}.prob", json.dumps(TASK | files))
    [run] = report(write("main.py", FILES))
    assert (run["verdict"], [case["id"] for case in run["cases"]]) == ("AC", ["cph/1", "cph/2"])
    assert (run["time_limit_seconds"], run["memory_limit_bytes"]) == (1.5, 128 << 20)


def test_atcoder_tools_gives_its_time_limit_and_tolerance():
    judge = {"judge_type": "decimal", "diff": 0.1, "error_type": "absolute"}
    metadata = {"sample_in_pattern": "in_*.txt", "timeout_ms": 3000, "judge": judge}
    write_files({"metadata.json": json.dumps(metadata), "in_1.txt": "1", "out_1.txt": "2.0"})
    [run] = report(write("main.py", "print(2.05)"))
    assert (run["verdict"], run["time_limit_seconds"]) == ("AC", 3)


def test_a_hackerrank_program_finds_its_output_path():
    write_tests(("1\n", "2\n"))
    write("solution.py", "import os\nprint(2, file=open(os.environ['OUTPUT_PATH'], 'w'))")
    assert harness.run().passed


VALIDATOR = (
    "import sys\nsys.exit(42 if abs(float(input()) - float(open(sys.argv[2]).read())) < 1 else 43)"
)
MODERN = "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 3, memory: 128}"
PACKAGES = {
    "legacy flags": {
        "problem.yaml": "validator_flags: float_tolerance 0.1\nlimits: {memory: 128}",
        ".timelimit": "3",
    },
    "legacy validator": {
        "problem.yaml": "validation: custom\nlimits: {memory: 128}",
        "domjudge-problem.ini": "timelimit = 3",
        "output_validators/near/near.py": VALIDATOR,
    },
    "2025-09 flags": {
        "problem.yaml": MODERN,
        "data/sample/test_group.yaml": 'output_validator_args: [float_tolerance, "0.1"]',
        "data/secret/test_group.yaml": 'output_validator_args: [float_tolerance, "0.1"]',
    },
    "2025-09 validator": {"problem.yaml": MODERN, "output_validator/near.py": VALIDATOR},
}


@pytest.mark.parametrize("package", PACKAGES)
def test_an_icpc_package_gives_its_cases_limits_and_validator(package):
    write_files(PACKAGES[package])
    write_files({"data/sample/1.in": "1\n", "data/sample/1.ans": "2\n"})
    write_files({"data/secret/big.in": "9\n", "data/secret/big.ans": "18\n"})
    write("submissions/accepted/near.py", "print(2 * int(input()) + 0.05)")
    write("submissions/wrong_answer/far.py", "print(0)")
    runs = {Path(run["solution"]).name: run for run in report("verify")}
    assert {name: run["verdict"] for name, run in runs.items()} == {"near.py": "AC", "far.py": "WA"}
    near = runs["near.py"]
    assert [case["id"] for case in near["cases"]] == ["sample/1", "secret/big"]
    assert (near["time_limit_seconds"], near["memory_limit_bytes"]) == (3, 128 << 20)


# languages.yaml

# A language whose compiler runs the source with the argument `build`, and then copies it.
ROW = """
    toy:
      suffixes: [.toy]
      compile: sh compiler.sh {source} {program} {depends} {folder} {sources}
      run: sh {program} run {memory_mb} {stack_kb} {source} {folder} {sources}
      debug_flags: checked
      debugger_flags: stepped
      version: cat VERSION
      out_of_memory: heap is full
      crash: "panic: .*"
      missing_library: no library
      install: Ask for the toy kit.
      skeleton: "true # an empty toy"
"""
COMPILER = """
    sh "$1" build || exit 1
    { echo "flags='$6 $7' version=$(cat VERSION)"; cat "$1"; } > "$2"
    echo "$2: $1" > "$3"
"""


@pytest.fixture
def toy(monkeypatch):
    """Returns a function that judges a program of the language toy, for the answer `yes`."""
    here = Path.cwd()
    row = ROW.replace("compiler.sh", f"'{here}/compiler.sh'").replace(
        "VERSION", f"'{here}/VERSION'"
    )
    write("config/cpjudge/languages.yaml", row)
    write_files({"compiler.sh": COMPILER.replace("VERSION", f"'{here}/VERSION'"), "VERSION": "1"})
    monkeypatch.setenv("XDG_CONFIG_HOME", str(here / "config"))
    write_tests(("1\n", "yes\n"))

    def judge(running, building="true", **options):
        source = f'if [ "$1" = build ]; then {building}; else {running}; fi'
        return harness.run(write("a.toy", source), **options)

    return judge


def test_a_row_builds_and_runs_with_its_placeholders(toy):
    run = toy(
        '[ $2 = 300 -a $3 -gt 0 -a -f "$4" -a -d "$5" -a -f "$6" ] && echo yes', memory_limit=300
    )
    assert (run.verdict, run.language) == ("AC", "toy")


def test_a_rows_flags_and_version_decide_the_build(toy):
    assert toy("echo $flags", debug=True).results[0].actual == "checked\n"
    assert "stepped" in cpjudge("debug", "a.toy", stdin=subprocess.DEVNULL).stdout
    assert toy("echo $version").results[0].actual == "1\n"
    write("VERSION", "2")
    assert report("a.toy")[0]["cases"][0]["actual"] == "2\n"


def test_a_rows_patterns_explain_its_failures(toy):
    assert toy("echo heap is full >&2; exit 1").verdict == "MLE"
    [crash] = toy("echo 'panic: lost' >&2; echo bye >&2; exit 1").results
    assert crash.verdict == "RE" and "panic: lost" in crash.reason
    assert toy("true", building="echo typo; exit 1").verdict == "CE"
    with pytest.raises(harness.InputError, match="no library"):
        toy("true", building="echo no library; exit 1")


def test_a_row_has_its_skeleton_and_its_advice_and_may_lie_anywhere(toy):
    assert cpjudge("new", ".", "--lang", "toy").returncode == 0
    assert "an empty toy" in Path("solution.toy").read_text()
    other = write("other.yaml", ROW.replace("sh compiler.sh", "no-such-compiler"))
    done = cpjudge("solution.toy", env={"CPJUDGE_LANGUAGES": str(other)})
    assert done.returncode == 2 and "Ask for the toy kit." in done.stderr


# Sources of cpjudge import. The importer's own tests write one in each layout.

STATEMENT = """\
Problem Statement
It\u2019s short.
Definition
Class:{name}
Method:f
Parameters:String
Returns:int
Method signature:int f(String s)
Examples
0)
\xa0\xa0\xa0\xa0
"caf\xe9 \u20ac"
Returns: 6
"""


def test_a_statement_imports_in_every_encoding_as_text_or_as_a_page():
    page = "<html><body>" + "".join(f"<p>{line}</p>\n" for line in STATEMENT.splitlines())
    encodings = [*UNICODE_FORMS.values(), ("cp1252", "")]
    sources = [
        (mark + text, encoding) for encoding, mark in encodings for text in (STATEMENT, page)
    ]
    Path("saved").mkdir()
    for number, (text, encoding) in enumerate(sources):
        text = text.format(name=f"P{number}").replace("\n", "\r\n")
        Path("saved", str(number)).write_bytes(text.encode(encoding))
    assert cpjudge("import", "saved", "--into", "archive").returncode == 0
    imported = [
        yaml.safe_load(path.read_bytes()) for path in Path().glob("archive/*/archived.yaml")
    ]
    assert imported == [[{"name": 0, "args": {"s": "caf\xe9 \u20ac"}, "expected": 6}]] * len(
        sources
    )
