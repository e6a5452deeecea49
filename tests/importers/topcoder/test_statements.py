import re
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.errors import InputError
from harness.importers.topcoder.documents.document import decode_leniently
from harness.model.case import Limits, Tolerance
from harness.model.formatting import MB

TEXT = string.ascii_letters[:4] + " \"'\\,{}[]<>&;#*/?-)0:"
SCALARS = {
    "int": st.integers(-(2**31), 2**31 - 1),
    "long": st.integers(-(2**63), 2**63 - 1),
    "double": st.floats(allow_nan=False, allow_infinity=False),
    "boolean": st.booleans(),
    "char": st.sampled_from(TEXT),
    "String": st.text(TEXT, max_size=12),
}
TYPES = [*SCALARS, *(f"{base}[]" for base in SCALARS)]


def values(type):
    return st.lists(values(type[:-2]), max_size=4) if type.endswith("[]") else SCALARS[type]


@st.composite
def problems(draw):
    returns, *types = draw(st.lists(st.sampled_from(TYPES), min_size=2, max_size=4))
    parameters = ", ".join(f"{type} p{index}" for index, type in enumerate(types))
    example = st.tuples(st.tuples(*map(values, types)), values(returns))
    return f"{returns} f({parameters})", draw(st.lists(example, min_size=1, max_size=3))


def examples_of(found):
    return [(case.args, case.expected) for case in found.cases]


def refusal(read, text):
    with pytest.raises(InputError) as caught:
        read(text)
    return caught.value


@settings(max_examples=40)
@given(problems())
def test_any_values_survive_every_form(sample, form, read, problem):
    signature, examples = problem
    found = read(form(sample(signature, examples)))
    assert str(found.problem.signature) == signature
    assert repr(examples_of(found)) == repr(examples)
    assert [case.name for case in found.cases] == [str(n) for n in range(len(examples))]


@settings(max_examples=40)
@given(st.data())
def test_damage_gives_an_error_with_a_line_and_never_a_crash(sample, form, read, data):
    text = form(sample(constraints=("k will be between 1 and 10^2, inclusive.",)))
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    damaged = text[:start] + data.draw(st.text(TEXT + "\n9", max_size=3)) + text[end:]
    try:
        read(damaged)
    except InputError as error:
        assert 1 <= error.line <= damaged.count("\n") + 1


def test_every_form_gives_the_notes_and_the_constraints(sample, form, read):
    text = form(
        sample(
            "double mean(int[] a)",
            [(([1, 2],), 1.5)],
            notes=("Your answer must have an absolute or relative error of at most 1e-4.",),
            constraints=("Each element of a will be between -5 and 5, inclusive.", "a is odd."),
        )
    )
    found = read(text)
    assert found.problem.tolerance == Tolerance(1e-4, 1e-4)
    assert (found.problem.constraints["a"].min, found.problem.constraints["a"].max) == (-5, 5)
    assert found.problem.unchecked_constraints == ("a is odd.",)
    assert found.warnings == ()


@pytest.mark.parametrize(
    "explanation",
    [
        "Two steps:\n1) Take one.\n2) Take two.\n3) Stop.",
        "Two steps:\n1. Take one.\n2. Take two.\n3. Stop.",
        'The words become:\n{"x",\n "y"}\n7',
        "Returns: nothing of interest.",
        "Notes\nExamples of this kind are rare.",
    ],
)
def test_an_explanation_is_never_taken_for_an_example(sample, form, read, explanation):
    problem = sample(explanation=explanation)
    assert examples_of(read(form(problem))) == problem.examples


def test_a_source_cut_inside_an_example_is_refused(sample, form, read):
    text = form(sample(examples=[((["a"], 1), 1), ((["first", "second"], 2), 2)]))
    cut = text[: text.index("second")]
    assert refusal(read, cut).line >= cut.rstrip().count("\n")


def test_a_page_cut_between_examples_is_refused(sample, read):
    page = sample().arena_html()
    assert "cut off" in refusal(read, page[: page.index("<tr><td>1)")]).cause


def test_a_comment_that_never_closes_is_refused(sample, read):
    text = "/*\n" + sample().fileedit_text()
    assert "cut off" in refusal(read, text).cause
    assert len(read(text + "*/\nclass Words {};").cases) == 2


def test_a_text_that_ends_inside_a_line_gets_a_warning(sample, read):
    text = sample().arena_text()
    assert "cut off" in read(text[: text.index("Returns: 12") + 10]).warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "cause", "line"),
    [
        ('"ab", "c"', '"ab" "c"', "example 0: expected a comma or } in words", 11),
        ('"ab", "c"', '"ab, "c"', "example 0: expected a comma or } in words", 11),
        ("{}\n2\n", "{}\n", "example 1: expected int for k", 21),
        ("{}\n2\n", "{}\n2\n3\n", "example 1: expected Returns", 21),
        ("Returns: 12", "Returns: 1 2", "nothing after the answer", 14),
        ("Returns: 12", "Returns: 1.5", "expected int for the answer", 14),
        ("Returns: 12", "Returns: 3000000000", "too large for int", 14),
        ("1)", "2)", "expected example 1, but found example 2", 17),
        ("1)\n", "", "lost its number", 17),
        ("Parameters:String[], int", "Parameters:String[], long", "disagrees", 8),
        ("Class:Words", "Class:../Words", "the class must be a name", 4),
    ],
)
def test_damage_is_refused_with_its_place(sample, read, old, new, cause, line):
    error = refusal(read, sample().fileedit_text().replace(old, new))
    assert cause in error.cause
    assert abs(error.line - line) <= 2


def test_the_stated_number_of_cases_is_checked(sample, read):
    text = sample().footer_text().replace("which 2 are", "which 3 are")
    assert "shows 3 cases, but it holds 2" in refusal(read, text).cause


def test_two_statements_in_one_file_are_refused(sample, read):
    text = sample().arena_text() + sample(name="Other").arena_text()
    assert "second statement" in refusal(read, text).cause


@pytest.mark.parametrize(
    ("types", "returns", "call"),
    [
        ("vector <string>, long long", "bool", "bool f(vector <string> a, long long b)"),
        ("string[], long", "bool", "bool f(string[] a, long b)"),
        ("tuple (string), long integer", "bool", "def f(self, a, b):"),
        (
            "String(), Long",
            "Boolean",
            "Function f(ByVal a As String(), ByVal b As Long) As Boolean",
        ),
    ],
)
def test_signatures_read_alike_in_every_language(read, types, returns, call):
    found = read(
        f"Class:P\nMethod:f\nParameters:{types}\nReturns:{returns}\nMethod signature:{call}\n"
        "Examples\n0)\n{}\n5L\nReturns: True\n"
    )
    assert str(found.problem.signature) == "boolean f(String[] a, long b)"


def test_greeds_python_integers_are_long_where_anything_shows_it(read):
    found = read(
        "You are given a long a.\nClass:P\nMethod:f\nParameters:integer, integer, integer\n"
        "Returns:integer\nMethod signature:def f(self, a, b, c)\n"
        "Constraints\n-b will be between 1 and 10^12, inclusive.\n"
        "Examples\n0)\n1\n2\n3\nReturns: 5000000000\n"
    )
    assert str(found.problem.signature) == "long f(long a, long b, int c)"


def test_values_that_an_editor_wrapped_are_joined(sample, read):
    examples = [((list(range(1000, 1040)), "many words  " * 12), "x" * 150)]
    text = sample("String f(int[] a, String s)", examples).fileedit_text()
    packed = re.sub(r"(?<=\d), ", ",", text)
    wrapped = re.sub(r"(?m)^(\S{58}|\"[a-z ]{40,58} )(?=.)", "\\1\n", packed)
    assert examples_of(read(wrapped)) == examples
    assert examples_of(read(sample("String f(int[] a, String s)", examples).wrapped_comment())) == (
        examples
    )


def test_a_wrapped_string_whose_spaces_were_trimmed_gets_a_warning(sample, read):
    examples = [(("many words " * 8 + "end",), 1)]
    found = read(re.sub(" +\n", "\n", sample("int f(String s)", examples).wrapped_comment()))
    assert examples_of(found) == examples
    assert "wrapped on line" in found.warnings[0]


def test_unescaped_backslashes_are_kept_with_a_warning(sample, read):
    found = read(sample().arena_text().replace('"ab"', '"\\/\\\\"'))
    assert found.cases[0].args[0] == ["\\/\\\\", "c"]
    assert "not escaped" in found.warnings[0]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("ascii", "replace"),
        lambda text: text.encode().decode("cp1252").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_the_encoding_makes_no_difference(sample, read, save):
    problem = sample(story="A caf\xe9.")
    assert examples_of(read(decode_leniently(save(problem.arena_text())))) == problem.examples


def test_limits_come_from_their_section_a_note_or_the_last_line(sample, read):
    section = "Limits\nTime limit (s):\n0.500\nMemory limit (MB):\n64\nStack limit (MB):\n8\n"
    text = sample().arena_text().replace("Examples", section + "Examples")
    assert read(text).problem.limits == Limits(0.5, 64 * MB)
    noted = sample(notes=("The time limit is 4 seconds.",))
    assert read(noted.arena_html()).problem.limits == Limits(4)
    assert read(sample().footer_text()).problem.limits == Limits(3, 128 * MB)


def test_a_time_limit_in_the_story_is_not_the_problems(sample, read):
    problem = sample(story="Ann plays chess. The time limit is 30 seconds.")
    assert read(problem.arena_text()).problem.limits == Limits()


@pytest.mark.parametrize(
    ("note", "absolute", "relative"),
    [
        ("An absolute or relative error of 10^(-6) is allowed.", 1e-6, 1e-6),
        ("An absolute or relative error of 10-6 is allowed.", 1e-6, 1e-6),
        ("An absolute or relative error of 10\u207b\u2076 is allowed.", 1e-6, 1e-6),
        ("Be accurate to within a relative or absolute value of 1E-7.", 1e-7, 1e-7),
        ("The absolute error may be 0.001.", 0.001, 0),
        ("The relative error may be 5*10^-7.", 0, 5e-7),
        ("The absolute error may be 1e-3, or the relative error 1e-6.", 1e-3, 1e-6),
        ("The absolute value of x is small.", 1e-9, 1e-9),
        ("The absolute difference of two heights is within 0.001.", 1e-9, 1e-9),
        ("An absolute or realtive error of 1e-5 is allowed.", 1e-5, 1e-5),
        ("It may be off by an absoute or relative error of up to 1e-5.", 1e-5, 1e-5),
        ("An aboslute or relatve error of 1e-5 is allowed.", 1e-5, 1e-5),
        ("The abs./rel. error may be 1e-5.", 1e-5, 1e-5),
        ("The absolute error of related answers may be 1e-5.", 1e-5, 0),
        ("It must be correct to 1e-5, absolute or relative.", 1e-5, 1e-5),
    ],
)
def test_a_tolerance_of_the_problems_own_is_taken(sample, read, note, absolute, relative):
    found = read(sample("double f(int n)", [((1,), 1.0)], notes=(note,)).arena_text())
    assert (found.problem.tolerance, found.warnings) == (Tolerance(absolute, relative), ())


def test_a_kind_of_error_that_cannot_be_read_gets_a_warning(sample, read):
    note = "An obsolete or relative error of 1e-5 is allowed."
    problem = sample("double f(int n)", [((1,), 1.0)], notes=(note,))
    assert "check the tolerance" in read(problem.arena_text()).warnings[0]


def test_what_a_page_left_unescaped_is_text(sample, read):
    problem = sample(examples=[((["a<b", "<Tag></Tag>", "<![x"], 1), 1)], story="If i<j, stop.")
    page = problem.arena_html().replace("&lt;", "<").replace("&gt;", ">")
    assert examples_of(read(page)) == problem.examples


def test_a_vague_tolerance_gets_a_warning(sample, read):
    problem = sample("double f(int n)", [((1,), 1.0)], notes=("Return it to within 0.01.",))
    assert "check the tolerance" in read(problem.arena_text()).warnings[0]


@pytest.mark.parametrize(
    ("story", "warns"),
    [
        ("If there are several, you may return any of them.", True),
        ("Any valid answer will be accepted.", True),
        ("Return the indices in any order.", True),
        ("Build and return one such tree.", True),
        ("All valid answers will be accepted.", True),
        ("Your solution will be accepted if it has the right length.", True),
        ("If there are some that fit, choose any one of them and return it.", True),
        ("It does not matter which one you return.", True),
        ("Your answer does not have to be optimal.", True),
        ("If there are several, return one of them.", True),
        ("Other answers such as {1, 2} are also accepted.", True),
        ("It is checked by a special judge.", True),
        ("The order of the returned elements does not matter.", True),
        ("There may be more than one correct answer.", True),
        ("If there is more than one correct answer, return the smallest.", False),
        ("Any answer within 1e-9 of ours is accepted.", False),
        ("Your answer will be accepted if it is within 1e-9 of ours.", False),
        ("If there are several, you are free to pick any of them.", True),
        ("If there are several moves, he may choose any one. Return the winner.", False),
        ("The slot accepts any coin. Return the cost if they come in any order.", False),
        ("If there are several, return the smallest.", False),
        ("You may pick any card. Return the best score.", False),
    ],
)
def test_several_right_answers_bring_advice_on_a_checker(sample, read, story, warns):
    warnings = read(sample(story=story).arena_text()).warnings
    assert any("check(args, expected, actual)" in each for each in warnings) == warns


def test_an_answer_that_belongs_to_no_example_gets_a_warning(sample, read):
    found = read(sample(explanation="{}\n5\nReturns: 6").arena_text().rpartition("{}\n5")[0])
    assert len(found.cases) == 2
    assert "taken for part of an explanation" in found.warnings[0]


@pytest.mark.parametrize(
    ("figure", "seconds", "warnings"), [("2,500", 2.5, 0), ("840.000", 840, 1)]
)
def test_the_arenas_odd_time_limits_are_read(sample, read, figure, seconds, warnings):
    section = f"Limits\nTime limit (s):\n{figure}\nExamples"
    found = read(sample().arena_text().replace("Examples", section))
    assert (found.problem.limits.seconds, len(found.warnings)) == (seconds, warnings)


def test_tags_left_open_in_greeds_explanations_lose_no_example(sample, read):
    problem = sample(explanation="<ol><li>First<li>Second")
    assert examples_of(read(problem.greed_html())) == problem.examples


@pytest.mark.parametrize(
    "steps",
    ["1) 5\n2) 7\n3) 9", "0) {1}\n1) {2}\n2) {3}", "1)\nleft\n2)\nright", "See (1,\n2)\nabove."],
)
def test_steps_that_count_past_the_last_example_are_no_example(sample, read, steps):
    problem = sample(explanation=steps)
    assert examples_of(read(problem.arena_text())) == problem.examples


def test_a_last_example_that_has_lost_its_answer_is_refused(sample, form, read):
    text = form(sample(examples=[((["a"], 1), 1), ((["b"], 2), 777)]))
    refusal(
        read, re.sub(r"(Returns:?|#### Output)(?:(?!Returns|Output).)*777", "", text, flags=re.S)
    )


def test_a_note_that_says_examples_is_not_their_heading(sample, read):
    problem = sample(notes=("Examples:",), constraints=("k is odd.",))
    found = read(problem.arena_text())
    assert examples_of(found) == problem.examples
    assert found.problem.unchecked_constraints == ("k is odd.",)


@pytest.mark.parametrize("markup", ["<!--", "<script>"])
def test_markup_that_hides_the_rest_of_a_page_is_refused(sample, read, markup):
    assert "cut off" in refusal(read, sample(explanation=markup).greed_html()).cause


def test_a_sum_in_a_superscript_stays_in_the_exponent(sample, read):
    page = sample(constraints=("k will be between 1 and POWER.",)).arena_html()
    problem = read(page.replace("POWER", "2<sup>5-1</sup>")).problem
    assert problem.unchecked_constraints == ("k will be between 1 and 2^(5-1).",)


@pytest.mark.parametrize(
    ("remark", "limits"),
    [
        ("The time limit is four seconds.", Limits(4)),
        ("This problem has an odd time limit (500 ms).", Limits(0.5)),
        ("This task has a 1 GB memory limit.", Limits(2, 1024 * MB)),
    ],
)
def test_a_remark_sets_limits_from_a_note_or_the_top_of_the_story(
    sample, form, read, remark, limits
):
    for problem in (sample(story=remark + " Count."), sample(notes=(remark,))):
        found = read(form(problem).replace("3 s / 128 MB", ""))
        assert (found.problem.limits, found.warnings) == (limits, ())


def test_a_limit_that_is_mentioned_but_not_given_gets_a_warning(sample, read):
    text = sample(notes=("Mind the unusual time limit.",)).arena_text()
    assert "check the time limit" in read(text).warnings[0]
    assert read(text.replace("Notes", "Limits\nTime limit (s): 1.000\nNotes")).warnings == ()


@pytest.mark.parametrize(
    ("story", "error", "warnings"),
    [
        ("An absolute or relative error of 1e-4 is accepted.", 1e-4, 0),
        ("In this problem the scale has an absolute error of 0.05.", 1e-9, 0),
        ("Return the least size whose relative error is below 0.01.", 1e-9, 1),
    ],
)
def test_a_story_sets_the_tolerance_only_where_it_speaks_of_judging(
    sample, read, story, error, warnings
):
    found = read(sample("double f(int n)", [((1,), 1.0)], story=story).arena_text())
    assert (found.problem.tolerance, len(found.warnings)) == (Tolerance(error, error), warnings)
