"""Finds the files that a Kotlin or C# program uses, which no import names.

An IDE compiles all of a project's files together. Here a program gets those that have no main
and declare a name that it lacks, since the others are separate solutions.
"""

import os
import re
from collections.abc import Collection
from pathlib import Path

from harness.languages.finder import Finder, folders_below, remembered


class ProjectFinder(Finder):
    project_file: str  # a glob for the file that lies at a project's top
    declaration: str  # a regular expression, with the declared name in one of its groups
    package: str  # another, for a file's package or namespace

    def named_by(self, main: str) -> set[str]:
        return set(self.helpers_of(main))

    def used_by(self, main: str) -> set[str]:
        """Lists the project's files with no main, as each may have lost a needed name."""
        tops = self._tops_of(main)
        folders = {os.path.dirname(path) for path in self.deleted}
        inside = (each for each in folders for top in tops if _is_below(each, top))
        return {
            *self._candidates(main),
            *(gone for each in inside for gone in self.deleted_in(each)),
        }

    def looked_for(self, main: str, read: Collection[Path]) -> set[str]:
        """Lists where a new helper may appear, for a program that has some."""
        return {os.path.dirname(main), *self._candidates(main)} if len(read) > 1 else set()

    def helpers_of(self, main: str) -> list[str]:
        """Lists the files that declare what the program lacks: for each name, the nearest."""
        found, others = [main], self._candidates(main)
        if not others:
            return []
        declared, mentioned = set(self._declared_in(main)), self._words_of(main)

        def helps(file: str) -> bool:
            is_needed = (self._declared_in(file) & mentioned) - declared
            return file not in found and bool(is_needed or self.adds_to(file, mentioned))

        while helper := next(filter(helps, others), None):
            found.append(helper)
            declared |= self._declared_in(helper)
            mentioned |= self._words_of(helper)
        return found[1:]

    def adds_to(self, file: str, mentioned: set[str]) -> bool:
        """Whether a file belongs to a program though it declares no name that is lacking."""
        return False

    def _candidates(self, main: str) -> list[str]:
        files = {file for top in self._tops_of(main) for file in self._without_main(top)} - {main}
        folder = os.path.dirname(main)
        return sorted(files, key=lambda file: (os.path.relpath(file, folder).count("/"), file))

    def _tops_of(self, main: str) -> list[str]:
        """The folders that helpers lie below: the project's, or where its package is named from."""
        folder = os.path.dirname(main)
        package = re.search(self.package, self.read(main).code)
        root = folder.removesuffix("/" + package[1].replace(".", "/")) if package else folder
        return [self._project_of(folder) or root, *map(str, self.settings.include)]

    @remembered
    def _project_of(self, folder: str) -> str | None:
        if any(Path(folder).glob(self.project_file)):
            return folder
        above = os.path.dirname(folder)
        return None if above == folder else self._project_of(above)

    @remembered
    def _without_main(self, top: str) -> list[str]:
        # In obj/, MSBuild keeps the sources that it generates.
        folders = (each for each in folders_below(top) if "/obj/" not in f"{each[len(top) :]}/")
        files = (file for folder in folders for file in self.sources_in(folder))
        return [file for file in files if not self.language.has_main(self.read(file).code)]

    @remembered
    def _declared_in(self, file: str) -> set[str]:
        code = self.read(file).code
        names = {each[each.lastindex or 0] for each in re.finditer(self.declaration, code)}
        return names | {each.rpartition(".")[2] for each in re.findall(self.package, code)}

    def _words_of(self, file: str) -> set[str]:
        return set(re.findall(r"\w+", self.read(file).text))  # strings may hold code


class KotlinFinder(ProjectFinder):
    project_file = "build.gradle*"
    package = r"\bpackage\s+([\w.]+)"
    # The top level is not indented. The name comes last, as in `fun <T> List<T>.f(`.
    declaration = (
        r"(?m)^(?:@?\w+ )*(?:(?:class|interface|object|typealias) +(\w+)"
        r"|fun\b[^(\n]*?(\w+) *\(|va[lr]\b[^:=\n]*?(\w+) *(?:[:=]|by\b|get\b))"
    )

    def adds_to(self, file: str, mentioned: set[str]) -> bool:
        """Takes any file that defines an operator, since that is used without its name."""
        return bool(re.search(r"(?m)^(?:\w+ )*operator ", self.read(file).code))


class CSharpFinder(ProjectFinder):
    project_file = "*.csproj"
    package = r"\bnamespace\s+([\w.]+)"
    declaration = (
        r"\b(?:record\s+)?(?:class|struct|interface|enum|record)\s+(\w+)"
        r"|(\w+)\s*(?:<[\w\s,]*>)?\(\s*this\s"  # an extension method
    )

    def adds_to(self, file: str, mentioned: set[str]) -> bool:
        code = self.read(file).code
        is_part = "partial" in mentioned and mentioned.intersection(
            re.findall(r"\bpartial\s+\w+\s+(\w+)", code)
        )
        return bool(is_part or re.search(r"\bglobal\s+using\b", code))


def _is_below(real_folder: str, top: str) -> bool:
    return Path(real_folder).is_relative_to(os.path.realpath(top))
