"""Bundles Java: the classes that a program uses follow it in its file, which has no package.

Nothing can be imported from such a file. So a name that came by `import static`, or as a nested
class, is spelled with its class; and a class is renamed if its name means another one elsewhere.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from harness.bundling.bundle import Bundle
from harness.languages.java.declarations import package_of
from harness.languages.java.helpers import ClassFinder
from harness.languages.source import Source, read_whole_source
from harness.languages.table import LANGUAGES
from harness.model.repository import RepositorySettings

_COMMENT_OR_LITERAL = (
    r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"{3}(?:\\.|.)*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
)
_TYPE = r"\b(?:class|interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+([\w$]+)"
_HEADING = r"\b(package|import)\s+(static\s+)?([\w$.*\s]+);"
_NAME = r"(?<![\w$.])(?<!::)[\w$]+(?:\.[\w$]+)*"
_NO_TYPE = "return|new|else|case|throw|do|assert|yield|extends|implements|instanceof"
_MODIFIER = "final|static|private|public|protected"
# The end of a type, before a name that is being declared: `int n`, `int[] a` or `List<T> b =`.
_TYPE_BEFORE = (
    rf"(?:\b(?!(?:{_NO_TYPE}|{_MODIFIER})\b)[\w$]+\s|\[\]"
    r"|\w>+(?=\s*[\w$]+\s*(?:=(?!=)|\([^()]*\)\s*\{)))\s*"
)


def bundles(source: Source, settings: RepositorySettings) -> Iterator[Bundle]:
    """Like the build, it first tries the helpers that are evidently meant, and then all."""
    finder, main = ClassFinder(LANGUAGES["java"]).under(settings), os.path.abspath(source.path)
    evident, every = finder.evident_helpers_of([main]), finder.helpers_of(main)
    for helpers in dict.fromkeys([tuple(evident), tuple(every)]):
        files = [_File(each) for each in (source, *map(read_whole_source, map(Path, helpers)))]
        yield Bundle(_merged(files).encode(), helpers)


class _File:
    def __init__(self, source: Source) -> None:
        self.text = source.unicode_text
        self.code = _blanked(_COMMENT_OR_LITERAL, self.text)  # in which all keeps its place
        self.package = package_of(source)
        self.outline = _at_depth(self.code, 0)
        self.types = {each[1]: each.start() for each in re.finditer(_TYPE, self.outline)}
        headings = re.findall(_HEADING, self.outline)
        self.imports = [
            (static and "static ", re.sub(r"\s", "", name))
            for kind, static, name in headings
            if kind == "import"
        ]
        self.words = set(re.findall(r"(?<![\w$.])[\w$]+", _blanked(_HEADING, self.code)))

    def full_name(self, name: str) -> str:
        return f"{self.package}.{name}".lstrip(".")

    def members_of(self, name: str) -> set[str]:
        """The names that `import static NAME.*` gives."""
        start = self.types[name]
        end = self.outline.find("}", start)
        body = _at_depth(self.code[start:end], 1).partition("{")[2]
        body = re.sub(
            r"=[^;,]*", ",", _blanked(r"\([^()]*\)|<[\w$\s,.?<>\[\]]*>", body.replace("(", "!("))
        )
        is_class = self.code.startswith(("class", "record"), start)
        members = set()
        for declaration in re.split(r"[;}]", body):
            words = re.findall(r"\w+", declaration)
            if "private" not in words and ("static" in words or not is_class):
                members.update(re.findall(r"([\w$]+)\s*(?:[!,]|$)", declaration))
            members.update(re.findall(_TYPE, declaration.replace("!", "(")))
        return members

    def declares(self, name: str) -> bool:
        return bool(
            re.search(rf"{_TYPE_BEFORE}{re.escape(name)}(?![\w$])", _blanked(_HEADING, self.code))
        )


def _merged(files: list[_File]) -> str:
    owners = {file.full_name(name): (file, name) for file in files for name in file.types}
    scopes = [_scope_of(file, owners) for file in files]
    names = {}  # in the bundle, by full name
    for full, (owner, name) in owners.items():
        means_another = any(
            name in file.words
            and name not in re.findall(_TYPE, _at_depth(file.code, 1))
            and scope.get(name) != full
            for file, scope in zip(files, scopes)
        )
        is_entry = owner is files[0] and (name == "Main" or _is_public(owner, name))
        prefix = owner.package.replace(".", "_") or "My"
        names[full] = f"{prefix}_{name}" if means_another and not is_entry else name
    packages = {f"{file.package}.*" for file in files}
    imports = dict.fromkeys(
        f"import {static}{name};\n"
        for file in files
        for static, name in file.imports
        if name not in packages and not _renamed(name, names)
    )
    bodies = [_body(file, scope, names, file is files[0]) for file, scope in zip(files, scopes)]
    return "\n".join(filter(None, ["".join(imports), *bodies]))


def _is_public(file: _File, name: str) -> bool:
    return bool(re.search(r"\bpublic\b[^}]*$", file.outline[: file.types[name]]))


def _scope_of(file: _File, owners: dict[str, tuple[_File, str]]) -> dict[str, str]:
    """The full name of each simple name that stands for something of the user's in this file."""
    scope: dict[str, str] = {}
    for _, imported in file.imports:
        place = imported.removesuffix(".*")
        if place in owners and place != imported:
            owner, name = owners[place]
            members = owner.members_of(name) & file.words
            scope |= {each: f"{place}.{each}" for each in members if not file.declares(each)}
    for full, (owner, name) in owners.items():
        if ("", f"{owner.package}.*") in file.imports:
            scope[name] = full
    scope |= {name: full for full, (owner, name) in owners.items() if owner.package == file.package}
    for _, imported in file.imports:
        name = imported.rpartition(".")[2]
        if imported in owners or not file.declares(name):
            scope[name] = imported
    return scope


def _renamed(full: str, names: dict[str, str]) -> str | None:
    """Spells a.b.Class.member as the bundle does, if that class is in the bundle."""
    parts = full.split(".")
    for length in range(1, len(parts) + 1):
        if name := names.get(".".join(parts[:length])):
            return ".".join([name, *parts[length:]])
    return None


def _body(file: _File, scope: dict[str, str], names: dict[str, str], is_main: bool) -> str:
    """A file without its package and imports, and with its names as the bundle spells them."""
    dropped = _HEADING if is_main else rf"{_HEADING}|\bpublic\b"
    edits = [(*each.span(), "") for each in re.finditer(dropped, file.outline)]
    for each in re.finditer(_NAME, _blanked(_HEADING, file.code)):
        first, dot, rest = each[0].partition(".")
        is_full = dot and first not in scope and first not in names
        full = scope[first] + dot + rest if first in scope else each[0] if is_full else ""
        if name := _renamed(full, names):
            edits.append((*each.span(), name))
    pieces, position = [], 0
    for start, end, new in sorted(edits):
        pieces += [file.text[position:start], new]
        position = end + (not new and file.text[end : end + 1] in (" ", "\n"))
    return "".join([*pieces, file.text[position:]]).strip("\n") + "\n"


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda each: " " * len(each[0]), text)


def _at_depth(code: str, most: int) -> str:
    """Blanks what is inside more than `most` pairs of braces."""
    pieces, depth = [], 0
    for piece in re.split(r"([{}])", code):
        depth -= piece == "}"
        pieces.append(piece if depth <= most else " " * len(piece))
        depth += piece == "{"
    return "".join(pieces)
