"""Reads chains of comparisons, such as 1 <= k <= n <= 10^5, in symbols or in words."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from typing import NamedTuple, cast

from harness.inputs.rules.expressions import INDEX, Bound, Expression, needs_of, parse_bound, plus
from harness.model.types import INTEGER_BITS, Type, Value, integer_range

SIGN = r"(?:[<>=!]=|[<>=])"
_BRACKETED = r"\((?:[^()<>=]|\((?:[^()<>=]|\([^()<>=]*\))*\))*\)"
_OPERAND = rf"(?:- ?)?(?:\d+(?:\.\d+)?\w*|\w*{_BRACKETED}|\w+|\|[^|<>=]+\|)(?:\[[^\[\]]+\])*"
_TERM = rf"(?:{_OPERAND})(?:(?: ?[+*/^] ?|- ?| - ){_OPERAND}){{0,12}}+"
_TERMS = rf"{_TERM}(?:, ?(?![a-z]{{2,}} [\w(]){_TERM}){{0,12}}"
_CHAIN = re.compile(rf"(?<![\w.^\])]){_TERMS}(?: ?{SIGN} ?{_TERMS})+")
_COMMA = re.compile(r", ?(?![^()]*\))")

_REAL_GAP = 1e-3  # a rule includes its ends, so a strict bound on a real number moves by this

_WILL = r"(?:will|must) (?:always |each |both )?"
_IS = rf"(?:{_WILL}be|is(?: always)?|are)(?: an integer| integers)?"
_HAS = rf"(?:{_WILL})?(?:contains?|have|has)"
_ELEMENTS = r"(?:each|every|all) elements? (?:of|in)"
_THE = r"(?:\bthe )?"
# Applied in this order, they turn a sentence into a chain, if it is one.
_SYMBOLS = (
    (r",? \(?inclusive\)?| \(rounded down\)|\.+$", ""),
    (r"^for (?:each|all|every|any) (?:valid |index )?i,? |^it is guaranteed that ", ""),
    (rf"{_THE}i.?th element (?:of|in) (\w+)|element i (?:of|in) (\w+)", r"\1\2[i]"),
    (rf"{_THE}corresponding element (?:of|in) (\w+)|^element (\w+)\[i\]", r"\1\2[i]"),
    (rf"{_THE}(?:length|number of characters) (?:of|in) {_ELEMENTS} (\w+)", r"len(\1[0])"),
    (rf"{_THE}total number of \w+ in (\w+) and (\w+)", r"len(\1)+len(\2)"),
    (rf"{_THE}total number of \w+ in (\w+), (\w+),? and (\w+)", r"len(\1)+len(\2)+len(\3)"),
    (rf"{_THE}(?:length|size|number of elements) (?:of|in) (\w+)", r"len(\1)"),
    (rf"{_THE}(?:total )?number of characters (?:of|in) (\w+)", r"size(\1)"),
    (rf"{_THE}sum of (?:all |the |of )*elements (?:of|in) (\w+)", r"sum(\1)"),
    *[(r"(?<=sum of )([^\s,]+)(?:,? and |, )", r"\1+")] * 5,
    (rf"{_THE}sum of (?=\S+\+)", ""),
    (rf"{_THE}product of (\S+) and (\S+)", r"\1*\2"),
    (rf"^(\w+) and (\w+) {_HAS} (.+) (?:elements|characters)", r"len(\1), len(\2) is \3"),
    (rf"^(\w+) {_HAS} (.+) (?:elements|characters)", r"len(\1) is \2"),
    (rf"^{_ELEMENTS} (\w+) and (\w+)", r"\1[i], \2[i]"),
    (rf"^{_ELEMENTS} (\w+)", r"\1[i]"),
    (rf"^((?:\S+, )*\S+?),? and (\S+)(?= {_IS})", r"\1, \2"),
    (rf"^(.+?) {_IS} bet?w\w+ (.+?) and (.+)", r"\2 <= \1 <= \3"),
    (rf"^(.+?) {_IS} in the range \[(.+), (.+)\]", r"\2 <= \1 <= \3"),
    (r"(?:(?:will|does|do) not|won't|doesn't) (?:exceed|be (?:greater|larger|more) than)", "<="),
    (rf"{_IS} (?:(?:less|smaller) than or equal to|at most|no more than)", "<="),
    (rf"{_IS} (?:(?:greater|larger) than or equal to|at least|no less than)", ">="),
    (rf"{_IS} (?:strictly )?(?:less|smaller) than", "<"),
    (rf"{_IS} (?:strictly )?(?:greater|larger) than", ">"),
    (rf"{_IS} positive$", "> 0"),
    (rf"{_IS} negative$", "< 0"),
    (rf"{_IS} (?:exactly|equal to|the same as|(?=[\d,]+$))|(?:{_WILL})?equals?", "="),
    (r"\b([a-z])\(", r"\1*("),
)


class Fact(NamedTuple):
    name: str
    key: str  # of a rule
    value: Value


class _Subject(NamedTuple):
    """A term that a rule can bound."""

    name: str
    key: str  # value, length, element_length or sum
    is_element: bool


def in_symbols(sentence: str) -> str:
    """Rewrites "k will be at most the length of a" as "k <= len(a)"."""
    if defined := re.fullmatch(r"([^<]+), where (\S+) is (.+?)\.?", sentence):
        sentence = re.sub(
            rf"(?<!\w){re.escape(defined[2])}(?!\w)", lambda _: defined[3], defined[1]
        )
    for words, symbols in _SYMBOLS:
        sentence = re.sub(words, symbols, sentence, flags=re.IGNORECASE)
    return sentence


def chains_in(text: str) -> tuple[list[list[str]], str]:
    """Finds the chains, each as its terms with the signs between, and the text without them."""
    text = re.sub(r"(?<![\d,])\d{1,3}(?:,\d{3})+(?!\d)", lambda m: m[0].replace(",", ""), text)
    chains = []
    for found in _CHAIN.findall(text):
        chain: list[str] = []
        for piece in re.split(rf" ?({SIGN}) ?", found):
            first, *others = _COMMA.split(piece)
            # The comma makes a list in "1 <= u, v <= n", and ends a chain in "k <= n, 1 <= m".
            is_list = len(chain) == 2 and chain[0][0] in "-0123456789"
            if others and chain and not (is_list and re.search("[A-Za-z]", others[-1])):
                chains.append([*chain, first])
                chain, piece = [], ", ".join(others)
            elif others and not chain and others[-1][0] in "-0123456789":  # "its size, 1 <= n"
                piece = others[-1]
            chain.append(piece)
        if len(chain) == 7 and chain[3] == "!=":  # both ends hold for both in "1 <= u != v <= n"
            chains.append([*chain[:2], f"{chain[2]}, {chain[4]}", *chain[5:]])
            chain = chain[2:5]
        chains += [chain] if len(chain) > 1 else []
    return chains, _CHAIN.sub("", text)


def terms_in(piece: str) -> list[str]:
    return _COMMA.split(piece)


def facts_of(chain: list[str], types: Mapping[str, Type]) -> Iterator[Fact | None]:
    """Yields the rules of a chain, and None for a link that no rule can hold.

    Raises InputError if a term is no arithmetic on these names.
    """
    if all(">" in sign for sign in chain[1::2]):
        chain = [piece.replace(">", "<") for piece in chain[::-1]]
    signs = [sign.replace("==", "=") for sign in chain[1::2]]
    lists = [[parse_bound(term, types) for term in terms_in(piece)] for piece in chain[::2]]
    for place, ((lowers, uppers), sign) in enumerate(zip(pairwise(lists), signs)):
        for lower, upper in product(lowers, uppers):
            # "a <= b <= c" is about b.
            facts = _link(lower, sign, upper, types, prefers_upper=place == 0 and len(signs) > 1)
            yield from [None] if facts is None else facts
    if set(signs) <= {"<", "<=", "="}:  # in "1 <= l < r <= n", r is at least 2
        for place, terms in enumerate(lists[1:-1], 1):
            for low, term, high in product(lists[0], terms, lists[-1]):
                gap = signs[:place].count("<") * _are_whole(types, term)
                if place > 1 and signs[0] != "=":
                    yield from _bounded(term, plus(low, gap), None, types) or ()
                if signs[place:] == ["=", "<="]:
                    yield from _bounded(term, None, high, types) or ()


def _link(
    lower: Bound, sign: str, upper: Bound, types: Mapping[str, Type], prefers_upper: bool
) -> list[Fact] | None:
    if ">" in sign or (lower == upper and sign != "="):
        return None
    if str(lower).replace("[0])", "[i])") == str(upper).replace("[0])", "[i])"):
        return []  # as in "n == len(a)", which only defines n
    sides = [(upper, lower), (lower, upper)]
    if sign == "!=":
        for term, other in sides:
            own = _subject(term, types)
            if own and own.key == "value" and _may_bound(own, other):
                return [Fact(own.name, "differs_from", (other,))]
        return None
    gap = 0 if sign != "<" else 1 if _are_whole(types, lower, upper) else _REAL_GAP
    ways: list[tuple[Bound, Bound | None, Bound | None]]
    ways = [(lower, None, plus(upper, -gap)), (upper, plus(lower, gap), None)]
    if sign == "=":  # a count decides a length, and not the reverse
        sides.sort(key=lambda side: not str(side[0]).startswith("len("))
        ways = [(term, other, other) for term, other in sides]
    elif prefers_upper:
        ways.reverse()
    return next(filter(None, (_bounded(*way, types) for way in ways)), None)


def _bounded(
    term: Bound, low: "Bound | None", high: "Bound | None", types: Mapping[str, Type]
) -> list[Fact] | None:
    """The rules that keep a term between two bounds, if there are such."""
    if own := _subject(term, types):
        return _rules_on(own, low, high, types[own.name].base)
    if not isinstance(term, Expression) or not term.operands:
        return None
    first, last = term.operands[0], term.operands[-1]
    if term.symbol == "abs" and low is None and high is not None:
        opposite = Expression("-", (0, high)) if isinstance(high, Expression) else -high
        return _bounded(first, opposite, high, types)
    inverse = {"+": "-", "*": "/", "-": "+"}.get(term.symbol)
    if not inverse or not needs_of(first) or not needs_of(last):
        return None
    # "a+b <= 50" is solved for b, and a must leave it room. "a-b <= 50" is solved for a.
    for solved, other in ((first, last),) if inverse == "+" else ((last, first), (first, last)):
        ends = (None if each is None else _applied(inverse, each, other) for each in (low, high))
        if facts := _bounded(solved, next(ends), next(ends), types):
            needs_room = inverse != "+" and isinstance(high, int)
            return facts + ((needs_room and _bounded(other, None, high, types)) or [])
    return None


def _applied(symbol: str, end: Bound, term: Bound) -> Bound:
    is_offset = symbol == "+" and isinstance(end, int)
    return plus(term, cast(int, end)) if is_offset else Expression(symbol, (end, term))


def _subject(term: Bound, types: Mapping[str, Type]) -> _Subject | None:
    found = re.fullmatch(r"(?:(len|sum)\()?(\w+)((?:\[[i0]\])*)\)?", str(term))
    if not found or found[2] not in types:
        return None
    function, name, indices = found.groups()
    if function == "len" and len(indices) <= len("[i]"):
        return _Subject(name, "element_length" if indices else "length", bool(indices))
    if function == "sum" and not indices and types[name].base in INTEGER_BITS:
        return _Subject(name, "sum", False)
    return None if function or "0" in indices else _Subject(name, "value", bool(indices))


def _may_bound(own: _Subject, bound: "Bound | None") -> bool:
    """Only an element has a position, and only its own array's length may bound a value."""
    needs = needs_of(bound)
    if own.name in needs or f"[{INDEX}][" in str(bound):
        return False
    if own.key == "length" and f"len({own.name})" in needs:
        return False
    return own.is_element or INDEX not in needs


def _rules_on(
    own: _Subject, low: "Bound | None", high: "Bound | None", base: str
) -> list[Fact] | None:
    if not (_may_bound(own, low) and _may_bound(own, high)):
        return None
    base = {"value": base, "sum": "long"}.get(own.key, "int")
    if base in INTEGER_BITS and isinstance(high, int):  # as in x < 2^64
        high = min(high, integer_range(base)[-1])
    numbers = [each for each in (low, high) if isinstance(each, int | float)]
    if base != "double" and not all(type(e) is int and e in integer_range(base) for e in numbers):
        return None
    if own.key == "value":
        ends = ("min", low), ("max", high)
        return [Fact(own.name, key, bound) for key, bound in ends if bound is not None]
    if own.key == "length" and low == high and (twin := re.fullmatch(r"len\((\w+)\)", str(low))):
        return [Fact(own.name, "same_length_as", twin[1])]
    if low is None:
        low = -(10**18) if own.key == "sum" else 0
    return [Fact(own.name, own.key, (low, math.inf if high is None else high))]


def _are_whole(types: Mapping[str, Type], *terms: Bound) -> bool:
    names = (name for term in terms for name in needs_of(term))
    return not any(name in types and types[name].base == "double" for name in names)
