"""The `input:` of a stdio problem: stated, inferred, read and written."""

from itertools import islice

import pytest

from harness.errors import InputError
from harness.inputs.generation.generator import InputTally
from harness.inputs.generation.scaling import Scale
from harness.sources.finder import find_problem
from harness.workflows.input_sources import drawn_inputs
from harness.workflows.legal_inputs import learned_space
from helpers import write


def space(*samples, settings=None):
    for number, text in enumerate(samples):
        write(f"p/test/{number}.in", text)
        write(f"p/test/{number}.out", "0\n")
    if settings:
        write("p/problem.yaml", f"interface: stdio\n{settings}")
    return learned_space(find_problem("p"))


FORMATS = {
    "a b": ["3 4\n", "10 2\n"],
    "n a/b[n]": ["3 7\n1 2 9\n", "1 5\n4\n"],
    "n/n-1 lines: a b": ["3\n1 2\n1 3\n", "4\n1 2\n2 3\n2 4\n"],
    "a n/n lines: b c d": ["4 2\n1 2 50\n2 4 70\n", "2 1\n1 2 90\n"],
    "n m/n lines: s:chars[m]": ["2 3\n.#.\n##.\n", "1 1\n.\n"],
    "n m/n lines: a[m]": ["2 3\n1 2 3\n4 5 6\n", "3 1\n1\n2\n3\n"],
    "n/s:chars[n]": ["4\n1101\n", "3\n100\n"],
    "n/n lines: s:word a:real": ["2\nann 1.5\nbo 2.25\n", "1\ncyd 3.0\n"],
    "n/n lines: m a[m[i]]": ["3\n2 5 6\n1 9\n3 1 2 3\n", "2\n1 4\n2 7 8\n"],
    "n/n lines: 1 a b | 2 c": ["3\n1 5 6\n2 9\n2 1\n", "2\n2 4\n1 7 8\n"],
    "t tests:/n/a[n]": ["3\n2\n5 6\n1\n9\n4\n1 2 3 4\n"],
    "t tests:/n a/b[n]": ["3\n1 1\n1\n1 2\n1\n3 1\n2 3 4\n"],
    "t tests:/n/s:chars[n]": ["2\n3\naba\n4\nabca\n"],
    "n/n lines: s:line": ["2\npea soup\nq\n", "1\na b c\n"],
    "n/n lines: m s:word[m[i]]": ["2\n2 ab c\n3 d ef g\n", "1\n1 h\n"],
    "tests until 0:/n/a[n]": ["2\n5 6\n1\n9\n4\n1 2 3 4\n0\n"],
    "tests until EOF:/n/n lines: a b": ["2\n5 6\n1 9\n1\n4 4\n3\n1 2\n3 4\n5 6\n"],
    "lines until 0 0: a b": ["5 0\n0 7\n3 3\n0 0\n"],
    "lines until #: s:word": ["ab\ncde\nf\n#\n"],
    "lines until EOF: a b": ["10 12\n71 5\n1 0\n", "4 4\n"],
    "a n/n records: m; b[m[i]]": ["9 3\n2\n5 6\n1\n9\n3\n1 2 3\n", "7 2\n1\n4\n2\n7 8\n"],
    "n m/a[n]/m lines: 1 b c | 2 d e": ["5 4\n3 2 4 5 1\n2 1 4\n2 3 5\n1 3 10\n2 1 4\n"],
}


@pytest.mark.parametrize(("format", "samples"), FORMATS.items())
def test_a_format_is_inferred_and_new_inputs_fit_it(format, samples):
    subject = space(*samples)
    assert "/".join(subject.inferred_format) == format
    made = list(islice(drawn_inputs(subject, 1, InputTally()), 60))
    assert len(made) == 60
    assert not any(subject.input_violation(each.input) for each in made)


@pytest.mark.parametrize(("format", "samples"), FORMATS.items())
def test_a_stated_format_writes_a_sample_back_as_it_was(format, samples):
    lines = "".join(f"  {line}\n" for line in format.split("/"))
    subject = space(*samples, settings=f"input: |\n{lines}")
    case = find_problem("p").cases.load(())[0]
    assert subject.inferred_format == ()
    assert subject.codec.input_of(subject.codec.tests_of(case.input)).text() == samples[0]


@pytest.mark.parametrize(
    "notation",
    ["\n  - n\n  - n lines: a b", ' "n  # how many\\nn lines:a   b"', " [n, n lines: a b]"],
)
def test_a_format_may_be_typed_in_several_ways(notation):
    assert space("1\r\n5 6 \r\n\r\n", settings=f"input:{notation}").examples == ((1, [5], [6]),)


@pytest.mark.parametrize(
    ("notation", "says"),
    [
        ("n\n  a[m]", "problem.yaml:4: input: nothing here is called m"),
        ("n n", "problem.yaml:3: input: the name n is taken"),
        ("n\n  n lines: 1 x | 2 x:word", "the name x is taken"),
        ("lines until EOF: a\n  b", "nothing can follow"),
        ("t tests:\n  lines until EOF: a", "nothing for the next test"),
        ("n\n  lines until 0: a b", "0.in: .* ends before the marker 0"),
        ("tests until EOF:\n  a[0]", "ends before the marker"),
        (" ".join(f"a{n}" for n in range(200)), "of 500 characters"),
        ("n:wrod", "did you mean word"),
        ("n\n  t tests:", "must be the first line"),
        ("n\n  a[n+1]", "0.in:2: .* the line is too short"),
        ("n", "0.in:2: .* goes on where the format ends"),
    ],
)
def test_a_wrong_format_is_refused_with_its_line(notation, says):
    with pytest.raises(InputError, match=says):
        space("2\n5 6\n", settings=f"input: |\n  {notation}\n")


def test_choices_may_share_a_name():
    settings = "input: |\n  q\n  q lines: 1 x y | 2 x"
    assert space("2\n1 5 6\n2 7\n", settings=settings).examples == ((2, [1, 2], [5, 7], [6, None]),)


def test_no_value_is_written_as_the_marker():
    rules = "input: 'lines until 0: a'\nconstraints: {a: {length: [1, 6], min: 0, max: 3}}"
    made = islice(drawn_inputs(space("2\n0\n", settings=rules), 1, InputTally()), 50)
    assert {each.input.text().count("0") for each in made} == {1}


def test_lines_that_end_with_the_file_state_no_bound_on_their_number():
    assert not Scale(space("10 12\n71 5\n1 0\n", "4 4\n")).is_stated


def test_the_stated_number_of_tests_is_reached_and_a_large_test_comes_alone():
    rules = "input: [t tests, n, 'a[n]']\nconstraints: {t: {max: 300}, n: {min: 1, max: 2000}}"
    made = islice(drawn_inputs(space("1\n1\n5\n", settings=rules), 1, InputTally()), 200)
    sizes = [[n for n, _ in each.tests] for each in made]
    assert max(map(len, sizes)) == 300
    assert {len(each) for each in sizes if max(each) > 300} == {1}


def test_where_no_format_fits_it_asks_for_one():
    obstacle = space("5 1\n6\n7 7 7\n", "8\n9 4 4 2\n").obstacle
    assert "`input:`" in obstacle and "--generator" in obstacle
