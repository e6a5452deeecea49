"""Finds the pairs of test files in a folder, and the files that only look like tests.

An input has the word `in` or `input` in its name, and its answer has `ans`, `out` or the like in
that place. Letter case does not matter.
"""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, NoReturn

from harness.errors import InputError
from harness.languages.table import is_source
from harness.model.case import Case
from harness.model.content import Content

# Searched to any depth, beside the folder itself. Letter case, - and _ do not matter.
TEST_FOLDERS = ("test", "tests", "sample", "samples", "testcases", "data", "generated")
PATTERNS = "NAME.in with NAME.out or NAME.ans, in1.txt with ans1.txt, in_1.txt with out_1.txt"

# The surer words come first: a NAME.out beside a NAME.ans is some program's output.
_SURE_ANSWER_WORDS = ("ans", "answer", "expected", "expected_output", "ok")
_ANSWER_WORDS = (*_SURE_ANSWER_WORDS, "out", "output", "sol")

# An input's name, and the names that its answer may have. The first row that fits is taken, and
# only for a name with a suffix in _DATA_SUFFIX.
_LAYOUTS = (
    (  # 1.in, in1.txt, a_input1.txt, big.in.txt, task.in.1, sampleInput.txt
        re.compile(r"(?ai)(.*)(?:(?<![a-z])inp?|input)(?![a-z])(.*)"),
        tuple(f"{{}}{word}{{}}" for word in _ANSWER_WORDS),
    ),
    (re.compile(r"(?ai)I\.(\d+)"), ("O.{}",)),  # USACO's old archives
    (re.compile(r"(.*\d)"), ("{}.a",)),  # Polygon's 02
)

# A folder of inputs, and the folders beside it that may hold their answers.
_ANSWER_FOLDERS = {
    "in": ("ans", "out"),
    "input": ("answer", "expected", "output"),
    "inputs": ("answers", "expected", "outputs"),
}

# These are inputs even with no answer in sight.
_SURE_INPUT = re.compile(r"(?ai).+\.in|I\.\d+|in(put)?[-_]?\d+\.txt")
_SCRATCH_OUTPUT = re.compile(r"(?ai)out(put)?(\.txt)?")
_BUILD_TEMPLATE = re.compile(
    r"(MANIFEST|Makefile|configure|requirements.*|.*\.(h|py|pc|cmake|txt|sh))\.in"
)
_WORDS = "|".join(("inp?", "input", *_ANSWER_WORDS))
# The suffixes that tests have, as opposed to fast_input.h or sample.png.
_DATA_SUFFIX = re.compile(rf"(?ai)|\.(txt|dat|a|zip|gz|\d\w*|({_WORDS})\d*)")
_TEST_WORD = re.compile(rf"(?ai)(?<![a-z])({_WORDS}|tests?|samples?)(?![a-z])|\d\.a$|^[IO]\.\d")
_EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # Linux; macOS


class Pair(NamedTuple):
    id: str
    input: Path
    answer: Path | None
    outputs: tuple[Path, ...] = ()  # what programs left beside the answer, as 1.out beside 1.ans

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
        """The folders in it that are searched for tests."""
        named = (self.path / name for name in sorted(self.names) if _is_test_folder(name))
        return [
            folder
            for folder in filter(Path.is_dir, named)
            if folder.name.lower() not in _ANSWER_FOLDERS or _answer_folder_of(folder)
        ]

    @cached_property
    def loose_pairs(self) -> list[Pair]:
        """The tests that lie in the folder itself."""
        return [pair for pair in self._own_pairs if not _is_scratch(pair)]

    @cached_property
    def scratch_pairs(self) -> list[Pair]:
        """input.txt with output.txt, which people write over with each run by hand."""
        return in_order(filter(_is_scratch, self._own_pairs))

    @cached_property
    def pairs(self) -> list[Pair]:
        below = (pair for listing in self._listings for pair in _pairs_among(*listing))
        return in_order([*self.loose_pairs, *below])

    @cached_property
    def unpaired(self) -> list[Path]:
        """The files that look like tests, and belong to none of the pairs."""
        files = {self.path / name for name in self.names if looks_like_test(name)}
        for names, folder, _ in self._listings:
            files.update(folder / name for name in names if may_hold_data(name))
        for folder in filter(None, map(_answer_folder_of, self.subfolders)):
            files.update(folder / name for name in _list(folder) if may_hold_data(name))
        for pair in self.pairs:
            files.difference_update((pair.input, pair.answer, *pair.outputs))
        return sorted(file for file in files if file.is_file() and not is_executable(file))

    @cached_property
    def unsearched_folders(self) -> list[tuple[Path, set[str]]]:
        """The other folders with inputs and no programs, such as examples/, with their names."""
        searched, found = {folder.name for folder in self.subfolders}, []
        for name in sorted(self.names - searched):
            folder = os.path.join(self.path, name)
            if name.startswith(".") or not os.path.isdir(folder) or not os.access(folder, os.R_OK):
                continue
            names = _list(Path(folder))
            has_inputs = name.lower() in _ANSWER_FOLDERS or any(map(is_named_like_input, names))
            if has_inputs and not ("src" in names or any(is_source(Path(n)) for n in names)):
                found.append((Path(folder), names))
        return found

    @cached_property
    def _own_pairs(self) -> list[Pair]:
        return _pairs_among(self.names, self.path, "")

    @cached_property
    def _listings(self) -> list[tuple[set[str], Path, str]]:
        return [each for top in self.subfolders for each in _listings_below(top, f"{top.name}/")]


def pairs_at(path: Path) -> list[Pair]:
    """Returns the tests in a folder, or the one whose input or answer is this file."""
    if path.is_dir():
        return pairs_below(path, f"{path.resolve().name}/")
    if not path.exists():
        raise InputError("there is no such file", path)
    return pairs_with(path)


def pairs_below(folder: Path, prefix: str) -> list[Pair]:
    """Returns the tests at any depth. Their ids begin with the prefix."""
    listings = _listings_below(folder, prefix)
    return in_order(pair for listing in listings for pair in _pairs_among(*listing))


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


def homes_of(file: Path) -> list[Path]:
    """Lists the folders whose problems judge or name an input: its own, and any above test/."""
    above = (each for each in file.parents if _is_test_folder(each.name))
    return [file.parent, *(folder.parent for folder in above)]


def is_input(path: Path) -> bool:
    """Whether a file is named like a test's input. It need not exist."""
    return path.parent.name.lower() in _ANSWER_FOLDERS or bool(_answer_names(path.name))


def is_named_like_input(name: str) -> bool:
    return looks_like_test(name) and (bool(_answer_names(name)) or name.endswith(".a"))


def looks_like_test(name: str) -> bool:
    """Whether a file's name alone suggests an input or an answer, wherever it lies."""
    return bool(_TEST_WORD.search(name)) and may_hold_data(name)


def is_executable(path: Path) -> bool:
    """Whether it is a built program, as the a.out that g++ leaves beside a.in."""
    is_readable = os.access(path, os.R_OK) and path.is_file()
    return is_readable and Content(path=path, is_verbatim=True).read(4) in _EXECUTABLE_MARKS


def id_of(input_name: str) -> str:
    return re.sub(r"(?ai)\.(in|txt)$", "", input_name)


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
    name = name.lower()
    return name in _ANSWER_FOLDERS or name.replace("_", "").replace("-", "") in TEST_FOLDERS


def may_hold_data(name: str) -> bool:
    if name.startswith(".") or _BUILD_TEMPLATE.fullmatch(name):
        return False
    return bool(_DATA_SUFFIX.fullmatch(os.path.splitext(name)[1]))


def _listings_below(folder: Path, prefix: str) -> Iterator[tuple[set[str], Path, str]]:
    """Yields, for the folder and each below it: its files' names, itself, and its ids' prefix."""
    seen = set()  # as links may lead round in a circle
    for parent, folders, files in os.walk(folder, onerror=_refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        inside = os.path.relpath(parent, folder)
        yield set(files), Path(parent), prefix if inside == "." else f"{prefix}{inside}/"


class _Listing:
    """The names in a folder, to look up in any letter case."""

    def __init__(self, folder: Path, names: set[str]) -> None:
        self._folder = folder
        self._names = names
        self._by_lower_case: dict[str, list[str]] = {}
        for name in sorted(names):
            self._by_lower_case.setdefault(name.lower(), []).append(name)

    def has_twin(self, name: str) -> bool:
        """Whether another file's name differs from this one's only in case."""
        return len(self._by_lower_case[name.lower()]) > 1

    def files_named(self, names: list[str], in_any_case: bool) -> list[Path]:
        if in_any_case:
            found = [each for name in names for each in self._by_lower_case.get(name.lower(), ())]
        else:
            found = [name for name in names if name in self._names]
        return [self._folder / name for name in found]


def _pairs_among(names: set[str], folder: Path, prefix: str) -> list[Pair]:
    beside = _Listing(folder, names)
    answer_folder = _answer_folder_of(folder)
    apart = answer_folder and _Listing(answer_folder, _list(answer_folder))
    pairs = []
    for name in names:
        candidates = _answer_names(name)
        if name.startswith(".") or not (candidates or apart) or (folder / name).is_dir():
            continue
        if id_of(name) == name and f"{name}.txt" in names:  # in1 and in1.txt would share an id
            continue
        in_any_case = not beside.has_twin(name)
        answers = beside.files_named(candidates, in_any_case)
        if apart:
            answers += apart.files_named([*candidates, name], in_any_case)
        answers = [each for each in answers if not _is_built_program(each)]
        answer = answers[0] if answers else None
        pairs.append(Pair(prefix + id_of(name), folder / name, answer, tuple(answers[1:])))
    # Where one a_input1.txt has an answer, another that has none is an input all the same.
    answered_shapes = {_shape_of(pair.input) for pair in pairs if pair.answer}
    return [
        pair
        for pair in pairs
        if _shape_of(pair.input) in answered_shapes or _SURE_INPUT.fullmatch(pair.input.name)
        if not _BUILD_TEMPLATE.fullmatch(pair.input.name) or pair.answer
    ]


def _answer_names(input_name: str) -> list[str]:
    if not _DATA_SUFFIX.fullmatch(os.path.splitext(input_name)[1]):
        return []
    for pattern, answers in _LAYOUTS:
        if match := pattern.fullmatch(input_name):
            return [each.format(*match.groups()) for each in answers]
    return []


def _is_scratch(pair: Pair) -> bool:
    return bool(pair.answer and _SCRATCH_OUTPUT.fullmatch(pair.answer.name))


def _is_built_program(answer: Path) -> bool:
    """Whether an answer's file is really an executable. Only the few that may be are opened."""
    return (answer.name == "a.out" or os.access(answer, os.X_OK)) and is_executable(answer)


def _shape_of(path: Path) -> str:
    return re.sub(r"\d+", "1", path.name)


def _answer_folder_of(inputs: Path) -> Path | None:
    """Finds HackerRank's output/ for its input/, and the like."""
    if inputs.name.lower() not in _ANSWER_FOLDERS:
        return None
    if inputs.name == "in" and (inputs / "0000.txt").exists():
        return None  # AtCoder's heuristic contests, where out/ holds the program's own output
    beside = _Listing(inputs.parent, _list(inputs.parent))
    folders = beside.files_named(list(_ANSWER_FOLDERS[inputs.name.lower()]), in_any_case=True)
    return next(filter(Path.is_dir, folders), None)


def _list(folder: Path) -> set[str]:
    try:
        return set(os.listdir(folder))
    except OSError as error:
        _refuse(error)


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"cannot list it: {error.strerror}", error.filename) from None
