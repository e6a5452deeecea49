"""Supplies the bounds, lengths and alphabets that are missing. It never narrows a stated one."""

import math

from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.gaps import sized_levels
from harness.inputs.rules.bounds import (
    End,
    exact_terms,
    is_capped,
    limit,
    limits,
    terms,
    uses_index,
)
from harness.inputs.rules.expressions import needs_of
from harness.inputs.rules.notation import LETTER_CLASSES
from harness.inputs.sentences.hints import Hints, Topic
from harness.inputs.variables import DEFAULT_LENGTH, DEFAULT_SPAN
from harness.model.types import INTEGER_BITS, Value, integer_range


def learn_ranges(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        seen = evidence.leaves(name)
        if domain.is_text and seen:
            _learn_text(evidence, name, seen)
        elif domain.base != "boolean" and seen and not evidence.is_form_number(name):
            _learn_numbers(evidence, name, seen)
        if not evidence.is_record_list(name):
            _learn_lengths(evidence, name)


def _learn_numbers(evidence: Evidence, name: str, seen: list[Value]) -> None:
    """Supplies min, max and step, from words such as "between 1 and 50" or else by a guess."""
    domain = evidence.variables.domains[name]
    rule = domain.rule
    if rule.one_of or evidence.holds_labels(name) or exact_terms((rule.min, rule.max)):
        return
    if not all(map(math.isfinite, seen)):
        return
    if 0 not in seen and evidence.says(Topic.NOT_ZERO, name):
        evidence.assume(name, differs_from=(0,))
    is_count = name in evidence.variables.counts
    sentences = evidence.sentences(name)
    stated = _range_in(sentences, seen)
    low, high = stated or ends_in(sentences, seen, _guess(evidence, name, seen))
    if domain.base in INTEGER_BITS:
        bounds = integer_range(domain.base)
        low, high = max(low, bounds[0]), min(high, bounds[-1])
    if limit(rule.min, End.LOW, {}) == -math.inf:
        evidence.assume(name, min=low)
    # Another array's elements say little of its own range, and a count must stay affordable.
    has_bound = any(not uses_index(e) or "[" not in str(e) for e in terms(rule.max, End.HIGH))
    if evidence.is_binary(name):  # and so below any other number
        has_bound = False
    elif evidence.is_part(name) and not evidence.is_column(name):  # its bound may fit by chance
        has_bound = has_bound and not stated and evidence.says(Topic.ORDER, name)
    is_open = limit(rule.max, End.HIGH, {}) == math.inf and not evidence.is_read(name)
    if is_open and (is_count or not has_bound):
        evidence.assume(name, max=high)
    is_about_values = domain.base in INTEGER_BITS and not evidence.says(Topic.LENGTH, name)
    if is_about_values and (step := _step(evidence, name, seen)):
        low = int(limit(evidence.rule(name).min, End.LOW, {}))
        evidence.assume(name, step=step, min=low + (seen[0] - low) % step)


def _range_in(sentences: list[Hints], seen: list[Value]) -> tuple[int, int] | None:
    """What is common to every "between A and B" that the values fit, as any may be theirs."""
    ranges = (each for hints in sentences for each in hints.ranges)
    fitting = [(low, high) for low, high in ranges if low <= min(seen) and max(seen) <= high]
    return (max(low for low, _ in fitting), min(high for _, high in fitting)) if fitting else None


def ends_in(
    sentences: list[Hints], seen: list[Value], guess: tuple[Value, Value]
) -> tuple[Value, Value]:
    """Improves a guess by a range of which one end is a number, as in "between 0 and n"."""
    lows = (each for hints in sentences for each in hints.lows if each <= min(seen))
    highs = (each for hints in sentences for each in hints.highs if each >= max(seen))
    return max(lows, default=guess[0]), min(highs, default=guess[1])


def _guess(evidence: Evidence, name: str, seen: list[Value]) -> tuple[Value, Value]:
    """Guesses a range from the numbers seen: 1 to 1000 from 7 and 40, and 1 to 20 for a count."""
    least, most = min(seen), max(seen)
    low = min(math.floor(least), 1)
    if name in evidence.variables.counts:
        return low, max(most, DEFAULT_LENGTH)
    if isinstance(most, float) and 0 <= least <= most <= 1:
        return 0, 1
    may_be_stated = not evidence.is_undescribed(name) or any(
        e.highs for e in evidence.sentences(name)
    )
    is_field = evidence.is_part(name) and not evidence.is_column(name)  # such as an hour
    if is_field or may_be_stated or _are_codes(seen):
        return (least if least < 1 else low), most
    reach = max(10 ** len(str(int(max(most, -least)) - 1)), DEFAULT_SPAN)
    return (-reach if least < 0 else low), reach


def _are_codes(seen: list[Value]) -> bool:
    """Whether so few numbers recur that each likely has a meaning, as in [0, 1, 1, 0]."""
    span = max(seen) - min(seen) + 1
    return set(seen) == {0, 1} or (1 < span <= 10 and len(seen) >= 4 * span)


def _step(evidence: Evidence, name: str, seen: list[int]) -> int | None:
    """The step that a sentence gives and the numbers keep: 5 for "a multiple of 5"."""
    steps = (step for hints in evidence.sentences(name) for step in hints.steps)
    return next((step for step in steps if len({each % step for each in seen}) == 1), None)


def _learn_text(evidence: Evidence, name: str, seen: list[str]) -> None:
    domain = evidence.variables.domains[name]
    if domain.rule.one_of or domain.rule.among:
        return
    if domain.base == "String" and (words := _words(evidence, name, seen)):
        evidence.assume(name, one_of=words)
    elif domain.rule.alphabet is None and (letters := _letters(evidence, name, "".join(seen))):
        evidence.assume(name, alphabet="".join(sorted(letters)))


def _words(evidence: Evidence, name: str, seen: list[str]) -> tuple[str, ...]:
    """The few strings that the variable is chosen from, such as "add" and "del"; none for text."""
    domain, words = evidence.variables.domains[name], sorted(set(seen))
    for hints in evidence.sentences(name):
        if set(words) <= set(hints.words):
            return tuple(words if Topic.FORMAT in hints.topics else hints.words)
    if domain.rule.alphabet is not None:
        return ()
    if evidence.says(Topic.LISTED_ELSEWHERE, name):
        return tuple(words)
    is_part, are_letters = evidence.is_part(name), "".join(words).isalpha()
    if is_part and (domain.type.depth > 1 or not are_letters):
        return tuple(words)  # it has a shape of its own
    if max(map(len, words)) < 2 or (domain.rule.rectangular and not is_part):
        return ()
    is_keyword = len(seen) >= (1.5 if is_part else 2) * len(words) and len(words) <= 12
    are_names = are_letters and all(word.istitle() for word in words)
    return tuple(words) if is_keyword or are_names else ()


def _letters(evidence: Evidence, name: str, seen: str) -> set[str]:
    """Widens the characters seen to their range: from b and x to a-z, if a sentence has 'a'-'z'."""
    sentences, letters = evidence.sentences(name), set(seen)
    covering = [each for each in sentences if letters <= set(each.alphabet)]
    if evidence.has_statement and covering:  # the others may be about other strings
        sentences = [min(covering, key=lambda each: len(each.alphabet))]
    named = {each for hints in sentences for each in hints.alphabet}
    quoted = named & {word for hints in sentences for word in set(hints.words) - hints.barred}
    if letters <= quoted or (letters <= named and len(named) > len("".join(LETTER_CLASSES))):
        return quoted if letters <= quoted else named
    if evidence.is_part(name) and len(letters) < 6 and len(seen) > 30:
        return letters  # the ranges are those of another part
    for letter_class in LETTER_CLASSES:
        used = sorted(letters & set(letter_class))
        if used and set(used) <= named:
            letters |= named & set(letter_class)
        elif len(used) >= 6:  # fewer are probably codes
            letters |= {each for each in letter_class if used[0] <= each <= used[-1]}
    return letters if evidence.is_part(name) or not letters <= named else letters | quoted


def _learn_lengths(evidence: Evidence, name: str) -> None:
    variables, column = evidence.variables, evidence.column(name)
    domain = variables.domains[name]
    levels = sized_levels(variables, name)
    if levels >= 1:
        seen = list(map(len, column))
        _learn_length(evidence, name, "length", seen, variables.length_ranges(name))
        step = _step(evidence, name, seen) if evidence.says(Topic.LENGTH, name) else None
        if step:
            low = int(max(limits(each, {})[0] for each in evidence.variables.length_ranges(name)))
            low = max(low, 0) + (seen[0] - max(low, 0)) % step
            high = max(limits(evidence.rule(name).length, {})[1], max(seen))
            evidence.assume(name, length_step=step, length=(low, min(high, 10**6)))
    if levels >= 2 and not domain.rule.is_square:
        seen = [len(element) for value in column for element in value if element is not None]
        stated = [domain.rule.element_length] if domain.rule.element_length else []
        if seen:
            _learn_length(evidence, name, "element_length", seen, stated)


def _learn_length(
    evidence: Evidence, name: str, key: str, seen: list[int], known: list[Value]
) -> None:
    """Supplies a missing range of lengths: [1, 20] from 2 and 5, or exactly 3 from 3, 3 and 3."""
    # A learned relation, such as "at most n", says nothing of the least length.
    # Nor does being as long as another array, which lacks a range as well.
    twins = evidence.variables.length_keys(name) if key == "length" else set()
    open_ended = (each for each in known if limit(each[1], End.HIGH, {}) == math.inf)
    relations = [each for each in open_ended if each[0] == 0 or needs_of(each[1]) & twins]
    if is_capped(each for each in known if each not in relations):
        return
    if len(set(seen)) == 1 and (len(seen) >= 3 or evidence.says(Topic.SAME, name)):
        low = high = seen[0]
    else:
        guess = min(*seen, 1), max(*seen, 0 if evidence.is_part(name) else DEFAULT_LENGTH)
        # Any range may be of its length, as in "n will be between 2 and 5".
        least, most = ends_in(evidence.sentences(name), seen, guess)
        counting = evidence.on(Topic.COUNTED, name)
        is_stated = bool(counting and evidence.has_statement)
        unstated = max(min(least, 3), guess[0]), most if is_stated else min(most, guess[1])
        low, high = _range_in(counting, seen) or unstated
    evidence.assume(
        name, **{key: (max(low, 0), high if evidence.has_statement else min(high, max(*seen, 50)))}
    )
