import re
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import perm

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import CASES, ROOT, load_method

FOLDER = CASES / "CardDrawGame"
solution, reference, brute_force = (
    load_method(path, "CardDrawGame", "winChance")
    for path in (
        ROOT / "solution.py",
        FOLDER / "reference.py",
        FOLDER / "solutions/brute_force/physical_cards.py",
    )
)


def cases_in(name):
    cases = yaml.safe_load((FOLDER / name).read_text(encoding="utf-8"))
    return {case["name"]: {**case["args"], "expected": case["expected"]} for case in cases}


ARCHIVED, EDGE, GENERATED = map(cases_in, ("archived.yaml", "edge.yaml", "generated.yaml"))
PUBLISHED = cases_in("published.yaml")


def count_of(cards, values):
    return [cards.count(value) for value in range(values)]


def cards_of(count):
    return [value for value, copies in enumerate(count) for _ in range(copies)]


def assert_all_three_agree(target, count):
    exact = brute_force(target, count)
    assert reference(target, count) == exact, (target, count)
    assert solution(target, count) == float(exact), (target, count)  # it rounds only once


@pytest.mark.parametrize("size", range(8))
def test_all_three_methods_agree_on_every_small_deck_of_four_values(size):
    for cards in combinations_with_replacement(range(4), size):
        for target in range(11):
            assert_all_three_agree(target, count_of(cards, 4))


@settings(max_examples=60)
@given(st.lists(st.integers(0, 19), min_size=3, max_size=11))
def test_all_three_methods_agree_on_short_decks_of_any_values(cards):
    assert_all_three_agree(min(sum(cards[:3]), 50), count_of(cards, 20))


@settings(max_examples=60)
@given(st.data(), st.integers(1, 20))
def test_the_solution_agrees_with_the_reference_on_decks_of_any_size(data, values):
    piles = st.integers(0, 3) | st.integers(0, 100)
    count = data.draw(st.lists(piles, min_size=values, max_size=values))
    target = data.draw(st.integers(0, min(3 * values, 50)))
    assert solution(target, count) == float(reference(target, count))


def test_the_archived_cases_are_the_seven_published_ones():
    assert {name: tuple(case.values()) for name, case in ARCHIVED.items()} == {
        0: (3, [0, 3], 1.0),
        1: (10, [3, 3], 0.0),
        2: (3, [1, 3], 1.0),
        3: (6, [1, 1, 3], 0.7000000000000001),
        4: (12, list(range(1, 21)), 0.003681666273366085),
        5: (3, [0, 0, 0, 2], 0.0),
        6: (0, [3, 3], 0.39999999999999997),
    }


def test_the_contests_last_example_is_kept_digit_for_digit_and_has_no_number():
    example = {"target": 5, "count": [1, 2, 1, 1, 1], "expected": 0.6333333333333331}
    assert list(PUBLISHED.items()) == [("last-example", example)]
    assert reference(5, [1, 2, 1, 1, 1]) == Fraction(19, 30)


@pytest.mark.parametrize(
    ("name", "hand", "best"),
    [
        ("discard-lowest", (0, 1, 2), (1, 2)),
        ("discard-middle", (0, 1, 3), (0, 3)),
        ("discard-highest", (0, 1, 2), (0, 1)),
        ("keep-lowest", (0, 1, 2), (0,)),
        ("keep-middle", (0, 1, 2), (1,)),
        ("keep-highest", (0, 1, 2), (2,)),
        ("discard-three-different", (0, 1, 2), ()),
        ("discard-three-alike", (0, 0, 0), ()),
        ("discard-a-pair-and-a-single", (0, 0, 2), ()),
        ("split-three-alike", (0, 0, 0), (0,)),
        ("discard-one-of-three-alike", (0, 0, 0), (0, 0)),
        ("five-cards-sure-redraw", (0, 0, 2), (0,)),
        ("too-high-yet-discard-low", (5, 9, 9), (9, 9)),
        ("fresh-hand-beats-a-long-shot", (0, 0, 1), ()),
        ("two-new-cards-beat-one", (2, 10, 19), (10,)),
    ],
)
def test_each_kind_of_discard_is_the_only_best_one_in_some_edge_case(name, hand, best):
    target, deck = EDGE[name]["target"], cards_of(EDGE[name]["count"])
    for card in hand:
        deck.remove(card)

    def chance(kept):
        totals = [sum(kept + drawn) for drawn in combinations(deck, 3 - len(kept))]
        return Fraction(totals.count(target), len(totals) or 1)

    others = {kept for size in range(4) for kept in combinations(hand, size)} - {best}
    assert chance(best) > max(map(chance, others))


def test_the_edge_cases_have_every_short_deck_and_reach_every_bound():
    cases = EDGE.values()
    assert {sum(case["count"]) for case in cases} >= {*range(9), 2000}
    assert {case["target"] for case in cases} >= {0, 1, 49, 50}
    assert {len(case["count"]) for case in cases} >= {1, 2, 19, 20}
    assert {copies for case in cases for copies in case["count"]} >= {0, 1, 99, 100}


@pytest.mark.parametrize(
    ("name", "bits"), [("deals-just-overflow-int", 31), ("deals-just-overflow-unsigned", 32)]
)
def test_the_overflow_cases_are_the_smallest_decks_that_overflow(name, bits):
    size = sum(EDGE[name]["count"])
    assert perm(size - 1, 3) < 2**bits <= perm(size, 3)


def test_some_chances_are_tiny_and_yet_too_large_to_pass_as_zero():
    assert sum(1e-9 < case["expected"] < 1e-7 for case in EDGE.values()) >= 3


@pytest.mark.parametrize("cases", [EDGE, GENERATED], ids=["edge", "generated"])
def test_most_answers_are_neither_0_nor_1(cases):
    assert sum(0 < case["expected"] < 1 for case in cases.values()) > len(cases) * 2 / 3


def test_the_readme_counts_the_cases_in_each_file():
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+\.yaml)` \| (\d+) \|", readme, re.MULTILINE)
    assert {name: int(cases) for name, cases in rows} == {
        "archived.yaml": len(ARCHIVED),
        "published.yaml": len(PUBLISHED),
        "edge.yaml": len(EDGE),
        "generated.yaml": len(GENERATED),
    }
