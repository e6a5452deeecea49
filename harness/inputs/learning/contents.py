"""Learns what an array or string must hold: how often, at its ends, and from which letters."""

import math
import re
import string
from collections import Counter

from harness.inputs.expressions import Expression
from harness.inputs.learning import hints
from harness.inputs.learning.evidence import Evidence
from harness.inputs.violations import scalars
from harness.model.types import Value

_FIRST_WORDS = r"first|begin|start|top.left|\[0\]|element 0|leading"
_LAST_WORDS = r"\blast|\bend\b|\[n"
_EACH_ELEMENT = r"^(each|every|no|all) (?!char)"
_CLASSES = {"digit": string.digits, "letter": string.ascii_letters}


def learn_contents(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        if domain.levels not in (1, 2) or evidence.is_form(name) or not evidence.is_whole(name):
            continue
        if domain.rule.one_of and domain.base == "String":
            continue
        if domain.is_text:
            _learn_alphabet_size(evidence, name)
            _learn_some_of(evidence, name)
        if domain.is_text or evidence.holds_integers(name, 1):
            _learn_occurrences(evidence, name)
        if not evidence.is_part(name):
            _learn_ends(evidence, name)


def _learn_alphabet_size(evidence: Evidence, name: str) -> None:
    """Learns "only the first k letters"."""
    alphabet = evidence.rule(name).alphabet or ""
    for other in evidence.variables.domains:
        if evidence.holds_integers(other, 0) and evidence.says(rf"first {other}\b", name):
            if all(set(scalars(e[name])) <= set(alphabet[: e[other]]) for e in evidence.rows):
                evidence.assume(name, alphabet_size=Expression(other))
            return


def _learn_some_of(evidence: Evidence, name: str) -> None:
    """Learns "at least one digit", or "at least one character that is not '0'"."""
    alphabet = evidence.rule(name).alphabet or ""
    for sentence in evidence.sentences(name):
        rest = sentence.lower().partition("at least one")[2]
        quoted = re.findall("'(.)'", sentence[len(sentence) - len(rest) :])
        if quoted and re.search(r"\bnot\b|other than|non-", rest):
            wanted = set(alphabet) - set(quoted)
        elif len(quoted) > 1 and " or " in rest:
            wanted = set(quoted)
        else:
            wanted = {each for word in _CLASSES if word in rest[:20] for each in _CLASSES[word]}
        wanted &= set(alphabet)
        if wanted < set(alphabet) and all(wanted & set(scalars(e)) for e in evidence.column(name)):
            is_each = evidence.variables.domains[name].levels > 1 and _is_of_each([sentence])
            opens = all(text[:1] in wanted for text in evidence.leaves(name))
            key = "element_first" if is_each and opens else "some_of"
            evidence.assume(name, **{key: tuple(sorted(wanted))})


def _learn_occurrences(evidence: Evidence, name: str) -> None:
    """Learns that a character occurs once, as a start does, or as often as a sentence hints."""
    domain = evidence.variables.domains[name]
    counts = [Counter(scalars(value)) for value in evidence.column(name)]
    found = sorted({scalar for count in counts for scalar in count})
    is_marked = domain.rule.rectangular or (len(counts) > 2 and len(found) <= 6)
    is_open = evidence.is_open(name) and is_marked and max(each.total() for each in counts) > 5
    may_be_once = domain.is_text and (is_open or evidence.says("exactly on|only one", name))
    counting = [e for e in evidence.sentences(name) if re.search(hints.COUNT_WORDS, e, re.I)]
    for scalar in found if domain.is_text or counting else ():
        seen = [count[scalar] for count in counts]
        named = rf"""['"]{re.escape(scalar)}['"]""" if domain.is_text else rf"equal to {scalar}\b"
        text = " ".join(each for each in counting if re.search(named, each)).lower()
        is_named = domain.is_text and evidence.says(named, name)
        if set(seen) == {1} and (may_be_once or (is_named and not text)):
            evidence.assume(name, occurs=((scalar, 1, 1),))
        elif text:
            is_capped = re.search("at most|no more|between|optional", text)
            is_fixed = len(set(seen)) == 1 and "at least" not in text
            least = seen[0] if is_fixed else min(*seen, 2 if "two" in text else 1)
            most = max(seen) if is_fixed or is_capped else math.inf
            if least or most < math.inf:
                evidence.assume(name, occurs=((scalar, least, most),))


def _learn_ends(evidence: Evidence, name: str) -> None:
    domain, column = evidence.variables.domains[name], evidence.column(name)
    for key, index, words in (("first", 0, _FIRST_WORDS), ("last", -1, _LAST_WORDS)):
        if not evidence.says(words, name) or domain.rule.alphabet_size:
            continue
        sentences = [each for each in evidence.sentences(name) if re.search(words, each)]
        pieces = column
        if key == "first" and domain.levels == 2 and _is_of_each(sentences):
            key, pieces = "element_first", [element for value in column for element in value]
        seen = {cells[index] for piece in pieces if (cells := scalars(piece))}
        allowed = _allowed_ends(seen, domain.rule.alphabet or "", " ".join(sentences))
        if allowed and (len(seen) == 1 or set(allowed) < set(domain.rule.alphabet or "")):
            evidence.assume(name, **{key: allowed})


def _allowed_ends(seen: set[Value], alphabet: str, text: str) -> tuple[Value, ...]:
    """Widens the characters that were seen to all that the sentences leave."""
    barred = set(re.findall(r"(?:\b[Nn]ot?\b.*)'(.)'", text))
    barred |= {character for word, character in (("zero", "0"), ("space", " ")) if word in text}
    if "a letter" in text:
        barred |= set(alphabet) - set(string.ascii_letters)
    return tuple(
        sorted(set(alphabet) - barred if barred and not barred & seen and alphabet else seen)
    )


def _is_of_each(sentences: list[str]) -> bool:
    return any(re.search(_EACH_ELEMENT, each, re.IGNORECASE) for each in sentences)
