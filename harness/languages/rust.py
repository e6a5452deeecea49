"""Finds the files that a Rust program uses."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.languages.builder import read_dependencies
from harness.languages.finder import Finder, joined
from harness.languages.installed import output_of

_MODULE = r"\bmod\s+(?:r#)?(\$?\w+)\s*;"
_PATH = r'(?:\bpath\s*=|\binclude\w*!\s*[(\[{])\s*r?#*"([^"\n\0]+)"'
_MACRO = r"\binclude\w*\s*!"


class ModuleFinder(Finder):
    def named_in(self, file: str, main: str) -> Iterator[str]:
        text, folder = self.read(file).text, os.path.dirname(file)
        for name in re.findall(_MODULE, text):
            for place in (folder, os.path.splitext(file)[0]):
                yield from (f"{place}/{name}.rs", f"{place}/{name}/mod.rs")
        yield from (joined(folder, name) for name in re.findall(_PATH, text))

    def used_by(self, main: str) -> set[str] | None:
        """Asks rustc, unless the program is evidently one file."""
        source = self.read(main)
        if not any(re.search(f"{_MODULE}|{_MACRO}", text) for text in (source.text, source.code)):
            return set()
        command = "rustc", "--cfg=ONLINE_JUDGE", "--crate-name=solution", main
        with TemporaryDirectory(prefix="cpjudge-") as scratch:
            for edition in self.language.dialects:
                flags = f"--edition={edition}", "--emit=dep-info=rules"
                if output_of([*command, *flags], Path(scratch)) is not None:
                    read = read_dependencies(Path(scratch, "rules"))
                    return {*map(joined, read), *self.named_by(main)}
        return None
