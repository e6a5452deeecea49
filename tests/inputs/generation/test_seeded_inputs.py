"""A seed gives the inputs that it gave in f556591, for every rule and every type."""

import hashlib
from itertools import islice
from pathlib import Path

import pytest

from harness.files.yaml_reader import parse
from harness.inputs.generation.generator import inputs
from harness.inputs.rules.constraints import read_constraints
from harness.inputs.space import InputSpace
from harness.interfaces.call.signature import parse_signature

DIGESTS = [
    ("int a, long b, double c, boolean d, char e, String f", "{}", "bac7c54ac0aa"),
    ("int[] a, long[] b, double[] c, boolean[] d, char[] e, String[] f", "{}", "f03a8afb8f2c"),
    ("int[][] a, double[][] b, boolean[][] c, char[][] d, String[][] e, long[][][] f", "{}", "6ce662f9c0b4"),
    ("long a, double b", "{a: {min: -1e18, max: 1e18, step: 7}, b: {min: 0.25, max: 1e9}}", "bcd103545379"),
    ("int k, int[] a", "{k: {min: 1, max: len(a)}, a: {length: [1, 30], distinct: true}}", "64336312b5fa"),
    ("int[] l, int[] r", "{l: {length: [1, 9], min: 1, max: 'r[i]-1'}, r: {same_length_as: l, max: 60}}", "94fe60585970"),
    ("int[] a", "{a: {length: [2, 20], length_step: 2, min: 1, max: 99, sum: 100}}", "a7bfccdd0e39"),
    ("int[] a, String s", "{a: {sorted: descending, distinct_except: 0}, s: {sorted: true}}", "25ec14be0698"),
    ("int[] p", "{p: {permutation: true, min: 1, length: [1, 40]}}", "09448c723530"),
    ("int[] a, String w, char c", "{a: {one_of: [-1, 7]}, w: {one_of: [up, down]}, c: {among: w}}", "f9a707720764"),
    ("String s, int k", "{s: {alphabet: a-z, alphabet_size: k, differs_from: 's[i-1]'}, k: {min: 2, max: 26}}", "a71b2559fb75"),
    ("int[] x, int[] y", "{x: {min: 0, max: 4}, y: {min: 0, max: 4, distinct_with: x, avoids: {x: 0, y: 0}}}", "c4d705a66166"),
    ("int x, int y, int z, int[] a", "{x: {among: a, avoids: {x: 0, y: 0}, differs_from: z}, y: {min: 0, max: 2}, a: {length: [1, 5]}}", "3b74bf0abf2b"),
    ("String s", "{s: {alphabet: '()', balanced: true, length: [2, 30], length_step: 2}}", "efd7915b8f09"),
    ("String s, int[] a", "{s: {alphabet: 0-9, first: 1-9, last: '05', some_of: '7'}, a: {occurs: {3: [1, 2]}}}", "2dbdb9b52f11"),
    ("String[] g", "{g: {length: [2, 9], element_length: [2, 9], rectangular: true, alphabet: 'S.#', occurs: {S: 1}}}", "afcca8aecbb3"),
    ("String[] g, int k", "{g: {element_length: i+1, each: {distinct: true, sorted: true}}, k: {min: 0, max: size(g)}}", "663d3a314b71"),
    ("int[][] g", "{g: {length: [1, 8], symmetric: true, diagonal: 0, min: 0, max: 9, connected: true}}", "7e01d4ce3cd7"),
    ("String[] g", "{g: {length: [1, 12], symmetric: true, diagonal: N, alphabet: NY, tree: true}}", "7adcb22026c2"),
    ("int[] p, int[] q", "{p: {tree: true, length: [1, 40]}, q: {tree: any order, min: 0, length: [1, 9]}}", "b280f7e6d933"),
    ("int n, int[] u, int[] v", "{n: {min: 2, max: 30}, u: {length: n-1, min: 1, max: n}, v: {tree: u}}", "604cc14c68ec"),
    ("int n, int[] u, int[] v", "{n: {min: 2, max: 9}, u: {length: [n-1, n*(n-1)/2]}, v: {graph: u, connected: true, min: 0, max: n-1}}", "88a6e4da0724"),
    ("String t, String[] c", "{t: {shape: '{h:02}:{m:02}'}, h: {min: 0, max: 23}, m: {min: 0, max: 59}, c: {shape: ['add {x}', 'del {w:word}']}}", "37d29467bd56"),
    ("String[] s", "{s: {joined_shape: '{x} {y},...', element_length: [1, 10]}, x: {min: 0, max: 9}}", "ae4bb3002e5b"),
    ("int[][] e", "{e: {columns: [u, v], length: [1, 20]}, v: {tree: u, min: 0}}", "41d9caae8e25"),
]  # fmt: skip


@pytest.mark.parametrize(("parameters", "constraints", "digest"), DIGESTS)
def test_a_seed_gives_the_same_inputs_as_ever(parameters, constraints, digest):
    parameters = parse_signature(f"int f({parameters})").parameters
    space = InputSpace(parameters, Path(), read_constraints(parse(constraints), parameters))
    made = list(islice(inputs(space, 1, lambda made, _: 1 + 2 * made), 50))
    assert hashlib.sha256(ascii(made).encode()).hexdigest()[:12] == digest
