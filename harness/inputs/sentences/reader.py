"""Reads sentences about an input: as rules where it can, and else as hints at rules."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from harness.errors import InputError
from harness.inputs.rules.constraints import violation
from harness.inputs.rules.table import RULES, Constraint, rules_for
from harness.inputs.sentences.chains import Fact, chains_in, facts_of, in_symbols
from harness.inputs.sentences.claims import Claim, claims_of
from harness.inputs.sentences.facts import ClaimReader, Names
from harness.inputs.sentences.glossary import in_english
from harness.inputs.sentences.hints import Hints
from harness.inputs.sentences.numerals import NUMBER, number_of, with_powers
from harness.model.case import Case
from harness.model.formatting import shorten
from harness.model.types import Parameter, Type, Value

_LENGTHS = ("length", "element_length")
_LONGEST_SENTENCE = 500
_TYPOGRAPHY = str.maketrans(
    dict(zip("\u2212\u2013\u2018\u2019\u201c\u201d\xd7\u22c5\xb7\u2223", "--''\"\"***|"))
    | {
        "\u2264": "<=",
        "\u2266": "<=",
        "\u2a7d": "<=",
        "\u2265": ">=",
        "\u2267": ">=",
        "\u2260": "!=",
    }
)
_SUPERSCRIPT = re.compile("[\u207b\u2070\xb9\xb2\xb3\u2074-\u2079]+")
_CONDITIONAL = re.compile(r"\b(if|when|unless|implies|except|never|some|least one)\b", re.I)
_NODE_COUNT = (
    r"^The number of (?:the )?nodes in (?:the |each |both )?(?:\w+ ){0,2}?(?:trees?|lists?)"
)
_TOTAL = re.compile(
    r"(?:sum|total) (?:of )?(?P<terms>.{1,40}?) (?:over|across|in|for|among) (?:all )?(?:the )?test"
    rf"\w*(?: cases)?\D{{1,40}}?(?P<most>{NUMBER})\W*$",
    re.IGNORECASE,
)
_VACUOUS = re.compile(
    r"(?:(?:all|the|they)\b[\w ]* are( all)?|(\w(\[i\])*,? |and )+(is an|are)) integers?\.?",
    re.I,
)
_CALL_COUNT = re.compile(rf"At most ({NUMBER}) (?:total )?calls\b", re.IGNORECASE)


class Reading(NamedTuple):
    """What is certain from a sentence. Unless it is whole, the sentence says more than that."""

    rules: list[Fact]
    hints: Hints
    is_whole: bool


class Constraints(NamedTuple):
    rules: dict[str, Constraint]
    unchecked: tuple[str, ...]
    warnings: list[str]
    most_calls: int | None  # of the methods of one object


def plain(sentence: str) -> str:
    """Spells signs, powers and lengths in one way: 1 <= len(s) <= 10^4."""
    text = _SUPERSCRIPT.sub(r"^\g<0>", sentence)
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    text = re.sub(r"(?<!')`([^`]+)`", r"\1", text).replace("\u200b", "")
    return re.sub(r"\b(\w+(?:\[\w\])*)\.(?:length|size)\b(?:\(\))?", r"len(\1)", text)


def names_of(parameters: Sequence[Parameter], sentences: Sequence[str]) -> Names:
    """What the names mean in these sentences, of which one may define a letter for the others."""
    texts = [plain(each) for each in sentences if len(each) <= _LONGEST_SENTENCE]
    return Names(parameters, [e for text in texts for e in claims_of(text) or _definitions(text)])


def read(sentence: str, names: Names) -> Reading:
    text = in_english(plain(sentence[:_LONGEST_SENTENCE]))
    if len(sentence) > _LONGEST_SENTENCE:
        return Reading([], Hints(text, names.types), is_whole=False)
    claims = claims_of(text)
    facts = [fact for claim in claims for fact in ClaimReader(names).read(claim)]
    facts = facts if claims else [None]
    if _VACUOUS.fullmatch(text) and all(e.base != "double" for e in names.types.values()):
        facts = []
    elif totals := _totals(with_powers(text), names):
        facts = totals
    elif not all(facts) and with_powers(text) == text:
        chained = list(_of_chains(text, names))
        facts = chained if all(chained) or not any(facts) else facts
    rules = [fact for fact in facts if fact]
    if not all(_suits(fact, names.types) for fact in rules):
        facts, rules = [None], []
    # Words, and powers that lost their form, leave more room for doubt than symbols do.
    likely = facts if all(facts) else list(_of_chains(in_symbols(with_powers(text)), names, True))
    likely = [e if e and _suits(e, names.types) else None for e in likely]
    return Reading(rules, Hints(text, names.types, likely), all(facts))


def _totals(text: str, names: Names) -> list[Fact | None]:
    """Reads "The sum of n and m over all test cases does not exceed 10^5"."""
    found = _TOTAL.search(text)
    if not found or not (most := number_of(found["most"])):
        return []
    terms = re.split(",? and (?:the sum of )?|, ", found["terms"])
    owners = (names.parameter(re.sub(r"^len\(|^(\w+ )+|[|)]", "", term)) for term in terms)
    return [owner and Fact(owner.name, "total", int(most)) for owner in owners]


def _of_chains(text: str, names: Names, is_in_prose: bool = False) -> Iterator[Fact | None]:
    """Yields the rules of a sentence's chains, and None for whatever else it says."""
    chains, words = chains_in(text)
    if not chains or not re.fullmatch(r"(?:\W|and)*", words):
        yield None
        if not is_in_prose or "implies" in words:
            return
        chains = chains_in(_CONDITIONAL.split(text)[0])[0]
        chains = [chain for chain in chains if "<" in chain[1] or chain[1] == "!="]
    for chain in chains:
        if not _is_of_any_element(chain, names):
            yield None
            continue
        for claim in _definitions(" ".join(chain)):
            if claim.level == "element" and (rows := names.parameter(claim.names[0])):
                yield Fact(rows.name, "rectangular", True)
        try:
            yield from facts_of([_resolved(piece, names) for piece in chain], names.types)
        except InputError:
            yield None


def _is_of_any_element(chain: list[str], names: Names) -> bool:
    """Whether each index stands for any position, unlike in a[i] < b[j], g[i][i] and a[k]."""
    indices = [set(re.findall(r"(?:\[[a-z]\])+", piece)) for piece in chain[::2]]
    if any(first and second and first != second for first, second in pairwise(indices)):
        return False
    letters = [re.findall(r"\w", each) for group in indices for each in group]
    return all(len(set(each) - set(names.types)) == len(each) for each in letters)


def _resolved(piece: str, names: Names) -> str:
    """Writes a term as a rule would, where any element is x[i] and only a grid has a size."""
    piece = re.sub(r"\[[a-z]\]", "[i]", names.resolved(piece))
    for name, type in names.types.items():
        if type == Type("String"):
            piece = piece.replace(f"size({name})", f"len({name})")
        elif type.base != "String":
            piece = re.sub(rf"\| ?({name}(?:\[i\]){{{type.depth}}}) ?\|", r"abs(\1)", piece)
    return piece


def _definitions(text: str) -> list[Claim]:
    """Reads "n == len(a) == len(a[i])" as lengths of n elements."""
    term = r"(?:len\(\w+(?:\[\w\])?\)|[A-Za-z]\b)"
    found = re.search(rf"(?:^|<=? ?)({term}(?: ?==? ?{term})+)(?: ?<|\.?$)", text)
    terms = re.split(" ?==? ?", found[1]) if found else []
    return [
        Claim((length[1],), "element" if length[2] else "whole", "length", letter, letter)
        for letter in filter(str.isidentifier, terms)
        for length in filter(None, (re.match(r"len\((\w+)(\[)?", each) for each in terms))
    ]


def rules_from_sentences(
    sentences: list[str],
    parameters: Sequence[Parameter],
    cases: Sequence[Case],
    nodes: Sequence[str] = (),
) -> Constraints:
    """Reads the sentences. A rule that one of the cases breaks was misread, and is dropped.

    `nodes` names the trees and linked lists, whose lengths are their numbers of nodes.
    """
    calls = {each: found for each in sentences if (found := _CALL_COUNT.match(plain(each)))}
    most_calls = next((number_of(with_powers(found[1])) for found in calls.values()), None)
    sentences = [each for each in sentences if not (most_calls and each in calls)]
    texts = [_about_nodes(each, nodes) for each in sentences]
    names = names_of(parameters, texts)
    readings, warnings = [read(each, names) for each in texts], []
    tables = [fact for each in readings for fact in each.rules if fact.key == "columns"]
    for index, reading in enumerate(readings):
        if case := _case_against([*tables, *reading.rules], parameters, cases):
            readings[index] = reading._replace(rules=[], is_whole=False)
            sentence = shorten(sentences[index], 160)
            warnings.append(f'case {case.name} breaks "{sentence}", so that is left unchecked')

    facts = [fact for reading in readings for fact in reading.rules]
    rules = {name: _rule(name, facts) for name in names.types}
    for name, leader in _length_leaders(facts, rules).items():
        rules[name] = rules[name].replaced(same_length_as=leader)
    unchecked = [
        sentence
        for sentence, reading in zip(sentences, readings)
        if not reading.is_whole or _lost_length(reading.rules, rules)
    ]
    # "N will be between 1 and 50" is still needed while an unchecked sentence speaks of N.
    words = set(re.findall(r"\w+", " ".join(unchecked)))
    for sentence, reading in zip(sentences, readings):
        if not reading.rules and set(filter(names.is_letter, re.findall(r"\w+", sentence))) & words:
            unchecked.append(sentence)
    return Constraints(
        {name: rule for name, rule in rules.items() if rule != Constraint()},
        tuple(sentence for sentence in sentences if sentence in unchecked),
        warnings,
        int(most_calls) if most_calls else None,
    )


def _about_nodes(sentence: str, nodes: Sequence[str]) -> str:
    """Rewrites what is said of Node.val, or of the number of nodes, as of those parameters."""
    if not nodes:
        return sentence
    text = re.sub(r"`?\b[Nn]ode\.val\b`?", ", ".join(f"{e}[i]" for e in nodes), sentence)
    text = re.sub(rf"{_NODE_COUNT} is `?(\w+)`?\.?$", rf"\1 == len({nodes[0]})", text)
    return re.sub(_NODE_COUNT, f"The length of {' and '.join(nodes)}", text)


def _suits(fact: Fact, types: dict[str, Type]) -> bool:
    names = [fact.name, fact.value] if fact.key == "same_length_as" else [fact.name]
    return all(fact.key in rules_for(types[name]) for name in names)


def _case_against(
    facts: list[Fact], parameters: Sequence[Parameter], cases: Sequence[Case]
) -> Case | None:
    tables = {e.name: Constraint(columns=e.value) for e in facts if e.key == "columns"}
    rules = [tables | {fact.name: Constraint(**{fact.key: fact.value})} for fact in facts]
    for case in cases:
        args = {each.name: value for each, value in zip(parameters, case.args)}
        if any(violation(rule, args) for rule in rules):
            return case
    return None


def _rule(name: str, facts: list[Fact]) -> Constraint:
    """Where two sentences bound the same thing, both hold."""
    fields: dict[str, Value] = {}
    for fact in facts:
        if fact.name == name and fact.key != "same_length_as":
            fields[fact.key] = RULES[fact.key].merged(fields.get(fact.key, fact.value), fact.value)
    bounded = {k: v for k, v in fields.items() if k not in _LENGTHS or v[1] != math.inf}
    return Constraint(**bounded)


def _lost_length(facts: list[Fact], rules: dict[str, Constraint]) -> bool:
    """A rule needs both ends of a length, so "at least 1 element" alone makes none."""
    return any(each.key in _LENGTHS and not getattr(rules[each.name], each.key) for each in facts)


def _length_leaders(facts: list[Fact], rules: dict[str, Constraint]) -> dict[str, str]:
    """Each group of equal lengths follows one member: the first whose length is bounded."""
    groups = {name: {name} for name in rules}
    for fact in facts:
        if fact.key == "same_length_as":
            joined = groups[fact.name] | groups[fact.value]
            groups |= dict.fromkeys(joined, joined)
    order = sorted(rules, key=lambda name: rules[name].length is None)
    leaders = {name: min(group, key=order.index) for name, group in groups.items()}
    return {name: leader for name, leader in leaders.items() if leader != name}
