"""Reads the problem.yaml of a class-and-method problem."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import (
    PROBLEM_FILE,
    read_limits,
    read_note,
    read_scalar,
    read_sentences,
    read_tolerance,
)
from harness.files.text import read_text
from harness.files.typed_values import read_value
from harness.files.yaml_reader import parse
from harness.interfaces.call.signature import IDENTIFIER, Signature, parse_signature
from harness.model.case import Limits, Tolerance
from harness.model.formatting import show
from harness.model.types import Type
from harness.programs.hooks import Hooks

if TYPE_CHECKING:
    from harness.inputs.rules.table import Constraint
    from harness.inputs.space import InputSpace

_REQUIRED_KEYS = ("class", "signature")
_KEYS = (
    *_REQUIRED_KEYS,
    "interface",
    "limits",
    "tolerance",
    "constraints",
    "unchecked_constraints",
    "python_arrays",
    "several_answers",
    "note",
)
SEVERAL_ANSWERS = (
    "the statement accepts any of several answers, but a case accepts only its own; to accept the "
    "others, define check(args, expected, actual) in problem.py, beside problem.yaml"
)


@dataclass(frozen=True)
class CallProblem:
    """What problem.yaml says."""

    name: str  # of the class
    signature: Signature
    folder: Path
    limits: Limits = Limits()
    tolerance: Tolerance = Tolerance()
    constraints: Mapping[str, "Constraint"] = field(default_factory=dict)
    unchecked_constraints: tuple[str, ...] = ()
    python_tuples: bool = False
    note: str = ""
    several_answers: bool = False

    @property
    def advice(self) -> dict[str, str]:
        """What to show with a verdict, unless the problem has a checker of its own."""
        return {"WA": SEVERAL_ANSWERS} if self.several_answers else {}

    def input_space(self, hooks: Hooks | None = None) -> "InputSpace":
        from harness.inputs.space import InputSpace  # which `run` never needs

        rules = self.constraints, self.unchecked_constraints
        return InputSpace(self.signature.parameters, self.folder, *rules, hooks or Hooks())


def read_problem(folder: Path) -> CallProblem:
    """Reads problem.yaml alone, and so runs none of the problem's code."""
    path = folder / PROBLEM_FILE
    with located(path):
        return parse_problem(read_text(path), folder)


def parse_problem(text: str, folder: Path) -> CallProblem:
    return problem_from(parse(text), folder)


def problem_from(root: Node, folder: Path) -> CallProblem:
    if root.is_empty:
        raise root.error("the file is empty; a problem needs a class and a signature")
    fields = root.fields("a problem", _KEYS)
    for key in _REQUIRED_KEYS:
        if key not in fields:
            raise root.error(f"the problem has no {key}")
    signature = read_scalar(fields["signature"], "signature", parse_signature)
    given = {key: node for key, node in fields.items() if not node.is_empty}
    if "interface" in given:
        read_scalar(given["interface"], "interface", _check_interface)
    arrays, several = given.get("python_arrays"), given.get("several_answers")
    return CallProblem(
        name=read_scalar(fields["class"], "class", _class_name),
        signature=signature,
        folder=folder,
        limits=read_limits(given.get("limits")),
        tolerance=read_tolerance(given.get("tolerance")) or Tolerance(),
        constraints=_constraints(given.get("constraints"), signature),
        unchecked_constraints=read_sentences(given.get("unchecked_constraints")),
        python_tuples=arrays is not None and read_scalar(arrays, "python_arrays", _means_tuples),
        note=read_note(given.get("note")),
        several_answers=several is not None
        and read_value(several, Type("boolean"), "several_answers"),
    )


def _constraints(node: Node | None, signature: Signature) -> Mapping[str, "Constraint"]:
    if node is None:
        return {}
    from harness.inputs.rules.constraints import read_constraints  # slow to import

    return read_constraints(node, signature.parameters)


def _check_interface(text: str) -> None:
    if text != "call":
        raise InputError(f"a problem with a class has the interface call, not {show(text, 40)}")


def _class_name(text: str) -> str:
    if not IDENTIFIER.fullmatch(text):
        raise InputError(f"class must be a name such as MyProblem, not {show(text, 40)}")
    return text


def _means_tuples(text: str) -> bool:
    if text not in ("list", "tuple"):
        raise InputError(f"python_arrays must be list or tuple, not {show(text, 40)}")
    return text == "tuple"
