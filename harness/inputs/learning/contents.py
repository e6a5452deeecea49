"""Learns what an array or string must hold: how often, at its ends, and from which letters."""

import math
import string
from typing import Any

from harness.inputs.learning.evidence import Evidence, quantities_of
from harness.inputs.learning.gaps import sized_levels
from harness.inputs.rules.expressions import plus
from harness.inputs.rules.notation import LETTER_CLASSES
from harness.inputs.rules.table import Constraint
from harness.inputs.sentences.hints import Hints, Topic
from harness.inputs.values import scalars


def learn_contents(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        if (
            domain.levels not in (1, 2)
            or evidence.is_form_number(name)
            or not evidence.is_never_missing(name)
        ):
            continue
        if sized_levels(evidence.variables, name) < domain.levels or domain.rule.balanced:
            continue
        if domain.is_text:
            _learn_some_of(evidence, name)
        if domain.is_text or evidence.holds_integers(name, 1):
            _learn_occurrences(evidence, name)
        if not evidence.is_part(name):
            _learn_ends(evidence, name)


def learn_alphabet_sizes(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        if evidence.variables.domains[name].is_text and evidence.says(Topic.FIRST_LETTERS, name):
            _learn_alphabet_size(evidence, name)


def _learn_alphabet_size(evidence: Evidence, name: str) -> None:
    """Learns "only the first k letters", or "digits between 0 and n-1"."""
    seen = set(scalars(evidence.column(name)))
    alphabet = next((each for each in LETTER_CLASSES if seen <= set(each)), None)
    if not alphabet or evidence.rule(name).alphabet not in (None, alphabet):
        return
    is_grid = evidence.variables.domains[name].levels > 1
    others = (each for each in quantities_of(evidence) if each.name != name or is_grid)
    named = (each for each in others if evidence.sentences(name, each.name))
    for size in sorted(named, key=lambda each: sum(each.seen)):
        for offset in (0, 1) if alphabet == string.digits else (0,):
            bound = plus(size.expression, offset)
            if evidence.assume_if_obeyed(name, alphabet=alphabet, alphabet_size=bound):
                return


def _learn_some_of(evidence: Evidence, name: str) -> None:
    """Learns "at least one digit", or "at least one character that is not '0'"."""
    alphabet = set(evidence.rule(name).alphabet or "")
    for hints in evidence.on(Topic.SOME, name):
        wanted = alphabet - hints.barred if hints.barred else alphabet & set(hints.alphabet)
        if wanted < alphabet and len(wanted) > (not hints.barred):
            _assume_contents(evidence, name, [hints], some_of=tuple(sorted(wanted)))


def _assume_contents(evidence: Evidence, name: str, sentences: list[Hints], **rules: Any) -> None:
    """Assumes the rules of each element if the sentences may mean that, and else of the whole."""
    is_of_each = _is_of_each(evidence, name, sentences)
    if not (is_of_each and evidence.assume_if_obeyed(name, each=Constraint(**rules))):
        evidence.assume_if_obeyed(name, **rules)


def _learn_occurrences(evidence: Evidence, name: str) -> None:
    """Learns that a character occurs once, as a start does, or as often as a sentence hints."""
    domain, column = evidence.variables.domains[name], evidence.column(name)
    counting, has_marks = evidence.on(Topic.OCCURRENCES, name), _has_marks(evidence, name)
    barred = {each for hints in counting for each in hints.barred} & set(domain.rule.alphabet or "")
    for scalar in sorted(set(scalars(column)) | barred) if domain.is_text or counting else ():
        sentences = [
            e for e in counting if scalar in (*e.words, *(() if e.lows else e.numbers[-1:]))
        ]
        for hints in (each for each in sentences if Topic.EITHER not in each.topics):
            is_of_each = _is_of_each(evidence, name, [hints])
            pieces = [element for value in column for element in value] if is_of_each else column
            least, most = _counts([scalars(each).count(scalar) for each in pieces], hints)
            if least or most < math.inf:
                _assume_contents(evidence, name, [hints], occurs=((scalar, least, most),))
        is_once = (
            has_marks or evidence.says(Topic.ONCE, name) or evidence.says(Topic.EXCEPTION, name)
        )
        if domain.is_text and not sentences and is_once:
            evidence.assume_if_obeyed(name, occurs=((scalar, 1, 1),))


def _counts(seen: list[int], hints: Hints) -> tuple[int, float]:
    """The least and the most times that something may occur: 0 and 3 for "at most 3 times"."""
    has_least, has_most = Topic.AT_LEAST in hints.topics, Topic.AT_MOST in hints.topics
    if len(set(seen)) == 1 and not (has_least or has_most):
        return seen[0], seen[0]
    least = max((each for each in hints.numbers if each <= min(seen)), default=min(*seen, 1))
    most = min((each for each in hints.numbers if each >= max(seen)), default=max(seen))
    return 0 if has_most and not has_least else least, most if has_most else math.inf


def _has_marks(evidence: Evidence, name: str) -> bool:
    """Whether the variable looks like a map, where some cells mark a place: ["S.#", "..T"]."""
    column = evidence.column(name)
    is_grid = evidence.rule(name).rectangular and len(scalars(column[0])) > len(column[0])
    is_map = len(set(scalars(column))) <= 6 and max(len(scalars(each)) for each in column) > 3
    is_telling = is_map and (is_grid or len(column) > 1)
    return is_telling and evidence.may_have_any_rule(name) and not evidence.is_part(name)


def _learn_ends(evidence: Evidence, name: str) -> None:
    """Learns the first and last elements, as in "s will not begin with '0'"."""
    domain, column = evidence.variables.domains[name], evidence.column(name)
    alphabet = domain.rule.alphabet or ""
    if domain.rule.alphabet_size:
        return
    is_number = domain.levels == 1 and alphabet.isdigit() and len(alphabet) > 1
    if is_number and "0" in alphabet and len(column) > 2 and evidence.may_have_any_rule(name):
        evidence.assume_if_obeyed(name, first=tuple(alphabet.replace("0", "")))
    for key, index, topic in (("first", 0, Topic.FIRST), ("last", -1, Topic.LAST)):
        sentences = evidence.on(topic, name)
        if evidence.has_statement:  # its prose says "first" of much else than an element's value
            sentences = [e for e in sentences if e.barred or Topic.NOT_ZERO in e.topics]
        if not sentences:
            continue
        is_of_each = _is_of_each(evidence, name, sentences)
        pieces = [element for value in column for element in value] if is_of_each else column
        seen = {cells[index] for piece in pieces if (cells := scalars(piece))}
        barred = {each for hints in sentences for each in hints.barred}
        named = {each for hints in sentences for each in hints.alphabet}
        allowed = set(alphabet) - barred if barred else set(alphabet) & named
        allowed = allowed if seen <= allowed < set(alphabet) else seen
        is_nonzero = (
            evidence.is_read(name) and evidence.says(Topic.NOT_ZERO, name) and 0 not in seen
        )
        if allowed and (len(seen) == 1 or allowed < set(alphabet) or is_nonzero):
            _assume_contents(evidence, name, sentences, **{key: tuple(sorted(allowed))})


def _is_of_each(evidence: Evidence, name: str, sentences: list[Hints]) -> bool:
    """Whether the sentences speak of every row, as "Each element of g will contain" does."""
    is_said = any(Topic.EACH_ROW in each.topics for each in sentences)
    return is_said and evidence.variables.domains[name].levels == 2
