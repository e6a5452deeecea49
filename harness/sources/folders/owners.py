"""Tells from their names which of a folder's tests are for which of its programs.

A folder may hold one problem with several solutions, or a contest with a file for each problem.
An owner is a name in lower case that some tests and a program share, such as `a` for a.py and
A1.in.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from harness.model.content import Content
from harness.sources.folders.layouts import Pair

# These say what kind of test or program something is, and not which problem it is for.
_GENERIC = re.compile(
    r"\d{0,2}|(tests?|samples?|secret|in|inputs?|case|examples?|data|mine|stress|hack"
    r"|gen(erat(e|ed|or))?|rand(om)?|main|sol(ution|ve)?|brute_?(force)?|naive|slow|fast)\d*"
)
_MAIN_SOLUTION = re.compile(r"main|sol(ution|ve)?")
_SECOND_SOLUTION = re.compile(r"(brute|naive|slow).*")
_COMPETITEST_ID = re.compile(r"([^/]+)_input\d+")
_PROBLEM_LETTERS = set("abcdefghjklmn")  # i, s and t also stand for input, sample and test
_DIGITS = "0123456789"
_MOST_SOLUTIONS = 20  # with different names, that one problem is likely to have


class Ownership(NamedTuple):
    """Whom a folder's tests are for. Each test is in one of the first four fields."""

    saved: Mapping[str, list[Pair]]  # by CP Editor, for the program with that stem alone
    owned: Mapping[str, list[Pair]]  # by owner
    strays: list[Pair]  # for a problem that has no program yet
    common: list[Pair]  # for every program
    is_crowded: bool  # the folder is a collection, so its common tests are likely for one program
    has_several_problems: bool

    def saved_for(self, stem: str) -> list[Pair]:
        # CP Editor saves an empty file for an answer that the user has not filled in.
        saved = self.saved.get(stem, [])
        return [pair._replace(answer=None) if _is_unfilled(pair) else pair for pair in saved]

    def owner_for(self, stem: str) -> str | None:
        """Says whose tests a program takes: a.py, a2.py and a_slow.py all take a's."""
        if len(self.owned) == 1 and _SECOND_SOLUTION.fullmatch(stem.lower()):
            return next(iter(self.owned))
        return next((name for name in shortenings(stem.lower()) if name in self.owned), None)

    def all_owned(self) -> list[Pair]:
        return [pair for tests in self.owned.values() for pair in tests]


def assign(pairs: Sequence[Pair], stems: Collection[str], folder_name: str) -> Ownership:
    """Sorts a folder's tests. `stems` are the names of its programs, less their suffixes."""
    is_crowded = len({re.sub(r"\d", "", stem) for stem in stems}) > _MOST_SOLUTIONS
    letters = _PROBLEM_LETTERS & {stem.lower() for stem in stems}

    savers = {pair: stem for pair in pairs if (stem := _cp_editor_stem(pair)) in stems}
    rest = [pair for pair in pairs if pair not in savers]

    claims = _claims(rest, stems)
    unclaimed = [pair for pair in rest if pair not in claims]
    is_among_samples = not is_crowded and _lie_among_samples(claims, unclaimed)
    owners = set() if is_among_samples else {*claims.values(), *map(str.lower, savers.values())}
    is_one_problem = is_among_samples or owners == {folder_name.lower()}
    owned = {} if is_one_problem else claims

    goes_by_letters = bool(letters or owners & _PROBLEM_LETTERS)
    goes_by_folders = not is_among_samples and any(_depth(pair) > 1 for pair in claims)
    strays = {
        pair: None
        for pair in unclaimed
        if _is_stray(pair, owners, goes_by_letters, goes_by_folders)
    }
    return Ownership(
        saved=_grouped(savers),
        owned=_grouped(owned),
        strays=list(strays),
        common=[pair for pair in rest if pair not in owned and pair not in strays],
        is_crowded=is_crowded,
        has_several_problems=bool(savers or owned or is_crowded or len(letters) > 1),
    )


def competitest_stem(pair: Pair) -> str | None:
    """Names the program that CompetiTest saved a test for: NAME for NAME_input0.txt."""
    match = _COMPETITEST_ID.fullmatch(pair.id)
    return match[1] if match else None


def shortenings(name: str) -> list[str]:
    """Cuts a name at each number and separator, longest first: b_big2 gives b_big2, b_big and b."""
    cuts = [cut.start() for cut in re.finditer(r"(?<=[^-_. ])[-_. ]|(?<=[^-_. \d])\d", name)]
    return [name, *(name[:cut] for cut in reversed(cuts))]


def _cp_editor_stem(pair: Pair) -> str:
    stem, _, number = pair.id.rpartition("_")
    return stem if number.isdigit() and pair.input.suffix == ".in" else ""


def _claims(pairs: Sequence[Pair], stems: Collection[str]) -> dict[Pair, str]:
    """Gives each test that is named after a program its owner."""
    names = {name for stem in stems for name in _names_to_own_by(stem)}
    ids = {pair.id.lower() for pair in pairs}
    # Alone, main1.in may be for all the programs. Beside B1.in and B.py, it is for main.py.
    mains = {stem.lower() for stem in stems if _MAIN_SOLUTION.fullmatch(stem.lower())}
    if len({_owner_of(pair, names | mains, ids) for pair in pairs} - {None}) > 1:
        names |= mains
    names |= _numbered_problems(pairs, stems)

    claims = {}
    for pair in pairs:
        if (stem := competitest_stem(pair)) and stem in stems:
            claims[pair] = stem.lower()
        elif owner := _owner_of(pair, names, ids):
            claims[pair] = owner
    return claims


def _names_to_own_by(stem: str) -> list[str]:
    """Lists the names that a program's tests may have: a_watermelon and a for A_Watermelon.py."""
    name, first_word = stem.lower(), re.split(r"[-_. ]", stem)[0]
    if _GENERIC.fullmatch(name):
        return []
    return [name, first_word.lower()] if re.fullmatch("[A-Z]", first_word) else [name]


def _numbered_problems(pairs: Sequence[Pair], stems: Collection[str]) -> set[str]:
    """Finds 1.py and 2.py beside 1.in and 2.in, where no test has another kind of name."""
    numbers = {_names_of(pair)[-1] for pair in pairs}
    shared = numbers.intersection(stems)
    are_beside = all(_depth(pair) != 1 for pair in pairs)
    return shared if are_beside and len(shared) > 1 and all(map(str.isdigit, numbers)) else set()


def _owner_of(pair: Pair, program_names: set[str], ids: set[str]) -> str | None:
    names = _names_of(pair)
    series = names[0].rstrip(_DIGITS)
    has_a_first = f"{pair.id.lower().rstrip(_DIGITS)}1" in ids
    if series in program_names and has_a_first and _depth(pair) < 2:
        return series  # a2.in follows a1.in, though there is an a2.py
    return next((name for name in names if name in program_names), None)


def _lie_among_samples(claims: Mapping[Pair, str], unclaimed: Sequence[Pair]) -> bool:
    """Whether all claimed tests lie among samples, and so are for every program.

    Beside test/sample-1.in, test/greedy.in is a test against greedy.py, and not for it alone.
    """
    if not claims or not _PROBLEM_LETTERS.isdisjoint(claims.values()):
        return False
    with_samples = {pair.input.parent for pair in unclaimed if _is_generic(pair)}
    return all(_depth(pair) == 1 and pair.input.parent in with_samples for pair in claims)


def _is_stray(pair: Pair, owners: set[str], goes_by_letters: bool, goes_by_folders: bool) -> bool:
    """Whether a test that no program owns is named as those of the other problems are."""
    names = _names_of(pair)
    if len(owners) > 1 and all(map(str.isdigit, (*owners, names[-1]))):
        return len(names[-1]) >= min(map(len, owners))  # 3.in beside 1.py and 2.py
    if _is_generic(pair):
        return False
    if _depth(pair) > 1:
        return goes_by_folders
    if names[-1] in _PROBLEM_LETTERS and goes_by_letters:
        # test/a.in and test/b.in may just as well be two tests of one problem.
        return _depth(pair) == 0 or len(names) > 1 or len(owners) > 1
    return len(owners) > 1


def _grouped(names: Mapping[Pair, str]) -> dict[str, list[Pair]]:
    groups: dict[str, list[Pair]] = {}
    for pair, name in names.items():
        groups.setdefault(name, []).append(pair)
    return groups


def _is_generic(pair: Pair) -> bool:
    return any(map(_GENERIC.fullmatch, _names_of(pair)))


def _names_of(pair: Pair) -> list[str]:
    """Lists what a test may be named after: its folder in tests/NAME/, or else its file."""
    parts = pair.id.lower().split("/")
    return [parts[1]] if len(parts) > 2 else shortenings(parts[-1])


def _depth(pair: Pair) -> int:
    return pair.id.count("/")


def _is_unfilled(pair: Pair) -> bool:
    answer = pair.answer
    return bool(answer and answer.suffix == ".ans" and not Content(path=answer).read(1))
