"""Every rule in the table can be read, printed, checked and drawn."""

from pathlib import Path
from random import Random

import pytest

from harness.files.yaml_reader import parse
from harness.inputs.generation.dice import Dice
from harness.inputs.generation.drawing import Drawer
from harness.inputs.rules.constraints import format_constraints, read_constraints
from harness.inputs.rules.table import RULES, Constraint, combined
from harness.inputs.space import InputSpace
from harness.inputs.variables import Variables
from harness.interfaces.call.signature import parse_signature

# For each key: the parameters, the rule's setting on a, and the other rules on a.
# Values that are drawn by the other rules alone must mostly break it.
SQUARE = "length: 6, element_length: 6, min: 0, max: 9"
EXAMPLES = {
    "length": ("int[] a", "[30, 40]", ""),
    "length_step": ("int[] a", "7", "length: [1, 50]"),
    "same_length_as": ("int[] a, String b", "b", ""),
    "element_length": ("String[] a", "i+1", "length: 5"),
    "rectangular": ("String[] a", "true", "length: 9"),
    "symmetric": ("int[][] a", "true", SQUARE),
    "distinct": ("int[] a", "true", "length: 9, min: 1, max: 9"),
    "distinct_except": ("int[] a", "0", "length: 9, min: 0, max: 4"),
    "distinct_with": ("char[] a, char[] b", "b", "length: 20, same_length_as: b, alphabet: a-z"),
    "sorted": ("int[] a", "descending", "length: 9"),
    "permutation": ("int[] a", "true", "length: 9, min: 1"),
    "tree": ("int[] a", "any order", "length: 9"),
    "graph": ("int[] a, int[] b", "b", "length: 9, min: 1, max: 5"),
    "connected": ("int[] a, int[] b", "true", "length: 11, graph: b, min: 1, max: 12"),
    "balanced": ("String a", "true", "length: 12, alphabet: '()'"),
    "min": ("int[] a", "900", "length: 9"),
    "max": ("int[] a, int b", "b-900", "length: 9"),
    "step": ("int a", "7", "min: 1, max: 999"),
    "alphabet": ("String a", "0-9+-", "length: 9"),
    "alphabet_size": ("String a", "2", "length: 9, alphabet: a-f"),
    "one_of": ("String a", "[up, down]", ""),
    "among": ("int a, int[] b", "b", ""),
    "differs_from": ("String a", "'a[i-1]'", "length: 9, alphabet: xy"),
    "avoids": ("int[] a", "[{a: 0}, {a: 1}]", "length: 9, min: 0, max: 2"),
    "diagonal": ("int[][] a", "0", SQUARE),
    "sum": ("int[] a", "[40, 41]", "length: 9, min: 0, max: 9"),
    "total": ("int[] a", "3", "length: [1, 30]"),
    "occurs": ("String a", "{x: [1, 2]}", "length: 20, alphabet: xy"),
    "some_of": ("String a", "z", "length: 3"),
    "first": ("int[] a", "[7, 8]", "length: 3"),
    "last": ("String a", "w-z", "length: 3"),
    "each": ("String[] a", "{sorted: true}", "length: 5, element_length: 5"),
    "shape": ("String a", "'{x} to {y}'", ""),
    "joined_shape": ("String[] a", "'{x} {y},...'", ""),
    "columns": ("int[][] a", "[u, v]", "length: 5"),
}
DRAWS = 40


def space(key, with_rule=True):
    assert key in EXAMPLES, f"the rule {key} needs an example here"
    declared, setting, others = EXAMPLES[key]
    parameters = parse_signature(f"int f({declared})").parameters
    rules = [f"{key}: {setting}" if with_rule else "", others]
    text = "a: {" + ", ".join(filter(None, rules)) + "}"
    return InputSpace(parameters, Path(), read_constraints(parse(text), parameters))


def share_that_breaks(key, drawn_from):
    """Draws without the generator, which would hide the illegal inputs by dropping them."""
    variables, rng = Variables(drawn_from), Random(1)
    drawn = [variables.join(Drawer(variables, Dice(rng, 70)).values()) for _ in range(DRAWS)]
    return sum(map(bool, map(space(key).broken_rule, drawn))) / DRAWS


@pytest.mark.parametrize("key", RULES)
def test_a_rule_is_read_and_printed_so_that_it_reads_back(key):
    stated = space(key)
    text = "\n".join(format_constraints(stated.constraints)[1:])
    assert stated.constraints["a"].has(key)
    assert read_constraints(parse(text), stated.parameters) == stated.constraints


@pytest.mark.parametrize("key", RULES)
def test_a_rule_refuses_values_that_were_drawn_without_it(key):
    without = space(key, with_rule=False)
    assert share_that_breaks(key, drawn_from=without) > 0.5


@pytest.mark.parametrize("key", RULES)
def test_values_are_drawn_to_keep_a_rule(key):
    assert share_that_breaks(key, drawn_from=space(key)) < 0.25


@pytest.mark.parametrize("key", RULES)
def test_a_rule_survives_being_merged(key):
    rule = space(key).constraints["a"]
    assert combined(Constraint(), rule) == combined(rule, rule) == rule
