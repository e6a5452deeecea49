"""Bundles Java: the classes that a program uses follow it in its file, which has no package.

Nothing can be imported from such a file. So a name that came by `import static`, or as a nested
class, is spelled with its class; and a class is renamed if its name means another one elsewhere.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from harness.bundling.bundle import Bundle
from harness.languages.java.declarations import package_of
from harness.languages.java.helpers import ClassFinder
from harness.languages.source import Source, read_whole_source, top_level
from harness.languages.table import LANGUAGES
from harness.model.repository import RepositorySettings

_COMMENT_OR_LITERAL = (
    r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"{3}(?:\\.|.)*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
)
_TYPE = r"\b(?:class|interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+([\w$]+)"
_HEADING = r"\b(package|import)\s+(static\s+)?([\w$.*\s]+);"
_NAME = r"(?<![\w$.])(?<!::)(?P<new>new\s+)?(?P<name>[\w$]+(?:\.[\w$]+)*)(?P<call>\s*\()?"
_TYPE_ARGUMENTS = r"<[\w$\s,.?<>\[\]]*>"
_NO_TYPE = "return|new|else|case|throw|do|assert|yield|extends|implements|instanceof"
_MODIFIER = "final|static|private|public|protected"
# The end of a type, before a name that is being declared: `int n`, `int[] a` or `List<T> b =`.
_TYPE_BEFORE = (
    rf"(?:\b(?!(?:{_NO_TYPE}|{_MODIFIER})\b)[\w$]+\s|\[\]"
    r"|\w>+(?=\s*[\w$]+\s*(?:=(?!=)|\([^()]*\)\s*\{)))\s*"
)


def bundles(source: Source, settings: RepositorySettings) -> Iterator[Bundle]:
    """Yields a bundle with the evident helper classes, then one with all, as a build tries them."""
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
        self.outline = top_level(self.code)
        self.types = {each[1]: each.start() for each in re.finditer(_TYPE, self.outline)}
        headings = re.findall(_HEADING, self.outline)
        self.imports = [
            (static and "static ", re.sub(r"\s", "", name))
            for kind, static, name in headings
            if kind == "import"
        ]
        self.body = _blanked(_HEADING, self.code)
        self.words = set(re.findall(r"(?<![\w$.])[\w$]+", self.body))
        self.inner_types = set(re.findall(_TYPE, top_level(self.code, 1))) - self.types.keys()

    def full_name(self, name: str) -> str:
        return f"{self.package}.{name}".lstrip(".")

    def is_public(self, name: str) -> bool:
        return bool(re.search(r"\bpublic\b[^}]*$", self.outline[: self.types[name]]))

    def members_of(self, name: str) -> set[str]:
        """The names that `import static NAME.*` gives."""
        start = self.types[name]
        body = top_level(self.code[start : self.outline.find("}", start)], 1).partition("{")[2]
        body = re.sub(r"=[^;,]*", "", re.sub(r"\([^()]*\)", "()", _blanked(_TYPE_ARGUMENTS, body)))
        are_all_static = self.code.startswith(("enum", "interface"), start)
        members = set()
        for declaration in re.split(r"[;}]", body):
            words = declaration.split()
            if "private" not in words and ("static" in words or are_all_static):
                members.update(re.findall(r"([\w$]+)\s*(?:[(,]|$)", declaration))
            members.update(re.findall(_TYPE, declaration))
        return members

    def declares(self, name: str, is_method: bool) -> bool:
        after = r"\s*\(" if is_method else r"(?![\w$]|\s*\()"
        return bool(re.search(_TYPE_BEFORE + re.escape(name) + after, self.body))


def _merged(files: list[_File]) -> str:
    owners = {file.full_name(name): (file, name) for file in files for name in file.types}
    scopes = {file: _scope_of(file, owners) for file in files}
    names = {}  # in the bundle, by full name
    for full, (owner, name) in owners.items():
        users = (file for file in files if name in file.words - file.inner_types)
        means_another = any(scopes[file].get(name) != full for file in users)
        is_entry = owner is files[0] and (name == "Main" or owner.is_public(name))
        prefix = owner.package.replace(".", "_") or "My"
        names[full] = f"{prefix}_{name}" if means_another and not is_entry else name
    packages = {f"{file.package}.*" for file in files}
    imports = dict.fromkeys(
        f"import {static}{name};\n"
        for file in files
        for static, name in file.imports
        if name not in packages and not _renamed(name, names)
    )
    bodies = [_body(file, scope, names, file is files[0]) for file, scope in scopes.items()]
    return "\n".join(filter(None, ["".join(imports), *bodies]))


def _scope_of(file: _File, owners: dict[str, tuple[_File, str]]) -> dict[str, str]:
    """The full name of each simple name that stands for something of the user's in this file."""
    scope: dict[str, str] = {}
    for _, imported in file.imports:
        place = imported.removesuffix(".*")
        if place in owners and place != imported:
            owner, name = owners[place]
            scope |= {each: f"{place}.{each}" for each in owner.members_of(name)}
    for full, (owner, name) in owners.items():
        if ("", f"{owner.package}.*") in file.imports:
            scope[name] = full
    scope |= {name: full for full, (owner, name) in owners.items() if owner.package == file.package}
    return scope | {imported.rpartition(".")[2]: imported for _, imported in file.imports}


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
    declares = cache(file.declares)
    for each in re.finditer(_NAME, file.body):
        first, dot, rest = each["name"].partition(".")
        if first not in scope:  # it may be spelled with its package
            name = _renamed(each["name"], names) if dot and first not in names else None
        else:
            name = _renamed(scope[first] + dot + rest, names)
            is_method = bool(each["call"] and not each["new"] and not dot)
            if name and scope[first] not in names and declares(first, is_method):
                continue  # the file's own hides the imported member
        if name:
            edits.append((*each.span("name"), name))
    pieces, position = [], 0
    for start, end, new in sorted(edits):
        pieces += [file.text[position:start], new]
        leaves_a_gap = not new and file.text.startswith((" ", "\n"), end)
        position = end + 1 if leaves_a_gap else end
    return "".join([*pieces, file.text[position:]]).strip("\n") + "\n"


def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda each: " " * len(each[0]), text)
