"""Makes a file of seeded cases, with the reference's answers."""

import re
import zlib
from dataclasses import replace
from itertools import islice
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.files.text import read_text
from harness.inputs.generator import FULL_SIZE, inputs
from harness.judge import Listener, Options
from harness.model.formatting import show
from harness.model.problem import Case, Problem
from harness.workflows.reference import reference_judge, reference_path

_HEADER = """\
# cpjudge generate -p {name} --count {count} --seed {seed}
# Written by that command, with the answers of reference.py. Checksum of the rest: {checksum}
"""


def generate(
    problem: Problem, count: int, seed: int, options: Options, listener: Listener
) -> tuple[str, int]:
    """The file's text, and how many cases it has: fewer, if the problem has no more inputs."""
    path = reference_path(problem)
    if not path.is_file():
        raise InputError("generate needs this file, as the source of expected values", path)
    # Sizes grow evenly, and the last tenth or so have the full size.
    stream = inputs(
        problem.interface.input_space(),
        seed,
        lambda made, _: min(FULL_SIZE, 1 + made * 110 // count),
    )
    cases = [Case(str(index), args, None) for index, args in enumerate(islice(stream, count))]
    answered = []
    try:
        with reference_judge(problem, replace(options, checks_answers=False)) as judge:
            for result in judge.in_order(cases):
                if not result.passed:
                    args = show(result.case.args, 200)
                    raise InputError(f"{result.verdict} on {args}: {result.reason}", path)
                answered.append(replace(result.case, answer=result.reply.answer))
                listener(result)
    except CompileError as error:
        raise InputError(str(error)) from None
    body = problem.interface.format_cases(answered)
    header = _HEADER.format(name=problem.name, count=count, seed=seed, checksum=_checksum(body))
    return header + body, len(answered)


def command_behind(path: Path, problem: Problem) -> str | None:
    """The command that would bring back what the file holds now; None if it holds nothing.

    Raises InputError if no command would, so that nobody's work is overwritten.
    """
    if not path.is_file() or not (text := read_text(path)).strip():
        return None
    header = re.match(rf"# (cpjudge generate -p {problem.name} .*)\n#.* (\w+)\n", text)
    if header and header[2] == _checksum(text[header.end() :]):
        return header[1]
    cause = f"it is not as generate wrote it for {problem.name}; remove it, or use another --out"
    raise InputError(cause, path)


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"
