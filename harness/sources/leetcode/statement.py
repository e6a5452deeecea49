"""Finds the parts of a statement: its prose, its examples and its constraints."""

import json
import re
from itertools import dropwhile
from typing import NamedTuple

from harness.model.types import Value
from harness.sources.leetcode.page import Page

_LABEL = "(?im)^[ \t>-]*(?:{})[ \t]*(?:[:\uff1a]|$)"
_INPUT = _LABEL.format("Input|输入")
_OUTPUT = "(?im)(?:^[ \t>-]*(?:Output|输出)[ \t]*$|\\b(?:Output|输出)[ \t]*[:\uff1a])"
_EXAMPLE = _LABEL.format(r"(?:Example|示例) ?\d*")
_CONSTRAINTS = _LABEL.format("Constraints|提示")
# What follows the constraints: a remark, the rest of a copied page, or notes on a solution.
_AFTER_CONSTRAINTS = (
    r"(?im)^[ \t-]*(?:Follow.?up|Note ?: This|Seen this|Accepted|Topics|Related Topics|Solutions?$"
    r"|Hint \d|Discussion|Approach|Definition for|Your \w+ object|@lc|class |def |进阶)"
)
# What precedes the first sentence of a copied page: its menus, the title, the difficulty.
_CLUTTER = r"[ -~]{0,24}[^.:,\u3002\uff1a]|\[?\d+[.\]] .*|@lc .*|https?://\S*|Created by .*"
_NAME = re.compile(r"[\s,;\uff0c]*(?:and )?(?:([A-Za-z_]\w*)\s*[=:]\s*)?")
_FLATTENED = r"(?<![\w.^,])(?:(10)([2-9]|1[0-8])|(2)(3[0-2]|53|63))(?![\w^]|[.,]\d)"
_JSON = json.JSONDecoder(strict=False)


class Example(NamedTuple):
    names: list[str]  # "" where an argument has none
    values: list[Value]
    output: str  # and all that follows it, up to the next example


class Statement(NamedTuple):
    page: Page
    prose: str  # what precedes the examples, on one line
    examples: list[Example]
    constraints: list[str]
    restored: list[str]  # each flattened power that was read as one, such as "105 as 10^5"

    @property
    def words(self) -> str:
        return _on_one_line(self.page.text)

    def markdown(self) -> str:
        """The statement as `show` prints it, with examples in blocks and all else as plain text."""
        text = self.page.text
        body, *rest = re.split(_CONSTRAINTS, text, maxsplit=1)
        prose, *examples = re.split(_EXAMPLE, body)
        lines = [line.strip() for line in prose.split("\n") if line.strip()]
        lines = list(dropwhile(re.compile(_CLUTTER).fullmatch, lines))
        parts = [f"# {_escaped(self.page.title)}"] * bool(self.page.title)
        parts += map(_escaped, lines)
        for number, example in enumerate(examples, 1):
            block = re.sub(r"\n\s*\n", "\n", example.strip()).replace("```", "'''")
            parts.append(f"## Example {number}\n\n```\n{block}\n```")
        if rest:
            parts += ["## Constraints", "\n".join(f"- {_escaped(c)}" for c in self.constraints)]
        whole = "\n\n".join(parts) + "\n"
        return re.sub(r"\b109(?= ?\+ ?7\b)", "10^9", whole) if self.page.is_pasted else whole


def read_statement(page: Page) -> Statement | None:
    """None if the page has no example with an input and an output."""
    body, *rest = re.split(_CONSTRAINTS, page.text, maxsplit=1)
    examples = read_examples(page.text)
    if not examples:
        return None
    prose = re.split(_INPUT, re.split(_EXAMPLE, body)[0])[0]
    lines = _constraint_lines(re.split(_AFTER_CONSTRAINTS, rest[0])[0]) if rest else []
    restored: dict[str, str] = {}
    if page.is_pasted and not any(re.search(r"\d\^\d", line) for line in lines):

        def power(flat: re.Match[str]) -> str:
            return restored.setdefault(flat[0], "^".join(filter(None, flat.groups())))

        lines = [re.sub(_FLATTENED, power, line) for line in lines]
    readings = [f"{flat} as {power}" for flat, power in restored.items()]
    return Statement(page, _on_one_line(prose), examples, lines, readings)


def read_examples(text: str) -> list[Example]:
    """An example whose input cannot be read has no values."""
    examples = []
    for part in re.split(_INPUT, text)[1:]:
        input, *output = re.split(_OUTPUT, part, maxsplit=1)
        if output:
            rest = re.split(_CONSTRAINTS, output[0])[0].strip().removeprefix("Output:")
            examples.append(Example(*_arguments(input.strip()), rest.strip()))
    return examples


def first_value(text: str) -> tuple[Value, str]:
    """Reads one value from the start of a text, and returns the rest. Raises ValueError."""
    try:
        value, end = _JSON.raw_decode(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError:  # a few examples are spelled as in Python, or have a comma too many
        text = re.sub(r"""(?<![\w"])'([^'"\n]*)'""", r'"\1"', text)
        text = re.sub(r"\b(True|False|NULL)\b", lambda word: word[0].lower(), text)
        value, end = _JSON.raw_decode(re.sub(r",(\s*\])", r" \1", text))
    if text[end:][:1].isdigit() and value == 0:
        raise ValueError("it is a number in binary")
    return _unwrapped(value), text[end:]


def _unwrapped(value: Value) -> Value:
    """Joins a string that was broken over lines: at a space, unless it is no text of words."""
    if isinstance(value, list):
        return list(map(_unwrapped, value))
    if not isinstance(value, str):
        return value
    has_words = " " in value or re.fullmatch(r"\S{1,20}\n\S{1,20}", value)
    return value.replace("\n", " " if has_words else "")


def _arguments(text: str) -> tuple[list[str], list[Value]]:
    names: list[str] = []
    values: list[Value] = []
    while text.strip(" \t\n,;."):
        name = _NAME.match(text)
        assert name
        try:
            value, text = first_value(text[name.end() :])
        except ValueError:
            is_remark = values and not name[1] and "\n" in name[0]
            return (names, values) if is_remark else ([], [])
        names.append(name[1] or "")
        values.append(value)
    return names, values


def _constraint_lines(text: str) -> list[str]:
    """One for each constraint, even where an editor has wrapped it at 80 columns."""
    lines: list[str] = []
    previous = ""
    for line in map(str.strip, text.split("\n")):
        continues = len(previous) > 60 and previous[-1] != "." and not re.search(r"^- |<=", line)
        if continues and line:
            lines[-1] += f" {line}"
        elif line.strip("-*• "):
            lines.append(" ".join(re.sub(r"^[-*•]\s+", "", line).split()))
        previous = line
    return lines


def _on_one_line(text: str) -> str:
    """Chinese has spaces only around emphasis and at the breaks of lines."""
    return re.sub(r" (?<=[^ -~] )(?=[^ -~])", "", " ".join(text.split()))


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_<&\[#])", r"\\\1", text)
