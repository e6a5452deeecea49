import shlex

import pytest

import harness
from harness.checkers.icpc import default_validator
from harness.model.case import Case
from harness.model.content import Content
from harness.model.formatting import MB
from helpers import cpjudge, report, require, write

ECHO = "print(input())"
VALIDATOR = """
import sys
_, input_path, answer_path, feedback, *flags = sys.argv
if int(input()) % 10 == int(open(answer_path).read()):
    sys.exit(42)
open(feedback + "judgemessage.txt", "w").write("wrong last digit " + " ".join(flags))
sys.exit(43)
"""


def judged(source, name="a.py"):
    (run,) = report(write(name, source), "-p", "pkg")
    return {case["id"]: case["verdict"] for case in run["cases"]}


def refusal(source=ECHO):
    done = cpjudge(write("a.py", source), "-p", "pkg")
    assert done.returncode == 2, done.stdout + done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("flags", "answer", "output", "is_accepted"),
    [
        ("", b"Yes 1\n", b" yES\x0b\x0c1", True),
        ("", "\xc9".encode(), "\xe9".encode(), False),
        ("", b"1.0", b"1", False),
        ("", b"1", b"1 1", False),
        ("case_sensitive", b"Yes", b"yes", False),
        ("space_change_sensitive", b"a b\n", b"A b\n", True),
        ("space_change_sensitive", b"a b\n", b"a b", False),
        ("space_change_sensitive", b"a b\n", b"a\tb\n", False),
        ("float_tolerance 1e-6", b"1000000007", b"1000000008", True),
        ("float_tolerance 1e-6", b"0.0314", b"3.14e-2", True),
        ("float_tolerance 1e-6", b"1", b"nan", False),
        ("float_tolerance 1e-6", b"inf", b"1e999", False),
        ("float_absolute_tolerance 0.1", b"100", b"101", False),
        ("float_relative_tolerance 0.1", b"100", b"109", True),
        ("float_relative_tolerance 0.1", b"0", b"0.01", False),
        ("float_relative_tolerance 0.5", b"1", b"1.9", False),
        ("float_absolute_tolerance 0.1 float_relative_tolerance 0.01", b"0 100", b".1 101", True),
        ("float_tolerance 0", b"1.0", b"1", True),
    ],
)
def test_the_default_validator_follows_its_flags(flags, answer, output, is_accepted):
    case = Case("1", Content(), Content(answer))
    found = default_validator(flags.split()).check(case, Content(output, is_verbatim=True))
    assert (not found.reason) == is_accepted


def test_cases_come_from_groups_and_links_in_order_and_hidden_files_are_none(package):
    data = package(files={"data/secret/.0.in": "", "data/invalid_input/1.in": ""}) / "data"
    (data / "secret/linked").symlink_to("../sample")
    for suffix in ("in", "ans"):
        (data / f"secret/1.{suffix}").symlink_to(f"../sample/1.{suffix}")
    ids = ["sample/1", "secret/1", "secret/2", "secret/large/3", "secret/linked/1"]
    assert list(judged(ECHO).items()) == [(id, "AC") for id in ids]


def test_a_file_in_a_package_finds_it_and_is_told_which_limit_was_assumed(package):
    package(files={"submissions/accepted/a.py": ECHO})
    done = cpjudge("pkg/submissions/accepted/a.py")
    assert (done.returncode, "10 s is assumed" in done.stdout + done.stderr) == (0, True)
    assert harness.run("pkg/submissions/accepted/a.py", time_limit=5).problem.warnings == ()


@pytest.mark.parametrize(
    "files",
    [
        {"problem.yaml": "limits: {time_limit: 1.5, memory: 64}"},
        {"problem.yaml": "limits: {memory: 64}", ".timelimit": "1.5\n"},
        {"problem.yaml": "limits: {memory: 64}", "domjudge-problem.ini": "timelimit = '1.5'\n"},
    ],
)
def test_a_time_limit_is_read_from_any_of_its_places(package, files):
    limits = harness.run(write("a.py", ECHO), package(files=files)).problem.limits
    assert (limits.seconds, limits.memory_bytes, limits.output_bytes) == (1.5, 64 * MB, 8 * MB)


@pytest.mark.parametrize(
    ("is_new", "files"),
    [
        (False, {"data/testdata.yaml": "output_validator_flags: float_tolerance 0.5", "data/secret/testdata.yaml": "on_reject: break", "data/sample/testdata.yaml": "output_validator_flags: ''"}),
        (True, {"data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 0.5]"}),
        (True, {"data/test_group.yaml": "output_validator_args: [float_tolerance, 0.5]", "data/sample/1.yaml": "output_validator_args: []"}),
    ],
)  # fmt: skip
def test_the_nearest_setting_of_the_flags_holds(package, is_new, files):
    package(files=files, is_new=is_new)
    assert list(judged("print(int(input()) + 0.1)").values()) == ["WA", "AC", "AC"]


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        ("validation: custom\nvalidator_flags: strict", {"output_validators/v/v.py": VALIDATOR}),
        ("validation: custom\nvalidator_flags: strict", {"output_validators/a.py": "exit(42)", "output_validators/b.py": VALIDATOR}),
        ("problem_format_version: 2025-09", {"output_validator/v.py": VALIDATOR, "data/secret/test_group.yaml": "output_validator_args: [strict]"}),
        ("problem_format_version: 2025-09", {"output_validator/v.txt": VALIDATOR, "output_validator/build": "echo 'python3 \"${0%run}v.txt\" \"$@\" strict' > run"}),
    ],
)  # fmt: skip
def test_a_custom_validator_decides_and_its_message_is_the_reason(package, settings, files):
    package(settings, files)
    (run,) = report(write("a.py", "print(10 + min(int(input()), 2))"), "-p", "pkg")
    assert [case["verdict"] for case in run["cases"]] == ["AC", "AC", "WA"]
    assert run["cases"][2]["reason"] == "wrong last digit strict"


@pytest.mark.parametrize("validator", ["exit(0)", "exit(1)", "1 / 0", "def"])
def test_a_validator_that_gives_no_verdict_is_the_problems_fault(package, validator):
    package(files={"output_validator/v.py": validator}, is_new=True)
    assert "failed on s" in refusal()


def test_a_validator_may_print_a_stack_trace_with_its_verdict(package):
    require("node")
    validator = "console.error(new Error('no number').stack); process.exit(43)"
    package(files={"output_validator/v.js": validator}, is_new=True)
    assert set(judged(ECHO).values()) == {"WA"}


def test_a_build_script_may_name_the_folder_that_it_ran_in(package):
    build = 'echo "exec sh $PWD/v.txt" > run'
    files = {"output_validator/v.txt": "exit 42", "output_validator/build": build}
    package(files=files, is_new=True)
    assert [set(judged(ECHO).values()) for _ in range(2)] == [{"AC"}] * 2


@pytest.mark.parametrize(("limits", "verdict"), [("", "AC"), ("limits: {output: 1}", "OLE")])
def test_a_conversation_is_limited_only_if_the_package_says_so(package, limits, verdict):
    listener = "import sys\nsys.stdin.buffer.read()\nexit(42)"
    package(f"type: interactive\n{limits}", {"output_validator/v.py": listener}, is_new=True)
    assert set(judged("print('x' * (9 << 20))").values()) == {verdict}


def test_samples_that_are_only_for_the_statement_are_no_cases(package):
    package(files={"data/sample/statement/1.in": "", "data/sample/download/1.in": ""}, is_new=True)
    assert list(judged(ECHO)) == ["sample/1", "secret/2", "secret/large/3"]


def test_a_key_that_is_not_enforced_is_named_and_one_without_effect_is_not(package):
    package("allow_file_writing: false\nverified: a\nlimits: {time_limit: 5, generator_time: 9}")
    (warning,) = harness.run(write("a.py", ECHO), "pkg").problem.warnings
    assert "allow_file_writing" in warning


def test_an_interactive_package_runs_its_validator_against_the_solution(package):
    talker = "import sys\nprint(n := int(open(sys.argv[1]).read()), flush=True)\nexit(42 if int(input()) == n else 43)"
    package("type: interactive", {"output_validator/v.py": talker}, is_new=True)
    assert list(judged("print(min(int(input()), 2))").values()) == ["AC", "AC", "WA"]


def test_a_case_gives_the_solution_its_arguments_and_files(package):
    files = {"data/sample/1.yaml": "args: [x.in]", "data/sample/1.files/x.in": "1"}
    package(files=files | {"include/default/empty.txt": ""}, is_new=True)
    source = (
        "import sys\nprint(open(sys.argv[1]).read() if sys.argv[1:] else open('empty.txt').read())"
    )
    assert judged(source) == {"sample/1": "AC", "secret/2": "WA", "secret/large/3": "WA"}


def test_included_files_and_constants_are_built_into_a_submission(package):
    require("g++")
    files = {
        "include/python3/__main__.py": "import a\nprint(a.solve(int(input())) - {{shift}})",
        "include/cpp/shift.h": "const int shift = {{shift.value}};",
        "submissions/accepted/a.py": "def solve(n): return n + {{shift}}",
        "submissions/accepted/b.cpp": '#include <cstdio>\n#include "shift.h"\nint main() { putchar(getchar() + shift - 7); }',
    }
    package("constants: {shift: 7}\nlimits: {time_limit: 5}", files, is_new=True)
    done = cpjudge("verify", "pkg")
    assert (done.returncode, done.stdout.count("AC on all 3")) == (0, 2), done.stdout
    assert (
        cpjudge("debug", "pkg/submissions/accepted/a.py", "-k", "sample/1", input="").returncode
        == 0
    )


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": "validation: custom multi-pass"}, "yaml:1: multi-pass problems are not"),
        ({"problem.yaml": "validation: custom score"}, "needs type: scoring"),
        ({"problem.yaml": "type: [pass-fail, multi-pass]"}, "multi-pass problems are not"),
        ({"problem.yaml": "type: submit-answer"}, "submit-answer problems are not"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, 'version "2031-01" is not supported'),
        ({"problem.yaml": "validator_flag: x"}, "did you mean validator_flags?"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "followed by a number"),
        ({"problem.yaml": "validator_flags: case_sensitiv"}, "did you mean case_sensitive?"),
        ({"problem.yaml": "validation: custom"}, "has no output_validator"),
        ({"problem.yaml": "limits:\n  memory: lots"}, "problem.yaml:2: memory must be a number"),
        ({"problem.yaml": "languages: [cpp]"}, "allows only cpp"),
        ({"static_validator/v.py": ""}, "static validators are not supported"),
        ({"domjudge-problem.ini": "special_compare=float"}, "special_compare is not supported"),
        ({"data/testdata.yaml": "grader_flags: ignore_sample"}, "testdata.yaml:1: the grader flag"),
        ({"data/secret/testdata.yaml": "grading: custom"}, "a custom grader is not supported"),
        ({"data/secret/4.in": ""}, "4.in: this input has no answer"),
    ],
)
def test_a_package_that_we_would_misjudge_is_refused(package, files, cause):
    with pytest.raises(harness.InputError) as caught:
        harness.run(write("a.py", ECHO), package(files=files))
    assert cause in str(caught.value)


@pytest.mark.parametrize(("target", "cause"), [("gone", "leads nowhere"), (".", "leads back")])
def test_a_broken_link_is_named(package, target, cause):
    (package() / "data/secret/more").symlink_to(target)
    assert f"secret/more: this link {cause}" in refusal()


def test_a_case_of_your_own_joins_the_secret_ones(package):
    package()
    assert cpjudge("add", "-p", "pkg", "--expected", "5", "4").returncode == 0
    assert list(judged(ECHO).values()).count("WA") == 1


@pytest.mark.parametrize("command", [["verify", "pkg"], ["pkg/submissions/accepted/a.py"]])
def test_a_lone_answer_and_a_name_that_the_format_ignores_are_named(package, command):
    files = {
        "data/secret/lost.ans": "1",
        "data/secret/2 (copy).in": "1",
        "data/secret/a b/1.in": "",
    }
    package("limits: {time_limit: 5}", files | {"submissions/accepted/a.py": ECHO})
    done = cpjudge(*command, env={"COLUMNS": "500"})
    assert done.returncode == 0
    for name in ("secret/lost.ans", "secret/2 (copy).in", "secret/a b"):
        assert name in done.stdout + done.stderr


@pytest.mark.parametrize("use", ["from .util import OK", "from util import OK", "from . import OK"])
def test_a_validator_may_be_a_python_module(package, use):
    files = {
        "__init__.py": "OK = 42",
        "__main__.py": f"{use}\nexit(OK)",
        "util.py": "OK = 42",
        "main.py": "def main(): pass",
    }
    package(files={f"output_validator/{name}": files[name] for name in files}, is_new=True)
    assert set(judged("print(0)").values()) == {"AC"}


@pytest.mark.parametrize(
    ("setting", "verdict"),
    [
        ("{name: picky, flags: lax}", "AC"),
        ("{name: picky}", "WA"),
        ("{flags: lax}", "AC"),
        ("easy", "AC"),
        ("strict", "WA"),
    ],
)
def test_a_group_may_name_its_validator_and_that_ones_flags(package, setting, verdict):
    files = {
        "output_validators/easy.py": "exit(42)",
        "output_validators/picky/v.py": "import sys\nexit(42 if sys.argv[4:] == ['lax'] else 43)",
        "data/secret/testdata.yaml": f"output_validator_flags: {setting}",
    }
    package("validation: custom", files)
    assert list(judged(ECHO).values()) == ["WA", verdict, verdict]


def test_a_validator_that_a_group_names_must_be_there(package):
    setting = {"data/secret/testdata.yaml": "output_validator_flags: {name: other}"}
    package("validation: custom", {"output_validators/v.py": "exit(42)"} | setting)
    assert "testdata.yaml:1" in (said := refusal()) and "other" in said


def test_a_validator_whose_thread_dies_gives_no_verdict(package):
    source = "import threading\nthreading.Thread(target=lambda: [][0]).start()\nexit(42)"
    package(files={"output_validator/v.py": source}, is_new=True)
    assert "IndexError" in refusal()


def test_a_validator_cannot_change_the_packages_cases(package):
    source = "import sys\nfor path in sys.argv[1:3]: open(path, 'w').close()\nexit(42)"
    folder = package(files={"output_validator/v.py": source}, is_new=True)
    judged(ECHO)
    assert [path.read_text() for path in folder.glob("data/sample/*")] == ["1\n", "1\n"]


def test_the_command_that_infers_a_time_limit_works_as_it_is_printed(package):
    folder = package(files={"submissions/accepted/a.py": ECHO}, name="my contest/it's")
    (warning,) = harness.run(write("a.py", ECHO), folder).problem.warnings
    done = cpjudge(*shlex.split(warning.rpartition("cpjudge ")[2]))
    assert (done.returncode, "inferred" in done.stdout) == (0, True)
