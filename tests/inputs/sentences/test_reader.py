from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from harness.importers.topcoder.store import format_problem
from harness.inputs.rules.table import Constraint, format_rule
from harness.inputs.sentences.reader import rules_from_sentences
from harness.interfaces.call.signature import parse_signature
from harness.model.case import Case
from harness.sources.classes.problem_file import CallProblem, parse_problem

SIGNATURE = parse_signature("int f(int n, long k, String s, int[] x, int[] y, String[] g)")


def Rule(min=None, max=None, **others):
    return Constraint(min=min, max=max, **others)


def read(*sentences):
    return rules_from_sentences(list(sentences), SIGNATURE.parameters, [])


@pytest.mark.parametrize(
    ("sentence", "rules"),
    [
        ("n will be between -1,000 and 10^9, inclusive.", {"n": Rule(-1000, 10**9)}),
        ("n is between 0 and 2^31-1 inclusive", {"n": Rule(0, 2**31 - 1)}),
        ("k must be between 1 and 2*10^(18) (inclusive).", {"k": Rule(1, 2 * 10**18)}),
        ("n will be between 1 and 1,000,000 (10^6), inclusive.", {"n": Rule(1, 10**6)}),
        ("n and k will each be between 1 and 5, inclusive.", {"n": Rule(1, 5), "k": Rule(1, 5)}),
        ("x will have between 1 and 50 elements, inclusive.", {"x": Rule(length=(1, 50))}),
        ("x contains exactly 3 elements.", {"x": Rule(length=(3, 3))}),
        ("The length of s will be at most 9.", {"s": Rule(length=(0, 9))}),
        ("Each element in x will be either 0 or 1.", {"x": Rule(0, 1)}),
        ("Each element of g will be 5 characters long.", {"g": Rule(element_length=(5, 5))}),
        ("All elements of g will have the same length.", {"g": Rule(rectangular=True)}),
        ("No two elements of x will be equal.", {"x": Rule(distinct=True)}),
        ("x and y will contain the same number of elements.", {"y": Rule(same_length_as="x")}),
        ("y will contain as many elements as x.", {"y": Rule(same_length_as="x")}),
        (
            "s will contain exactly N characters, where N is the number of elements in x.",
            {"x": Rule(same_length_as="s")},
        ),
        ("Each character in g will be '.' (period) or '#'.", {"g": Rule(alphabet="#.")}),
        ("s will contain only the digits '0' and '1'.", {"s": Rule(alphabet="01")}),
        ("s will consist of letters ('a'-'c') and spaces.", {"s": Rule(alphabet=" abc")}),
        ("s will contain only periods and commas.", {"s": Rule(alphabet=",.")}),
        ("Each character in s will be 'L' (left) or 'R' (right).", {"s": Rule(alphabet="LR")}),
        ('Each character in s will be one of "XYZ".', {"s": Rule(alphabet="XYZ")}),
        (
            "s can only contain characters with ASCII codes between 33 and 35.",
            {"s": Rule(alphabet='!"#')},
        ),
        ("s will be between 0 and 9 characters, inclusive.", {"s": Rule(length=(0, 9))}),
        ("x will contain 2 to 9 numbers.", {"x": Rule(length=(2, 9))}),
        ("The size of y will be equal to the size of x.", {"y": Rule(same_length_as="x")}),
        ("The elements of x and of y are 1, 2 or 3.", {"x": Rule(1, 3), "y": Rule(1, 3)}),
        ("There will be no repeated values in x.", {"x": Rule(distinct=True)}),
        ("Each element of arrays x,y is at most 4.", {"x": Rule(max=4), "y": Rule(max=4)}),
        ("For all i, each character of g[i] is 'a' or 'b'.", {"g": Rule(alphabet="ab")}),
        ("-5 <= n <= 5", {"n": Rule(-5, 5)}),
        ("n will be between 1 and 10,000 (104), inclusive.", {"n": Rule(1, 10**4)}),
        (
            "All elements of g have the same length (between 2 and 7, inclusive).",
            {"g": Rule(element_length=(2, 7), rectangular=True)},
        ),
        (
            "s will have at most 3 characters, and will consist of '0's and '1's.",
            {"s": Rule(length=(0, 3), alphabet="01")},
        ),
    ],
)
def test_common_sentences_become_rules(sentence, rules):
    constraints = read(sentence)
    assert (constraints.rules, constraints.unchecked) == (rules, ())


@pytest.mark.parametrize(
    "sentence",
    [
        "n will be between 1 and 100, exclusive.",
        "n will be between 1 and 100, inclusive, and will be even.",
        "n will be an odd integer between 1 and 9, inclusive.",
        "x will be between 1 and 9, inclusive.",
        "x will contain at least 2 elements.",
        "g will contain between 1 and 50 characters, inclusive.",
        "Each element of x will be -1 or between 1 and 5, inclusive.",
        "Each element of g will contain between 1 and 5 integers, inclusive.",
        "Each integer in g will be distinct.",
        "g will contain exactly one 'S'.",
        "s will contain 'a' and 'b'.",
        "s will contain only the first n lowercase letters.",
        "s will contain only digits, with no leading zeros.",
        "M will be between 1 and 5, inclusive.",
        "g will contain between 1 and 5 integers, inclusive.",
        "x will be in increasing order.",
        "0 <= x[i] < y[j] <= 9",
        "0 <= x[k] <= 9",
        "Each character in s will be 'S' (exactly once) or '.'.",
        "s will have at most 3 characters, and will contain a vowel.",
    ],
)
def test_other_sentences_are_kept_and_give_no_rule(sentence):
    constraints = read(sentence)
    assert (constraints.rules, constraints.unchecked) == ({}, (sentence,))


@pytest.mark.parametrize(
    "bound", ["n/2", "m-1", "n*109", "109", "1,000 (10^4)", "10^19", "100.000", "250"]
)
def test_a_doubtful_bound_gives_only_the_other_end(bound):
    sentence = f"k will be between 1 and {bound}, inclusive."
    constraints = read(sentence)
    assert (constraints.rules, constraints.unchecked) == ({"k": Rule(min=1)}, (sentence,))


@pytest.mark.parametrize(
    ("sentences", "name", "rule"),
    [
        (["k will be between 0 and n-1, inclusive."], "k", "{min: 0, max: n-1}"),
        (["k will be between n and n*(n-1)/2, inclusive."], "k", "{min: n, max: n*(n-1)/2}"),
        (["k will be between 1 and the number of elements in x."], "k", "{min: 1, max: len(x)}"),
        (["s will contain between 1 and n characters, inclusive."], "s", "{length: [1, n]}"),
        (["x will contain exactly n-1 elements."], "x", "{length: n-1}"),
        (["Each element of x will be -1 or 1."], "x", "{one_of: [-1, 1]}"),
        (["The elements of x will be in non-decreasing order."], "x", "{sorted: true}"),
        (["x will be strictly decreasing."], "x", "{distinct: true, sorted: descending}"),
        (
            ["x will be a permutation of the numbers 0 through n-1."],
            "x",
            "{length: n, permutation: true, min: 0}",
        ),
        (
            [
                "x will contain M elements, where M is between 2 and 50, inclusive.",
                "Each element of y will be between 0 and M-1, inclusive.",
            ],
            "y",
            "{min: 0, max: len(x)-1}",
        ),
    ],
)
def test_sentences_that_relate_values_become_rules(sentences, name, rule):
    constraints = read(*sentences)
    assert (format_rule(constraints.rules[name]), constraints.unchecked) == (rule, ())


@pytest.mark.parametrize(
    ("sentences", "name", "rule"),
    [
        (["1 <= x.length <= 10^4", "-10^9 <= x[i] <= 10^9"], "x", "{length: [1, 10000], min: -1000000000, max: 1000000000}"),
        (["1 \u2264 n < k \u2264 2\u22c510\u2075"], "k", "{min: 2, max: 200000}"),
        (["`1 <= n <= x.length <= 9`"], "n", "{min: 1, max: len(x)}"),
        (["1 <= m == x.length == y.length <= 9"], "y", "{length: [1, 9], same_length_as: x}"),
        (["h == g.length", "w == g[i].length", "1 <= h, w <= 9", "g[i][j] is '.' or '#'."], "g", '{length: [1, 9], element_length: [1, 9], rectangular: true, alphabet: "#."}'),
        (["0 <= x[i] < y[i] <= n, n != k"], "x", '{min: 0, max: "y[i]-1"}'),
        (['g[i] is either "up" or "down".'], "g", '{one_of: ["up", "down"]}'),
        (["n <= 5 and 1 <= n, k <= 9"], "k", "{min: 1, max: 9}"),
        (["n + k <= 50"], "k", "{max: 50-n}"),
    ],
)  # fmt: skip
def test_chains_become_rules(sentences, name, rule):
    constraints = read(*sentences)
    assert (format_rule(constraints.rules[name]), constraints.unchecked) == (rule, ())


def test_a_tables_columns_take_the_names_that_a_formula_gives():
    parameters = parse_signature("int f(int n, int[][] edges)").parameters
    sentences = ["edges[i] == [ui, vi]", "0 <= ui, vi < n"]
    found = rules_from_sentences(sentences, parameters, [Case("1", (2, [[0, 1]]), 0)])
    assert (format_rule(found.rules["vi"]), found.unchecked) == ("{min: 0, max: n-1}", ())


def test_nodes_and_calls_are_counted():
    sentences = ["The number of nodes in the tree is in the range [0, 100].", "-5 <= Node.val <= 5", "At most 3 * 10^4 calls will be made to get."]  # fmt: skip
    found = rules_from_sentences(sentences, SIGNATURE.parameters, [], nodes=["x"])
    assert (found.rules, found.most_calls) == ({"x": Rule(-5, 5, length=(0, 100))}, 30_000)


def test_a_letter_that_nothing_defines_gives_what_is_certain_and_is_kept():
    sentences = "k will be between 0 and M-1, inclusive.", "M will be between 1 and 50, inclusive."
    constraints = read(*sentences)
    assert (constraints.rules["k"], constraints.unchecked) == (Rule(0, 49), sentences)


def test_a_letter_that_only_names_a_length_is_resolved():
    constraints = read(
        "M will be between 1 and 9, inclusive.",
        "x will have exactly M elements.",
        "y will have exactly M elements.",
    )
    assert constraints.rules == {
        "x": Rule(length=(1, 9)),
        "y": Rule(length=(1, 9), same_length_as="x"),
    }
    assert constraints.unchecked == ()


def test_a_square_grid_has_rows_as_long_as_itself():
    sentences = (
        "M will be between 1 and 9, inclusive.",
        "g will contain exactly M elements.",
        "Each element of g will contain exactly M characters.",
    )
    constraints = read(*sentences)
    rule = "{length: [1, 9], element_length: len(g), rectangular: true}"
    assert (format_rule(constraints.rules["g"]), constraints.unchecked) == (rule, ())


def test_a_rule_that_an_example_breaks_is_dropped_with_a_warning():
    sentence = "n will be between 1 and 5, inclusive."
    constraints = rules_from_sentences(
        [sentence], SIGNATURE.parameters, [Case("3", (6, 0, "", [], [], []), 0)]
    )
    assert (constraints.rules, constraints.unchecked) == ({}, (sentence,))
    assert constraints.warnings[0].startswith("case 3 breaks")


@given(st.sets(st.characters(min_codepoint=32, max_codepoint=126), min_size=1), st.text())
def test_problem_yaml_reads_back_as_it_was_written(letters, sentence):
    problem = CallProblem("No", SIGNATURE, Path(), unchecked_constraints=(sentence,))
    text = format_problem(
        problem._replace(constraints={"s": Rule(alphabet="".join(sorted(letters)))})
    )
    again = parse_problem(text, Path())
    assert set(again.constraints["s"].alphabet) == letters
    assert yaml.safe_load(text)["unchecked_constraints"] == [sentence]
    assert yaml.safe_load(text)["class"] == again.name == "No"
