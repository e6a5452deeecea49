from pathlib import Path

import pytest

import harness
from helpers import cpjudge, require, write


@pytest.fixture(autouse=True)
def one_test(monkeypatch):
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(Path("config").absolute()))


def rows(text):
    return write("config/cpjudge/languages.yaml", text)


def test_a_user_adds_an_interpreted_language():
    rows("shell:\n  suffixes: [.sh]\n  run: sh {source}")
    run = harness.run(write("it's $(mine) {source}.sh", "read n; echo $((2 * n))"))
    assert (run.language, run.verdict) == ("shell", "AC")


def test_a_user_adds_a_compiled_language_in_a_file_that_a_variable_names():
    row = """
        doubled:
          suffixes: .dbl
          compile: sh -c 'sed s/TWO/2/ "$0" > "$1"/main' {source} {folder}
          run: sh {folder}/main
    """
    env = {"CPJUDGE_LANGUAGES": str(write("mine.yaml", row))}
    assert cpjudge(write("a.dbl", "read n; echo $((TWO * n))"), env=env).returncode == 0


def test_a_user_changes_one_key_of_a_row():
    require("cc")
    solution = write("a.c", '#include <stdio.h>\nint main() { printf("%d", ANSWER); }')
    assert harness.run(solution).verdict == "CE"
    rows("c: {compile: 'cc -DANSWER=42 -o {program} {sources}'}")
    assert harness.run(solution).verdict == "AC"


def test_a_user_gives_a_suffix_to_another_language():
    rows("python: {suffixes: [.py, .c]}")
    assert harness.run(write("a.c", "print(42)")).passed


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("- ruby", ":1: expected a language's name"),
        ("ruby:\n  run: ruby {source}", ":2: ruby needs suffixes"),
        ("ruby:\n  suffixes: [.rb]", ":2: ruby needs run"),
        ("c:\n  compiel: cc", ':2: unknown key "compiel" in c; did you mean compile?'),
        ("c:\n  run: x {sorce}", ":2: run has no placeholder {sorce}; did you mean source?"),
        ("c:\n  run: {program}", ":2: run must be text, not a list; put it in quotes"),
        ("c:\n  run: x 'y", ":2: cannot split"),
        ("c:\n  out_of_memory: (", ":2: out_of_memory is not a regular expression"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, says):
    path = rows(text)
    with pytest.raises(harness.InputError) as raised:
        harness.run(write("a.py", "print(42)"))
    assert f"{path}{says}" in str(raised.value)
