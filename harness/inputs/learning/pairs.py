"""Learns that two variables differ, or that one's elements lie below the other's."""

import re
from itertools import combinations

from harness.inputs.expressions import INDEX, Expression, plus
from harness.inputs.learning import hints
from harness.inputs.learning.evidence import MOST_VARIABLES, Evidence
from harness.inputs.violations import leaves


def learn_pairs(evidence: Evidence) -> None:
    for first, second in combinations(evidence.in_doubt()[:MOST_VARIABLES], 2):
        _learn_pair(evidence, first, second)


def _learn_pair(evidence: Evidence, first: str, second: str) -> None:
    domains = evidence.variables.domains
    if any(evidence.is_form(each) for each in (first, second)):
        return
    if all(evidence.holds_integers(each, 0) for each in (first, second)):
        _learn_difference(evidence, first, second)
        _learn_difference(evidence, second, first)
    is_beside = second in evidence.variables.groups.get(first, ())
    if is_beside and all(domains[each].levels == 2 for each in (first, second)):
        _learn_matching_lengths(evidence, first, second)
    if is_beside and all(evidence.holds_integers(each, 1) for each in (first, second)):
        _learn_elementwise(evidence, first, second)
    if evidence.says(hints.DIFFER_WORDS, first, second) and not evidence.says(
        r"\bi\b", first, second
    ):
        are_alike = domains[first].is_text == domains[second].is_text
        is_part = evidence.is_part(first) or evidence.is_part(second)
        overlap = any({*leaves(row[first])} & {*leaves(row[second])} for row in evidence.rows)
        if are_alike and not (
            is_part or overlap or evidence.says(hints.ORDER_WORDS, first, second)
        ):
            evidence.assume(second, differs_from=(Expression(first),))


def _learn_difference(evidence: Evidence, first: str, second: str) -> None:
    """Learns a range that a sentence gives for second - first."""
    text = " ".join(evidence.sentences(first, second)).replace(",", "")
    found = re.search(rf"\b{second} ?- ?{first}\)? \D*between (-?\d+) and (\d+)\b(?!\^)", text)
    if found and evidence.is_whole(first) and evidence.is_whole(second):
        low, high = map(int, found.groups())
        if all(low <= row[second] - row[first] <= high for row in evidence.rows):
            base = Expression(first)
            evidence.assume(second, min=plus(base, low), max=plus(base, high))


def _learn_matching_lengths(evidence: Evidence, first: str, second: str) -> None:
    """Learns that each element is as long as its counterpart."""
    if evidence.rule(second).rectangular or not evidence.says("same", first, second):
        return
    pairs = [pair for row in evidence.rows for pair in zip(row[first], row[second])]
    if all(None not in pair and len(pair[0]) == len(pair[1]) for pair in pairs):
        length = Expression("len", (_element_of(first),))
        evidence.assume(second, element_length=(length, length))


def _learn_elementwise(evidence: Evidence, first: str, second: str) -> None:
    pairs = [
        pair for row in evidence.rows for pair in zip(row[first], row[second]) if None not in pair
    ]
    if not pairs:
        return
    is_open = evidence.is_open(first) and len(pairs) >= 3
    is_named = evidence.says(hints.ORDER_WORDS + "|correspond", first, second)
    firsts, seconds = zip(*pairs)
    overlap = min(firsts) <= max(seconds) and min(seconds) <= max(firsts)
    for lower, upper, gaps in (
        (first, second, [a - b for a, b in pairs]),
        (second, first, [b - a for a, b in pairs]),
    ):
        if max(gaps) <= 0 and (is_named or (is_open and overlap)):
            is_strict = max(gaps) < 0 and evidence.suggests(hints.STRICT_WORDS + r"|\bnot\b", lower)
            evidence.assume(lower, max=plus(_element_of(upper), -is_strict))
            return
    are_labels = evidence.rule(first).max == evidence.rule(second).max is not None
    words = "self|differ" if evidence.are_kin(first, second) else hints.DIFFER_WORDS
    is_named = evidence.says(words, first, second)
    if all(a != b for a, b in pairs) and (is_named or (is_open and are_labels)):
        evidence.assume(second, differs_from=(_element_of(first),))


def _element_of(name: str) -> Expression:
    return Expression("[]", (Expression(name), Expression(INDEX)))
