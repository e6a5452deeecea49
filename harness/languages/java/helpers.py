"""Finds the files whose classes a Java program uses, such as Kattio.java or lib/Graph.java.

javac is given copies of just these, so it reads no others. Left to search the folder, it would
take another solution named Stack.java for java.util's class.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from harness.files.repository_settings import advice_to_include
from harness.languages.finder import Finder, remembered, usual_library_folders
from harness.languages.java.declarations import package_of

_CLASS = r"(?<![\w.$])[A-Z][\w$]{0,200}"
_QUALIFIED_CLASS = r"(?<![\w.$])((?:[a-z_]\w*\.){1,20})([A-Z][\w$]{0,200})"
_IMPORT = r"\bimport\s+(?:static\s+)?((?:[\w$]+\.)+)([\w$]+|\*)\s*;"
_JDK_PACKAGES = ("java.", "javax.")


class ClassFinder(Finder):
    def named_in(self, file: str, main: str) -> Iterator[str]:
        yield from self._named_after_classes(file, main)
        if self._has_main(main):
            for other in self._without_main(os.path.dirname(file)):
                if self._declared_in(other) & self._lacked_by(file):
                    yield other

    def used_by(self, main: str) -> set[str]:
        """Adds each file with no main beside the program, as it may have lost a needed class."""
        folder, files = os.path.dirname(main), self.named_by(main)
        if self._has_main(main):
            files |= {*self._without_main(folder), *self.deleted_in(folder)}
        return files

    def evident_helpers_of(self, files: list[str]) -> list[str]:
        """The files without a main that are named after a class that the program lacks.

        A file with a main is more often another solution, whose name is that of a mere variable.
        """
        found = list(files)
        for file in found:  # it grows meanwhile
            for other in self._named_after_classes(file, files[0]):
                is_helper = self._declares_its_name(other) and not self._has_main(other)
                if is_helper and self._full_name_of(other) not in map(self._full_name_of, found):
                    found.append(other)
        return found[len(files) :]

    def with_hint(self, main: str, errors: str) -> str:
        missing = re.search(r"error: package ([\w.]+) does not exist", errors)
        if missing is None:
            return errors
        for folder in usual_library_folders(main):
            if self.sources_in(os.path.join(folder, *missing[1].split("."))):
                cure = advice_to_include(folder, Path(main), self.settings)
                return errors.replace(missing[0], f"{missing[0]} (to find it, {cure})", 1)
        return errors

    def helpers_of(self, main: str) -> list[str]:
        """Every file that declares a class which the program lacks, one for each class."""
        found = [main, *self.evident_helpers_of([main])]
        for file in found:  # it grows meanwhile
            for other in filter(self.is_file, self.named_in(file, main)):
                declared = {name for each in found for name in self._declared_in(each)}
                if (self._declared_in(other) & self._words_of(file)) - declared:
                    found.append(other)
        return found[1:]

    def _named_after_classes(self, file: str, main: str) -> Iterator[str]:
        """Yields the file that each class would have, which `file` uses and does not declare."""
        code, lacked = self.read(file).code, sorted(self._lacked_by(file))
        library = list(map(str, self.settings.include))
        for folder in (os.path.dirname(file), *library):
            yield from (f"{folder}/{name}.java" for name in lacked)
        for package, name in re.findall(_IMPORT, code) + re.findall(_QUALIFIED_CLASS, code):
            if package.startswith(_JDK_PACKAGES):
                continue
            for root in (self._root_of(main), *library):
                folder = os.path.join(root, *package[:-1].split("."))
                yield f"{folder}.java"  # for an import of a class's members
                yield from (f"{folder}/{each}.java" for each in (lacked if name == "*" else [name]))

    def _root_of(self, main: str) -> str:
        """The folder that packages are named from."""
        folder = os.path.dirname(main)
        return folder.removesuffix("/" + package_of(self.read(main)).replace(".", "/"))

    @remembered
    def _declared_in(self, file: str) -> set[str]:
        return set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", self.read(file).code))

    @remembered
    def _lacked_by(self, file: str) -> set[str]:
        code = self.read(file).code
        imported = {name for _, name in re.findall(_IMPORT, code)}
        return set(re.findall(_CLASS, code)) - self._declared_in(file) - imported

    def _words_of(self, file: str) -> set[str]:
        return set(re.findall(r"\w+", self.read(file).code))

    def _full_name_of(self, file: str) -> tuple[str, str]:
        return package_of(self.read(file)), os.path.basename(file)

    def _declares_its_name(self, file: str) -> bool:
        return self.is_file(file) and self.read(file).path.stem in self._declared_in(file)

    def _has_main(self, file: str) -> bool:
        return bool(re.search(r"\bvoid\s+main\s*\(", self.read(file).code))

    @remembered
    def _without_main(self, folder: str) -> list[str]:
        return [file for file in self.sources_in(folder) if not self._has_main(file)]
