"""Finds the sentences of a statement that describe the input, and the names that they give."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from harness.errors import InputError
from harness.inputs.rules.expressions import parse_bound
from harness.inputs.sentences.chains import chains_in, terms_in
from harness.inputs.sentences.glossary import in_english
from harness.model.types import Type

_HEADINGS = {
    "input": r"input(?: format| specification| description)?|indata|entr\u00e9e",
    "constraints": r"constraints?(?: and scoring)?|limits|restrictions|gr\u00e4nser|contraintes",
    "subtasks": r"scoring|grading|points|subtasks?|po\u00e4ng\w*",
    "other": r"output(?: format| \w+tion)?|utdata|sortie|notes?|(?:explan|f\u00f6rkl).{0,30}",
    "examples": r"(?:sample|example)s?(?: input| output)?(?: \d+)?|input ?copy",
}
_HEADING = re.compile(
    rf"^[#>/* ]*(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _HEADINGS.items())})[:* ]*$"
    r"(?!\s*(?:standard (?:in|out)put|std(?:in|out))$)",  # as in the header of Codeforces
    re.IGNORECASE | re.MULTILINE,
)
EVERY = ":"  # opens the subscript of a whole array, before its length
SUBSCRIPT = r"_(?:\((?:[^()]|\([^()]*\))*\)|[^\W_]+)"
NAME = re.compile(rf"(?<![\w'\"])([A-Za-z]+\d?)({SUBSCRIPT})?(?![\w'\"(])")
_DOTS = r"[, ]{0,3}\.\.\.[, ]{0,3}"
_ELEMENTS = re.compile(
    rf"\b([A-Za-z]+)({SUBSCRIPT})(?:[, ]*\1{SUBSCRIPT}){{0,4}}"
    rf"{_DOTS}(?:\1{SUBSCRIPT}[, ]+)?\1({SUBSCRIPT})"
)
_IN_ORDER = re.compile(
    rf"\b([A-Za-z]+)_\d ?([<>]=?)(?: ?\1_\d ?\2){{0,4}} ?\.\.\. ?\2 ?\1{SUBSCRIPT}"
)
_ORDERS = {"<": "strictly increasing", "<=": "non-decreasing"}
_ORDERS |= {">": "strictly decreasing", ">=": "non-increasing"}
_SENTENCE_END = re.compile(
    r"(?<=[^. ]\.)\s+|(?<= \.)\s+(?![a-z(])(?=[^\s.])|\n\s*\n|\n(?= ?[-*>] |[A-Z][a-z]* )"
)
_COUNT = r"\b((?:2[*^]?)?\w(?: ?[-+*] ?\w)?)"
_COUNTED = re.compile(rf"{_COUNT} (?:[a-z-]+ ){{0,2}}?[a-z]{{3,}}s\b|length (\w)\b")
_AND = "(?:, ?|,? and )"
_BEFORE_SUBTASKS = re.compile(r"Your solution will be tested|Subtask \d")
_MOST_SENTENCES, _LONGEST_SENTENCE, _MOST_NAMES = 100, 1000, 50


@dataclass
class Name:
    """What the statement says of one name."""

    is_indexed: bool  # as a is in a_i
    is_string: bool = False
    is_listed_after: bool = False  # another name, as v is in "u, v and w", and so on its line
    is_listed_before: bool = False
    is_bounded: bool = False  # it stands in a chain
    span: tuple[float, float] = (-float("inf"), float("inf"))  # by the numbers of its chains
    counts: set[str] = field(default_factory=set)  # such as n-1, for how many there may be


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text = re.sub(r"[^\S\n]+", " ", text)
        sections = _sections(text)
        self.orders = [f"{e[1]} is {_ORDERS[e[2]]}." for e in _IN_ORDER.finditer(text)]
        self.layout = _sentences(sections.get("input", "" if "constraints" in sections else text))
        stated, *groups = _BEFORE_SUBTASKS.split(sections.get("constraints", ""), maxsplit=1)
        self.constraints = _sentences(stated.replace("\n", "\n\n"))
        story = _sentences(_HEADING.split(text, maxsplit=1)[0])
        self.constraints += [each for each in story if "guaranteed" in in_english(each)]
        self.elsewhere = _sentences("\n\n".join([sections.get("subtasks", ""), *groups])) + story
        self.names: dict[tuple[str, bool], Name] = {}  # in the order of the input
        self.counts: set[str] = set()
        layout = in_english(" ".join(self.layout))
        self.line_counts = set(
            map(_count, re.findall(rf"{_COUNT} (?:\w+ )?(?:lines|rows)", layout))
        )
        chains = [e for each in self.layout + self.constraints for e in chains_in(each)[0]]
        self._note_names({found[1] for e in chains for found in NAME.finditer(" ".join(e))})
        for chain in chains:
            self._note_bounds(chain)

    def name(self, word: str, is_indexed: bool) -> tuple[str, bool] | None:
        """Finds a name, though one sentence may call u_i what another calls u, or N and n."""
        words = word, word.swapcase()
        keys = ((each, kind) for each in words for kind in (is_indexed, not is_indexed))
        return next((key for key in keys if key in self.names), None)

    def _note_names(self, in_chains: set[str]) -> None:
        text = " ".join(self.layout)
        indexed = {found[1] for found in NAME.finditer(text) if found[2]}
        is_index = not re.search(r"integers? i\b", text)
        for sentence in self.layout:
            counts = {_count("".join(each)) for each in _COUNTED.findall(in_english(sentence))}
            self.counts |= counts
            # What follows a dash describes the values before it, and may name later ones.
            before, _, after = sentence.partition(" \u2014 ")
            for found in NAME.finditer(" ".join([before, *map(" ".join, chains_in(after)[0])])):
                word, subscript = found[1], found[2] or ""
                is_word = len(word.rstrip("0123456789")) > 1 and word not in in_chains
                is_article = word in "aAI" and re.match(
                    r" (?!and |or )[a-z]{2}", found.string[found.end() :]
                )
                if is_word or (not subscript and (is_article or (word in "ij" and is_index))):
                    continue
                if subscript or word not in indexed or word in counts:
                    if len(self.names) == _MOST_NAMES:
                        break
                    name = self.names.setdefault((word, bool(subscript)), Name(bool(subscript)))
                    if subscript.startswith(f"_({EVERY}"):
                        name.counts.add(_count(subscript[3:-1]))
                    name.counts |= counts - {word}
                    self.counts |= name.counts
        listing = chains_in(in_english(text))[1]
        for (word, _), name in self.names.items():
            own, other = rf"\b{word}(?:{SUBSCRIPT})?", rf"\b[A-Za-z](?:{SUBSCRIPT})?"
            name.is_listed_after = bool(re.search(rf"{other}{_AND}{own}(?!\w)", listing))
            name.is_listed_before = bool(
                re.search(rf"{own}{_AND}(?!a [a-z]){other}(?!\w)", listing)
            )
            called = rf"string {word}\b|\b{word}(?:_\w+)? is a string"
            name.is_string = bool(
                re.search(called, in_english(" ".join([text, *self.constraints])))
            )

    def _note_bounds(self, chain: list[str]) -> None:
        low, high = Name.span
        with suppress(InputError):
            low = parse_bound(chain[0], {}) if "<" in chain[1] else low  # type: ignore[assignment]
        with suppress(InputError):
            high = parse_bound(chain[-1], {}) if "<" in chain[-2] else high  # type: ignore[assignment]
        for term in (term for piece in chain[::2] for term in terms_in(piece)):
            if (found := NAME.fullmatch(term)) and (key := self.name(found[1], bool(found[2]))):
                name = self.names[key]
                name.is_bounded = True
                if isinstance(low, int | float) and isinstance(high, int | float):
                    name.span = max(low, name.span[0]), min(high, name.span[1])


def _count(text: str) -> str:
    """Spells a count as a format does: 2*n for 2n, and n for (n-1)+1."""
    with suppress(InputError):
        return str(parse_bound(text, dict.fromkeys(re.findall("[A-Za-z]+", text), Type("long"))))
    return text


def _sections(text: str) -> dict[str, str]:
    """The first section of each kind. Under an example, "Input" heads its data."""
    sections: dict[str, str] = {}
    headings = list(_HEADING.finditer(text))
    for heading, end in zip(headings, [*(each.start() for each in headings[1:]), len(text)]):
        sections.setdefault(heading.lastgroup or "", text[heading.end() : end])
    return sections


def _elided(elements: re.Match[str]) -> str:
    """Counts the elements from their first and last index: n-1 for p_2, ..., p_n."""
    first, last = (each.strip("_()").rpartition(",")[2] for each in elements.groups()[1:])
    offset = {"0": "+1", "2": "-1"}.get(first, "")
    return f"{elements[1]}_({EVERY}{last}{offset})"


def _sentences(section: str) -> list[str]:
    """Also writes a_1, ..., a_n as a_(:n), and x_1 as x1 where there is no x_i or x_n."""
    section = _ELEMENTS.sub(_elided, _IN_ORDER.sub(r"\1_i", section))
    for word in set(re.findall(r"\b([A-Za-z]+)_\d", section)):
        if not re.search(rf"\b{word}_\(?{EVERY}?\d*[A-Za-z]", section):
            section = re.sub(rf"\b{word}_(\d)\b", rf"{word}\1", section)
    parts = (" ".join(each.split()) for each in _SENTENCE_END.split(section))
    parts = (re.sub(r"^[-*>\u2022] |(?<= \() | (?=[.,;)](?!\.))", "", each) for each in parts)
    return [each[:_LONGEST_SENTENCE] for each in parts if re.search(r"\w", each)][:_MOST_SENTENCES]
