"""Stores a case of your own, so that every later run judges it.

A class's cases go into mine.yaml. A program's go into a pair of files beside its
other tests: each ARG is a line of input, and with none it reads standard input.
Without --expected, the problem's reference gives the answer. With an interactor,
or a checker that does without answers, none is needed.

examples:
  cpjudge add 6 '{1, 1, 3}'                  to the problem of solution.py
  cpjudge add -p CardDrawGame --expected 1.0 3 '[0, 4]'
  cpjudge add --expected 6 3 '1 2 3'         to the tests in this folder
  cpjudge add -p a.cpp --expected 42 < big.txt
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from harness.cli import flags, options
from harness.errors import InputError, NoProblem
from harness.judge import Options
from harness.languages.table import solutions_in
from harness.model.case import Case
from harness.model.formatting import printable
from harness.problem import Problem
from harness.runs import Outcome
from harness.sources.finder import ProblemFinder, find_problem
from harness.workflows.reference import reference_judge, source_of_answers

USAGE = "[-p PROBLEM] [--expected VALUE] ARG..."


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("values", nargs="*", default=[], metavar="ARG", help="the arguments, or the input's lines")
    add("-p", "--problem", help="a problem, or a solution of it (default: the one here)")
    add("--expected", metavar="VALUE", help="the right answer (default: the reference's)")
    flags.add_checking_flags(parser)


def main(args: Namespace) -> Outcome:
    name = options.problem_name(args.problem) if args.problem else _nearest()
    problem = find_problem(name, None, options.overrides(args), needs_tests=False)
    input = options.read_input(problem, args.values)
    problem.cases.check_can_save(problem.cases.own_path())
    if args.expected is not None:
        case = Case("mine", input, problem.values.read_answer(args.expected))
    elif reference := source_of_answers(problem):
        answer = _reference_answer(problem, reference, input)
        case = Case("mine", input, answer, note=f"Expected value by {reference.name}")
        if answer is not None:  # an interactor may have none to give
            print(printable(f"The reference answers: {problem.values.show_answer(answer, 400)}"))
    elif problem.cases.needs_answers:
        raise InputError("it has no reference; give the answer with --expected", problem.folder)
    else:
        case = Case("mine", input)
    print(printable(problem.cases.save(case, problem.cases.own_path())))
    return Outcome.SUCCESS


def _nearest() -> Path:
    """Names the problem that is meant here: by the solution in this folder, or by the folder."""
    solutions = solutions_in(Path())
    if Path(flags.DEFAULT_SOLUTION) in solutions:
        return Path(flags.DEFAULT_SOLUTION)
    finder = ProblemFinder()
    by_tests = {}
    for solution in solutions:
        with suppress(NoProblem):
            by_tests[tuple(finder.find(None, solution).cases.files())] = solution
    if len(by_tests) == 1:
        return by_tests.popitem()[1]
    if len(solutions) == 1:
        return solutions[0]
    if not by_tests:
        with suppress(InputError):
            return finder.find(Path()).folder
    raise InputError("name the problem, or a solution of it, with -p")


def _reference_answer(problem: Problem, path: Path, input: Any) -> Any:
    with reference_judge(path, problem, Options(jobs=1)) as judge:
        result = judge.call(input)
    if not result.passed:
        raise InputError(f"{result.verdict} on this input: {result.reason}", path)
    return result.reply.answer
