import json
from pathlib import Path

import pytest

import harness
from harness.languages.language import Language
from harness.languages.table import LANGUAGES, languages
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
        ("c:\n  imports: cobol", ":2: imports can be c, csharp, go"),
        ("c:\n  environment: A=1", ":2: "),
        ("c:\n  debug_allowance: 0", ":2: debug_allowance must be a whole number"),
        ("c:\n  compile: cc -std={dialect}", ":2: c needs dialects"),
        ("c:\n  out_of_memory: (", ":2: out_of_memory is not a regular expression"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, says):
    path = rows(text)
    with pytest.raises(harness.InputError) as raised:
        harness.run(write("a.py", "print(42)"))
    assert f"{path}{says}" in str(raised.value)


@pytest.mark.parametrize(("megabytes", "verdict"), [(190, "AC"), (300, "MLE")])
def test_a_jvm_that_a_row_starts_is_judged_by_its_heap(megabytes, verdict):
    require("javac")
    rows(
        "java:\n  compile: javac -d {folder} {source}\n  run: java -Xmx{memory_mb}m -cp {folder} A"
    )
    body = f"byte[] a = new byte[{megabytes} << 20]; java.util.Arrays.fill(a, (byte) 42);"
    main = f"public static void main(String[] s) {{ {body} System.out.println(a[9]); }}"
    assert harness.run(write("A.java", f"class A {{ {main} }}"), time_limit=20).verdict == verdict


def test_a_row_can_say_all_that_a_built_in_one_does():
    for language in LANGUAGES.values():
        if language.run:
            row = {key: value for key, value in language._asdict().items() if value}
            row["environment"] = dict(language.environment)
            rows(json.dumps({"copy": {key: row[key] for key in row.keys() - {"name"}}}))
            copy = languages()["copy"]
            assert copy._replace(name=language.name, variables=language.variables) == language
            assert set(copy.variables) >= set(language.variables)


@pytest.mark.parametrize(("name", "suffix"), [("kotlin", ".kt"), ("csharp", ".cs"), ("k", ".kt")])
def test_a_row_from_before_a_language_was_built_in_inherits_nothing(name, suffix):
    rows(f"{name}:\n  suffixes: [{suffix}]\n  run: sh {{source}}")
    own = Language(name, (suffix,), run="sh {source}", may_use_any_source=True)
    assert languages()[name] == own
    assert harness.run(write(f"a{suffix}", "echo 42")).passed
