"""The inputs that are drawn for nodes and calls keep a statement's constraints."""

from itertools import islice
from pathlib import Path

import pytest

from harness.inputs.generation.generator import inputs
from harness.model.trees import in_order, nodes_of
from harness.sources.finder import find_problem
from harness.workflows.legal_inputs import learned_space
from helpers import write

BOUNDS = (
    "The number of nodes in the tree is in the range [1, 15].\n0 <= Node.val <= 99\n0 <= x <= 99"
)


def drawn(constraints, input="root = [2,1,3], x = 1", output="1", code=None):
    text = f"Solve it.\nExample 1:\nInput: {input}\nOutput: {output}\nConstraints:\n{constraints}"
    write("a.txt", text)
    write("a.py", code or "class Solution:\n    def f(self, root: TreeNode, x: int) -> int: pass")
    space = learned_space(find_problem(None, Path("a.py")))
    made = islice(inputs(space, 1, lambda count, rng: count), 60)
    return space, [space.codec.input_of([args]) for args in made]


def values(root):
    nodes = nodes_of(root)
    return [nodes[index].value for index in in_order(nodes)]


KEPT = {
    "Each node has a unique value.": lambda root, x: len(set(values(root))) == len(values(root)),
    "A node with the value x exists in the tree.": lambda root, x: x in root,
    "root is a binary search tree.": lambda root, x: values(root) == sorted(set(values(root))),
    "The depth of the tree will not exceed 3.": lambda root, x: nodes_of(root)[-1].depth < 3,
    "root is a complete binary tree.": lambda root, x: None not in root,
    "root is a perfect binary tree.": lambda root, x: len(root) in (1, 3, 7, 15),
    "Every node has 0 or 2 children.": lambda root, x: all(
        node.children.count(None) != 1 for node in nodes_of(root)
    ),
}


@pytest.mark.parametrize("sentence", KEPT)
def test_a_sentence_about_a_tree_becomes_a_rule(sentence):
    space, made = drawn(f"{BOUNDS}\n{sentence}")
    assert not space.doubts and all(KEPT[sentence](*each) for each in made)
    assert max(len(values(root)) for root, _ in made) > 3


def test_a_letter_may_stand_for_the_number_of_nodes():
    rules = "The number of nodes in the tree is sz.\n2 <= sz <= 6\n0 <= Node.val <= 9\n1 <= x <= sz"
    space, made = drawn(rules)
    assert not space.doubts and all(x <= len(values(root)) <= 6 for root, x in made)


def test_a_sentence_left_in_words_narrows_neither_the_values_nor_the_form():
    space, made = drawn(f"{BOUNDS}\nThe tree was made by hand.")
    assert space.doubts and not any(map(space.input_violation, made))
    assert max(max(values(root)) for root, _ in made) > 15


def test_calls_keep_the_bounds_on_a_parameter_that_was_renamed():
    code = "class Log:\n    def put(self, startTime: int) -> None: pass"
    rules = "5 <= start <= 7\nAt most, 4 calls will be made to put."
    space, made = drawn(rules, '["Log","put"]\n[[],[5]]', "[null,null]", code)
    assert not space.doubts and max(len(calls) for calls, _ in made) == 5
    assert {args[0] for _, arguments in made for args in arguments[1:]} == {5, 6, 7}


def test_no_call_takes_from_an_empty_container():
    code = "class Pile:\n    def push(self, x: int) -> None: pass\n    def pop(self) -> int: pass"
    rules = "0 <= x <= 9\nAt most 20 calls will be made.\npop is called only on a non-empty pile."
    _, made = drawn(rules, '["Pile","push","pop"]\n[[],[5],[]]', "[null,null,5]", code)
    starts = [calls[:end] for calls, _ in made for end in range(len(calls) + 1)]
    assert all(each.count("pop") <= each.count("push") for each in starts)
    assert any(each.count("pop") > 2 for each in starts)


def test_two_tables_may_give_their_columns_the_same_names():
    code = "class Solution:\n    def f(self, a, b): pass"
    rules = "a[i] == [ui, vi]\nb[i] == [ui, vi]\n1 <= ui, vi <= n"
    _, made = drawn(rules, "a = [[1,2]], b = [[2,1]]", code=code)
    assert len(made) > 1 and all(len(row) == 2 for a, _ in made for row in a)
