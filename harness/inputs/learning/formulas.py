"""Learns the bounds that a sentence spells out, such as "0 <= p[i] <= i", if the examples agree."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise, permutations

from harness.errors import InputError
from harness.inputs.learning.evidence import Evidence
from harness.inputs.rules.expressions import INDEX, Bound, Expression, needs_of, parse_bound, plus
from harness.model.types import INTEGER_BITS, Type, integer_range

_LONGEST_SENTENCE = 300
_WILL = r"(?:will|must) (?:always |each |both )?"
_IS = rf"(?:{_WILL}be|is(?: always)?|are)(?: an integer)?"
_HAS = rf"(?:{_WILL})?(?:contains?|have|has)"
_ELEMENTS = r"(?:each|every|all) elements? (?:of|in)"
_SUBJECTS = rf"((?:{_ELEMENTS} )?)(\w+(?:, ?\w+)*,? and \w+)( (?:will|must|are) .+)"
# Applied in this order, they turn a sentence into a chain of comparisons, if it is one.
_SYMBOLS = (
    (r",? \(?inclusive\)?| \(rounded down\)|\.+$", ""),
    (r"^for (?:each|all|every|any) (?:valid |index )?i,? ", ""),
    (r"(?:the )?i.?th element (?:of|in) (\w+)|element i (?:of|in) (\w+)", r"\1\2[i]"),
    (r"(?:the )?corresponding element (?:of|in) (\w+)|^element (\w+)\[i\]", r"\1\2[i]"),
    (rf"(?:the )?(?:length|number of characters) (?:of|in) {_ELEMENTS} (\w+)", r"len(\1[0])"),
    (r"(?:the )?(?:length|size|number of elements) (?:of|in) (\w+)", r"len(\1)"),
    (r"(?:the )?(?:total )?number of characters (?:of|in) (\w+)", r"size(\1)"),
    (r"(?:the )?sum of (?:all |the |of )*elements (?:of|in) (\w+)", r"sum(\1)"),
    (r"(?:the )?sum of (\w+\[i\]) and (\w+\[i\])", r"\1+\2"),
    (rf"^(\w+) {_HAS} (.+) (?:elements|characters)", r"len(\1) is \2"),
    (rf"^{_ELEMENTS} (\w+)", r"\1[i]"),
    (rf"^(\S+) {_IS} bet?w\w+ (.+?) and (.+)", r"\2 <= \1 <= \3"),
    (r"(?:will not|won't) (?:exceed|be (?:greater|larger|more) than)", "<="),
    (rf"{_IS} (?:(?:less|smaller) than or equal to|at most|no more than)", "<="),
    (rf"{_IS} (?:(?:greater|larger) than or equal to|at least|no less than)", ">="),
    (rf"{_IS} (?:strictly )?(?:less|smaller) than", "<"),
    (rf"{_IS} (?:strictly )?(?:greater|larger) than", ">"),
    (rf"{_IS} (?:exactly|equal to|the same as)|(?:{_WILL})?equals?", "="),
    (r"\b([a-z])\(", r"\1*("),
)


def learn_formulas(evidence: Evidence) -> None:
    """Assumes the bounds that each sentence spells out, and settles those followed in full."""
    types = {each.name: each.type for each in evidence.space.parameters}
    for sentence in evidence.space.unchecked_constraints:
        if len(sentence) <= _LONGEST_SENTENCE:
            followed = [_learn_chain(evidence, each, types) for each in _for_each_subject(sentence)]
            if all(followed):
                evidence.settle(sentence)


def _for_each_subject(sentence: str) -> list[str]:
    """Makes two sentences of "x and y will be ..."."""
    found = re.fullmatch(_SUBJECTS, sentence, re.IGNORECASE)
    if not found:
        return [sentence]
    opening, names, rest = found.groups()
    return [f"{opening}{name}{rest}" for name in re.split(",? and |, ?", names)]


def _learn_chain(evidence: Evidence, sentence: str, types: Mapping[str, Type]) -> bool:
    """Assumes the bounds of a chain, such as "1 <= k <= n". Says whether it took them all."""
    pieces = re.split(r" ?([<>]=?|=) ?", _in_symbols(sentence, types))
    signs = pieces[1::2]
    try:
        terms = [parse_bound(each, types) for each in pieces[::2]]
    except InputError:
        return False
    if all(">" in sign for sign in signs):
        terms, signs = terms[::-1], [sign.replace(">", "<") for sign in signs[::-1]]
    if not signs or any(">" in sign for sign in signs):
        return False
    is_followed = True
    for index, ((lower, upper), sign) in enumerate(zip(pairwise(terms), signs)):
        gap = int(sign == "<")
        ways = [
            (lower, upper if sign == "=" else None, plus(upper, -gap)),
            (upper, plus(lower, gap), lower if sign == "=" else None),
        ]
        if index == 0 and len(signs) > 1:  # "a <= b <= c" is about b
            ways.reverse()
        is_followed &= any(_assume_between(evidence, *way) for way in ways)
    return is_followed


def _in_symbols(sentence: str, types: Mapping[str, Type]) -> str:
    """Rewrites "k will be at most the length of a" as "k <= len(a)"."""
    text = sentence
    if defined := re.fullmatch(r"(.+), where (\S+) is (.+?)\.?", text):
        text = re.sub(rf"(?<!\w){re.escape(defined[2])}(?!\w)", lambda _: defined[3], defined[1])
    for words, symbols in _SYMBOLS:
        text = re.sub(words, symbols, text, flags=re.IGNORECASE)
    for name in (name for name, type in types.items() if type == Type("String")):
        text = text.replace(f"size({name})", f"len({name})")
    return text


def _assume_between(
    evidence: Evidence, term: Bound, low: "Bound | None", high: "Bound | None"
) -> bool:
    """Bounds an integer, each integer of an array, a length or a sum, and says if it did."""
    if not isinstance(term, Expression) or term.symbol == INDEX:
        return False
    if term.symbol == "+" and needs_of(term) and (needs_of(high) or INDEX in needs_of(term)):
        return any(
            _assume_between(evidence, own, _minus(low, other), _minus(high, other))
            for own, other in permutations(term.operands[::-1])
        )
    name = str(term.operands[0]) if term.operands else term.symbol
    needs = needs_of(low) | needs_of(high)
    if name not in evidence.space.names or name in needs or str(term) in needs:
        return False
    if str(term) == f"{name}[{INDEX}]" or str(term) == name:
        base = evidence.variables.domains[name].base
        is_placed = bool(term.operands) or INDEX not in needs
        fits = base in INTEGER_BITS and _are_of_type(base, low, high)
        return fits and is_placed and evidence.assume_if_obeyed(name, min=low, max=high)
    if INDEX in needs or not _are_of_type("int", low, high):
        return False
    most = math.inf if high is None else high
    if term.symbol == "len":
        return evidence.assume_if_obeyed(name, length=(low or 0, most))
    if term.symbol == "sum" and evidence.holds_integers(name, 1) and low is not None:
        return evidence.assume_if_obeyed(name, sum=(low, most))
    return False


def _minus(bound: "Bound | None", term: Bound) -> "Bound | None":
    return None if bound is None else Expression("-", (bound, term))


def _are_of_type(base: str, *bounds: "Bound | None") -> bool:
    numbers = (each for each in bounds if isinstance(each, int | float))
    return all(isinstance(each, int) and each in integer_range(base) for each in numbers)
