import math
import resource
import sys
import tracemalloc
from pathlib import Path

import pytest
import yaml

from harness.errors import InputError
from harness.interfaces.call.signature import parse_signature
from harness.sources.classes.case_file import parse_cases, read_cases
from harness.sources.finder import find_problem
from helpers import cpjudge, identity_cases, python_solution, write, write_problem


def read(text, signature="int f(int n, int[] a)"):
    path = Path("mine.yaml")
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_cases(path, parse_signature(signature))


def value(type, text):
    return read(f"- args: []\n  expected: {text}\n", f"{type} f()")[0].expected


@pytest.mark.parametrize(
    ("type", "text", "meant"),
    [
        ("int[]", "{1, 1, 3}", [1, 1, 3]),
        ("int[]", "{-1,-1}", [-1, -1]),
        ("int[]", "{}", []),
        ("int[][]", "{{3, 3}, {}, {3, 3}}", [[3, 3], [], [3, 3]]),
        ("String[]", '{"a, b", "a, b", ""}', ["a, b", "a, b", ""]),
        ("String[]", '["a,\xa0b",\xa0"c"]', ["a,\xa0b", "c"]),
        ("int", "010", 10),
        ("int", "08", 8),
        ("int", "+5", 5),
        ("int", "\u22125", -5),
        ("int", "1,000,000", 10**6),
        ("int", "10^9", 10**9),
        ("long", "1e18", 10**18),
        ("long", "-9223372036854775808L", -(2**63)),
        ("double", "1e-9", 1e-9),
        ("double", "1.8E-4", 0.00018),
        ("double", "-.5", -0.5),
        ("double", "3", 3.0),
        ("double", "-Infinity", -math.inf),
        ("double", ".inf", math.inf),
        ("boolean", "TRUE", True),
        ("String", "NO", "NO"),
        ("String", "null", "null"),
        ("String", "010", "010"),
        ("String", "1:30", "1:30"),
        ("char", "'#'", "#"),
    ],
)
def test_a_value_means_what_its_type_says(type, text, meant):
    assert repr(value(type, text)) == repr(meant)


CLEAN = "- name: one\n  args: {n: 6, a: [1, 3]}\n  expected: 7\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        ("# caf\xe9\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # why\n\n\t\n"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace("  ", "\xa0\xa0"),
        CLEAN.replace("{n: 6, a: [1, 3]}", "[6, {1, 3}]"),
        CLEAN.replace("{n: 6, a: [1, 3]}", "{a: [1, 3], <<: {n: 6, a: []}}"),
        CLEAN.replace("{n: 6, a: [1, 3]}", "\n    - 6\n    - - 1\n      - 3"),
        CLEAN.replace(" ", "\xa0").replace("\n", "\xa0\n"),
        f"```yaml\n{CLEAN}```\n",
        "---\n" + CLEAN + "...\n",
        '[{"name": "one", "args": [6, [1, 3]], "expected": 7}]',
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(saved):
    (case,) = read(saved)
    assert (case.id, case.args, case.expected) == ("mine/one", (6, [1, 3]), 7)


@pytest.mark.parametrize(
    ("second_case", "line", "cause"),
    [
        ("- args: [1, []]", 4, "no expected value"),
        ("- args: [1, []]\n  expected:", 5, "expected has no value"),
        ("- args: [1, []]\n  expect: 1", 5, "did you mean expected"),
        ("- args: [1, []]\n  expected: 1\n  expected: 2", 6, "expected is repeated"),
        ("- args: {n: 1, a: [], n: 2}\n  expected: 1", 4, "n is repeated"),
        ("- args: {n: 1}\n  expected: 1", 4, "args lacks a"),
        ("- args: {n:1, a: []}\n  expected: 1", 4, "space after the colon"),
        ("- args: [1]\n  expected: 1", 4, "takes 2 arguments"),
        ("- args: [1, [2,\n    x]]\n  expected: 1", 5, r"a\[1\] must be an int"),
        ("- args: [1.5, []]\n  expected: 1", 4, "n must be an int"),
        ("- args: [1, 2]\n  expected: 1", 4, r"a must be an int\[\]"),
        ("- args: [2147483648, []]\n  expected: 1", 4, "past the 32 bits"),
        ("- args: [1, []]\n  expected: " + "9" * 9000, 5, "past the 32 bits"),
        ("- {name: one, args: [1, []], expected: 1}", 4, "taken by the case on line 1"),
        ("- args: [1, []\n  expected: 1", 5, "not valid YAML"),
        ("- args: [1, []]\n\texpected: 1", 5, "tab"),
        ("- args: [1, []]\n  expected: \x01", 5, "control character"),
        ("- args: &a [1, *a]\n  expected: 1", 4, "no anchor"),
        ("- " + "[" * 30_000, 4, "nested deeper"),
    ],
)
def test_a_mistake_is_named_with_file_line_and_cause(second_case, line, cause):
    with pytest.raises(InputError, match=f"^mine.yaml:{line}: .*{cause}"):
        read(CLEAN + second_case)


@pytest.mark.parametrize(
    ("type", "text", "cause"),
    [
        ("double", "0,5", "decimal point"),
        ("double", "1e999", "too large"),
        ("int", "1.000", "thousands"),
        ("int[]", "[5, 100\n    200, 7]", "must be an int"),
        ("int[]", "{1,000,000, 5}", "a comma ends a number"),
        ("String", "#..#", "quote one that begins with #"),
        ("String", "!wow", "tag"),
        ("String", "\u201cword\u201d", "curly quote"),
        ("char", "ab", "2 characters"),
    ],
)
def test_an_ambiguous_value_is_refused_and_not_guessed(type, text, cause):
    with pytest.raises(InputError, match=cause):
        value(type, text)


def test_a_string_in_a_legacy_encoding_is_refused():
    with pytest.raises(InputError, match="save the file as UTF-8"):
        read("- {args: [], expected: caf\xe9}".encode("cp1252"), "String f()")


@pytest.mark.parametrize(
    "written",
    [
        "|\n    a\n    \t#b\n    c",
        "|\n    \t\n    a\n    \t\n    ```\n    c",
        "|\n    \t#b\n    c",
        "|2\n    \t#b\n    c",
        "|-\n    \xa0a\xa0\n    b,\xa0c:\xa0[\xa0]\xa0#\n    \xa0",
        ">\n    a\u3000\n    \t#b\n    -\xa0c",
        "a,\xa0b\xa0[\xa0c]",
        "it's\xa0\U0001f600,\xa0fine",
        '"a,\xa0\n    \xa0b\n```\n    c"',
        "'a''\xa0#b'",
    ],
)
@pytest.mark.parametrize("pasted", ["", "```\n# caf\xe9 \U0001f600\n\t\n"], ids=["clean", "pasted"])
def test_nothing_edits_inside_a_value(written, pasted):
    clean = f"- expected: {written}\n"
    text = pasted + clean + ("-\xa0expected:\xa0x\xa0\n```\n" if pasted else "- expected: x\n")
    meant = [yaml.safe_load(clean)[0]["expected"], "x"]
    assert [case.expected for case in read(text, "String f()")] == meant


def test_a_block_that_is_indented_with_no_break_spaces_loses_only_those():
    text = "- expected: |\n    a\n      b\n".replace(" ", "\xa0")
    assert read(text, "String f()")[0].expected == "a\n  b\n"


def test_a_tab_on_an_empty_line_short_of_a_blocks_indentation_is_layout():
    text = "- expected: |\n  \t\n    a\n  \t\n    b\n\t\n"
    assert read(text, "String f()")[0].expected == "\na\n\nb\n"


def test_aliases_that_multiply_are_refused():
    levels = "".join(f"  - &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12))
    with pytest.raises(InputError, match="aliases expand"):
        read(f"- note:\n  - &a0 [1]\n{levels}")


def test_aliases_cannot_get_round_the_limit_on_nesting():
    levels = "".join(f"  - &a{i + 1} {{<<: *a{i}}}\n" for i in range(2000))
    with pytest.raises(InputError, match="nested deeper"):
        read(f"- note:\n  - &a0 {{}}\n{levels}")


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(InputError, match="limit of 32 MB"):
        read(b"#" * (33 << 20))


def test_a_case_may_hold_a_hundred_thousand_numbers():
    numbers = list(range(100_000))
    first, second = read(
        f"- {{args: &big [1, {numbers}], expected: 1}}\n- {{args: *big, expected: 1}}"
    )
    assert first.args[1] == second.args[1] == numbers


@pytest.mark.parametrize("brackets", ["[]", "{}"])
@pytest.mark.slow
def test_a_number_takes_few_bytes_to_read(brackets):
    text = f"- {{args: [1, {brackets[0]}{'7,' * 50_000}{brackets[1]}], expected: 1}}"
    tracemalloc.start()
    try:
        parse_cases(text, parse_signature("int f(int n, int[] a)"), "")
        assert tracemalloc.get_traced_memory()[1] < 50_000 * 50
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_ten_million_numbers_are_judged_in_a_gigabyte():
    cases = f"- {{args: [[{'1,' * 10_000_000}]], expected: 10000000}}"
    write_problem("int f(int[] n)", cases, "limits: {time: 60s}")
    python_solution("return len(n)")
    done = cpjudge(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1_024_000_000,) * 2))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("pattern", "names"), [("main/1", ["1"]), ("/1", ["1", "10", "11"]), ("main/?0", ["10"])]
)
def test_a_pattern_is_an_id_or_else_a_part_of_one(pattern, names):
    write_problem(cases=identity_cases(*range(12)))
    assert [case.name for case in find_problem("P").chosen_cases((), pattern)] == names


def test_every_visible_yaml_file_counts():
    folder = write_problem()
    write(folder / "more.yml", identity_cases(2))
    write(folder / "._main.yaml", "\0junk")
    assert [case.id for case in find_problem("P").chosen_cases()] == ["main/0", "more/0"]


def test_two_files_cannot_share_ids():
    write(write_problem() / "main.yml", identity_cases(2))
    with pytest.raises(InputError, match="share ids"):
        find_problem("P").chosen_cases()
