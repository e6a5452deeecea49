"""Tells the programs that make or check a problem's tests from its solutions."""

import re
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.files.text import read_text
from harness.languages.dependencies import Dependencies

_HELPER_NAME = (
    r"(?i)(ref(erence)?|check(er)?|judge|interact(or)?|valid(ate|ator)|stress)([-_]?\d+)?"
    r"|testing_tool([-_]\w+)?"
)
_GENERATOR_NAME = r"(?i)gen(erate|erator)?([-_]?\d+)?"
_GENERATOR_PREFIX = r"(?i)gen(erate)?[-_]\w+"  # gen_tree, but generate_parentheses too
_GENERATOR_WORD = r"(?i)test|gen|rand|case|input|make|create"
_RANDOM = r"(?i)\b(random|s?rand|mt19937)"
_READS = (
    r"(?i)input\s*\(|=\s*input\b|stdin|(open|read\w*)\(0|readln|readline|\bcin\b|scanf|\.scan"
    r"|getchar|gets\(|system\.in\b|console\.(in|read)"
)
_READS_ARGUMENTS = r"(?i)arg[vs]\b"
_JUDGING_ROLES = {"check": "checker", "interact": "interactor"}


def is_named_as_helper(source: Path) -> bool:
    """Whether a file is a checker, a generator or the like, going by its name.

    A program that reads its input is no generator, unless it is a gen.py that reads a seed.
    """
    if source.name == "problem.py" or re.fullmatch(_HELPER_NAME, source.stem):
        return True
    if re.fullmatch(_GENERATOR_NAME, source.stem):
        return bool(re.search(_RANDOM, _text_of(source))) or not reads_input(source)
    return bool(re.fullmatch(_GENERATOR_PREFIX, source.stem)) and not reads_input(source)


def draws_inputs(source: Path, text: str) -> bool:
    """Whether it is named like test.py or caseGenerator.java, draws numbers and reads nothing."""
    may_be_one = re.search(_GENERATOR_WORD, source.stem) and re.search(_RANDOM, text)
    return bool(may_be_one) and not reads_input(source)


def reads_input(source: Path) -> bool:
    """Whether a program, or a file that it uses, seems to read standard input."""
    files = [source, *map(Path, Dependencies().named_by(source))]
    return any(re.search(_READS, _text_of(file)) for file in files)


def judging_role(helper: Path) -> str | None:
    """Returns "checker" or "interactor" for a helper so named that takes files as arguments."""
    roles = (role for word, role in _JUDGING_ROLES.items() if helper.stem.lower().startswith(word))
    role = next(roles, None)
    return role if role and re.search(_READS_ARGUMENTS, _text_of(helper)) else None


def _text_of(source: Path) -> str:
    with suppress(InputError):  # judging it will say what is wrong with it
        return read_text(source)
    return ""
