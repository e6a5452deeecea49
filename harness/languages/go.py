"""Finds the files that a Go program uses: helpers beside it, and packages of its own module."""

import glob
import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.languages.finder import Finder, remembered
from harness.languages.installed import output_of
from harness.languages.source import top_level

_COMMENT_OR_LITERAL = r"""(?s)//[^\n]*|/\*.*?\*/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'"""
_NAMES = r"\w+(?:\s*,\s*\w+)*"


class _Outline(NamedTuple):
    """The names in a file."""

    package: str
    declared: set[str]  # at the top level, without methods
    receivers: set[str]  # the types that it gives methods to
    mentioned: set[str]


class PackageFinder(Finder):
    def named_by(self, main: str) -> set[str]:
        helpers = self.helpers_of(main)
        return {*helpers, *self.follow([main, *helpers], main)}

    def named_in(self, file: str, main: str) -> Iterator[str]:
        if not file.endswith(".go"):
            return
        for package, module_file in self._packages_of(file):
            yield from (module_file, *self._files_of(package))
        for pattern in " ".join(re.findall(r"//go:embed (.*)", self.read(file).text)).split():
            path = os.path.join(glob.escape(os.path.dirname(file)), pattern.strip('"`'))
            yield from (path, *glob.glob(path), *glob.glob(f"{path}/**", recursive=True))

    def used_by(self, main: str) -> set[str] | None:
        """Adds each file with no main beside the program, as it may have lost a needed name."""
        folder = os.path.dirname(main)
        packages = self._packages_listed_for(list(map(Path, [main, *self.helpers_of(main)])))
        if packages is None:
            return None
        files = {file for package in packages for file in self._files_of(package)}
        return {*files, *self.named_by(main), *self._without_main(folder), *self.deleted_in(folder)}

    def looked_for(self, main: str, read: Collection[Path]) -> set[str]:
        folders = self._packages_listed_for(list(read)) or []
        files = self.follow(map(str, read), main)
        files.update(file for folder in folders for file in self._files_of(folder))
        if len(read) > 1:  # it has helpers, and may gain one
            files.update([os.path.dirname(main), *self._without_main(os.path.dirname(main))])
        return {*files, *folders}

    def helpers_of(self, main: str) -> list[str]:
        """Lists the files that declare a name that the program lacks, or a method for its types.

        A file that declares a name again belongs to another program in the folder.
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
        if helpers:  # a file that only has an init() is named by nothing, and belongs with them
            helpers += filter(self._only_initialises, others)
        return helpers

    def folder_to_compile_in(self, sources: Sequence[Path]) -> Path | None:
        """Other programs are compiled outside their module, whose go.mod may be for another Go."""
        uses_module = any(any(self._packages_of(os.path.abspath(path))) for path in sources)
        return sources[0].absolute().parent if uses_module else None

    def _packages_listed_for(self, sources: list[Path]) -> list[str] | None:
        """Asks Go for the folders of the packages that a program imports from its module."""
        folder = self.folder_to_compile_in(sources)
        if folder is None:
            return []
        variables = [f"{name}={value}" for name, value in self.language.environment]
        form = "{{if and .DepOnly (not .Standard)}}{{.Dir}}{{end}}"
        question = ["env", *variables, "go", "list", "-deps", "-f", form, *map(str, sources)]
        listed = output_of(question, folder)
        return None if listed is None else listed.splitlines()

    @remembered
    def _outline(self, file: str) -> _Outline:
        return _outline_of(self.read(file).text)

    def _files_of(self, package: str) -> list[str]:
        return [*self.sources_in(package), *self.deleted_in(package)]

    def _only_initialises(self, file: str) -> bool:
        outline = self._outline(file)
        return "init" in outline.mentioned and not (outline.declared or outline.receivers)

    @remembered
    def _without_main(self, folder: str) -> list[str]:
        files = (file for file in self.sources_in(folder) if not file.endswith("_test.go"))
        return [file for file in files if "main" not in self._outline(file).declared]

    def _packages_of(self, file: str) -> Iterator[tuple[str, str]]:
        """Yields the folder of each package that a file imports from its module, with go.mod."""
        if module := self._module_of(os.path.dirname(file)):
            name, top = module
            for path in re.findall(rf'"{re.escape(name)}(/[^"\n\0]*)?"', self.read(file).text):
                yield top + path, f"{top}/go.mod"

    @remembered
    def _module_of(self, folder: str) -> tuple[str, str] | None:
        """The name and the folder of the module that a folder lies in."""
        for top in map(str, [folder, *Path(folder).parents]):
            if name := re.search(r'(?m)^module\s+"?([^\s"]+)', self.read(f"{top}/go.mod").text):
                return name[1], top
        return None


def _outline_of(text: str) -> _Outline:
    code = re.sub(_COMMENT_OR_LITERAL, " ", text)
    outside = top_level(code)
    lists = re.findall(rf"(?m)(?:^|;)\s*(?:func|type|var|const)\s+({_NAMES})", outside)
    for group in re.findall(r"(?s)\b(?:type|var|const)\s*\((.*?)(?:\n\s*\)|\Z)", outside):
        lists += re.findall(rf"(?m)^\s*({_NAMES})", group)
    package = re.search(r"\bpackage\s+(\w+)", code)
    return _Outline(
        package=package[1] if package else "",
        declared=set(re.findall(r"\w+", " ".join(lists))) - {"_", "init"},
        receivers=set(re.findall(r"(?m)^\s*func\s*\((?:\w+\s+)?\*?(\w+)", outside)),
        mentioned=set(re.findall(r"\w+", code)),
    )
