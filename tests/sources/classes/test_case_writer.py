import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from harness.errors import InputError
from harness.files.text import create_file, decode, write_file
from harness.interfaces.call.signature import parse_signature
from harness.model.case import Case
from harness.sources.classes.case_file import parse_cases
from harness.sources.classes.case_writer import format_cases, renamed, with_cases_added
from helpers import write_problem

TEXT = st.text(st.characters(codec="utf-8", max_codepoint=0x1FFFF)) | st.sampled_from(
    ["NO", "010", "~"]
)
SIGNATURE = parse_signature("double[] f(String[] on, long n)")


@given(st.lists(TEXT), st.integers(-(2**63), 2**63 - 1), st.lists(st.floats()), TEXT)
def test_what_is_written_reads_back_the_same_here_and_in_any_reader(words, number, expected, note):
    text = format_cases([Case("x", (words, number), expected, note=note)], SIGNATURE)
    (ours,) = parse_cases(text, SIGNATURE, "")
    (theirs,) = yaml.safe_load(text)
    assert repr((ours.args, ours.expected)) == repr(((words, number), expected))
    assert repr((theirs["args"], theirs["expected"])) == repr(
        ({"on": words, "n": number}, expected)
    )
    assert theirs.get("note", "") == note


@pytest.mark.parametrize(
    "before",
    [
        b"",
        b"# mine\r\n  - args: [[], 1]  # why\r\n    expected: []",
        "- {args: [[\xe9], 1], expected: []}\n".encode("utf-16"),
        "\ufeff- {args: [[], 1], expected: []}\r\n".encode("utf-16-be"),
        "- {args: [[], 1], expected: []}\n".encode("utf-32"),
        "\ufeff".encode("utf-16-le"),
        "\ufeff".encode(),
        b"# caf\xe9\n- {args: [[], 1], expected: []}\n",
    ],
)
def test_adding_a_case_leaves_every_byte_that_was_there(before):
    Path("a.yaml").write_bytes(before)
    after = with_cases_added(Path("a.yaml"), [Case("new", (["\xe9"], 2), [0.5])], SIGNATURE)
    assert after.startswith(before)
    assert parse_cases(decode(after), SIGNATURE, "")[-1].args == (["\xe9"], 2)


def test_a_file_that_cannot_simply_grow_is_refused():
    Path("a.yaml").write_text("[{args: [[], 1], expected: []}]")
    with pytest.raises(InputError, match="cannot add"):
        with_cases_added(Path("a.yaml"), [Case("new", ([], 2), [])], SIGNATURE)


def test_writing_keeps_a_link_and_the_permissions():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    write_file(Path("link"), b"new")
    assert (Path("real").read_bytes(), Path("real").stat().st_mode & 0o777) == (b"new", 0o600)
    assert sorted(path.name for path in Path().iterdir()) == ["link", "real"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_renaming_a_case_changes_its_digits_alone(encoding):
    text = "- {name: 1, args: [[], 1], expected: []}  # caf\xe9, name: 1\r\n"
    after = renamed(text.encode(encoding), {"1": "12"}, SIGNATURE)
    assert after == text.replace("1", "12", 1).encode(encoding)


def test_creating_a_file_never_replaces_one_nor_follows_a_link():
    Path("link").symlink_to("nowhere")
    assert create_file(Path("a"), b"first")
    assert not create_file(Path("a"), b"second") and not create_file(Path("link"), b"second")
    assert Path("a").read_bytes() == b"first"
    assert sorted(path.name for path in Path().iterdir()) == ["a", "link"]


SAVES_TWENTY_CASES = """
import sys
from pathlib import Path
from harness.sources.finder import find_problem
from harness.model.case import Case

cases = find_problem("P").cases
for number in range(int(sys.argv[1]), 60, 3):
    cases.save(Case("stress", (number,), number), Path("found.yaml"))
"""


def test_saves_at_the_same_time_lose_no_case_and_leave_no_litter():
    write_problem()
    savers = [subprocess.Popen([sys.executable, "-c", SAVES_TWENTY_CASES, n]) for n in "012"]
    assert [saver.wait() for saver in savers] == [0, 0, 0]
    cases = yaml.safe_load(Path("found.yaml").read_text())
    assert sorted(case["expected"] for case in cases) == list(range(60))
    assert len({case["name"] for case in cases}) == 60
    assert sorted(path.name for path in Path().iterdir()) == ["cases", "found.yaml"]
