"""Writes problem.yaml."""

from harness.files.yaml_writer import format_label, format_value
from harness.inputs.constraint_text import format_constraints
from harness.interfaces.call.problem_file import CallProblem
from harness.model.problem import MB, Tolerance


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
    if problem.several_answers:
        lines += [
            "# The statement accepts any of several answers, but a case accepts only its own.",
            "# To accept the others, define check(args, expected, actual) in problem.py.",
            "several_answers: true",
        ]
    if problem.constraints:
        lines += format_constraints(problem.constraints)
    if problem.unchecked_constraints:
        lines.append(
            "unchecked_constraints:  # no rule above says these; valid() in problem.py can"
        )
        lines += [f"  - {format_value(each)}" for each in problem.unchecked_constraints]
    return "".join(line + "\n" for line in lines)


def _tolerance(tolerance: Tolerance) -> str:
    if tolerance.absolute == tolerance.relative:
        return _error(tolerance.absolute)
    kinds = (f"{kind}: {_error(error)}" for kind, error in tolerance._asdict().items() if error)
    return "{" + ", ".join(kinds) + "}"


def _error(error: float) -> str:
    return format_value(error).replace("e-0", "e-")
