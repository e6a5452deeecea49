"""Writes problem.yaml."""

import re
import string
from dataclasses import asdict

from harness.files.yaml_writer import format_label, format_value
from harness.inputs.constraints import Constraint
from harness.interfaces.call.problem_file import CallProblem
from harness.model.problem import MB, Tolerance
from harness.model.types import Value

_RULE_ORDER = ["length", "same_length_as", "element_length", "rectangular", "distinct"]
_RULE_ORDER += ["min", "max", "alphabet"]


def format_problem(problem: CallProblem) -> str:
    limits = problem.limits
    lines = [
        f"class: {format_label(problem.name)}",
        f"signature: {problem.signature}",
        f"limits: {{time: {limits.seconds:g}s, memory: {limits.memory_bytes / MB:g}MB}}",
    ]
    if problem.signature.returns.base == "double":
        lines.append(f"tolerance: {_tolerance(problem.tolerance)}")
    if problem.python_tuples:
        lines.append("python_arrays: tuple")
    if problem.constraints:
        lines.append("constraints:")
        lines += [f"  {format_label(k)}: {_rule(v)}" for k, v in problem.constraints.items()]
    if problem.unchecked_constraints:
        lines.append(
            "unchecked_constraints:  # no rule above says these; valid() in problem.py can"
        )
        lines += [f"  - {format_value(each)}" for each in problem.unchecked_constraints]
    return "".join(line + "\n" for line in lines)


def _tolerance(tolerance: Tolerance) -> str:
    if tolerance.absolute == tolerance.relative:
        return _error(tolerance.absolute)
    kinds = (f"{kind}: {_error(error)}" for kind, error in asdict(tolerance).items() if error)
    return "{" + ", ".join(kinds) + "}"


def _error(error: float) -> str:
    return format_value(error).replace("e-0", "e-")


def _rule(rule: Constraint) -> str:
    values = ((key, getattr(rule, key)) for key in _RULE_ORDER)
    given = [(key, value) for key, value in values if value is not None and value is not False]
    return "{" + ", ".join(f"{key}: {_setting(key, value)}" for key, value in given) + "}"


def _setting(key: str, value: Value) -> str:
    if key == "same_length_as":
        return format_label(value)
    return format_value(_with_ranges(value) if key == "alphabet" else value)


def _with_ranges(alphabet: str) -> str:
    """Such as a-z0-9. A hyphen goes last, where it stands for itself."""
    parts = []
    for kind in (string.ascii_lowercase, string.ascii_uppercase, string.digits):
        present = "".join(each if each in alphabet else " " for each in kind)
        parts += [f"{run[0]}-{run[-1]}" if len(run) > 3 else run for run in present.split()]
    others = re.sub("[-a-zA-Z0-9]", "", alphabet)
    return "".join(parts) + others + "-" * ("-" in alphabet)
