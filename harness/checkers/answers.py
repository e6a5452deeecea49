"""Compares answers as LeetCode does: in any order if so stated, as trees, and call by call."""

from contextlib import ExitStack
from typing import NamedTuple

from harness.checkers.values import ValueChecker, difference
from harness.model.case import Case, Order, Tolerance
from harness.model.checking import Check
from harness.model.formatting import shorten, show
from harness.model.program import BuildOptions
from harness.model.results import CheckResult
from harness.model.trees import first_difference, shown_tree
from harness.model.types import Type, Value

_WIDTH = 400
_CALLS_BEFORE = 8


def arranged(value: Value, order: Order) -> Value:
    """Sorts the arrays whose order is free, so that answers which differ only there are equal."""
    if not isinstance(value, list):
        return value
    if order in (Order.INNER, Order.NESTED):
        value = [arranged(each, Order.ANY) for each in value]
    return sorted(value, key=_rank) if order in (Order.ANY, Order.NESTED) else value


def _rank(value: Value) -> Value:
    """A key that orders values of one type, among which null may stand."""
    return (value is not None, list(map(_rank, value)) if isinstance(value, list) else value)


def _differ_only_in_order(first: Value, second: Value) -> bool:
    return bool(arranged(first, Order.NESTED) == arranged(second, Order.NESTED))


class AnswerChecker(NamedTuple):
    type: Type
    tolerance: Tolerance
    order: Order
    is_sequence: bool  # of calls, whose results the answer lists
    advice_on_order: str
    description: str = ""

    def open(self, options: BuildOptions, cleanup: ExitStack) -> Check:
        return self.check

    def same(self, first: Value, second: Value) -> bool:
        return not difference(self._arranged(first), self._arranged(second), self.tolerance)

    def check(self, case: Case, actual: Value) -> CheckResult:
        expected, given = self._arranged(case.answer), self._arranged(actual)
        if expected != given and isinstance(expected, list) != isinstance(given, list):
            return CheckResult(f"got {show(actual or None)}, not {show(case.answer or None)}")
        found = ValueChecker(self.tolerance).check(Case("", None, expected), given)
        if not found.reason:
            return found
        if self.is_sequence:
            return self._first_wrong_call(case, expected, given)
        if self.type == Type("TreeNode"):
            trees = [shown_tree(each, _WIDTH) for each in (expected, given)]
            details = tuple(zip(("expected", "actual"), trees))
            return CheckResult(first_difference(expected, given), details=details)
        if self.type.depth and _differ_only_in_order(expected, given):
            answers = ("expected", show(case.answer, _WIDTH)), ("actual", show(actual, _WIDTH))
            details = (*answers, ("order", self.advice_on_order))
            return CheckResult("it has the right elements, in another order", details=details)
        if self.order is not Order.EXACT and len(expected) == len(given):
            return CheckResult(f"with both sorted, {found.reason}")
        return found

    def _arranged(self, answer: Value) -> Value:
        if self.is_sequence:
            return [arranged(each, self.order) for each in answer]
        return arranged(answer, self.order)

    def _first_wrong_call(self, case: Case, expected: Value, given: Value) -> CheckResult:
        calls = [f"{name}({shorten(show(args)[1:-1], 60)})" for name, args in zip(*case.input)]
        index = next(
            index
            for index, pair in enumerate(zip(expected, given))
            if difference(pair[0], pair[1], self.tolerance)
        )
        first = max(index - _CALLS_BEFORE, 0)
        before = ", ".join(["..."] * bool(first) + calls[first:index])
        wanted, got = show(expected[index], _WIDTH), show(given[index], _WIDTH)
        reason = (
            f"call {index}, {calls[index]}, returned {shorten(got, 40)}, not {shorten(wanted, 40)}"
        )
        details = ("after", before), ("call", calls[index]), ("expected", wanted), ("actual", got)
        if _differ_only_in_order(expected[index], given[index]):
            return CheckResult(reason, details=(*details, ("order", self.advice_on_order)))
        return CheckResult(reason, details=details)
