"""Learns the bounds that a sentence puts on a sum or a product, such as "a+b is at most 100"."""

import math
import re
from collections.abc import Iterator
from functools import reduce

from harness.inputs.learning.evidence import Evidence, Quantity, quantities_of
from harness.inputs.learning.gaps import names_in
from harness.inputs.learning.hints import numbers_in
from harness.inputs.rules.expressions import Bound, Expression, element_of

_SUM_WORDS = r"\bsum\b|total|add up|together|combined|\w ?\+ ?[a-z]"
_PRODUCT_WORDS = r"product|[a-z)] ?\* ?[a-z(]"
_BELOW_WORDS = r"at most|exceed|(less|fewer|smaller) than|no more|not be greater|between|negative|<"
_ABOVE_WORDS = r"at least|(greater|more|larger) than|between|positive|non-?zero|>"
_MOST_TERMS = 8


def learn_totals(evidence: Evidence) -> None:
    for sentence in evidence.space.unchecked_constraints:
        terms = _terms(evidence, sentence)
        if not 2 <= len(terms) <= _MOST_TERMS:
            continue
        columns = list(zip(*(term.seen for term in terms)))
        if re.search(_PRODUCT_WORDS, sentence, re.IGNORECASE):
            if min(map(min, columns)) > 0:
                _bound_last(evidence, terms, "/", span_of(list(map(math.prod, columns)), sentence))
        elif re.search(_SUM_WORDS, sentence, re.IGNORECASE):
            _bound_last(evidence, terms, "-", span_of(list(map(sum, columns)), sentence))
    for name in evidence.in_doubt():
        if evidence.holds_integers(name, 0) and evidence.is_never_missing(name):
            _learn_remainder(evidence, name)
        elif evidence.is_form_number(name) and evidence.says(_SUM_WORDS, name):
            _learn_total_of_parts(evidence, name)


def span_of(totals: list[int], sentence: str) -> tuple[float, float]:
    """The range that the sentence's numbers and words give these totals. An end may be infinite."""
    numbers = numbers_in(sentence) or [0]  # as in "is positive"
    if len(set(totals)) == 1 and totals[0] in numbers:
        return totals[0], totals[0]
    is_strict = re.search(r"(?<!no )(?<!not be )\b\w+ than (?!or )|positive|negative", sentence)
    margin = 1 if is_strict else 0
    lows = [e + margin for e in numbers if re.search(_ABOVE_WORDS, sentence)]
    highs = [e - margin for e in numbers if re.search(_BELOW_WORDS, sentence)]
    return (
        max((low for low in lows if low <= min(totals)), default=-math.inf),
        min((high for high in highs if high >= max(totals)), default=math.inf),
    )


def _terms(evidence: Evidence, sentence: str) -> list[Quantity]:
    """The numbers that it names, and the lengths if it speaks of any. Numbers come last."""
    names = names_in(sentence, evidence.space)
    has_lengths = bool(re.search("number of|length", sentence))
    named = [e for e in quantities_of(evidence, derived=True) if e.name in names]
    terms = [e for e in named if e.is_scalar or (has_lengths and e.key == "length")]
    return sorted(terms, key=lambda term: term.is_scalar) if len(terms) == len(names) else []


def _bound_last(
    evidence: Evidence, terms: list[Quantity], inverse: str, span: tuple[float, float]
) -> None:
    """Solves "a+b is at most 50" for the last term: b <= 50-a. Earlier ones get only a max."""
    for count, term in enumerate(terms, 1):
        low, high = (_left_after(end, inverse, terms[: count - 1]) for end in span)
        low = low if count == len(terms) else None
        if term.is_scalar and (low, high) != (None, None):
            evidence.assume_if_obeyed(term.name, min=low, max=high)
        elif (low, high) != (None, None):
            evidence.assume_if_obeyed(term.name, length=(low or 0, high or math.inf))


def _left_after(end: float, inverse: str, terms: list[Quantity]) -> "Bound | None":
    """What is left of an end of the span after these terms; None if it is infinite."""
    if math.isinf(end):
        return None
    start: Bound = int(end)
    return reduce(lambda left, term: Expression(inverse, (left, term.expression)), terms, start)


def _learn_total_of_parts(evidence: Evidence, name: str) -> None:
    """Learns that the numbers in each string have one sum, as in "10 20 30" and "60 0 0"."""
    parts = [
        e for e in evidence.variables.domains if e != name and evidence.share_a_parameter(e, name)
    ]
    if not all(
        evidence.holds_integers(each, 1) and evidence.is_never_missing(each) for each in parts
    ):
        return
    totals = {sum(e) for row in evidence.rows for e in zip(*(row[part] for part in parts))}
    if len(totals) == 1 and 2 <= len(parts) <= _MOST_TERMS:
        left: Bound = totals.pop()
        for part in parts:
            evidence.assume_if_obeyed(part, min=left if part == parts[-1] else 0, max=left)
            left = Expression("-", (left, element_of(part)))


def _learn_remainder(evidence: Evidence, name: str) -> None:
    """Learns a bound such as 10000 - N, where N is some length."""
    for whole in _wholes(evidence.sentences(name)):
        for size in quantities_of(evidence):
            if not size.is_scalar:
                evidence.assume_if_obeyed(name, max=Expression("-", (whole, size.expression)))


def _wholes(sentences: list[str]) -> Iterator[int]:
    for found in re.finditer(r"and ([\d,^]{1,25}) ?- ?[A-Z]\b", " ".join(sentences)):
        yield from numbers_in(found[1])
