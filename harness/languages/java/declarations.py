"""Finds the classes that a Java source declares, without compiling it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.errors import CompileError
from harness.languages.source import Source

_TOKEN = (
    r"[{};]|\bpublic\b|\bvoid\s+main\s*\((?P<parameters>[^)]*)\)"
    r"|\b(?:class|interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+(?P<type>[\w$]+)"
)
_STRING_ARRAY = r"[^,]*\bString\b[^,]*(\[|\.\.\.)[^,]*"


class _Declaration(NamedTuple):
    types: tuple[str, ...]  # the type and those around it, outermost first
    is_public: bool
    main_parameters: str | None = None  # for a main method in that type


def file_name_of(source: Source) -> str:
    """The name that javac wants the file to have."""
    for each in _declarations(source):
        if each.is_public and len(each.types) == 1 and each.main_parameters is None:
            return f"{each.types[0]}.java"
    return "Main.java"


def package_of(source: Source) -> str:
    package = re.search(r"\bpackage\s+([\w$.\s]+);", source.code)
    return re.sub(r"\s", "", package[1]) if package else ""


def main_class_of(sources: Sequence[Source]) -> str:
    """The full name of the class to start. Of several, the one that a judge would most likely."""
    candidates = []
    for index, source in enumerate(sources):
        prefix = f"{package_of(source)}.".lstrip(".")
        likely_names = [file_name_of(source).removesuffix(".java"), source.path.stem, "Main"]
        for each in _declarations(source):
            if each.main_parameters is None:
                continue
            takes_strings = re.fullmatch(_STRING_ARRAY, each.main_parameters)
            if takes_strings or not each.main_parameters.strip():  # Java 25 allows no parameters
                name = "$".join(each.types) or likely_names[0]  # and no class
                rank = [*likely_names, name].index(name)
                candidates.append((not takes_strings, index, rank, len(each.types), prefix + name))
    if not candidates:
        raise CompileError(f"{sources[0].path}: it has no public static void main(String[])")
    return min(candidates, key=lambda candidate: candidate[:-1])[-1]


def _declarations(source: Source) -> Iterator[_Declaration]:
    blocks: list[str | None] = []  # for each open brace, the type whose body it is
    type_name, is_public = None, False
    for token in re.finditer(_TOKEN, source.code):
        types = tuple(filter(None, blocks)) if token.lastgroup else ()
        if token["type"]:
            type_name = token["type"]
            yield _Declaration((*types, token["type"]), is_public)
        elif token["parameters"] is not None:
            if all(blocks):  # and so not in a method, or in an anonymous class
                yield _Declaration(types, is_public, token["parameters"])
        elif token[0] == "public":
            is_public = True
        else:
            if token[0] == "{":
                blocks.append(type_name)
            elif token[0] == "}":
                del blocks[-1:]
            type_name, is_public = None, False
