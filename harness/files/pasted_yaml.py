"""Undoes what copying and pasting does to the layout of YAML, and leaves its values as written."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from harness.files.nodes import MAX_DEPTH

_ODD_SPACES = "\xa0\u2002\u2003\u2007\u202f\u3000"  # from web pages and word processors
# Not compiled here, because few files need them.
_BLOCK_START = r"[|>][-+]?(?: +#.{0,200})?\n[ \n]* "
_PASTED = (
    rf"(?m)(?P<block_start>{_BLOCK_START}[\t{_ODD_SPACES}]++(?!$))"
    rf"|(?P<fence>^```\w*[ {_ODD_SPACES}]*$)"
    rf"|^[ \t{_ODD_SPACES}]++(?=#|$)"
    rf"|[{_ODD_SPACES}]"
)


def parser_for(text: str) -> Any:
    """Chooses libyaml's fast parser, except for a block that opens with a tab, which it refuses."""
    if "\t" in text and re.search(_BLOCK_START + "\t", text):
        return yaml.BaseLoader
    return getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def with_plain_layout(text: str) -> str:
    """Blanks odd spaces, tabs on empty lines and Markdown fences. Lines keep their numbers.

    Only the parser knows where the values are. So everything is made plain, character for
    character, and then each value that the parser sees is put back.
    """
    text = text.rstrip("\x1a\0")  # end-of-file marks of old Windows tools
    if text.isascii() and "\t" not in text and "```" not in text:
        return text
    plain = re.sub(_PASTED, _plain, text)
    if plain == text:
        return text
    pieces, position = [], 0
    for start, end, indent in _value_spans(plain):
        if (value := text[start:end]) != plain[start:end]:
            pieces += [plain[position:start], _with_plain_indent(value, indent)]
            position = end
    return "".join(pieces) + plain[position:]


def _with_plain_indent(value: str, indent: int) -> str:
    """Blanks the start of each line that has a tab or an odd space within its indentation."""
    odd = "\t" + _ODD_SPACES
    return re.sub(rf"(?<=\n) {{0,{indent - 1}}}[{odd}][ {odd}]*", _blank, value)


def _plain(match: re.Match[str]) -> str:
    if match["block_start"]:  # a space there would change the whole block's indentation
        return match[0]
    if match["fence"]:
        return "#" * len(match[0])
    if match.string.startswith("#", match.end()):  # for the same reason, a tab joins the comment
        return "".join("#" if each == "\t" else " " for each in match[0])
    return _blank(match)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _value_spans(text: str) -> Iterator[tuple[int, int, int]]:
    """Yields each scalar's start, end and indentation, up to any fault in the text."""
    # Spaces on an empty line would count towards the indentation of a block below it.
    text = re.sub(r"(?m)^ +$", lambda spaces: "\n" * len(spaces[0]), text)
    depth = 0
    event: Any
    try:
        for event in yaml.parse(text, parser_for(text)):
            kind = type(event)
            if kind is yaml.ScalarEvent:
                start, end = event.start_mark.index, event.end_mark.index
                if event.style not in ("|", ">"):
                    yield start, end, 1
                elif indents := re.findall(r"\n( +)", text[start:end]):
                    yield text.index("\n", start), end, min(map(len, indents))
            elif issubclass(kind, yaml.CollectionEndEvent):
                depth -= 1
            elif issubclass(kind, yaml.CollectionStartEvent):
                depth += 1
                if depth > MAX_DEPTH:
                    return
    except yaml.YAMLError:
        return
