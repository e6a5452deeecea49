"""Every file that looks like a test or a solution is judged, or accounted for in the output."""

import json
import tempfile
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from repositories import DOUBLES

from helpers import cpjudge, write

PROGRAMS = ["main.py", "a.py", "B.py", "1.py", "2.py", "brute.py", "milk.py", "gen_x.py", "x.rb"]
PLACES = ["", "test/", "Tests/a/", "examples/"]
STEMS = ["1", "2", "a", "a_1", "B2", "c", "milk", "sample-1", "main", "Big"]
SHAPES = [  # an input, and its answer if it has one
    ("{}.in", "{}.out"),
    ("{}.IN", "{}.ans"),
    ("{}.in.txt", "{}.out.txt"),
    ("{}_input0.txt", "{}_output0.txt"),
    ("Input_{}.txt", "Output_{}.txt"),
    ("{}.input", "{}.result"),
    ("{}.in", None),
]

a_test = st.tuples(st.sampled_from(PLACES), st.sampled_from(STEMS), st.sampled_from(SHAPES))
a_folder = st.tuples(
    st.sets(st.sampled_from(PROGRAMS), max_size=3),
    st.lists(a_test, max_size=4, unique_by=lambda test: test[:2]),
)


def lay_out(folder, programs, tests):
    """Writes the files, and returns the programs and the inputs among them."""
    files = [write(folder / name, DOUBLES) for name in sorted(programs)]
    for place, stem, (input, answer) in tests:
        files.append(write(folder / (place + input.format(stem)), "1"))
        if answer:
            write(folder / (place + answer.format(stem)), "2")
    return files


def accounts_for(file, folder, report):
    """A warning names a file by its path or, in a list at its end, by the case's id."""
    listed = [each["solution"] for part in ("runs", "errors", "skipped") for each in report[part]]
    judged = [case["input"] for run in report["runs"] for case in run["cases"]]
    if str(file) in listed + judged:
        return True
    warnings = [warning for run in report["runs"] for warning in run["warnings"]]
    lists = (text.rpartition(": ")[2] for text in warnings if f"-p {folder}:" in text)
    ids = {id for text in lists for id in text.split(", ")}
    is_named = any(str(file) in text or f"the tests in {file.parent} " in text for text in warnings)
    if is_named or str(file.relative_to(folder).with_suffix("")) in ids:
        return True
    # The tests of a solution that could not be judged go under its name.
    unknown = [each for each in report["skipped"] if each["reason"] == "unknown language"]
    unjudged = [Path(each["solution"]) for each in report["errors"] + unknown]
    return file.name not in PROGRAMS and any(each.parent == folder for each in unjudged)


@settings(max_examples=30, phases=[Phase.generate])
@given(a_folder, a_folder)
def test_every_test_and_solution_is_judged_or_named(outer, inner):
    root = Path(tempfile.mkdtemp(dir="."))
    write(root / "other/main.py", DOUBLES)
    folders = {root / "p": outer, root / "p/q": inner}
    files = {file: each for each, parts in folders.items() for file in lay_out(each, *parts)}
    report = json.loads(cpjudge(root, "-j", "1", "--json", "-").stdout)
    assert [file for file, each in files.items() if not accounts_for(file, each, report)] == []
