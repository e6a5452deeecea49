"""Writes files of cases, and adds to them without touching what they hold."""

import codecs
import json
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from shlex import quote

from harness.errors import InputError
from harness.files.locks import locked
from harness.files.nodes import located
from harness.files.text import check_writable, decode, read_bytes, write_file
from harness.files.yaml_writer import format_label, format_value
from harness.interfaces.call.signature import Signature
from harness.model.case import Case
from harness.model.types import Value
from harness.sources.classes.case_file import case_files, parse_cases, read_cases
from harness.sources.classes.problem_file import CallProblem

_WIDTH = 100


def format_cases(cases: Iterable[Case], signature: Signature) -> str:
    lines = []
    for case in cases:
        args = dict(zip(signature.names, case.args))
        lines.append(f"- name: {format_label(case.name)}")
        if len(line := f"  args: {format_value(args)}") <= _WIDTH:
            lines.append(line)
        else:
            lines.append("  args:")
            lines += [_entry(format_label(name), value, 4) for name, value in args.items()]
        lines.append(_entry("expected", case.expected, 2))
        if case.note:
            lines.append(f"  note: {format_label(case.note)}")
    return "".join(line + "\n" for line in lines)


def _entry(key: str, value: Value, indent: int) -> str:
    """Spells a key and its value, with a long array wrapped over several lines."""
    line = f"{' ' * indent}{key}: {format_value(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        return line
    rows = [""]
    for element in value:
        text = format_value(element)
        own_line = isinstance(element, list | str) and len(text) > 8  # a grid stays a grid
        if rows[-1] and (own_line or indent + len(rows[-1] + text) + 4 > _WIDTH):
            rows.append("")
        rows[-1] += f" {text},"
    body = "\n".join(" " * (indent + 1) + row for row in rows).removesuffix(",")
    return f"{' ' * indent}{key}: [\n{body}]"


def with_cases_added(path: Path, cases: list[Case], signature: Signature) -> bytes:
    with located(path):
        return appended(read_bytes(path) if path.exists() else b"", cases, signature)


def appended(data: bytes, cases: list[Case], signature: Signature) -> bytes:
    """Returns a file's bytes, untouched, followed by the cases in its own encoding and layout."""
    text, encoding = decode(data), _codec_of(data)
    before = parse_cases(text, signature, "")
    first_item = re.search(r"^( *)-(?!--)", text, re.MULTILINE)
    indent = first_item[1] if first_item else ""
    lines = format_cases(cases, signature).split("\n")[:-1]
    addition = "".join(f"{indent}{line}\n" for line in lines)
    if text and not text.endswith("\n"):
        addition = "\n" + addition
    if not before and (empty_list := re.search(rb"^\[ *\]", data, re.MULTILINE)):
        data = data[: empty_list.start()] + data[empty_list.end() :]
    if "\r\n".encode(encoding) in data:
        addition = addition.replace("\n", "\r\n")
    data += addition.encode(encoding)

    if not _holds(data, before + cases, signature):
        raise InputError("cannot add a case to it: it is not a plain list of '- ' items")
    return data


def renamed(data: bytes, new_names: dict[str, str], signature: Signature) -> bytes:
    """Returns a file's bytes with new numbers as the names of some cases, and no other change."""
    cases = parse_cases(decode(data), signature, "")
    codec = _codec_of(data)
    codec = "latin-1" if codec == "utf-8" else codec  # carries every byte through, text or not
    text = data.decode(codec, "replace")
    line_starts = [0, *(line_break.end() for line_break in re.finditer("\r\n|\r|\n", text))]
    moved = [case for case in cases if case.name in new_names]
    for case in reversed(moved):
        name = re.compile(rf"^[^#\n]*?(?<![A-Za-z0-9_])name: *[\"']?({case.name})\b", re.MULTILINE)
        if match := name.search(text, line_starts[min(case.line, len(line_starts)) - 1]):
            text = text[: match.start(1)] + new_names[case.name] + text[match.end(1) :]
    data = text.encode(codec)

    wanted = [case._replace(name=new_names.get(case.name, case.name)) for case in cases]
    if not _holds(data, wanted, signature):
        old = moved[0].name
        cause = f"conflict: case {old} is the source's case {new_names[old]}; give it that name"
        raise InputError(cause, line=moved[0].line)
    return data


def _codec_of(data: bytes) -> str:
    """Names the file's encoding with its byte order, so that encoding adds no second mark."""
    encoding = json.detect_encoding(data).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return encoding


def _holds(data: bytes, cases: list[Case], signature: Signature) -> bool:
    """Checks that an edited file reads back as exactly these cases."""
    try:
        after = parse_cases(decode(data), signature, "")
    except InputError:
        return False
    return format_cases(after, signature) == format_cases(cases, signature)


def check_can_save(path: Path, signature: Signature) -> None:
    check_writable(path)
    with_cases_added(path, [], signature)  # a broken file shows now


def save_case(case: Case, path: Path, problem: CallProblem) -> str:
    """Adds a case under the first free name such as NAME-1, and says what was done."""
    with locked(path):
        present = read_cases(path, problem.signature) if path.exists() else []
        for other in present:
            if format_value(other.args) == format_value(case.args):
                return f"{path} already has this input, as {other.id}."
        taken = {other.name for other in present}
        name = next(name for number in count(1) if (name := f"{case.name}-{number}") not in taken)
        write_file(path, with_cases_added(path, [case._replace(name=name)], problem.signature))
    is_own = path.resolve() in map(Path.resolve, case_files(problem.folder))
    command = f"cpjudge SOLUTION --cases {quote(str(path))}"
    hint = "" if is_own else f" It is not among the problem's own files; judge it with: {command}"
    return f"Added to {path} as {path.stem}/{name}.{hint}"
