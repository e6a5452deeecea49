"""Turns a statement's constraints into rules, and keeps each sentence that they do not cover."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.rules.bounds import End, tightest
from harness.inputs.rules.constraints import violation
from harness.inputs.rules.table import RULES, Constraint, rules_for
from harness.inputs.sentences.claims import claims_of
from harness.inputs.sentences.facts import LONGEST, ClaimReader, Fact, Reading
from harness.model.case import Case
from harness.model.formatting import shorten
from harness.model.types import Parameter, Value

_LENGTHS = ("length", "element_length")


@dataclass(frozen=True)
class Constraints:
    rules: dict[str, Constraint]
    unchecked: tuple[str, ...]
    warnings: list[str]


def rules_from_sentences(
    sentences: list[str], parameters: Sequence[Parameter], cases: Sequence[Case]
) -> Constraints:
    """Reads the sentences. A rule that one of the cases breaks was misread, and is dropped."""
    claims = [claims_of(sentence) for sentence in sentences]
    reader = ClaimReader(parameters, [claim for each in claims for claim in each])
    readings, warnings = [reader.read(each) for each in claims], []
    for index, reading in enumerate(readings):
        if not all(_suits(fact, parameters) for fact in reading.facts):
            readings[index] = Reading(is_whole=False)
        elif case := _case_against(reading.facts, parameters, cases):
            readings[index] = Reading(is_whole=False)
            sentence = shorten(sentences[index], 160)
            warnings.append(f'case {case.name} breaks "{sentence}", so that is left unchecked')

    facts = [fact for reading in readings for fact in reading.facts]
    names = [each.name for each in parameters]
    rules = {name: _rule(name, facts) for name in names}
    for name, leader in _length_leaders(facts, rules).items():
        rules[name] = rules[name].replaced(same_length_as=leader)
    unchecked = [
        sentence
        for sentence, reading in zip(sentences, readings)
        if not reading.is_whole or _lost_length(reading.facts, rules)
    ]
    # "N will be between 1 and 50" is still needed while an unchecked sentence speaks of N.
    words = set(re.findall(r"\w+", " ".join(unchecked)))
    for sentence, its_claims in zip(sentences, claims):
        letters = {name for each in its_claims for name in each.names}
        if all(map(reader.bounds_letter, its_claims)) and letters & words:
            unchecked.append(sentence)
    return Constraints(
        {name: rule for name, rule in rules.items() if rule != Constraint()},
        tuple(sentence for sentence in sentences if sentence in unchecked),
        warnings,
    )


def _suits(fact: Fact, parameters: Sequence[Parameter]) -> bool:
    types = {each.name: each.type for each in parameters}
    names = [fact.name, fact.value] if fact.key == "same_length_as" else [fact.name]
    return all(fact.key in rules_for(types[name]) for name in names)


def _case_against(
    facts: list[Fact], parameters: Sequence[Parameter], cases: Sequence[Case]
) -> Case | None:
    rules = [{fact.name: Constraint(**{fact.key: fact.value})} for fact in facts]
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
            fields[fact.key] = _both(fact.key, fields.get(fact.key, fact.value), fact.value)
    bounded = {k: v for k, v in fields.items() if k not in _LENGTHS or v[1] != LONGEST}
    return Constraint(**bounded)


def _both(key: str, first: Value, second: Value) -> Value:
    if key in _LENGTHS:
        highs = [each for each in (first[1], second[1]) if each != LONGEST] or [LONGEST]
        return tightest([first[0], second[0]], End.LOW), tightest(highs, End.HIGH)
    return None if first is None else RULES[key].merged(first, second)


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
