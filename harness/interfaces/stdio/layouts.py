"""Finds the pairs of test files in a folder, as the common tools leave them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from harness.errors import InputError
from harness.languages.table import solutions_in
from harness.model.content import Content
from harness.model.problem import Case

# Searched to any depth, beside the folder itself.
TEST_FOLDERS = ("test", "tests", "sample", "samples", "testcases", "data", "generated")
PATTERNS = "NAME.in with NAME.out or NAME.ans, in1.txt with ans1.txt, in_1.txt with out_1.txt"

# An input's name, and the names that its answer may have. NAME.ans comes first, as a NAME.out
# beside it is some program's output. A bare input.txt is no test, for the same reason.
_LAYOUTS = (
    (re.compile(r"(.+)\.in", re.IGNORECASE), ("{}.ans", "{}.out", "{}.ANS", "{}.OUT", "{}.sol")),
    (re.compile(r"in([-_]?\d+)\.txt"), ("ans{}.txt", "out{}.txt")),
    (re.compile(r"input([-_]?\d+)\.txt"), ("answer{}.txt", "output{}.txt")),
    (re.compile(r"I\.(\d+)"), ("O.{}",)),
)
# A file of one of these names does not own the tests that happen to be named alike.
_ANYONES = re.compile(
    r"\d+|tests?|samples?|in|input|case|example|data|mine|stress|gen.*|rand.*|brute.*|naive|hack"
)
_EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # Linux; macOS
# NAME.in is also how build systems name their templates.
_NO_TESTS = re.compile(r"MANIFEST|Makefile|configure|requirements.*|.*\.(h|py|pc|cmake|txt|sh)")


@dataclass(frozen=True, slots=True)
class Pair:
    id: str
    input: Path
    answer: Path | None

    def case(self) -> Case:
        group, _, name = self.id.rpartition("/")
        answer = self.answer and Content(path=self.answer)
        return Case(name, Content(path=self.input), answer, group)


class TestFolder:
    """A folder's tests and solutions, listed once however many solutions ask."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def names(self) -> set[str]:
        return set(_list(self.path))

    @cached_property
    def sources(self) -> list[Path]:
        return solutions_in(self.path)

    @cached_property
    def subfolders(self) -> list[Path]:
        named = (self.path / name for name in TEST_FOLDERS if name in self.names)
        return list(filter(Path.is_dir, named))

    @cached_property
    def pairs(self) -> list[Pair]:
        found = list(_pairs_among(self.names, self.path, ""))
        for folder in self.subfolders:
            found += pairs_below(folder, f"{folder.name}/")
        return in_order(found)

    def saved_for(self, stem: str) -> list[Pair]:
        """Returns the tests that CP Editor saves for a file: STEM_1.in and so on."""
        saved = [pair for pair in self.named_after(stem) if _is_saved_for(pair, stem)]
        # It saves an empty file for an answer that the user has not filled in.
        return [replace(pair, answer=None) if _is_unfilled(pair) else pair for pair in saved]

    def named_after(self, stem: str) -> list[Pair]:
        """Returns a file's own tests, such as a.in, A2.in or tests/a/1.in for a.py."""
        return self._by_owner.get(stem.lower(), [])

    def open_to(self, stem: str) -> list[Pair]:
        """Returns the tests for a file: its own, and those that are nobody's."""
        return in_order(self.named_after(stem) + self._by_owner.get(None, []))

    @cached_property
    def _by_owner(self) -> dict[str | None, list[Pair]]:
        """Groups the tests by the stem that they are named after, in lower case."""
        stems = {source.stem for source in self.sources}
        owners = {stem.lower() for stem in stems if not _ANYONES.fullmatch(stem.lower())}
        # Where tests/a/ or a1.in is for a.py, tests/b/ or b1.in is for a b.py yet to be written.
        patterns = {_pattern_of(pair) for pair in self.pairs if _names_in(pair)[-1] in owners}
        groups: dict[str | None, list[Pair]] = defaultdict(list)
        for pair in self.pairs:
            saved_for, names = pair.id.rpartition("_")[0], _names_in(pair)
            owner = next((name for name in names if name in owners), None)
            if saved_for in stems and _is_saved_for(pair, saved_for):
                owner = saved_for.lower()
            elif owner is None and _pattern_of(pair) in patterns - {None}:
                owner = names[-1]
            groups[owner].append(pair)
        return groups


def _names_in(pair: Pair) -> list[str]:
    """Lists the stems that a test may be named after: b_big2 gives b_big2, b_big and b."""
    first, *rest = pair.id.lower().split("/")
    name = rest[0] if rest else first
    if len(rest) > 1:
        return [name]
    return [name, re.sub(r"[-_.]?\d+$", "", name), re.split(r"[-_.\d]", name)[0]]


def _pattern_of(pair: Pair) -> str | None:
    """Returns what a test's id shares with those of a contest's other problems, if anything."""
    first, *rest = pair.id.lower().split("/")
    if len(rest) > 1:
        return f"{first}/*/"
    is_lettered = re.fullmatch(r"[a-z][-_.]?\d+", rest[0] if rest else first)
    return "a letter and a number" if is_lettered else None


def pairs_below(folder: Path, prefix: str) -> Iterator[Pair]:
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


def pairs_at(path: Path) -> list[Pair]:
    """Returns the tests in a folder, or the one whose input or answer is this file."""
    if path.is_dir():
        return in_order(list(pairs_below(path, f"{path.resolve().name}/")))
    if not path.exists():
        raise InputError("there is no such file", path)
    beside = _pairs_among(set(_list(path.parent)), path.parent, "")
    return [pair for pair in beside if path in (pair.input, pair.answer)]


def is_searched(path: Path, folder: Path) -> bool:
    """Whether tests saved at this path are among the folder's own."""
    inside = Path(os.path.relpath(path, folder)).parts
    return not inside or inside[0] in TEST_FOLDERS


def in_order(pairs: list[Pair]) -> list[Pair]:
    """Sorts by folder and then by name, with 2 before 10."""

    def key(pair: Pair) -> list[list[str]]:
        group, _, name = pair.id.rpartition("/")
        return [
            [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", text)]
            for text in (group, name)
        ]

    return sorted(pairs, key=key)


def _pairs_among(names: set[str], folder: Path, prefix: str) -> Iterator[Pair]:
    for name in names:
        for pattern, answers in _LAYOUTS:
            if not name.startswith(".") and (match := pattern.fullmatch(name)):
                candidates = (each.format(match[1]) for each in answers)
                answer = next((each for each in candidates if each in names), None)
                if answer and _is_executable(folder / answer):  # as g++ leaves a.out beside a.in
                    answer = None
                stem = name if name.startswith("I.") else name.rpartition(".")[0]
                if answer or not (_NO_TESTS.fullmatch(stem) or (folder / name).is_dir()):
                    yield Pair(prefix + stem, folder / name, folder / answer if answer else None)
                break


def _is_unfilled(pair: Pair) -> bool:
    answer = pair.answer
    return bool(answer and answer.suffix == ".ans" and not Content(path=answer).read(1))


def _is_executable(path: Path) -> bool:
    is_marked = os.access(path, os.X_OK) and path.is_file()
    return is_marked and Content(path=path, is_verbatim=True).read(4) in _EXECUTABLE_MARKS


def _is_saved_for(pair: Pair, stem: str) -> bool:
    name, _, number = pair.id.rpartition("_")
    return name == stem and number.isdigit() and pair.input.suffix == ".in"


def _list(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError as error:
        raise InputError(f"cannot list it: {error.strerror}", folder) from None


def _refuse(error: OSError) -> None:
    raise InputError(f"cannot list it: {error.strerror}", error.filename)
