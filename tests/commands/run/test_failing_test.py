"""The card names the test that went wrong in an input of many, and only where that is certain."""

import pytest

from helpers import cpjudge, report, write, write_tests

ARRAYS = "4\n2\n1 5\n3\n7 2 4\n2\n-8 -3\n1\n6\n"
MAXIMA = "5\n7\n-3\n6\n"


def write_solution(*body, top=""):
    reading = ["n = int(input())", "a = list(map(int, input().split()))"]
    lines = "".join(f"    {line}\n" for line in (*reading, *body))
    write("a.py", f"{top}\nfor test in range(1, int(input()) + 1):\n{lines}")


def card(*arguments):
    done = cpjudge("a.py", *arguments)
    assert (done.returncode, done.stderr) == (1, "")
    return " ".join(done.stdout.split())


def test_the_card_shows_the_wrong_test_and_its_two_outputs_alone():
    write_tests((ARRAYS, MAXIMA))
    write_solution("print(max(0, *a))")
    text = card("--markdown", "report.md")
    assert "test 3 of 4, which fails alone" in text
    assert "input 2 -8 -3 outputs expected | actual 3 -3 | 3 0 ^^ | ^ reason" in text
    with open("report.md") as page:
        assert "test 3 of 4" in page.read()


def test_state_left_from_an_earlier_test_shows_as_a_test_that_passes_alone():
    write_tests((ARRAYS, MAXIMA))
    write_solution("best = max(best, *a)", "print(best)", top="best = -99")
    assert "test 3 of 4, which passes alone" in card()


@pytest.mark.parametrize(
    ("answer", "body"),
    [
        ("1\n5\n2\n4\n7\n-8\n-3\n6\n", ["for x in sorted(a, key=abs): print(x)"]),
        (
            "Case #1:\n5\nCase #2:\n7\nCase #3:\n-3\nCase #4:\n6\n",
            ["print(f'Case #{test}:')", "print(max(0, *a))"],
        ),
        (MAXIMA, ["if a[0] < 0: print('debug')", "print(max(a))"]),
        (MAXIMA, ["if a[0] > 0: print(max(a))"]),
        (
            "YES\n5\nYES\n7\nYES\n-3\nYES\n6\n",
            ["print(f'YES\\n{max(a)}' if a[0] > 0 else 'NO')"],
        ),
    ],
    ids=["several lines", "headings", "a line too many", "a line too few", "a shorter answer"],
)
def test_outputs_of_any_length_are_split(answer, body):
    write_tests((ARRAYS, answer))
    write_solution(*body)
    assert "test 3 of 4" in card()


def test_the_second_of_two_tests_is_named():
    write_tests(("2\n3\n7 2 4\n2\n-8 -3\n", "7\n-3\n"))
    write_solution("print(max(0, *a))")
    assert "test 2 of 2" in card()


def test_queries_that_depend_on_each_other_are_not_called_tests():
    write_tests(("4\n5\n2\n9\n4\n", "5\n7\n16\n20\n"))
    write("a.py", "s = 0\nfor _ in range(int(input())):\n    s += int(input())\n    print(s % 16)")
    assert " of 4" not in card()


def test_a_stated_format_splits_tests_that_end_at_a_marker():
    write("problem.yaml", "input: |\n  tests until 0:\n  n\n  a[n]\n")
    write_tests((ARRAYS.removeprefix("4\n") + "0\n", MAXIMA))
    write("a.py", "while int(input()):\n    print(max(0, *map(int, input().split())))")
    assert "test 3 of 4" in card()


def test_an_error_within_the_tolerance_is_not_the_wrong_test():
    write_tests((ARRAYS, MAXIMA))
    write_solution("print(max(0, *a) + 1e-9)")
    assert "test 3 of 4" in card("--tolerance", "1e-6")


def test_one_test_is_found_among_thousands():
    numbers = [-1 if number == 4321 else number for number in range(1, 5001)]
    write_tests(("5000\n" + "".join(f"1\n{n}\n" for n in numbers), "\n".join(map(str, numbers))))
    write_solution("print(max(0, *a))")
    assert "test 4,321 of 5,000" in card()


def test_a_few_tests_get_a_row_each_with_no_empty_column():
    write_tests((ARRAYS, MAXIMA), ("1\n1\n2\n", "2\n"))
    write_solution("print(max(0, *a))")
    text = card()
    assert "| Memory | +" in text and "| test/1 | WA |" in text and "| test/2 | AC |" in text
    assert "WA on" not in text


def test_a_crash_on_a_test_alone_leaves_the_verdict_as_it_was():
    write_tests((ARRAYS, MAXIMA))
    write_solution("print(max(0, *a))")
    with open("a.py", "a") as source:
        source.write("assert test > 1\n")
    assert (" of 4" in card(), report("a.py")[0]["verdict"]) == (False, "WA")
