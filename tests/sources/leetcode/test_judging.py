"""What a statement's words say of its answers. Every sentence here is our own."""

from pathlib import Path

import pytest

from harness.model.case import Order
from harness.sources.leetcode.page import read_page
from harness.sources.leetcode.reading import problem_of
from harness.sources.leetcode.statement import read_statement


def stated(prose, output, explanation=""):
    text = f"{prose}\nExample 1:\nInput: n = 2\nOutput: {output}\nExplanation: {explanation}"
    return problem_of(read_statement(read_page(text)), None, Path())


@pytest.mark.parametrize(
    ("prose", "explanation", "order"),
    [
        ("Return the pairs in any order.", "", Order.ANY),
        ("Return the pairs in any arbitrary order.", "", Order.ANY),
        ("Return a list of all pairs.", "", Order.ANY),
        ("Return the triplets.", "The order of the output does not matter.", Order.NESTED),
        ("Group the words. Return the answer in any order.", "", Order.NESTED),
        ("Return the indices of the roads in any order.", "", Order.INNER),
        ("你可以按 任意 顺序返回这些数对。", "", Order.ANY),
        ("Return all pairs in sorted order.", "", Order.EXACT),
        ("Find the rows that are left after all moves.", "", Order.EXACT),
        ("Return the rows after making the moves in any order.", "", Order.EXACT),
        ("Return the cells in any order that keeps neighbours apart.", "", Order.EXACT),
    ],
)
def test_the_order_of_an_answer(prose, explanation, order):
    assert stated(prose, "[[1,2]]", explanation).order is order


@pytest.mark.parametrize(
    ("prose", "output", "explanation", "has_several"),
    [
        ("Return the index of any summit.", "1", "", True),
        ("Of many such plans, any of them will be considered correct.", "[1]", "", True),
        ("Return the cells in any order that keeps neighbours apart.", "[1]", "", True),
        ("Return the longest word.", '"ab"', '"ba" is also a valid answer.', True),
        ("Return the longest word's length.", "2", '"ba" is also a valid answer.', False),
        ("In a move, choose any stone. Return the last weight.", "2", "", False),
        ("Return the stones in any order.", "[1,2]", "[2,1] is also accepted.", False),
    ],
)
def test_whether_several_answers_are_right(prose, output, explanation, has_several):
    assert stated(prose, output, explanation).several_answers == has_several


def test_a_copied_page_loses_its_menus_and_regains_its_powers():
    text = "Description\n7. Sums\nEasy\nTopics\nCount them, modulo 109 + 7.\nExample 1:\nInput: n = 2\nOutput: 2"  # fmt: skip
    shown = read_statement(read_page(text)).markdown()
    assert shown.startswith("# 7. Sums\n\nCount them, modulo 10^9 + 7.\n")


def test_markdown_keeps_a_title_that_looks_like_an_item_of_a_list():
    assert read_page("7. Sums (Easy)\nAdd.\n\n**Example 1:**\n").title == "7. Sums"


@pytest.mark.parametrize(("broken", "whole"), [("a b\nc", "a b c"), (".\n", "."), ("a\nb", "a b")])
def test_a_string_that_an_editor_wrapped_is_joined(broken, whole):
    statement = read_statement(read_page(f'Input: s = "{broken}"\nOutput: 1'))
    assert statement.examples[0].values == [whole]


def test_an_example_in_binary_is_not_read_as_several_numbers():
    assert read_statement(read_page("Input: n = 0011\nOutput: 2")).examples[0].values == []


@pytest.mark.parametrize("example", ['```\nInput: s = "*a_<b"\nOutput: 1\n```', '**Input:** `s = "*a_<b"`\n**Output:** 1'])  # fmt: skip
def test_markdown_loses_its_marks_but_not_those_in_code(example):
    text = f"Count *the* [signs](https://a.b).\n\n**Example 1:**\n{example}\n\n**Constraints:**\n\n- `1 <= n <= 2 * 10⁴`\n- s is\n**short**."  # fmt: skip
    statement = read_statement(read_page(text))
    assert statement.prose == "Count the signs." and statement.examples[0].values == ["*a_<b"]
    assert statement.constraints == ["1 <= n <= 2 * 10^4", "s is short."]
