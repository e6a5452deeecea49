"""Rules that name other values or give a structure: read, checked, built and shrunk."""

from itertools import islice, pairwise

import pytest

from harness.errors import InputError
from harness.files.yaml_reader import parse
from harness.inputs.generation.generator import InputTally, inputs
from harness.inputs.generation.scaling import Scale
from harness.inputs.rules.constraints import format_constraints, read_constraints
from harness.inputs.shrinking.shrinker import Shrinker
from harness.sources.finder import find_problem
from harness.workflows.legal_inputs import learned_space
from helpers import write_problem


def space(parameters, constraints):
    folder = write_problem(f"int f({parameters})", cases="", extra=f"constraints: {constraints}")
    return learned_space(find_problem(folder))


def reaches_all(u, v, first, last):
    reached = {first}
    for _ in u:
        reached |= {b for edge in zip(u, v) for a, b in (edge, edge[::-1]) if a in reached}
    return reached == set(range(first, last + 1))


TREE = (
    "int n, int[] u, int[] v",
    "{n: {min: 2, max: 30}, u: {length: n-1, min: 1, max: n}, v: {tree: u, min: 1, max: n}}",
)
MATRIX = "String[] g", "{g: {length: [1, 12], symmetric: true, diagonal: N, alphabet: NY}}"
RULES = [
    ("int k, int[] a", "{k: {min: 1, max: len(a)}, a: {length: [1, 30]}}", lambda k, a: 1 <= k <= len(a)),
    ("int n, int m", "{n: {min: 2, max: 99}, m: {min: n-1, max: n*(n-1)/2}}", lambda n, m: n - 1 <= m <= n * (n - 1) // 2),
    ("int from, int to", "{from: {min: 0, max: 'min(to, 2^5)'}, to: {min: 0, max: 99}}", lambda a, b: a <= min(b, 32)),
    ("int n, String s", "{n: {min: 1, max: 20}, s: {length: 2n}}", lambda n, s: len(s) == 2 * n),
    ("int[] l, int[] r", "{l: {length: [1, 9], min: 0, max: 50}, r: {same_length_as: l, min: 'l[i]+1', max: 60}}", lambda x, y: all(a < b for a, b in zip(x, y))),
    ("int[] a", "{a: {sorted: descending, distinct: true}}", lambda a: a == sorted(set(a))[::-1]),
    ("int[] p", "{p: {permutation: true, min: 1, length: [1, 40]}}", lambda p: sorted(p) == list(range(1, len(p) + 1))),
    ("int[] a, String w", "{a: {one_of: [-1, 7]}, w: {one_of: [up, down]}}", lambda a, w: set(a) <= {-1, 7} and w in ("up", "down")),
    ("int[] a", "{a: {length: [2, 20], length_step: 2, min: 1, max: 99, sum: 100}}", lambda a: sum(a) == 100 and len(a) % 2 == 0),
    ("int[] p", "{p: {tree: true, length: [1, 40]}}", lambda p: p[0] == -1 and all(0 <= p[i] < i for i in range(1, len(p)))),
    (*TREE, lambda n, u, v: len(u) == n - 1 and reaches_all(u, v, 1, n)),
    ("int n, int[] u, int[] v", "{n: {min: 2, max: 20}, u: {length: [n-1, n*(n-1)/2], min: 0, max: n-1}, v: {graph: u, connected: true, min: 0, max: n-1}}", lambda n, u, v: reaches_all(u, v, 0, n - 1) and len({frozenset(e) for e in zip(u, v) if e[0] != e[1]}) == len(u)),
    (*MATRIX, lambda g: ["".join(column) for column in zip(*g)] == g and all(g[i][i] == "N" for i in range(len(g)))),
    ("String[] g", "{g: {length: [2, 9], element_length: [2, 9], rectangular: true, alphabet: 'S.#', occurs: {S: 1}}}", lambda g: "".join(g).count("S") == 1),
    ("String t", "{t: {shape: '{h:02}:{m:02}'}, h: {min: 0, max: 23}, m: {min: 0, max: 59}}", lambda t: len(t) == 5 and t[:2] < "24" and t[2] == ":" and t[3:] < "60"),
    ("int[] a", "{a: {min: 'max(0, a[i-1]+2)', max: 1000, length: [1, 4]}}", lambda a: all(y >= x + 2 for x, y in pairwise(a))),
    ("int[] l, int[] r", "{l: {length: [9, 30], min: 1, max: 'r[i]-1'}, r: {same_length_as: l, min: 1, max: 5}}", lambda x, y: all(a < b for a, b in zip(x, y))),
    ("int[][] e", "{e: {columns: [u, v], length: [1, 20]}, v: {tree: u, min: 0}}", lambda e: reaches_all(*map(list, zip(*e)), 0, len(e))),
    ("String[] g, int k", "{g: {length: [1, 9], element_length: [1, 9], each: {distinct: true, first: a}}, k: {min: 0, max: size(g)}}", lambda g, k: k <= len("".join(g)) and all(e[0] == "a" and len(set(e)) == len(e) for e in g)),
    ("String s, String t", "{s: {length: [1, 9], differs_from: 's[i-1]'}, t: {among: s}}", lambda s, t: set(t) <= set(s) and all(a != b for a, b in pairwise(s))),
]  # fmt: skip


@pytest.mark.parametrize(("parameters", "constraints", "is_legal"), RULES)
def test_inputs_are_built_to_fit_and_few_are_dropped(parameters, constraints, is_legal):
    tally = InputTally()
    stream = inputs(space(parameters, constraints), 1, lambda made, _: 1 + made % 100, tally)
    made = list(islice(stream, 110))
    assert len(made) == 110
    assert [args for args in made if not is_legal(*args)] == []
    assert tally.dropped_share < 0.25


@pytest.mark.parametrize(("parameters", "constraints"), [rule[:2] for rule in RULES])
def test_rules_read_back_as_they_are_written(parameters, constraints):
    subject = space(parameters, constraints)
    text = "\n".join(format_constraints(subject.stated)[1:])
    assert read_constraints(parse(text), subject.parameters) == subject.stated


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ("{max: len(b)}", "nothing here is called b"),
        ("{max: a}", r"did you mean len\(a\)"),
        ("{max: len(k)}", "k is no array"),
        ("{max: \"__import__('os').getpid()\"}", "there is no __import__"),
        ("{max: 9^9^9^9}", "no value"),
        ("{max: 1/0}", "no value"),
        ("{max: len(a)+}", "ends too soon"),
        ("{max: min(5, len(a))}", "in quotes"),
        ("{max: '" + "(" * 500 + "'}", "at most 200"),
        ("{sorted: true}", "unknown key"),
        ("{avoids: {a: 0}}", "must give its value"),
        ("{among: k}", "must name another array"),
        ("{max: size(a)}", "a is no grid"),
    ],
)
def test_a_bad_rule_is_refused_with_its_line(rule, says):
    with pytest.raises(InputError, match=f"problem.yaml:3: .*{says}"):
        space("int k, int[] a", f"{{k: {rule}}}")


@pytest.mark.parametrize(
    ("rules", "args", "says"),
    [
        (TREE, (3, [1, 2], [2, 1]), "not the edges of a tree"),
        (TREE, (3, [1], [2]), "u has length 1"),
        (MATRIX, (["NY", "NN"],), "not symmetric"),
        (("int[][] e", "{e: {columns: [u, v]}}"), ([[1]],), "a row without 2 columns"),
        (("String[] g", "{g: {each: {sorted: true}}}"), (["ba"],), "an element that is not in"),
        (MATRIX, (["Y"],), "diagonal"),
        (("int[] p", "{p: {permutation: true}}"), ([1, 3],), "not a permutation"),
        (("int[] p", "{p: {tree: any order}}"), ([-1, 2, 1],), "not the parents in a tree"),
    ],
)
def test_a_broken_rule_is_put_in_words(rules, args, says):
    assert says in space(*rules).violation(args)


@pytest.mark.parametrize(
    ("rules", "start", "fails", "minimal"),
    [
        (TREE, (7, [3, 7, 7, 5, 7, 1], [7, 2, 5, 6, 4, 6]), lambda n, u, v: max(map((u + v).count, u + v)) > 2, 4),
        (MATRIX, (["NNNN", "NNNY", "NNNN", "NYNN"],), lambda g: "Y" in "".join(g), ["NY", "YN"]),
        (("int[] p", "{p: {permutation: true, min: 1}}"), ([1, 2, 5, 4, 3],), lambda p: p != sorted(p), [2, 1]),
        (("String[] s", "{s: {shape: '{x} to {y}'}, x: {min: 0}, y: {min: 0}}"), (["1 to 2", "90 to 35"],), lambda s: any(int(e.split()[0]) > 20 for e in s), ["21 to 0"]),
    ],
)  # fmt: skip
def test_shrinking_keeps_the_structure(rules, start, fails, minimal):
    subject = space(*rules)

    def probe(batch):
        assert not any(map(subject.violation, batch))
        return next((position for position, args in enumerate(batch) if fails(*args)), None)

    shrinker = Shrinker(subject, start, probe, batch=4)
    shrinker.shrink()
    assert shrinker.best[0] == minimal


GRAPH = (
    "int n, int[] a, int[] u, int[] v",
    "{n: {min: 2, max: 3000}, a: {length: n, min: 0, max: 9}, v: {graph: u, min: 1, max: n}}",
)


def test_the_bounds_on_one_end_of_an_edge_hold_for_the_other():
    assert "u holds 7, above its maximum of 2" in space(*GRAPH).violation((2, [0, 0], [7], [1]))


def test_a_large_graph_shrinks_in_few_steps():
    probes = []

    def probe(batch):
        probes.append(batch)
        fails = (any(a[x - 1] == 9 for x in u) for _, a, u, _ in batch)
        return next((position for position, found in enumerate(fails) if found), None)

    weights = [9 * (node == 700) for node in range(1, 2001)]
    start = 2000, weights, list(range(1, 1001)), list(range(1001, 2001))
    shrinker = Shrinker(space(*GRAPH), start, probe, batch=4)
    shrinker.shrink()
    assert (shrinker.best[0], len(shrinker.best[2]), len(probes) < 100) == (2, 1, True)


def test_rules_that_demand_a_vast_input_are_refused():
    vast = space("int n, int[] a", "{n: {min: 1e9}, a: {length: n}}")
    with pytest.raises(InputError, match="over 10,000,000 values"):
        next(inputs(vast, 1, lambda *_: 1))


def test_an_input_of_a_requested_size_is_legal_and_has_that_size():
    subject = space(TREE[0], TREE[1].replace("30", "5000"))
    scale = Scale(subject)
    assert (scale.measure, scale.least, scale.most, scale.is_stated) == ("n", 2, 5000, True)
    made = scale.input(3000)
    assert (made.size, len(made.input[1]), subject.violation(made.input)) == (3000, 2999, None)
