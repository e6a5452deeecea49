"""Finds the pairs of test files in a folder, as the common tools leave them."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.model.content import Content
from harness.model.problem import Case

# Searched to any depth, beside the folder itself. Letter case, - and _ do not matter.
TEST_FOLDERS = ("test", "tests", "sample", "samples", "testcases", "data", "generated")
PATTERNS = "NAME.in with NAME.out or NAME.ans, in1.txt with ans1.txt, in_1.txt with out_1.txt"

# An input's name, and the names that its answer may have. NAME.ans comes first, as a NAME.out
# beside it is some program's output. A bare input.txt is no test, for the same reason.
_LAYOUTS = (
    (r"(?i)(.+\.)in", ("{}ans", "{}ok", "{}out", "{}ANS", "{}OK", "{}OUT", "{}sol")),
    (r"I\.(\d+)", ("O.{}",)),
    (  # in1.txt, input_1, a.in1, a_input1.txt, 1_in.txt
        r"(?=.*\d)(.+[-_.]|)in(?:put)?([-_]?\d*(?:\.txt)?)",
        ("{}ans{}", "{}answer{}", "{}expected{}", "{}out{}", "{}output{}"),
    ),
)
# These are inputs even with no answer in sight. NAME.in is also how build systems name templates.
_SURE_INPUT = (
    r"(?!(MANIFEST|Makefile|configure|requirements.*|.*\.(h|py|pc|cmake|txt|sh))\.in$)"
    r"(.+\.(in|IN)|I\.\d+|in(put)?[-_]?\d+\.txt)"
)
# A folder of inputs, and the folders beside it that may hold their answers.
_ANSWER_FOLDERS = {
    "in": ("ans", "out"),
    "input": ("answer", "expected", "output"),
    "inputs": ("answers", "expected", "outputs"),
}
_EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # Linux; macOS


class Pair(NamedTuple):
    id: str
    input: Path
    answer: Path | None

    def case(self) -> Case:
        group, _, name = self.id.rpartition("/")
        answer = self.answer and Content(path=self.answer)
        return Case(name, Content(path=self.input), answer, group)


class TestFolder:
    """A folder's tests, listed once however many solutions ask."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def names(self) -> set[str]:
        return _list(self.path)

    @cached_property
    def subfolders(self) -> list[Path]:
        named = (self.path / name for name in sorted(self.names) if _is_test_folder(name))
        return [
            folder
            for folder in filter(Path.is_dir, named)
            if folder.name not in _ANSWER_FOLDERS or _answer_folder_of(folder)
        ]

    @cached_property
    def pairs(self) -> list[Pair]:
        found = _pairs_among(self.names, self.path, "")
        for folder in self.subfolders:
            found += _pairs_below(folder, f"{folder.name}/")
        return in_order(found)


def pairs_at(path: Path) -> list[Pair]:
    """Returns the tests in a folder, or the one whose input or answer is this file."""
    if path.is_dir():
        return in_order(_pairs_below(path, f"{path.resolve().name}/"))
    if not path.exists():
        raise InputError("there is no such file", path)
    return pairs_with(path)


def pairs_with(file: Path) -> list[Pair]:
    """Returns the test whose input or answer is this file, if there is one."""
    folder = file.parent
    of_inputs = [name for name, of_answers in _ANSWER_FOLDERS.items() if folder.name in of_answers]
    places = filter(Path.is_dir, [folder, *map(folder.with_name, of_inputs)])
    pairs = (pair for place in places for pair in _pairs_among(_list(place), place, ""))
    return [pair for pair in pairs if file in (pair.input, pair.answer)]


def is_searched(path: Path, folder: Path) -> bool:
    """Whether tests saved at this path are among the folder's own."""
    inside = Path(os.path.relpath(path, folder)).parts
    return not inside or _is_test_folder(inside[0])


def is_input(path: Path) -> bool:
    """Whether a file is named like a test's input. It need not exist."""
    return path.parent.name in _ANSWER_FOLDERS or bool(_answer_names(path.name))


def id_of(input_name: str) -> str:
    return re.sub(r"(?i)\.(in|txt)$", "", input_name)


def in_order(pairs: Iterable[Pair]) -> list[Pair]:
    """Sorts by folder and then by name, with 2 before 10."""

    def key(pair: Pair) -> list[list[str]]:
        group, _, name = pair.id.rpartition("/")
        return [
            [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", text)]
            for text in (group, name)
        ]

    return sorted(pairs, key=key)


def _is_test_folder(name: str) -> bool:
    return name in _ANSWER_FOLDERS or name.lower().replace("_", "").replace("-", "") in TEST_FOLDERS


def _pairs_below(folder: Path, prefix: str) -> Iterator[Pair]:
    """Yields the tests at any depth. Their ids begin with the prefix."""
    seen = set()  # as links may lead round in a circle
    for parent, folders, files in os.walk(folder, onerror=_refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        inside = os.path.relpath(parent, folder)
        yield from _pairs_among(
            set(files), Path(parent), prefix if inside == "." else f"{prefix}{inside}/"
        )


def _pairs_among(names: set[str], folder: Path, prefix: str) -> list[Pair]:
    apart = _answer_folder_of(folder)
    names_apart = _list(apart) if apart else set()
    pairs = []
    for name in names:
        candidates = _answer_names(name)
        if name.startswith(".") or not (candidates or apart) or (folder / name).is_dir():
            continue
        if f"{name}.txt" in names:  # in1 would share its id with in1.txt
            continue
        answers = [folder / each for each in candidates if each in names]
        if apart:
            answers += [apart / each for each in (*candidates, name) if each in names_apart]
        # g++ leaves a.out beside a.in.
        answer = next((each for each in answers if not _is_executable(each)), None)
        pairs.append(Pair(prefix + id_of(name), folder / name, answer))
    # Where one a_input1.txt has an answer, another that has none is an input all the same.
    answered_shapes = {_shape_of(pair.input) for pair in pairs if pair.answer}
    return [
        pair
        for pair in pairs
        if _shape_of(pair.input) in answered_shapes or re.fullmatch(_SURE_INPUT, pair.input.name)
    ]


def _answer_names(input_name: str) -> list[str]:
    for pattern, answers in _LAYOUTS:
        if match := re.fullmatch(pattern, input_name):
            return [each.format(*match.groups()) for each in answers]
    return []


def _shape_of(path: Path) -> str:
    return re.sub(r"\d+", "1", path.name)


def _answer_folder_of(inputs: Path) -> Path | None:
    """Finds HackerRank's output/ for its input/, and the like."""
    if inputs.name not in _ANSWER_FOLDERS:
        return None
    if inputs.name == "in" and (inputs / "0000.txt").exists():
        return None  # AtCoder's heuristic contests, where out/ holds the program's own output
    return next(filter(Path.is_dir, map(inputs.with_name, _ANSWER_FOLDERS[inputs.name])), None)


def _is_executable(path: Path) -> bool:
    is_marked = os.access(path, os.X_OK) and path.is_file()
    return is_marked and Content(path=path, is_verbatim=True).read(4) in _EXECUTABLE_MARKS


def _list(folder: Path) -> set[str]:
    try:
        return set(os.listdir(folder))
    except OSError as error:
        raise InputError(f"cannot list it: {error.strerror}", folder) from None


def _refuse(error: OSError) -> None:
    raise InputError(f"cannot list it: {error.strerror}", error.filename)
