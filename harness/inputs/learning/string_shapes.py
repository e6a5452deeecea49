"""Learns the shape of strings that hold numbers and words, such as "12:30" or "red 4 5"."""

import re
from collections.abc import Iterator
from itertools import count, islice

from harness.inputs.learning.evidence import Evidence
from harness.inputs.rules.expressions import needs_of
from harness.inputs.rules.shapes import NUMBER, TOKEN, WORD, Form, Part, Shape, table_of
from harness.inputs.sentences.hints import Topic
from harness.inputs.values import leaves

_PIECE = re.compile(r"(?:(?<![0-9A-Za-z])-)?[0-9]+|[A-Za-z]+|.", re.DOTALL)
_MOST_FORMS = 4
_MOST_PARTS = 16
_MOST_COLUMNS = 4


def learn_shapes(evidence: Evidence) -> None:
    for name in evidence.in_doubt():
        domain = evidence.variables.domains[name]
        if evidence.holds_integers(name, 2) and not evidence.is_part(name):
            _learn_table(evidence, name)
        if domain.base != "String" or domain.type.depth > 1 or evidence.is_part(name):
            continue
        if not domain.rule.one_of and evidence.suggests(Topic.SHAPE, name):
            shapes = _candidates(evidence, name)
            fitting = (e for e in shapes if all(e.split(each) for each in evidence.column(name)))
            if shape := next(fitting, None):
                evidence.assume(name, **{shape.key: shape})


def _learn_table(evidence: Evidence, name: str) -> None:
    """Takes short rows of one width, such as [[1, 2], [1, 3], [4, 3]], for named columns."""
    column, rule = evidence.column(name), evidence.rule(name)
    widths = {len(row) for value in column for row in value}
    is_sized = rule.is_square or needs_of((rule.element_length or (0, 0))[1])
    are_squares = all(len(value) in widths for value in column)
    if len(widths) == 1 and 2 <= min(widths) <= _MOST_COLUMNS and not (is_sized or are_squares):
        evidence.assume(name, columns=table_of(list(islice(_part_names(evidence, name), *widths))))


def _part_names(evidence: Evidence, name: str) -> Iterator[str]:
    names = (f"{name}_{number}" for number in count(1))
    return (each for each in names if each not in evidence.variables.domains)


def _candidates(evidence: Evidence, name: str) -> Iterator[Shape]:
    """Yields the shapes that the strings may have, the likeliest first: "{x...}" for "10 2 33"."""
    column = evidence.column(name)
    is_joined = evidence.says(Topic.CONCATENATION, name) and isinstance(column[0], list)
    texts = ["".join(pieces) for pieces in column] if is_joined else leaves(column)
    names = _part_names(evidence, name)
    by_kinds = _by_outline(texts)
    is_list = len(by_kinds) > 1 or is_joined or evidence.says(Topic.LIST, name)
    if is_list and (part := _list_part(texts, name + "_1", NUMBER)):
        yield Shape(((part,),), is_joined)
    if is_joined or isinstance(column[0], str):
        yield from _record_lists(texts, names, is_joined)
    if _are_commands(texts) and not is_joined:
        by_words = _by_outline(texts, keeps_words=True)
        yield Shape(tuple(_form(kinds, rows, names) for kinds, rows in by_words.items()))
    if len(by_kinds) > 1 and not is_joined and (form := _columns(texts, names)):
        yield Shape((form,))
    if _are_forms(evidence, name, by_kinds) and not is_joined:
        forms = tuple(_form(kinds, rows, names) for kinds, rows in by_kinds.items())
        yield Shape(forms)
    outlines = {_outline(token) for text in texts for token in re.split("[ ,]+", text) if token}
    are_alike = len(outlines) == 1 or not any(NUMBER in each for each in outlines)
    if is_list and are_alike and (part := _list_part(texts, name + "_1", TOKEN)):
        yield Shape(((part,),), is_joined)


def _record_lists(texts: list[str], names: Iterator[str], is_joined: bool) -> Iterator[Shape]:
    """The shapes of lists such as "1 2,2 3"."""
    for separator in ",;":
        records = [record for text in texts if text for record in text.split(separator)]
        outlines = set(map(_outline, records))
        is_list = len({text.count(separator) for text in texts}) > 1
        if is_list and len(outlines) == 1 and 1 < len(kinds := min(outlines)) < _MOST_PARTS:
            form = _form(kinds, list(map(_PIECE.findall, records)), names)
            yield Shape((form,), is_joined, separator)


def _are_commands(texts: list[str]) -> bool:
    """Whether a few patterns of words recur, as in "PUT 1 INSIDE 2" and "SWAP 1 WITH 2"."""
    patterns = {_outline(text, keeps_words=True) for text in texts}
    has_numbers = any(NUMBER in pattern and " " in pattern for pattern in patterns)
    return has_numbers and 1 < len(patterns) <= min(_MOST_FORMS, len(texts) // 3)


def _columns(texts: list[str], names: Iterator[str]) -> Form | None:
    """The form of strings whose tokens line up, as those of "a1 5" and "bc 70" do."""
    rows = [text.split(" ") for text in texts]
    if (
        len(set(map(len, rows))) > 1
        or not 2 <= len(rows[0]) <= _MOST_PARTS
        or "," in "".join(texts)
    ):
        return None
    pieces: list[str | Part] = []
    for tokens in zip(*rows):
        are_numbers = all(re.fullmatch("-?[0-9]+", token) for token in tokens)
        pieces += [" ", Part(next(names), NUMBER if are_numbers else TOKEN)]
    return tuple(pieces[1:])


def _outline(text: str, keeps_words: bool = False) -> tuple[str, ...]:
    """The kind of each piece of the text. A word that is kept is marked, as it may be "number"."""
    pieces = _PIECE.findall(text)
    return tuple(f"={e}" if keeps_words and e.isalpha() else _kind(e) for e in pieces)


def _by_outline(
    texts: list[str], keeps_words: bool = False
) -> dict[tuple[str, ...], list[list[str]]]:
    """The pieces of the texts that have each outline."""
    groups: dict[tuple[str, ...], list[list[str]]] = {}
    for text in texts:
        groups.setdefault(_outline(text, keeps_words), []).append(_PIECE.findall(text))
    return groups


def _kind(token: str) -> str:
    if not token.isascii():
        return token
    return NUMBER if token[-1].isdigit() else WORD if token.isalpha() else token


def _are_forms(
    evidence: Evidence, name: str, by_kinds: dict[tuple[str, ...], list[list[str]]]
) -> bool:
    """Whether the strings repeat a few patterns, as "07:15" and "18:40" do, unlike plain text."""
    kinds = [kind for each in by_kinds for kind in each]
    strings = sum(map(len, by_kinds.values()))
    if len(by_kinds) > _MOST_FORMS or sum(map(kinds.count, (NUMBER, WORD))) > _MOST_PARTS:
        return False
    if set(kinds) <= {NUMBER}:
        return bool(kinds) and _is_called_number(evidence, name)
    if set(kinds) <= {WORD}:
        return False
    if len(by_kinds) == 1:
        return strings > 1 or evidence.says(Topic.SHAPE, name)
    is_sentence = set(kinds) == {WORD, " "}
    has_marks = not set(kinds) <= {NUMBER, WORD} and bool({NUMBER, " "} & set(kinds))
    return strings >= 3 * len(by_kinds) and has_marks and not is_sentence


def _is_called_number(evidence: Evidence, name: str) -> bool:
    """Whether strings of digits are numbers, as in "s will be an integer", and not a grid."""
    is_padded = any(re.match("0[0-9]", text) for text in evidence.leaves(name))
    return not is_padded and evidence.says(Topic.NUMERAL, name)


def _form(kinds: tuple[str, ...], rows: list[list[str]], names: Iterator[str]) -> Form:
    """Makes the form of strings with one outline: "{a:02}:{b:02}" for "07:15" and "18:40"."""
    pieces: list[str | Part] = []
    padded = {len(token) for row in rows for token in row if re.match("0[0-9]", token)}
    for before, kind, tokens in zip(("", *kinds), kinds, zip(*rows)):
        if kind == NUMBER:
            widths = set(map(len, tokens))
            is_fraction = before == "." and min(widths) > 1
            is_padded = len(widths) == 1 and (widths <= padded or is_fraction)
            pieces.append(Part(next(names), digits=widths.pop() % 10 if is_padded else 0))
        elif kind == WORD and (len(set(tokens)) > 1 or len(tokens) == 1):
            pieces.append(Part(next(names), WORD))
        else:
            pieces.append(tokens[0])
    return tuple(pieces)


def _list_part(texts: list[str], name: str, kind: str) -> Part | None:
    """The part that holds each whole text as a list, such as "1, 2, 3", if there is one."""
    for separator in (" ", ", ", ","):
        part = Part(name, kind, separator=separator)
        if any(separator in text for text in texts) and all(
            re.fullmatch(part.pattern, text) for text in texts
        ):
            return part
    return None
