"""Finds the files that a Go program uses: helpers beside it, and packages of its own module."""

import glob
import os
import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness.languages.finder import Finder
from harness.languages.language import Language

_COMMENT_OR_LITERAL = r"""(?s)//[^\n]*|/\*.*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'"""
_NAMES = r"\w+(?:\s*,\s*\w+)*"


class _Outline(NamedTuple):
    """The names in a file."""

    package: str
    declared: set[str]  # at the top level, without methods
    receivers: set[str]  # the types that it gives methods to
    mentioned: set[str]


class PackageFinder(Finder):
    def __init__(self, language: Language, deleted: Collection[str] = ()) -> None:
        super().__init__(language, deleted)
        self._outline = cache(lambda file: _outline_of(self.read(file).text))
        self._without_main = cache(self._files_without_main)
        self._module_of = cache(self._find_module)

    def named_by(self, main: str) -> set[str]:
        helpers = self.helpers_of(main)
        return {*helpers, *self.follow([main, *helpers], main)}

    def named_in(self, file: str, main: str) -> Iterator[str]:
        if not file.endswith(".go"):
            return
        for package, module_file in self._packages_of(file):
            yield from (module_file, *self.sources_in(package), *self.deleted_in(package))
        for pattern in " ".join(re.findall(r"//go:embed (.*)", self.read(file).text)).split():
            path = os.path.join(glob.escape(os.path.dirname(file)), pattern.strip('"`'))
            yield from (path, *glob.glob(path), *glob.glob(f"{path}/**", recursive=True))

    def used_by(self, main: str) -> set[str]:
        """Any file beside it without a main counts, as it may have lost what the program needs."""
        folder = os.path.dirname(main)
        return {*self.named_by(main), *self._without_main(folder), *self.deleted_in(folder)}

    def helpers_of(self, main: str) -> list[str]:
        """A file helps if it declares a name that the program lacks, or a method for its types.

        One that declares a name again belongs to another program in the folder.
        """
        package, declared, _, mentioned = self._outline(main)
        helpers: list[str] = []
        others = [file for file in self._without_main(os.path.dirname(main)) if file != main]

        def helps(file: str) -> bool:
            other = self._outline(file)
            if other.package != package or other.declared & declared or file in helpers:
                return False
            return bool(other.declared & mentioned or other.receivers & declared)

        while helper := next(filter(helps, others), None):
            helpers.append(helper)
            declared = declared | self._outline(helper).declared
            mentioned = mentioned | self._outline(helper).mentioned
        # A file that only has an init() is named by nothing, and belongs with the other helpers.
        return helpers and helpers + [file for file in others if self._only_initialises(file)]

    def folder_to_compile_in(self, main: str) -> Path | None:
        uses_module = any(file.endswith("/go.mod") for file in self.named_by(main))
        return Path(main).parent if uses_module else None

    def _only_initialises(self, file: str) -> bool:
        outline = self._outline(file)
        return "init" in outline.mentioned and not (outline.declared or outline.receivers)

    def _files_without_main(self, folder: str) -> list[str]:
        files = (file for file in self.sources_in(folder) if not file.endswith("_test.go"))
        return [file for file in files if "main" not in self._outline(file).declared]

    def _packages_of(self, file: str) -> Iterator[tuple[str, str]]:
        """Yields the folder of each package that a file imports from its module, with go.mod."""
        if module := self._module_of(os.path.dirname(file)):
            name, top = module
            for path in re.findall(rf'"{re.escape(name)}(/[^"\n\0]*)?"', self.read(file).text):
                yield top + path, f"{top}/go.mod"

    def _find_module(self, folder: str) -> tuple[str, str] | None:
        """The name and the folder of the module that a folder lies in."""
        for top in map(str, [folder, *Path(folder).parents]):
            if name := re.search(r'(?m)^module\s+"?([^\s"]+)', self.read(f"{top}/go.mod").text):
                return name[1], top
        return None


def _outline_of(text: str) -> _Outline:
    code = re.sub(_COMMENT_OR_LITERAL, " ", text)
    top_level = _without_bodies(code)
    lists = re.findall(rf"(?m)(?:^|;)\s*(?:func|type|var|const)\s+({_NAMES})", top_level)
    for group in re.findall(r"(?s)\b(?:type|var|const)\s*\((.*?)(?:\n\s*\)|\Z)", top_level):
        lists += re.findall(rf"(?m)^\s*({_NAMES})", group)
    package = re.search(r"\bpackage\s+(\w+)", code)
    return _Outline(
        package=package[1] if package else "",
        declared=set(re.findall(r"\w+", " ".join(lists))) - {"_", "init"},
        receivers=set(re.findall(r"(?m)^\s*func\s*\((?:\w+\s+)?\*?(\w+)", top_level)),
        mentioned=set(re.findall(r"\w+", code)),
    )


def _without_bodies(code: str) -> str:
    """Leaves out all that stands in braces."""
    kept, depth = [], 0
    for piece in re.split(r"([{}])", code):
        depth += piece == "{"
        if depth == 0:
            kept.append(piece)
        depth -= piece == "}"
    return "".join(kept)
