"""Tells from their names which of a folder's tests are for which of its programs.

A folder may hold one problem with several solutions, or a contest with a file for each problem.
An owner is a name in lower case that some tests and a program share, such as `a` for a.py and
A1.in. A test with no owner is for every program, unless it is a stray: one for a problem that
has no program yet.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from harness.interfaces.stdio.layouts import Pair, in_order
from harness.model.content import Content

# These say what kind of test or program something is, and not which problem it is for.
_GENERIC = (
    r"\d{0,2}|(tests?|samples?|secret|in|inputs?|case|examples?|data|mine|stress|hack"
    r"|gen(erat(e|ed|or))?|rand(om)?|main|sol(ution|ve)?|brute_?(force)?|naive|slow|fast)\d*"
)
_SECOND_SOLUTION = r"(brute|naive|slow).*"
_PROBLEM_LETTERS = set("abcdefghjklmn")  # i, s and t also stand for input, sample and test
_DIGITS = "0123456789"
_MOST_SOLUTIONS = 20  # with different names, that one problem is likely to have


class Owners:
    def __init__(self, pairs: Sequence[Pair], stems: Collection[str], folder_name: str) -> None:
        """`stems` are the names of the folder's programs, less their suffixes."""
        self.common: list[Pair] = []
        self.strays: list[Pair] = []
        self._saved: dict[str, list[Pair]] = defaultdict(list)  # by stem
        self._owned: dict[str, list[Pair]] = defaultdict(list)  # by owner
        self._ids = {pair.id.lower() for pair in pairs}
        self._names = {name for stem in stems for name in _names_to_own_by(stem)}
        self._letters = _PROBLEM_LETTERS & {stem.lower() for stem in stems}
        # Such a folder is a collection, and its common tests are likely for just one program.
        self.is_crowded = len({re.sub(r"\d", "", stem) for stem in stems}) > _MOST_SOLUTIONS

        for pair in pairs:
            stem, _, number = pair.id.rpartition("_")
            if stem in stems and number.isdigit() and pair.input.suffix == ".in":
                self._saved[stem].append(pair)
            elif owner := self._owner_of(pair):
                self._owned[owner].append(pair)
            else:
                self.common.append(pair)
        owners = {*self._owned, *map(str.lower, self._saved)}
        if self._lie_among_samples():
            owners = set()
            self._share_all()
        self._set_strays_apart(owners)
        if owners == {folder_name.lower()}:  # the folder is one problem
            self._share_all()

    @property
    def has_several_problems(self) -> bool:
        return bool(self._saved or self._owned or self.is_crowded or len(self._letters) > 1)

    def saved_for(self, stem: str) -> list[Pair]:
        """Returns the tests that CP Editor saves for a file: STEM_1.in and so on."""
        # It saves an empty file for an answer that the user has not filled in.
        saved = self._saved.get(stem, [])
        return [pair._replace(answer=None) if _is_unfilled(pair) else pair for pair in saved]

    def owner_for(self, stem: str) -> str | None:
        """Says whose tests a program takes: a.py, a2.py and a_slow.py all take a's."""
        if len(self._owned) == 1 and re.fullmatch(_SECOND_SOLUTION, stem.lower()):
            return next(iter(self._owned))
        return next((name for name in _shortenings(stem.lower()) if name in self._owned), None)

    def tests_of(self, owner: str) -> list[Pair]:
        return self._owned[owner]

    def all_owned(self) -> list[Pair]:
        return [pair for tests in self._owned.values() for pair in tests]

    def _owner_of(self, pair: Pair) -> str | None:
        names = _names_of(pair)
        series = names[0].rstrip(_DIGITS)
        has_a_first = f"{pair.id.lower().rstrip(_DIGITS)}1" in self._ids
        if series in self._names and has_a_first and _depth(pair) < 2:
            return series  # a2.in follows a1.in, though there is an a2.py
        return next((name for name in names if name in self._names), None)

    def _lie_among_samples(self) -> bool:
        """Beside test/sample-1.in, test/greedy.in is against greedy.py and not for it alone."""
        if self.is_crowded or not _PROBLEM_LETTERS.isdisjoint(self._owned):
            return False
        with_samples = {pair.input.parent for pair in self.common if _is_generic(pair)}
        owned = self.all_owned()
        return bool(owned) and all(_depth(p) == 1 and p.input.parent in with_samples for p in owned)

    def _share_all(self) -> None:
        self.common = in_order(self.common + self.all_owned())
        self._owned.clear()

    def _set_strays_apart(self, owners: set[str]) -> None:
        goes_by_letters = self._letters or owners & _PROBLEM_LETTERS
        goes_by_folders = any(_depth(tests[0]) > 1 for tests in self._owned.values())

        def is_stray(pair: Pair) -> bool:
            names = _names_of(pair)
            if _is_generic(pair):
                return False
            if _depth(pair) > 1:
                return goes_by_folders
            if names[-1] in _PROBLEM_LETTERS and goes_by_letters:
                # test/a.in and test/b.in may just as well be two tests of one problem.
                return _depth(pair) == 0 or len(names) > 1 or len(owners) > 1
            return len(owners) > 1

        self.strays = list(filter(is_stray, self.common))
        self.common = [pair for pair in self.common if not is_stray(pair)]


def _names_to_own_by(stem: str) -> list[str]:
    """A program owns tests by its whole name, and A_Watermelon.py by its letter too."""
    name, first_word = stem.lower(), re.split(r"[-_. ]", stem)[0]
    if re.fullmatch(_GENERIC, name):
        return []
    return [name, first_word.lower()] if re.fullmatch("[A-Z]", first_word) else [name]


def _is_generic(pair: Pair) -> bool:
    return any(re.fullmatch(_GENERIC, name) for name in _names_of(pair))


def _names_of(pair: Pair) -> list[str]:
    """Lists what a test may be named after: its folder in tests/NAME/, or else its file."""
    parts = pair.id.lower().split("/")
    return [parts[1]] if len(parts) > 2 else _shortenings(parts[-1])


def _shortenings(name: str) -> list[str]:
    """Cuts a name at each number and separator, longest first: b_big2 gives b_big2, b_big and b."""
    cuts = [cut.start() for cut in re.finditer(r"(?<=[^-_. ])[-_. ]|(?<=[^-_. \d])\d", name)]
    return [name, *(name[:cut] for cut in reversed(cuts))]


def _depth(pair: Pair) -> int:
    return pair.id.count("/")


def _is_unfilled(pair: Pair) -> bool:
    answer = pair.answer
    return bool(answer and answer.suffix == ".ans" and not Content(path=answer).read(1))
