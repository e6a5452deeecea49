"""Finds the files that a JavaScript program uses."""

import os
import re
from collections.abc import Iterator

from harness.languages.finder import Finder, joined

_RELATIVE = r"""(?:require|import|from)[\s(]*["'`](\.[^"'`\n\0]*)["'`]"""
_ENDINGS = ("", ".js", ".json", "/index.js", "/package.json")
# A module whose name is computed, or is neither a relative path nor one of Node's usual ones.
_UNKNOWN = (
    r"""\b(?:(?:require|import)\s*\(\s*+|(?:from|import)\s*(?=["']))"""
    r"""(?!["'](?:\.[^"']*|node:[\w/]+|fs|readline|util|assert|process|os|path)["']\s*+(?!\+))"""
)


class ModuleFinder(Finder):
    def named_in(self, file: str, main: str) -> Iterator[str]:
        folder = os.path.dirname(os.path.realpath(file))  # Node follows links first
        for name in re.findall(_RELATIVE, self.read(file).text):
            yield from (joined(folder, name + ending) for ending in _ENDINGS)

    def used_by(self, main: str) -> set[str] | None:
        files = self.named_by(main)
        if any(re.search(_UNKNOWN, text) for text in self.texts_of([main, *files])):
            return None
        return files
