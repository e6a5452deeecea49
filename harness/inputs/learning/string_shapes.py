"""Learns the shape of strings that hold numbers and words, such as "12:30" or "red 4 5"."""

import re
from collections.abc import Iterator
from itertools import count

from harness.inputs.learning.evidence import Evidence
from harness.inputs.shapes import Form, Part, Shape
from harness.inputs.violations import leaves

_TOKEN = re.compile(r"(?:(?<![0-9A-Za-z])-)?[0-9]+|[A-Za-z]+|.", re.DOTALL)
_NUMBER, _WORD = "number", "word"
_MOST_FORMS = 4
_MOST_PARTS = 16
_SHAPE_WORDS = (
    r"format|\bforms?\b|integer|number|separated|delimited|leading|trailing|consecutive|followed"
    r"|\bwords?\b|second character|concatenat|\blist\b|begin with"
)


def learn_shapes(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        if domain.base != "String" or domain.type.depth > 1 or evidence.is_part(name):
            continue
        if not domain.rule.one_of and evidence.suggests(_SHAPE_WORDS, name):
            shapes = _candidates(evidence, name)
            fitting = (e for e in shapes if all(e.split(each) for each in evidence.column(name)))
            if shape := next(fitting, None):
                evidence.assume(name, shape=shape)


def _candidates(evidence: Evidence, name: str) -> Iterator[Shape]:
    column = evidence.column(name)
    is_joined = evidence.says("concatenat", name) and isinstance(column[0], list)
    texts = ["".join(pieces) for pieces in column] if is_joined else leaves(column)
    names = (f"{name}_{n}" for n in count(1) if f"{name}_{n}" not in evidence.variables.domains)
    by_kinds: dict[tuple[str, ...], list[list[str]]] = {}
    for text in texts:
        tokens = _TOKEN.findall(text)
        by_kinds.setdefault(tuple(map(_kind, tokens)), []).append(tokens)
    is_list = len(by_kinds) > 1 or is_joined or evidence.says(r"\blist\b", name)
    if is_list and (part := _list_part(texts, name + "_1", words=False)):
        yield Shape(((part,),), is_joined)
    if _are_forms(evidence, name, by_kinds) and not is_joined:
        forms = tuple(_form(kinds, rows, names) for kinds, rows in by_kinds.items())
        yield Shape(forms)
    if is_list and (part := _list_part(texts, name + "_1", words=True)):
        yield Shape(((part,),), is_joined)


def _kind(token: str) -> str:
    if not token.isascii():
        return token
    return _NUMBER if token[-1].isdigit() else _WORD if token.isalpha() else token


def _are_forms(
    evidence: Evidence, name: str, by_kinds: dict[tuple[str, ...], list[list[str]]]
) -> bool:
    """Whether the strings repeat a few patterns, and are not just text or the rows of a grid."""
    kinds = [kind for each in by_kinds for kind in each]
    strings = sum(map(len, by_kinds.values()))
    if len(by_kinds) > _MOST_FORMS or sum(map(kinds.count, (_NUMBER, _WORD))) > _MOST_PARTS:
        return False
    if set(kinds) <= {_NUMBER}:
        return bool(kinds) and evidence.says(r"integer|leading zero", name)
    if set(kinds) <= {_WORD}:
        return False
    if len(by_kinds) == 1:
        return strings > 1 or evidence.says(_SHAPE_WORDS, name)
    is_sentence = set(kinds) == {_WORD, " "}
    return strings >= 3 * len(by_kinds) and not is_sentence and bool({_NUMBER, " "} & set(kinds))


def _form(kinds: tuple[str, ...], rows: list[list[str]], names: Iterator[str]) -> Form:
    pieces: list[str | Part] = []
    for kind, tokens in zip(kinds, zip(*rows)):
        if kind == _NUMBER:
            widths = set(map(len, tokens))
            is_padded = len(widths) == 1 and any(re.match("0.", token) for token in tokens)
            pieces.append(Part(next(names), digits=widths.pop() % 10 if is_padded else 0))
        elif kind == _WORD and (len(set(tokens)) > 1 or len(tokens) == 1):
            pieces.append(Part(next(names), is_word=True))
        else:
            pieces.append(tokens[0])
    return tuple(pieces)


def _list_part(texts: list[str], name: str, words: bool) -> Part | None:
    for separator in (" ", ", ", ","):
        part = Part(name, words, separator=separator)
        if any(separator in text for text in texts) and all(
            re.fullmatch(part.pattern, text) for text in texts
        ):
            return part
    return None
