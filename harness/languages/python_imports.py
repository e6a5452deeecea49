"""Finds the modules that a Python program imports.

It reads them with patterns, which also take Python 2 and nesting too deep for Python's parser.
"""

import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

from harness.files.repository_settings import advice_to_include
from harness.languages.finder import Finder, joined, remembered, usual_library_folders

_COMMENT_OR_STRING = r"""#.*|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_IMPORT = r"(?m)(?:^|[;:])[ \t]*(?:from\b[ \t]*([\w.]+)[ \t]*)?\bimport\b[ \t]*(\([^()]*|[^\n;#]*)"
_IMPORTS_AT_RUN_TIME = (
    r"sys\.path|\b(?:importlib|runpy|addsitedir|execfile)\b|\bexec\s*\(.*\b(?:open|read\w*)\("
    r"""|__import__(?!\(["'](?:sys|os|io|math|collections|itertools)["']\))"""
)
_ADDED_FOLDER = r"""sys\.path\.(?:append\(|insert\(\d+,)\s*["']([^"'\n\0]+)["']\s*\)"""
_NOT_FOUND = r"No module named '?([\w.]+)"


class ImportFinder(Finder):
    def named_in(self, file: str, main: str) -> Iterator[str]:
        roots = self._roots_of(main)
        for dots, parts in self._imports_in(file):
            for path in [str(Path(file).parents[:dots][-1])] if dots else roots:
                for part in parts:
                    path = os.path.join(path, part)
                    yield from (f"{path}.py", f"{path}/__init__.py")

    def used_by(self, main: str) -> set[str] | None:
        """Returns None for a program that changes sys.path, or imports an unknown module."""
        files = self.named_by(main)
        present = [main, *filter(self.is_file, files)]
        if any(re.search(_IMPORTS_AT_RUN_TIME, text) for text in self.texts_of(present)):
            return None
        tops = {parts[0] for each in present for dots, parts in self._imports_in(each) if not dots}
        roots = self._roots_of(main)
        unknown = (name for name in tops if not any(_is_in(root, name) for root in roots))
        is_known = all(map(self._is_installed, unknown))
        return files if is_known else None

    def with_hint(self, main: str, errors: str) -> str:
        missing = re.search(_NOT_FOUND, errors)
        if missing is None:
            return errors
        named = [each for each in os.getenv("PYTHONPATH", "").split(os.pathsep) if each]
        for folder in [*map(os.path.abspath, named), *map(str, usual_library_folders(main))]:
            if folder not in self._roots_of(main) and _is_in(folder, missing[1].replace(".", "/")):
                cure = advice_to_include(Path(folder), Path(main), self.settings)
                return f"{errors} (to find it, {cure})"
        return f"{errors} (if another Python has it, name that one with --python)"

    @remembered
    def _is_installed(self, module: str) -> bool:
        packages = [folder for folder in sys.path if folder.endswith("-packages")]
        return module in sys.stdlib_module_names or bool(PathFinder.find_spec(module, packages))

    @remembered
    def _roots_of(self, main: str) -> list[str]:
        """The folders that modules are sought in, with those that the script spells out."""
        added = re.findall(_ADDED_FOLDER, self.read(main).text)
        home = _home_of(main)
        return [home, *map(str, self.settings.include), *(joined(home, each) for each in added)]

    @remembered
    def _imports_in(self, file: str) -> list[tuple[int, list[str]]]:
        """Lists each import's leading dots and its parts: 1, [a, b] for `from .a import b`."""
        text = re.sub(_COMMENT_OR_STRING, "", self.read(file).text).replace("\\\n", " ")
        imports = []
        for package, listed in re.findall(_IMPORT, text):
            dots = len(package) - len(package.lstrip("."))
            for name in re.findall(r"(?:^|,)[\s(]*([\w.*]+)", listed):
                if parts := re.findall(r"\w+", f"{package}.{name}"):
                    imports.append((dots, parts))
        return imports


def _home_of(main: str) -> str:
    """Python looks for modules in the folder of the script, after it has followed links."""
    return os.path.dirname(os.path.realpath(main) if os.path.islink(main) else main)


def _is_in(folder: str, module: str) -> bool:
    path = os.path.join(folder, module)
    return os.path.isfile(f"{path}.py") or os.path.isdir(path)
