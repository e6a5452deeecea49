"""Reads the problem.yaml of a class-and-method problem."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from harness.errors import InputError
from harness.files.nodes import Node, located
from harness.files.problem_keys import (
    PROBLEM_FILE,
    is_problem,
    read_limits,
    read_note,
    read_scalar,
    read_sentences,
    read_tolerance,
)
from harness.files.text import read_text
from harness.files.typed_values import read_value
from harness.files.yaml_reader import parse
from harness.interfaces.call.signature import IDENTIFIER, VOID, Plan, Signature, parse_signature
from harness.model.case import Case, Limits, Order, Tolerance
from harness.model.formatting import show
from harness.model.types import NODE_LINKS, Parameter, Type
from harness.programs.hooks import Hooks

if TYPE_CHECKING:
    from harness.inputs.rules.table import Constraint
    from harness.inputs.space import InputSpace

_REQUIRED_KEYS = ("class", "signature")
_PLAN_KEYS = ("site", "answer_in", "by_value", "cycle", "any_order")
_KEYS = (
    *_REQUIRED_KEYS,
    "interface",
    "limits",
    "tolerance",
    "constraints",
    "unchecked_constraints",
    "python_arrays",
    "several_answers",
    "validator",
    "note",
    "note_about",
    "title",
    *_PLAN_KEYS,
)
SEVERAL_ANSWERS = (
    "the statement accepts any of several answers, but a case accepts only its own; to accept the "
    "others, define check(args, expected, actual) in problem.py, beside problem.yaml"
)


class CallProblem(NamedTuple):
    """What problem.yaml says."""

    name: str  # of the class
    signature: Signature
    folder: Path
    limits: Limits = Limits()
    tolerance: Tolerance = Tolerance()
    constraints: Mapping[str, "Constraint"] = MappingProxyType({})
    unchecked_constraints: tuple[str, ...] = ()
    python_tuples: bool = False
    note: str = ""
    note_about: str = ""  # a file of cases; the note shows only if they were all judged
    several_answers: bool = False
    validator: Path | None = None
    title: str = ""
    order: Order = Order.EXACT
    # Of a LeetCode statement. They become constraints only once those are needed, as that is slow.
    sentences: tuple[str, ...] = ()
    prose: str = ""
    examples: tuple[Case, ...] = ()

    @property
    def offer_of_check(self) -> str:
        place = self.folder / "problem.py"
        return f"to accept the others, define check(args, expected, actual) in {place}"

    @property
    def advice(self) -> dict[str, str]:
        """What to show with a verdict, unless the problem has a checker of its own."""
        if self.several_answers and self.signature.plan:
            return {"WA": f"several answers may be right; {self.offer_of_check}"}
        return {"WA": SEVERAL_ANSWERS} if self.several_answers else {}

    def input_space(self, hooks: Hooks | None = None) -> "InputSpace":
        from harness.inputs.space import InputSpace  # which `run` never needs

        rules = self.constraints, self.unchecked_constraints
        space = InputSpace(self.signature.parameters, self.folder, *rules, hooks or Hooks())
        if not self.signature.plan:
            return space
        from harness.sources.classes.plan_rules import space_of, stated_rules

        if not is_problem(self.folder):
            read, unchecked, _ = stated_rules(
                self.signature, self.sentences, self.prose, self.examples
            )
            space = replace(
                space, constraints=read, unchecked_constraints=unchecked, takes_rules=False
            )
        return space_of(space, self.signature)


def read_problem(folder: Path) -> CallProblem:
    """Reads problem.yaml alone, and so runs none of the problem's code."""
    path = folder / PROBLEM_FILE
    with located(path):
        return parse_problem(read_text(path), folder)


def parse_problem(text: str, folder: Path) -> CallProblem:
    """Checks the constraints too, which `problem_from` leaves until they are needed."""
    problem = problem_from(parse(text), folder)
    return problem._replace(constraints=dict(problem.constraints))


def problem_from(root: Node, folder: Path) -> CallProblem:
    if root.is_empty:
        raise root.error("the file is empty; a problem needs a class and a signature")
    fields = root.fields("a problem", _KEYS)
    for key in _REQUIRED_KEYS:
        if key not in fields:
            raise root.error(f"the problem has no {key}")
    given = {key: node for key, node in fields.items() if not node.is_empty}
    name = read_scalar(fields["class"], "class", _class_name)
    signature = _signature(fields["signature"], name, given)
    order = given.get("any_order")
    if "interface" in given:
        read_scalar(given["interface"], "interface", _check_interface)
    validator = given.get("validator")
    arrays, several = given.get("python_arrays"), given.get("several_answers")
    return CallProblem(
        name=name,
        title=read_note(given.get("title")),
        order=read_scalar(order, "any_order", _order) if order else Order.EXACT,
        signature=signature,
        folder=folder,
        limits=read_limits(given.get("limits")),
        tolerance=read_tolerance(given.get("tolerance")) or Tolerance(),
        constraints=_LateConstraints(given.get("constraints"), signature, folder),
        unchecked_constraints=read_sentences(given.get("unchecked_constraints")),
        python_tuples=arrays is not None and read_scalar(arrays, "python_arrays", _means_tuples),
        note=read_note(given.get("note")),
        note_about=read_note(given.get("note_about")),
        validator=folder / validator.as_text("validator") if validator else None,
        several_answers=bool(several and read_value(several, Type("boolean"), "several_answers")),
    )


def _signature(node: Node, class_name: str, given: Mapping[str, Node]) -> Signature:
    """Reads one method, or a list of them. All that only LeetCode has makes it a plan."""
    listed = node.as_list()
    methods = [read_scalar(each, "signature", parse_signature) for each in listed or [node]]
    bases = {methods[0].returns.base, *(each.type.base for each in methods[0].parameters)}
    if (
        not listed
        and bases.isdisjoint(("void", *NODE_LINKS))
        and given.keys().isdisjoint(_PLAN_KEYS)
    ):
        return methods[0]
    from harness.interfaces.call.plans import signature_of

    texts = {key: given[key].as_text(key) for key in ("site", "answer_in", "cycle") if key in given}
    if texts.get("site", "leetcode").lower() != "leetcode":
        raise given["site"].error("the only site whose classes differ from TopCoder's is leetcode")
    if not listed or methods[0].method != class_name:
        methods.insert(0, Signature(class_name, (), VOID))
    by_value = read_sentences(given.get("by_value"))
    plan = Plan(
        tuple(methods), bool(listed), texts.get("answer_in", ""), by_value, texts.get("cycle", "")
    )
    try:
        return signature_of(plan)
    except InputError as error:
        raise node.error(error.cause) from None


def _order(text: str) -> Order:
    try:
        return Order(text.lower())
    except ValueError:
        raise InputError(
            f"any_order is true, false, inner or nested, not {show(text, 40)}"
        ) from None


class _LateConstraints(Mapping[str, "Constraint"]):
    """Reads the constraints on first use, as `run` needs none and their rules are slow to load."""

    def __init__(self, node: Node | None, signature: Signature, folder: Path) -> None:
        self._node, self._signature, self._folder = node, signature, folder

    @cached_property
    def _rules(self) -> dict[str, "Constraint"]:
        if self._node is None:
            return {}
        from harness.inputs.rules.constraints import read_constraints

        parameters: Sequence[Parameter] = self._signature.parameters
        if self._signature.plan:
            from harness.sources.classes.plan_rules import ruled_parameters

            parameters = ruled_parameters(self._signature)
        with located(self._folder / PROBLEM_FILE):
            return read_constraints(self._node, parameters)

    def __getitem__(self, name: str) -> "Constraint":
        return self._rules[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)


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
