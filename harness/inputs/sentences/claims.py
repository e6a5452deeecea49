"""Reads one constraint sentence, as a subject and what is said of it. It matches whole or not."""

import re
from dataclasses import dataclass

from harness.inputs.rules.arrangement import ASCENDING, DESCENDING
from harness.inputs.sentences.alphabets import alphabet_of
from harness.inputs.sentences.numerals import NUMBER


@dataclass(frozen=True)
class Claim:
    """Bounds are kept as text, because they may name a quantity that another sentence defines."""

    names: tuple[str, ...]
    # whole, element, cell (of a grid), number (an element, unless inside a string) or character
    level: str
    # value, choice (of numbers), words, columns, length, equal_lengths, distinct, sorted,
    # permutation, alphabet (holds only these characters) or one_of (is one of them)
    kind: str
    low: str | None = None
    high: str | None = None
    text: str = ""  # characters, numbers, an order, a length's unit, or a word for a whole number


_NAME = r"[A-Za-z_]\w*"
_AND = r"(?:,? and |, ?)"
_NAMES = rf"(?:both |each of )?(?:the )?(?:arrays? )?(?P<names>{_NAME}(?:{_AND}{_NAME})*?)"
_INDEXED = rf"(?P<names>{_NAME}(?:\[[ijk]\])+(?:{_AND}{_NAME}(?:\[[ijk]\])+)*)"
_FOR_EACH_INDEX = r"for (?:each|all|every)(?: valid)? i,? "
_EACH = r"(?:each|every|all(?: of)?(?: the)?|the)"
_ELEMENTS_OF = rf"(?:{_EACH} )?(?:elements?|strings?|words?|entry|entries|items?) (?:of|in) "
_NUMBERS_OF = rf"(?:{_EACH} )?(?:number|integer|value)s? (?:of|in) "
_CHARACTERS_OF = rf"(?:{_EACH} )?(?:character|char)s? (?:of|in) "
_SIZE_OF = r"(?:the )?(?:lengths?|size|number of (?P<unit>elements|characters)) (?:of|in) "
_VERB = (
    r" (?:(?:each|both|all) )?(?:(?:will|must|shall|(?:can|may)(?= only)) )?"
    r"(?:(?:each|both|all|always) )?"
    r"(?P<only>only )?(?:(?P<consists>consists? (?:only |entirely |solely )?of"
    r"|(?:be|is|are) (?:composed|comprised|made up) (?:only |entirely )?of)"
    r"|(?P<has>contains?|includes?(?= only)|have|has)|be|is|are|will(?= between))"
    r" (?:(?:each|all) )?(?P<rest>.+)"
)
_SUBJECTS = [
    (re.compile(subject + _VERB, re.IGNORECASE), level, is_size)
    for subject, level, is_size in (
        (_SIZE_OF + _ELEMENTS_OF + _NAMES, "element", True),
        (_SIZE_OF + _NAMES, "whole", True),
        (_CHARACTERS_OF + rf"(?:{_ELEMENTS_OF})?" + _NAMES, "character", False),
        (_ELEMENTS_OF + _NAMES, "element", False),
        (_NUMBERS_OF + _NAMES, "number", False),
        (_FOR_EACH_INDEX + _CHARACTERS_OF + _NAMES + r"\[i\]", "character", False),
        (rf"(?:{_FOR_EACH_INDEX}|{_EACH} )?{_INDEXED}", "element", False),
        (_NAMES, "whole", False),
    )
]

_BOUND = rf"(?:{NUMBER}|[-\w^*/+().|]+(?: ?[-+*/] ?[\w^()|]+)*)"
_RANGES = [
    rf"between (?P<low>{_BOUND}) and (?P<high>{_BOUND})",
    rf"(?:from |in the range (?:from )?|(?=[-0-9]))"
    rf"(?P<low>{_BOUND}) (?:to|through) (?P<high>{_BOUND})",
    rf"in the range \[(?P<low>{_BOUND}), (?P<high>{_BOUND})\]",
    rf"at least (?P<low>{_BOUND}),? and (?:at most|no more than) (?P<high>{_BOUND})",
    rf"(?:at least|no less than|greater than or equal to) (?P<low>{_BOUND})",
    rf"(?:at most|no more than|less than or equal to) (?P<high>{_BOUND})",
    rf"(?:exactly |equal to |the same as )?(?P<exact>{_BOUND})",
]
_UNIT = r"(?P<unit>element|character|integer|int|number|string)s?"
_SAME_LENGTH = (
    r"(?:of )?(?:exactly )?(?:the same|(?:an )?equal) "
    r"(?:lengths?|size|number of (?P<unit>elements|characters))"
)
# Not "between 0 and 5 spaces" or "exactly one 'S'", which leave room for other characters.
_COUNTED_LETTERS = (
    r"(between \S+ and \S+|exactly \S+) ((?:lower|upper|digits|letters).*(?<!letter))"
)
_ASIDE = re.compile(
    r"(?:, ?| )\(?(?:both )?inclusive(?:ly)?\)?(?:,(?= (?:element|character))|(?=[ ,.)]|$))"
    r"| \((?:all )?quotes (?:are )?(?:included |added )?(?:only )?for clarity(?: only)?\)",
    re.IGNORECASE,
)
_REPEATED_SUBJECT = re.compile(
    r"^((?:each|every|all|the) \w+ (?:of|in) )(\w+),? and (?:\1|of |in )(\w+)", re.IGNORECASE
)
_NO_REPEATS = re.compile(
    r"(?:no two elements (?:of|in) (\w+) (?:will be|are) (?:equal|the same|identical)"
    r"|(\w+) (?:will not contain(?: any)?|will contain no|contains no) "
    r"(?:duplicates|(?:duplicate|repeated) (?:elements|values))"
    r"|there (?:will be|are) no (?:duplicates|(?:duplicate|repeated) (?:elements|values)) in (\w+)"
    r"|(\w+) (?:will contain|contains) (?:only )?(?:distinct|unique) (?:elements|values|integers))",
    re.IGNORECASE,
)
_INEQUALITY = re.compile(rf"({_BOUND}) ?<= ?([A-Z]) ?<= ?({_BOUND})")  # as on a length's letter
_SECOND_VERB = re.compile(r",? and (?=will |must |contains |has |consists )")
# A bare "increasing" may or may not allow repeats.
_ORDER = re.compile(
    r"(?:(?:sorted|given|listed) )?(?:in )?(?:an? )?(?:(?P<strict>strictly )|(?P<negated>non-? ?))"
    r"(?P<way>in|de|a)(?:creas|scend)ing(?: order)?"
)
_PERMUTATION = re.compile(
    r"a permutation of (?:the )?(?:(?:numbers|integers) )?(?:from |between )?"
    rf"(?P<low>[01]) (?:to|through|and) (?P<high>{_BOUND})"
)
_WORDS = r'(?:either |one of )?(?:"[^"]*"(?:,? or |,? and |, ))+"[^"]*"'
_LETTER_RANGE = re.compile(r",? where (?=[A-Za-z] (?:is|will be) between )")


def claims_of(sentence: str) -> list[Claim]:
    """All that the sentence says, or nothing if any of it is unknown."""
    text = _ASIDE.sub("", sentence).removesuffix(".").rstrip(" ,")
    text = _REPEATED_SUBJECT.sub(r"\1\2 and \3", text)
    clauses = [_of_clause(each) for part in _LETTER_RANGE.split(text) for each in _clauses(part)]
    claims = [claim for clause in clauses for claim in clause]
    # "will be even" reads as a value called even, and may qualify the other clause.
    is_vague = len(clauses) > 1 and any(e.kind == "value" and e.low == e.high for e in claims)
    return claims if all(clauses) and not is_vague else []


def _clauses(text: str) -> list[str]:
    """Repeats the subject for the second half of "x will be ... and will be ..."."""
    first, *others = _SECOND_VERB.split(text)
    subject = re.match(r"(.+?) (?:will|must|contains|has|consists|is) ", first)
    return [first, *(f"{subject[1]} {each}" for each in others)] if subject else [text]


def _of_clause(text: str) -> list[Claim]:
    if found := _NO_REPEATS.fullmatch(text):
        return [Claim(tuple(filter(None, found.groups())), "element", "distinct")]
    if found := re.fullmatch(rf"(\w+)\[[ij]\] ==? \[({_NAME}(?:, {_NAME})+)\]", text):
        return [Claim((found[1],), "whole", "columns", text=found[2])]
    if found := _INEQUALITY.fullmatch(text):
        return [Claim((found[2],), "whole", "value", found[1], found[3])]
    for pattern, level, is_size in _SUBJECTS:
        if found := pattern.fullmatch(text):
            names = tuple(re.split(_AND, re.sub(r"\[.\]", "", found["names"])))
            level = "cell" if "][" in found["names"] else level
            rest = _with_sizes_in_bars(found["rest"])
            if is_size:
                return _of_size(names, level, rest, found["unit"] or "")
            if found["has"] or found["consists"]:
                is_exclusive = bool(found["only"] or found["consists"])
                return _of_contents(names, level, rest, is_exclusive)
            return _of_being(names, level, rest)
    return []


def _with_sizes_in_bars(text: str) -> str:
    """Writes |x| for "the number of elements in x", and for a letter that is defined as that."""
    text = re.sub(rf"the (?:length|size|number of elements) (?:of|in) ({_NAME})", r"|\1|", text)
    text = re.sub(r"^the same number of (\w+) as (\|\w+\|)$", r"exactly \2 \1", text)
    if defined := re.fullmatch(r"(.+?),? \(?where ([A-Za-z]) is (\|\w+\|)\)?", text):
        text = re.sub(rf"(?<![\w'|]){defined[2]}(?![\w'|])", defined[3], defined[1])
    return re.sub(
        r"^(?:exactly )?as many (elements|characters) as", r"the same number of \1 as", text
    )


def _of_size(names: tuple[str, ...], level: str, rest: str, unit: str) -> list[Claim]:
    """The length of x will be ..."""
    if re.fullmatch("equal|the same", rest):
        return [Claim(names, level, "equal_lengths", text=unit)]
    return _ranged(names, level, "length", rest, ["{}", "{} " + _UNIT], unit)


def _of_contents(names: tuple[str, ...], level: str, rest: str, is_exclusive: bool) -> list[Claim]:
    """x will contain ..."""
    if found := re.fullmatch(rf"{_SAME_LENGTH}(?: as (?P<other>{_NAME})(?: does)?)?", rest):
        if found["other"]:
            if level != "whole":
                return []
            names += (found["other"],)
        return [Claim(names, level, "equal_lengths", text=found["unit"] or "")]
    if found := re.fullmatch(rf"{_SAME_LENGTH}(?:, | \()(?P<range>between [^()]+)\)?", rest):
        unit = found["unit"] or ""
        length = _ranged(names, level, "length", found["range"], ["{}"], unit)
        return [Claim(names, level, "equal_lengths", text=unit), *length] if length else []
    frames = ["{} " + _UNIT + "(?: each)?", "(?:a )?length (?:of )?{}(?: " + _UNIT + ")?"]
    if claims := _ranged(names, level, "length", rest, frames):
        return claims
    if found := re.fullmatch(_COUNTED_LETTERS, rest, re.IGNORECASE):
        length = _ranged(names, level, "length", found[1], ["{}"], "character")
        letters = _alphabet(names, level, found[2])
        return length + letters if length and letters else []
    is_exclusive |= rest.startswith("only ") or rest.endswith(" only")
    if is_exclusive and not re.match("an? ", rest):  # "a digit and a letter" also counts them
        return _alphabet(names, level, rest.removesuffix(" only"))
    return []


def _of_being(names: tuple[str, ...], level: str, rest: str) -> list[Claim]:
    """x will be ..."""
    if re.fullmatch("(?:pairwise |mutually )?(?:distinct|different|unique)", rest):
        return [Claim(names, level, "distinct")]
    if re.match(_SAME_LENGTH, rest):
        return _of_contents(names, level, rest, is_exclusive=False)
    if found := re.fullmatch("a string of length (.+?),? consisting (?:only )?of (.+)", rest):
        length = _ranged(names, level, "length", found[1], ["{}"], "character")
        letters = _alphabet(names, level, found[2])
        return length + letters if length and letters else []
    if found := re.fullmatch("a string (?:of|(?:consisting|composed) (?:only )?of) (.+)", rest):
        return _of_contents(names, level, found[1], is_exclusive=True)
    words = re.findall('"([^"]*)"', rest)
    if re.fullmatch(_WORDS, rest) and max(map(len, words)) > 1:
        return [Claim(names, level, "words", text='"'.join(words))]
    if level == "character":
        rest = re.sub('^one of (?="[^"]+"$)', "characters in ", rest)
    if level == "character" or re.search("['\"]|letter|digit", rest):
        return _alphabet(names, level, rest, "one_of")
    if re.fullmatch(r"(?:either )?(?:-?[0-9]{1,9}, )*-?[0-9]{1,9},? or -?[0-9]{1,9}", rest):
        values = sorted({int(each) for each in re.findall("-?[0-9]+", rest)})
        if values[-1] - values[0] >= len(values):
            return [Claim(names, level, "choice", text=" ".join(map(str, values)))]
        return [Claim(names, level, "value", str(values[0]), str(values[-1]), "integer")]
    if order := _ORDER.fullmatch(rest):
        is_rising = (order["way"] in ("in", "a")) != bool(order["negated"])
        claim = Claim(names, level, "sorted", text=ASCENDING if is_rising else DESCENDING)
        distinct = [Claim((name,), "element", "distinct") for name in names if order["strict"]]
        return [claim, *distinct]
    if (found := _PERMUTATION.fullmatch(rest)) and level == "whole":
        return [Claim(names, level, "permutation", found["low"], found["high"].replace(" ", ""))]
    lengths = ["{} " + _UNIT + "(?: long| in length)?", "of length {}"]
    return _ranged(names, level, "length", rest, lengths) or _ranged(
        names, level, "value", rest, ["(?:(?P<unit>an integer|integers) |a (?:value|number) )?{}"]
    )


def _ranged(
    names: tuple[str, ...], level: str, kind: str, text: str, frames: list[str], unit: str = ""
) -> list[Claim]:
    """A range, set in one of these frames of words."""
    for frame in frames:
        for pattern in _RANGES:
            if found := re.fullmatch(frame.replace("{}", pattern), text, re.IGNORECASE):
                parts = found.groupdict()
                low, high = (parts.get(end) or parts.get("exact") for end in ("low", "high"))
                return [Claim(names, level, kind, low, high, parts.get("unit") or unit)]
    return []


def _alphabet(
    names: tuple[str, ...], level: str, phrase: str, kind: str = "alphabet"
) -> list[Claim]:
    letters = alphabet_of(phrase)
    return [Claim(names, level, kind, text=letters)] if letters else []
