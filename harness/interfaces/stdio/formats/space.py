"""Moved to harness.inputs.text_format.space, which is told whether the folder is a package."""

from collections.abc import Sequence
from pathlib import Path

from harness.files.hooks import Hooks
from harness.files.nodes import Node
from harness.inputs.space import InputSpace
from harness.inputs.text_format import space
from harness.interfaces.stdio.icpc.package import is_package
from harness.model.problem import Case


def input_space(
    folder: Path, notation: Node | None, rules: Node | None, cases: Sequence[Case], hooks: Hooks
) -> InputSpace:
    takes_rules = not is_package(folder)
    return space.input_space(folder, notation, rules, cases, hooks, takes_rules=takes_rules)
