"""What is learned from a few examples, where the constraints are missing or unchecked."""

import json
import re
from itertools import combinations, islice, pairwise, permutations, product

import pytest

from harness.inputs.generation.generator import inputs
from harness.inputs.rules.constraints import format_constraints
from harness.sources.finder import find_problem
from harness.workflows.legal_inputs import learned_space
from helpers import write, write_problem


def learned(parameters, examples, extra=""):
    cases = "".join(f"- {{args: {json.dumps(args)}, expected: 0}}\n" for args in examples)
    return learned_space(find_problem(write_problem(f"int f({parameters})", cases, extra)))


def sample(space):
    return list(islice(inputs(space, 1, lambda made, _: 1 + made % 100), 110))


def is_tree(u, v):
    reached = {1}
    for _ in u:
        reached |= {b for edge in zip(u, v) for a, b in (edge, edge[::-1]) if a in reached}
    return reached == set(range(1, len(u) + 2))


LESSONS = {
    "order": ("int n, int k", [[5, 2], [9, 9], [30, 4]], lambda n, k: 1 <= k <= n),
    "index": ("int[] a, int j", [[[4, 4, 1], 2], [[7], 0], [[9, 3, 5, 5], 1]], lambda a, j: 0 <= j < len(a)),
    "count": ("int n, int[] a", [[3, [40, 40, 1]], [1, [70]]], lambda n, a: n == len(a)),
    "sorted": ("int[] a", [[[1, 5, 9, 20]], [[3, 40, 41]]], lambda a: a == sorted(set(a))),
    "permutation": ("int[] p", [[[2, 1, 3]], [[4, 2, 1, 3]]], lambda p: sorted(p) == list(range(1, len(p) + 1))),
    "once": ("String[] g", [[["S.#", "..."]], [["#.", ".S", "##"]]], lambda g: "".join(g).count("S") == 1 and set("".join(g)) <= set("S.#") and len(set(map(len, g))) == 1),
    "symmetric": ("String[] g", [[["011", "100", "100"]], [["01", "10"]]], lambda g: ["".join(c) for c in zip(*g)] == g and all(g[i][i] == "0" for i in range(len(g)))),
    "parents": ("int[] p", [[[-1, 0, 0, 2]], [[-1, 0]]], lambda p: p[0] == -1 and all(0 <= p[i] < i for i in range(1, len(p)))),
    "tree": ("int[] u, int[] v", [[[1, 3, 3], [3, 2, 4]], [[2], [1]]], is_tree),
    "pairs": ("int[] x, int[] y", [[[70, 70, 90], [80, 60, 80]], [[90, 50, 50], [50, 50, 95]]], lambda x, y: len(set(zip(x, y))) == len(x)),
    "shape": ("String[] s", [[["07:15 in", "18:40 out"]], [["09:05 in", "23:59 out"]]], lambda s: all(re.fullmatch(r"[012]\d:[0-5]\d (in|out)", e) for e in s)),
    "list": ("String s", [["10 2 33"], ["7"], ["4 4"]], lambda s: re.fullmatch(r"\d+( \d+)*", s)),
    "marks in capitals": ("String[] g", [[["S.", ".T"]], [["S#T"]], [["..T", "#S."]]], lambda g: "".join(g).count("S") == "".join(g).count("T") == 1),
    "distinct": ("int[] a", [[[50, 1, 9]], [[10, 30, 20, 7]]], lambda a: len(set(a)) == len(a)),
    "flags": ("int k, int[] a", [[4, [0, 1, 1, 0]], [2, [1, 0, 1]]], lambda k, a: set(a) <= {0, 1}),
    "records": ("String s", [["1 2,2 3"], ["1 2,1 3,4 3,5 4,6 4,7 1"], ["2 1"]], lambda s: is_tree(*([int(e.split()[k]) for e in s.split(",")] for k in (0, 1)))),
    "commands": ("String[] c", [[["put 1 in 2", "swap 3 with 1", "put 4 in 2"]], [["swap 1 with 2", "put 2 in 1", "put 3 in 9"]]], lambda c: all(re.fullmatch(r"put \d+ in \d+|swap \d+ with \d+", e) for e in c)),
    "sets": ("int[][] a", [[[[7, 19, 20], [4, 19, 24, 0], [26]]]], lambda a: all(len(set(e)) == len(e) for e in a)),
    "table": ("int[][] e", [[[[1, 2], [2, 3]]], [[[1, 2], [1, 3], [4, 3]]]], lambda e: is_tree(*map(list, zip(*e)))),
    "matrix of a tree": ("String[] g", [[["NY", "YN"]], [["NYYY", "YNNN", "YNNN", "YNNN"]]], lambda g: "".join(g).count("Y") == 2 * len(g) - 2),
    "brackets": ("String s", [["()"], ["(())()"]], lambda s: s.count("(") * 2 == len(s) and all(s[:i].count("(") * 2 >= i for i in range(len(s)))),
    "among": ("String[] a, String[] b", [[["ann", "bo"], ["bo", "bo", "ann"]], [["cy", "di", "ed"], ["ed"]]], lambda a, b: set(b) <= set(a)),
    "two nodes": ("int n, int s, int t", [[5, 1, 5], [3, 3, 2]], lambda n, s, t: s != t and max(s, t) <= n),
    "keywords": ("String[] c", [[["add 5", "del 3"]], [["add 10", "add 2"]]], lambda c: all(re.fullmatch(r"(add|del) \d+", e) for e in c)),
}  # fmt: skip

SENTENCES = {
    "Each element of g will contain at least one 'Y'.": ("String[] g", [[["YN", "NY"]], [["YYN"]]], lambda g: all("Y" in row for row in g)),
    "No two consecutive elements of a will be equal.": ("int[] a", [[[1, 2, 1]], [[3, 1]]], lambda a: all(x != y for x, y in pairwise(a))),
    "Elements of a, other than -1, will be distinct.": ("int[] a", [[[-1, 2, -1]], [[3, 1]]], lambda a: all(a.count(x) == 1 for x in a if x != -1)),
    "No point will be at (0, 0).": ("int[] x, int[] y", [[[0, 1], [1, 0]], [[2], [2]]], lambda x, y: (0, 0) not in zip(x, y)),
    "No two towns will share a place.": ("int[] ax, int[] ay, int[] bx, int[] by", [[[0, 0], [0, 1], [1], [0]], [[2], [2], [2, 1], [1, 1]]], lambda a, b, c, d: len(set(zip(a + c, b + d))) == len(a + c)),
    "a+b will be at most 50.": ("int a, int b", [[40, 2], [1, 8]], lambda a, b: a + b <= 50),
    "The sum of a, b and c will be 100.": ("int a, int b, int c", [[50, 25, 25], [0, 100, 0], [10, 0, 90]], lambda *n: sum(n) == 100),
    "The sum of all elements of a will be negative.": ("int[] a", [[[-5, 2]], [[3, -9, 1]]], lambda a: sum(a) < 0),
    "The total number of characters in s and t will be between 3 and 10.": ("String s, String t", [["ab", "bab"], ["bbb", "aaaab"]], lambda s, t: 3 <= len(s + t) <= 10),
    "The words in each element of a will be distinct.": ("String[] a", [[["ab cd", "ef"]], [["cd ef ab"]]], lambda a: all(len(set(e.split())) == len(e.split()) for e in a)),
    "k is an integer below the length of the symmetric g.": ("String[] g, int k", [[["011", "100", "100"], 2], [["01", "10"], 0]], lambda g, k: all(len(row) == len(g) for row in g)),
    "Each element of q is an index into a.": ("int[] a, int[] q", [[[50, 10, 40], [0, 2, 2]], [[70, 70], [1]]], lambda a, q: max(q) < len(a)),
    "k will be between 0 and n(n-1)/2, inclusive.": ("int n, int k", [[4, 5], [30, 2]], lambda n, k: k <= n * (n - 1) / 2),
    "k will be between 1 and m/2, where m is the number of elements in a.": ("int[] a, int k", [[[7, 30], 1], [[9, 9, 1, 80, 2], 2]], lambda a, k: 2 * k <= len(a)),
    "For each i, 0 <= a[i] < b[i] < 2^20.": ("int[] a, int[] b", [[[0, 5], [9, 6]], [[2], [3]]], lambda a, b: all(0 <= x < y < 2**20 for x, y in zip(a, b, strict=True))),
    "The sum of the elements of a equals the sum of the elements of b.": ("int[] a, int[] b", [[[20, 1], [21]], [[3], [1, 1, 1]]], lambda a, b: sum(a) == sum(b)),
    "The number of 'x' characters in s will be between 0 and 3.": ("String s", [["aaxb"], ["bbxxa"], ["ab"]], lambda s: s.count("x") <= 3),
    "a+b+c will be equal to 2n.": ("int n, int a, int b, int c", [[20, 30, 4, 6], [3, 1, 1, 4]], lambda n, *parts: sum(parts) == 2 * n),
    "t will be longer than s.": ("String s, String t", [["ab", "abba"], ["b", "ba"]], lambda s, t: len(s) < len(t)),
    "At least one element of a will be 1.": ("int[] a", [[[50, 1]], [[1, 7, 1]]], lambda a: 1 in a),
    "Each number from 1 to 9 appears at most once in a.": ("int[] a", [[[0, 2, 0]], [[3, 1, 9]]], lambda a: all(a.count(x) == 1 for x in a if x)),
    "For all u and v, g[u][v] = g[v][u].": ("String[] g", [[["01", "10"]], [["00", "00"]]], lambda g: ["".join(c) for c in zip(*g)] == g),
    "a and b will have the same number of items, from 1 up.": ("int[] a, int[] b", [[[40, 40], [70, 90]], [[80], [20]]], lambda a, b: len(a) == len(b) > 0),
}  # fmt: skip


@pytest.mark.parametrize(("sentence", "lesson"), SENTENCES.items(), ids=SENTENCES)
def test_a_sentence_points_to_the_rule_that_the_examples_show(sentence, lesson):
    parameters, examples, is_legal = lesson
    space = learned(parameters, examples, f"unchecked_constraints: [{json.dumps(sentence)}]")
    made = sample(space)
    assert len(made) > 100
    assert [args for args in made if not is_legal(*args)] == []
    pasted = learned(parameters, examples, "\n".join(format_constraints(space.assumed_in_full())))
    assert (pasted.doubts, pasted.constraints) == ((), space.constraints)


@pytest.mark.parametrize(("parameters", "examples", "is_legal"), LESSONS.values(), ids=LESSONS)
def test_new_inputs_obey_what_the_examples_do(parameters, examples, is_legal):
    space = learned(parameters, examples)
    made = sample(space)
    assert len(made) == 110
    assert [args for args in made if not is_legal(*args)] == []
    assert not any(space.violation(tuple(args)) for args in examples)
    assert space.doubts


@pytest.mark.parametrize(("parameters", "examples", "_"), LESSONS.values(), ids=LESSONS)
def test_what_was_assumed_can_be_pasted_and_then_nothing_is_in_doubt(parameters, examples, _):
    space = learned(parameters, examples)
    pasted = learned(parameters, examples, "\n".join(format_constraints(space.assumed_in_full())))
    assert (pasted.doubts, pasted.assumed) == ((), {})
    assert not any(map(pasted.violation, sample(space)))


def test_small_examples_do_not_cap_the_stated_bounds():
    rules = "constraints: {a: {length: [1, 50], min: 1, max: 1000000}}"
    sentence = "unchecked_constraints: [a will be sorted.]"
    made = sample(learned("int[] a", [[[1, 2, 2]], [[3, 5]]], f"{rules}\n{sentence}"))
    assert max(len(a) for (a,) in made) == 50
    assert max(a[-1] for (a,) in made) == 1000000
    assert all(a == sorted(a) for (a,) in made)


def test_examples_that_merely_count_up_show_no_order():
    rule = learned("int[] a", [[[1, 2, 3]], [[10, 20]], [[10, 20, 30, 40]]]).assumed["a"]
    assert (rule.sorted, rule.distinct) == (None, False)


@pytest.mark.parametrize(
    ("sentence", "is_sorted", "is_distinct"),
    [
        ("a is not necessarily sorted.", False, False),
        ("The elements of a need not be distinct.", False, False),
        ("a is given in any order, and may contain duplicates.", False, False),
        ("a is sorted, but its elements are not necessarily distinct.", True, False),
        ("a will not contain any number twice; it may or may not be sorted.", False, True),
    ],
)
def test_a_clause_that_lifts_a_rule_hints_at_none(sentence, is_sorted, is_distinct):
    examples = [[[1, 5, 9, 20]], [[3, 40, 41]]]
    rule = learned("int[] a", examples, f"unchecked_constraints: [{json.dumps(sentence)}]").assumed[
        "a"
    ]
    assert (bool(rule.sorted), rule.distinct) == (is_sorted, is_distinct)


def test_only_the_words_that_a_sentence_quotes_are_drawn():
    extra = "unchecked_constraints: [\"The moves in a are 'up', 'down' and 'wait'.\"]"
    made = sample(learned("String[] a", [[["up", "down"]], [["up"]]], extra))
    assert {word for (a,) in made for word in a} == {"up", "down", "wait"}


def test_nothing_is_assumed_where_the_rules_are_complete():
    space = learned("int[] a", [[[1, 2, 3, 4, 5]]], "constraints: {a: {length: 5, min: 0, max: 9}}")
    assert (space.assumed, space.doubts) == ({}, ())


def test_a_value_under_a_rule_beyond_any_constraint_keeps_to_the_examples():
    extra = "unchecked_constraints: [p will be a prime number.]"
    made = sample(learned("int p, int[] a", [[7, [30]], [101, [2, 900]]], extra))
    assert ({p for p, _ in made}, len(made)) == ({7, 101}, 110)


def test_a_formula_sets_the_bounds_and_hints_at_no_other_rule():
    rules = "constraints: {a: {length: [1, 9], min: 1, max: 1e6}, b: {same_length_as: a}}"
    sentence = "For each i, b[i] will be between 0 and a[i], inclusive."
    examples = [[[3, 5, 9], [0, 1, 2]], [[4, 6], [1, 2]]]
    space = learned("int[] a, int[] b", examples, f'{rules}\nunchecked_constraints: ["{sentence}"]')
    assert format_constraints(space.assumed)[1:] == ['  b: {min: 0, max: "a[i]"}']
    assert space.doubts == (sentence,)


def test_a_tree_has_a_node_for_each_element_of_the_array_that_bounds_its_edges():
    rules = "constraints: {w: {length: [2, 9], min: 0, max: 9}, v: {same_length_as: u}}"
    examples = [[[1, 3, 3], [3, 2, 4], [5, 5, 0, 1]], [[2], [1], [7, 7]]]
    extra = f"{rules}\nunchecked_constraints: [u and v will describe a tree.]"
    made = sample(learned("int[] u, int[] v, int[] w", examples, extra))
    assert {len(w) - len(u) for u, _, w in made} == {1}


def test_a_formula_that_an_example_breaks_is_not_assumed():
    space = learned("int n, int k", [[4, 4], [30, 2]], "unchecked_constraints: [k < n]")
    assert space.violation((4, 4)) is None


def is_transitive(g):
    nodes = range(len(g))
    return all(g[i][k] == "Y" for i, j, k in product(nodes, repeat=3) if g[i][j] == g[j][k] == "Y")


BEYOND_ANY_CONSTRAINT = {
    "No element of a is a prefix of another.": ("String[] a", [[["ab", "ba", "aa", "bba", "c"]], [["b", "ac"]]], lambda a: not any(x.startswith(y) for x, y in permutations(a, 2))),
    "No three points lie on the same line.": ("int[] x, int[] y", [[[7, 2, 30, 11, 9], [49, 4, 900, 121, 81]], [[5], [25]]], lambda x, y: y == [e * e for e in x]),
    "The average of a will be an integer.": ("int[] a", [[[1, 30, 4, 8, 17]], [[9, 2, 7]]], lambda a: sum(a) % len(a) == 0),
    "a will have exactly n*n elements.": ("int[] a", [[[8, 3, 5, 1, 0, 9, 7, 2, 6]], [[4]]], lambda a: len(a) in (1, 9)),
    "If g[i][j] and g[j][k] are 'Y', so is g[i][k]; g[i][i] is 'N'.": ("String[] g", [[["NYYYY", "NNYNY", "NNNNN", "NNNNY", "NNNNN"]], [["NN", "YN"]]], is_transitive),
}  # fmt: skip


@pytest.mark.parametrize("sentence", BEYOND_ANY_CONSTRAINT)
def test_the_examples_are_rearranged_under_a_rule_beyond_any_constraint(sentence):
    parameters, examples, is_legal = BEYOND_ANY_CONSTRAINT[sentence]
    made = sample(learned(parameters, examples, f"unchecked_constraints: [{json.dumps(sentence)}]"))
    assert len(made) > 100
    assert [args for args in made if not is_legal(*args)] == []


def test_rearranged_arrays_keep_their_elements_side_by_side_and_get_no_new_ones():
    rules = "constraints: {x: {length: [3, 9], sorted: true}, r: {same_length_as: x}}"
    extra = f"{rules}\nunchecked_constraints: [No two circles overlap.]"
    x, r = [10, 50, 200, 700, 900], [9, 20, 80, 30, 4]
    made = sample(learned("int[] x, int[] r", [[x, r]], extra))
    subsets = [each for size in (3, 4, 5) for each in combinations(zip(x, r), size)]
    assert sorted(tuple(zip(*args)) for args in made) == sorted(subsets)


def test_the_examples_keep_their_order_where_a_sentence_depends_on_it():
    examples = [[[0, 4, 4, 0], [0, 0, 3, 5]], [[1, 9, 2], [1, 2, 8]]]
    extra = "unchecked_constraints: [x and y will describe a convex polygon.]"
    assert sorted(map(list, sample(learned("int[] x, int[] y", examples, extra)))) == examples


def test_a_saved_find_teaches_nothing():
    folder = write_problem(cases="- {args: [4], expected: 4}")
    write(folder / "mine.yaml", "- {name: stress-1, args: [-9], expected: 0}")
    assert learned_space(find_problem(folder)).examples == ((4,),)
