"""Formats that samples suggest, where they could mislead."""

from random import Random

import pytest

from harness.inputs.text_format import inference
from harness.inputs.text_format.reader import Work, lines_of


def formats(*samples):
    by_size = [lines_of(each) for each in sorted(samples, key=len)]
    return [" / ".join(each.lines()) for each, _ in inference.fitting_formats(by_size)]


def test_many_tiny_tests_do_not_hide_a_count():
    tiny = [f"1\n{number}\n" for number in range(30)]
    assert formats(*tiny, "3\n1 2 3\n", "2\n10 20\n")[0] == "n / a[n]"


def test_a_number_on_a_line_of_its_own_is_no_tag_beside_words():
    samples = (
        "4\nU 0 0 2 1 2\nD 3 2 1 1 3\n",
        "1\nL 0 0 1 1 1\nU 0 2 1 1 1\n",
        "2\nD 9 0 7 3 1\nL 3 8 1 4 1\n",
    )
    assert formats(*samples)[0] == "a / 2 lines: s:word b c d e f"


def test_the_second_number_counts_the_pairs_of_a_test_and_the_first_is_offered_next():
    sample = "4\n3 2\n1 2\n2 3\n4 1\n1 2\n3 3\n1 2\n2 3\n1 3\n1 0\n"
    assert formats(sample)[:2] == ["t tests: / a n / n lines: b c", "t tests: / n a / n lines: b c"]


@pytest.mark.parametrize("lines", [10, pytest.param(5000, marks=pytest.mark.slow)])
def test_the_search_for_a_format_ends_after_a_counted_amount_of_work(monkeypatch, lines):
    work, rng = Work(), Random(3)
    monkeypatch.setattr(inference, "Work", lambda: work)
    rows = (rng.choices("123", k=rng.randint(1, 4)) for _ in range(lines))
    formats("\n".join(map(" ".join, rows)))
    assert 0 < work.done < 1_000_000
