"""Measures how many inputs are legal when they are made from a statement and its samples alone.

    python tools/legality.py FOLDER... [--inputs N] [--without-statement] [--show]

It takes every ICPC package, and every Library Checker problem, in or below the folders. The
problem's own validators decide what is legal. The inputs reach the bounds if a legal one
holds a number at least half as large as any in the problem's tests. Library Checker stores no large
tests, so there it is half of the largest of the problem's parameters.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from harness.commands.stress.extremes import Extremes, shapes
from harness.errors import InputError
from harness.inputs.generation.generator import inputs
from harness.inputs.learning.learner import learned
from harness.inputs.rules.constraints import format_constraints
from harness.inputs.space import InputSpace
from harness.inputs.statements.space import readings
from harness.inputs.text_format.space import input_space
from harness.model.case import Case
from harness.model.content import Content
from harness.programs.hooks import Hooks
from harness.sources.statements import statement_text

BUILDS = Path(tempfile.gettempdir()) / "cpjudge-legality"
LEGAL_STATUSES = (0, 42)
LARGEST = 2  # inputs of each problem


class Material(NamedTuple):
    statement: str
    samples: list[bytes]
    validators: list[list[str]]  # a command for each
    largest_number: int


def package(folder: Path) -> Material | None:
    commands = []
    for file in sorted(folder.glob("input_*validators/**/*.*")):
        if file.suffix == ".ctd":
            commands.append([str(Path(sys.executable).with_name("pyctd")), str(file)])
        elif file.suffix == ".py":
            commands.append([sys.executable, str(file)])
        elif file.suffix == ".cpp":
            commands.append([compiled(file, f"{folder.name}-{len(commands)}")])
    if not commands:
        return None
    samples = [each.read_bytes() for each in sorted(folder.glob("data/sample/*.in"))]
    tests = filter(Path.is_file, folder.glob("data/**/*.in"))
    largest = max((largest_number(each.read_bytes()) for each in tests), default=0)
    return Material(statement_text(folder), samples, commands, largest)


def library_checker_problem(folder: Path) -> Material:
    """Fills in the statement and the validator's header, as that project's own build does."""
    parameters = tomllib.loads((folder / "info.toml").read_text()).get("params", {})
    text = re.sub(r"(?s)@\{lang\.ja\}.*?(?=@\{lang\.)", "", (folder / "task.md").read_text())
    text = re.sub(r"@\{param\.(\w+)\}", lambda found: str(parameters.get(found[1])), text)
    text = re.sub(r"@\{keyword\.(\w+)\}|@\{.*?\}", r"\1", text)
    kinds = {int: "long long", float: "double", str: "const char*"}
    header = "".join(
        f"#define {name} ({kinds[type(each)]}){each!r}\n".replace("'", '"')
        for name, each in parameters.items()
    )
    common = folder.parents[1] / "common"
    command = [compiled(folder / "verifier.cpp", folder.name, header, f"-I{common}")]
    samples = [each.read_bytes() for each in sorted(folder.glob("gen/example*.in"))]
    numbers = [each for each in parameters.values() if isinstance(each, int)]
    return Material(text, samples, [command], max(numbers, default=0))


def compiled(source: Path, name: str, header: str = "", *flags: str) -> str:
    program = BUILDS / name / "validator"
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        program.with_name("params.h").write_text(header)
        command = ["g++", "-std=c++20", "-w", f"-I{program.parent}", *flags, str(source)]
        subprocess.run([*command, "-o", str(program)], stderr=subprocess.DEVNULL)
    return str(program)


def problems(root: Path) -> Iterator[tuple[Path, Callable[[Path], Material | None]]]:
    yield from ((each.parent, package) for each in sorted(root.rglob("problem.yaml")))
    yield from ((each.parent, library_checker_problem) for each in sorted(root.rglob("task.md")))


def largest_number(data: bytes) -> int:
    """Of the first lines, which hold the sizes and some of the values."""
    return max(map(int, set(re.findall(rb"(?<![\w.])[1-9]\d{0,18}\b", data[:5000]))), default=0)


def space_of(folder: Path, statement: str, samples: list[bytes]) -> InputSpace:
    contents = list(map(Content, samples))
    space = input_space(folder, None, None, [Case("", each) for each in contents], Hooks())
    space = next(readings(space, contents, statement))
    return learned(space, [test for each in contents for test in space.codec.tests_of(each)])


def made_inputs(space: InputSpace, count: int) -> list[bytes]:
    """Mostly small ones, as in a search, and then the first of its largest."""
    small = islice(inputs(space, 1, lambda made, _: 1 + made * 60 // count), count - LARGEST)
    largest = map(Extremes(space).tests, islice(shapes(1), LARGEST))
    made = [*([each] * space.codec.test_counts[0] for each in small), *filter(None, largest)]
    return [space.codec.input_of(tests).read() for tests in made]


def is_legal(validators: list[list[str]], data: bytes) -> bool:
    return all(accepts(validator, data) for validator in validators)


def accepts(validator: list[str], data: bytes) -> bool:
    if not Path(validator[0]).exists():  # it did not compile
        return False
    return subprocess.run(validator, input=data, capture_output=True).returncode in LEGAL_STATUSES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--inputs", type=int, default=30, help="for each problem")
    parser.add_argument("--without-statement", action="store_true")
    parser.add_argument("--show", action="store_true", help="the rules, where a figure falls short")
    args = parser.parse_args()
    shares, reached = [], 0
    for folder, load in (each for root in args.folders for each in problems(root)):
        material = load(folder)
        if not (
            material and material.samples and is_legal(material.validators, material.samples[0])
        ):
            print(f"{folder.name}: left out, as no validator of its own accepts its first sample")
            continue
        statement = "" if args.without_statement else material.statement
        try:
            space = space_of(folder, statement, material.samples)
            made = made_inputs(space, args.inputs)
        except InputError as error:
            print(f"{folder.name}: 0%, as {error.cause}")
            shares.append(0.0)
            continue
        legal = [each for each in made if is_legal(material.validators, each)]
        reaches = 2 * max(map(largest_number, legal), default=-1) >= material.largest_number
        shares.append(len(legal) / len(made))
        reached += reaches
        print(f"{folder.name}: {shares[-1]:.0%}{'' if reaches else ', short of the bounds'}")
        if args.show and (shares[-1] < 0.85 or not reaches):
            rules = format_constraints(space.assumed_in_full())[1:]
            print("", *space.inferred_format, *rules, *space.unchecked_constraints, sep="\n    ")
    mean = sum(shares) / max(len(shares), 1)
    print(f"{len(shares)} problems: {mean:.0%} legal, and {reached} reach the bounds")


if __name__ == "__main__":
    main()
