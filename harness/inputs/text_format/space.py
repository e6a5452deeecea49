"""The inputs that a stdio problem allows: its format's values, under its constraints."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import PROBLEM_FILE
from harness.inputs.rules.bounds import End, Range, limit
from harness.inputs.rules.constraints import read_constraints
from harness.inputs.rules.notation import pairs_of
from harness.inputs.rules.table import Constraint, combined
from harness.inputs.space import InputSpace
from harness.inputs.text_format.codec import TextCodec
from harness.inputs.text_format.inference import fitting_formats
from harness.inputs.text_format.notation import (
    CHARS,
    INT,
    REAL,
    Block,
    Format,
    is_tests_line,
    parse_format,
)
from harness.inputs.text_format.reader import Lines, lines_of, read_tests
from harness.inputs.variables import MOST_ELEMENTS
from harness.model.case import Case
from harness.model.content import Content
from harness.model.types import Parameter, Type
from harness.programs.hooks import Hooks

_SAMPLE_BYTES = 100_000  # in all, of the inputs that a format is inferred from or tried on
_UNSTATED_TESTS, _MOST_TESTS = 5, 200_000  # in one input
_NOTATION_ADVICE = "describe the input under `input:` in problem.yaml, or "


def input_space(
    folder: Path,
    notation: Node | None,
    rules: Node | None,
    cases: Sequence[Case],
    hooks: Hooks,
    takes_rules: bool = True,
) -> InputSpace:
    """Reads or infers the format. An ICPC package has no place for rules, and so takes none."""
    # What `generate` wrote follows from an earlier inference, and must not sway this one.
    own = [case for case in cases if "generated" not in case.group.split("/")] or cases
    samples = small_samples([case.input for case in own])
    why = "no format fits the samples" if samples else "there is no small sample"
    advice = _NOTATION_ADVICE if takes_rules else ""
    obstacle = f"{why}; {advice}name a program that prints an input with --generator"
    space = InputSpace((), folder, hooks=hooks, codec=TextCodec(None), obstacle=obstacle)
    with located(folder / PROBLEM_FILE):
        if notation and not notation.is_empty:
            stated = parse_format(list(_notation_lines(notation)))
            _require_some_fit(stated, own)
            return replace(_with_stated_rules(space, stated, rules), inferred_format=())
        space = replace(space, takes_rules=takes_rules)
        for format, _ in islice(fitting_formats(samples), 1):
            space = _with_stated_rules(space, format, rules)

    def refitted(inputs: Sequence[Content]) -> InputSpace:
        return input_space(
            folder, None, None, [Case("", each) for each in inputs], hooks, takes_rules
        )

    # Constraints and hooks rest on the names of this format, and would not suit another.
    return space if rules or hooks.valid or hooks.generate else replace(space, refitted=refitted)


def _with_stated_rules(space: InputSpace, format: Format, rules: Node | None) -> InputSpace:
    counter = [Parameter(format.counter, Type("int"))] if format.counter else []
    stated = read_constraints(rules, [*format.parameters(), *counter])
    return with_format(replace(space, stated=stated), format, {})


def with_format(space: InputSpace, format: Format, rules: Mapping[str, Constraint]) -> InputSpace:
    """The space of a format's values, under its own rules, the stated ones, and these."""
    rules, codec = {**rules, **space.stated}, TextCodec(format)
    if format.has_tests:
        codec = replace(codec, test_counts=_test_counts(rules.pop(format.counter, Constraint())))
    implied = _implied_rules(format)
    return replace(
        space,
        parameters=format.parameters(),
        constraints=rules | {n: combined(rules.get(n, Constraint()), implied[n]) for n in implied},
        codec=codec,
        inferred_format=tuple(format.lines()) if space.inferred_format or space.obstacle else (),
        obstacle="",
    )


def small_samples(inputs: Sequence[Content]) -> list[Lines]:
    """The smallest inputs, smallest first."""
    by_size = sorted(inputs, key=lambda each: each.size())
    totals = accumulate(each.size() for each in by_size)
    return [lines_of(e.text()) for e, total in zip(by_size, totals) if total <= _SAMPLE_BYTES]


def _notation_lines(node: Node) -> Iterator[tuple[int, str]]:
    """Takes a block of text, or a list of lines, in which YAML reads "n lines: a" as a mapping."""
    if node.text is not None:
        first = node.line + ("\n" in node.text)
        yield from enumerate(node.as_text("input").split("\n"), first)
    elif node.is_mapping:
        for key, value in pairs_of(node):
            opening = key.as_text("a line of the input")
            if is_tests_line(opening):
                yield key.line, opening
                yield from _notation_lines(value)
            else:
                yield key.line, f"{opening}: {value.as_text('a line of the input')}"
    else:
        for item in node.items:
            yield from _notation_lines(item)


def _require_some_fit(format: Format, cases: Sequence[Case]) -> None:
    """A format that no sample fits is wrong. If only some do not, it may be they that are."""
    faults = []
    by_size = sorted(cases, key=lambda case: case.input.size())
    for case, lines in zip(by_size, small_samples([case.input for case in cases])):
        try:
            read_tests(format, lines)
            return
        except InputError as error:
            cause = f"it does not fit the input: of {PROBLEM_FILE}: {error.cause}"
            faults.append(InputError(cause, case.input.path or case.id, error.line))
    if faults:
        raise faults[0]


def _test_counts(rule: Constraint) -> range:
    """Without a stated bound it keeps to a few, which any problem allows."""
    least, most = limit(rule.min, End.LOW, {}), limit(rule.max, End.HIGH, {})
    least = max(int(least), 1) if math.isfinite(least) else 1
    if least > MOST_ELEMENTS:
        raise InputError(f"an input can be made of at most {MOST_ELEMENTS:,} tests")
    most = min(most, _MOST_TESTS) if math.isfinite(most) else _UNSTATED_TESTS
    return range(least, max(int(most), least) + 1)


def _implied_rules(format: Format) -> dict[str, Constraint]:
    rules = (each for block in format.blocks for each in _rules_of(block))
    return {name: rule for name, rule in rules if rule != Constraint()}


def _rules_of(block: Block) -> Iterator[tuple[str, Constraint]]:
    """Says that lengths equal their counts, and that no word is empty."""
    leader = block.parameters()[0].name
    lines: Range | None = None
    if block.is_run:
        lines = (0, math.inf) if block.count is None else (block.count, block.count)
    if block.choice:
        yield block.choice, Constraint(min=1, max=len(block.rows), length=lines)
    for field in block.fields:
        sizes = [lines] if lines else []
        if field.count is not None:
            sizes.append((field.count, field.count))
        if field.kind not in (INT, REAL, CHARS):
            sizes.append((1, math.inf))
        length, element_length = [*sizes, None, None][:2]
        rule = Constraint(length=length, element_length=element_length)
        if block.until and field.name != leader:
            rule = rule.replaced(length=None, same_length_as=leader)
        yield field.name, rule
