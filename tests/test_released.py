"""What version 0.1.0 promised to keep: its library, commands, reports and files.

These tests use only that public surface, so they pass on 0.1.0 too. It wrote the files in
released/, which must never be regenerated.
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
from helpers import cpjudge, identity_cases, python_solution, report, write, write_problem

WRITTEN_BY_THE_RELEASE = Path(__file__).with_name("released") / "Words"


def stored_values(**options):
    """Each case's arguments and answer, as the library reads them for solution.py."""
    cases = (result.case for result in harness.run(**options).results)
    return {case.id: (case.args, case.expected) for case in cases}


def solution_of(name, method):
    write("solution.py", f"class {name}:\n    def {method}(self, *args):\n        return 0\n")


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


# Commands

JUDGING = "-p --problem -j --jobs --time-limit --memory-limit --python --debug"
RUNNING = f"{JUDGING} --cases -k -x --fail-fast -v --verbose --watch --json --junit --markdown"
FLAGS = {
    "run": RUNNING,
    "call": JUDGING,
    "compare": f"{RUNNING} --repeat",
    "stress": f"{JUDGING} --against --seed --seconds --save",
    "generate": f"{JUDGING} --count --seed --out",
    "verify": JUDGING,
    "import": "--into -p --problem",
    "new": "--lang --out",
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


def test_the_json_report_of_compare_has_each_round(half_right):
    runs = report("compare", "solution.py", "cases/P/reference.py", "--repeat", "2")
    assert [len(run["cases"][0]["round_seconds"]) for run in runs] == [2, 2]


def test_the_json_report_spells_doubles_that_are_not_finite():
    write_problem("double[] f(double n)", "- {args: [.nan], expected: [.inf, -.inf]}")
    python_solution("return None")
    [case] = report()[0]["cases"]
    assert (case["args"], case["expected"]) == ({"n": "NaN"}, ["Infinity", "-Infinity"])
    assert case["actual"] is None


# Problem and case files


def test_the_files_that_the_release_wrote_open_to_the_same_values():
    shutil.copytree(WRITTEN_BY_THE_RELEASE, "cases/Words")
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
    shutil.copytree(WRITTEN_BY_THE_RELEASE, "cases/Words")
    solution_of("Words", "weigh")
    shutil.copy("solution.py", "cases/Words/reference.py")
    assert cpjudge("generate", "-p", "Words", "--count", "3").returncode == 0
    assert len(stored_values(pattern="generated")) == 3


def test_every_key_of_problem_yaml_and_every_hook_counts():
    keys = """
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
