"""Passing arguments and answers is the judge's work, and is never charged to the solution."""

import pytest

import harness
from helpers import require, write, write_problem

CPP = "#include <string>\n#include <vector>\nusing namespace std;\nstruct P {{ {} }};"
JAVA = "public class P {{ public {} }}"


def solution(language, method):
    require({"cpp": "g++", "java": "javac"}[language])
    return write(f"P.{language}", {"cpp": CPP, "java": JAVA}[language].format(method))


@pytest.mark.parametrize(
    ("language", "method"),
    [
        ("cpp", "vector<bool> f(int n) { return vector<bool>(n, true); }"),
        ("java", "boolean[] f(int n) { var a = new boolean[n]; a[n - 1] = true; return a; }"),
    ],
)
@pytest.mark.slow
def test_an_answer_may_be_larger_on_the_wire_than_the_memory_limit(language, method):
    write_problem("boolean[] f(int n)", "- {args: [1], expected: [true]}", "limits: {memory: 24MB}")
    answer = harness.call(solution(language, method), 6_000_000)
    assert (len(answer), answer[-1]) == (6_000_000, True)


@pytest.mark.parametrize(
    ("language", "method"),
    [
        ("cpp", "int f(const vector<char>& a) { return a.size(); }"),
        ("java", "int f(char[] a) { return a.length; }"),
    ],
)
@pytest.mark.slow
def test_so_may_an_argument(language, method):
    write_problem("int f(char[] a)", "- {args: [[a]], expected: 1}", "limits: {memory: 12MB}")
    assert harness.call(solution(language, method), ["x"] * 2_000_000) == 2_000_000


@pytest.mark.parametrize(
    ("language", "method"),
    [("cpp", "string f(string s) { return s; }"), ("java", "String f(String s) { return s; }")],
)
def test_a_string_passes_whole_though_it_goes_in_pieces(language, method):
    write_problem("String f(String s)", "- {args: [a], expected: a}")
    text = "a\xe9\u20ac\U0001f600" * 100_000
    assert harness.call(solution(language, method), text) == text
