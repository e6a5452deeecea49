"""Tells int from long where a signature has one word for both, as Greed's for Python does."""

import re
from collections.abc import Sequence

from harness.importers.topcoder.constraints.numerals import NUMBER, number_of
from harness.interfaces.call.signature import Signature
from harness.model.problem import Case
from harness.model.types import Parameter, Type, Value, integer_range


def all_long(signature: Signature) -> Signature:
    """Makes every int a long, so that any example can be read."""
    parameters = tuple(Parameter(each.name, _widened(each.type)) for each in signature.parameters)
    return Signature(signature.method, parameters, _widened(signature.returns))


def with_longs(
    signature: Signature, cases: Sequence[Case], story: str, constraints: list[str]
) -> tuple[Signature, list[str]]:
    """Makes an int a long where the prose, a constraint or an example calls for it; adds doubts."""
    parameters = []
    for index, parameter in enumerate(signature.parameters):
        name = parameter.name
        values = [case.args[index] for case in cases] + _bounds(name, constraints)
        declared = re.search(
            rf"\b(?:an?|the|given|two) long(?:\[\])?s? (?:\w+ and )?{name}\b", story
        )
        is_long = declared or not _fits_int(values)
        parameters.append(Parameter(name, _widened(parameter.type)) if is_long else parameter)

    returns, doubts = signature.returns, []
    declared = re.search(r"\b[Rr]eturns? an? (int|long)\b", story)
    if not _fits_int([case.expected for case in cases]) or (declared and declared[1] == "long"):
        returns = _widened(returns)
    elif returns.base == "int" and not declared:
        doubts.append(
            "Greed's Python signature does not tell int from long; the answer was taken for "
            f"{returns}, so change problem.yaml if it can pass 32 bits"
        )
    return Signature(signature.method, tuple(parameters), returns), doubts


def _widened(type: Type) -> Type:
    return Type("long", type.depth) if type.base == "int" else type


def _bounds(name: str, constraints: list[str]) -> list[Value]:
    lead = r"(?:(?:Each|All) elements? (?:of|in) )?(?:\w+(?:,|,? and) )*"
    pattern = rf"{lead}{name}\b[\w, ]* between ({NUMBER}) and ({NUMBER})"
    matches = filter(None, (re.match(pattern, sentence) for sentence in constraints))
    return [number_of(bound) for found in matches for bound in found.groups()]


def _fits_int(value: Value) -> bool:
    if isinstance(value, list):
        return all(map(_fits_int, value))
    return not isinstance(value, int) or value in integer_range("int")
