"""Learns what an array or string must hold: how often, at its ends, and from which letters."""

import math
import re
import string
from typing import Any

from harness.inputs.learning import hints
from harness.inputs.learning.evidence import Evidence, quantities_of
from harness.inputs.learning.gaps import sized_levels
from harness.inputs.learning.hints import numbers_in
from harness.inputs.rules.expressions import plus
from harness.inputs.rules.notation import LETTER_CLASSES
from harness.inputs.rules.table import Constraint
from harness.inputs.values import scalars
from harness.model.types import Value

_FIRST_WORDS = r"first|begin|start|top.left|\[0\]|element 0|leading"
_SIZED_ALPHABET = (
    r"first \w+ (\w+ ){0,2}(letters|characters of)|\w-th \w+ letter|'a' ?\+"
    r"|digits? (between|from) 0 (and|to) [a-z(]"
)
_LAST_WORDS = r"\blast|\bend\b|\[n"
_EACH_ELEMENT = (
    r"^(in |for )?(each|every|no|all) (?!char|col|upper|lower|letter|digit)|of (each|every) el"
)
_EITHER = r"at least one .*' or '"  # which is about no one character
_NUMBER_NAMED = r"(equal to|number|value|will be) %d\b"
_ABSENT = r"\bnot contain (?:the \w+ |any |an? )?'(.)'"
_COUNTING = rf"{hints.COUNT_WORDS}|number of ['\"]|{_ABSENT}"
_CLASSES = {"digit": string.digits, "letter": string.ascii_letters}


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
        if evidence.variables.domains[name].is_text and evidence.says(_SIZED_ALPHABET, name):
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
    alphabet = evidence.rule(name).alphabet or ""
    for sentence in evidence.sentences(name):
        rest = sentence.lower().partition("at least one")[2]
        quoted = re.findall("'(.)'", sentence[len(sentence) - len(rest) :])
        if quoted and re.search(r"\bnot\b|other than|non-", rest):
            wanted = set(alphabet) - set(quoted)
        else:
            classes = [_CLASSES[word] for word in _CLASSES if word in rest]
            is_choice = bool(classes) or (len(quoted) > 1 and " or " in rest)
            wanted = set("".join(classes + quoted)) if is_choice else set()
        wanted &= set(alphabet)
        if wanted and wanted < set(alphabet):
            _assume_contents(evidence, name, [sentence], some_of=tuple(sorted(wanted)))


def _assume_contents(evidence: Evidence, name: str, sentences: list[str], **rules: Any) -> None:
    """Assumes the rules of each element if the sentences may mean that, and else of the whole."""
    is_of_each = _is_of_each(evidence, name, sentences)
    if not (is_of_each and evidence.assume_if_obeyed(name, each=Constraint(**rules))):
        evidence.assume_if_obeyed(name, **rules)


def _learn_occurrences(evidence: Evidence, name: str) -> None:
    """Learns that a character occurs once, as a start does, or as often as a sentence hints."""
    domain, column = evidence.variables.domains[name], evidence.column(name)
    counting = [e for e in evidence.sentences(name) if re.search(_COUNTING, e, re.IGNORECASE)]
    absent = set(re.findall(_ABSENT, " ".join(counting))) & set(domain.rule.alphabet or "")
    found = sorted(set(scalars(column)) | absent)
    has_marks = _has_marks(evidence, name)
    for scalar in found if domain.is_text or counting else ():
        named = rf"""['"]{re.escape(scalar)}['"]""" if domain.is_text else _NUMBER_NAMED % scalar
        sentences = [each for each in counting if re.search(named, each)]
        for sentence in (each for each in sentences if not re.search(_EITHER, each)):
            is_of_each = _is_of_each(evidence, name, [sentence])
            pieces = [element for value in column for element in value] if is_of_each else column
            seen = [scalars(each).count(scalar) for each in pieces]
            least, most = _counts(seen, sentence.lower())
            if least or most < math.inf:
                _assume_contents(evidence, name, [sentence], occurs=((scalar, least, most),))
            elif "at least" in sentence:
                evidence.assume_if_obeyed(name, occurs=((scalar, 1, math.inf),))
        is_named = evidence.says(f"{named}|exactly on|only one", name)
        if domain.is_text and not sentences and (is_named or has_marks):
            evidence.assume_if_obeyed(name, occurs=((scalar, 1, 1),))


def _counts(seen: list[int], sentence: str) -> tuple[int, float]:
    """The least and the most times that something may occur: 0 and 3 for "at most 3 times"."""
    if len(set(seen)) == 1 and not re.search("at least|at most|no more|between", sentence):
        return seen[0], seen[0]
    numbers = numbers_in(re.sub("'.'", "", sentence))
    most = min((each for each in numbers if each >= max(seen)), default=max(seen))
    if re.search("at most|no more|optional", sentence) and "at least" not in sentence:
        return 0, most
    guess = min(*seen, 2 if "two" in sentence else 1)
    least = max((each for each in numbers if each <= min(seen)), default=guess)
    return least, most if re.search("at most|no more|between", sentence) else math.inf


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
    for key, index, words in (("first", 0, _FIRST_WORDS), ("last", -1, _LAST_WORDS)):
        sentences = [each for each in evidence.sentences(name) if re.search(words, each)]
        if not evidence.says(words, name):
            continue
        is_of_each = _is_of_each(evidence, name, sentences)
        pieces = [element for value in column for element in value] if is_of_each else column
        seen = {cells[index] for piece in pieces if (cells := scalars(piece))}
        allowed = _allowed_ends(seen, alphabet, " ".join(sentences))
        if allowed and (len(seen) == 1 or set(allowed) < set(alphabet)):
            _assume_contents(evidence, name, sentences, **{key: allowed})


def _allowed_ends(seen: set[Value], alphabet: str, text: str) -> tuple[Value, ...]:
    """Widens the characters seen at an end: to 1-9 of the digits, for "no leading zero"."""
    barred = set(re.findall(r"(?:\b[Nn]ot?\b.*)'(.)'", text))
    barred |= {character for word, character in (("zero", "0"), ("space", " ")) if word in text}
    if "a letter" in text:
        barred |= set(alphabet) - set(string.ascii_letters)
    is_widened = alphabet and barred and not barred & seen
    return tuple(sorted(set(alphabet) - barred if is_widened else seen))


def _is_of_each(evidence: Evidence, name: str, sentences: list[str]) -> bool:
    """Whether the sentences speak of every row, as "Each element of g will contain" does."""
    is_said = any(re.search(_EACH_ELEMENT, each, re.IGNORECASE) for each in sentences)
    return is_said and evidence.variables.domains[name].levels == 2
