"""Finds the files that a Rust program uses."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.errors import InputError
from harness.languages.builder import read_dependencies
from harness.languages.finder import Finder, folders_below, joined, remembered
from harness.languages.installed import output_of
from harness.languages.rust.package import MANIFEST, Package, package_of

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

    def named_by(self, main: str) -> set[str]:
        return super().named_by(main) | self._package_files(os.path.dirname(main)) - {main}

    def used_by(self, main: str) -> set[str] | None:
        modules = self._modules_of(main)
        return None if modules is None else modules | self.named_by(main)

    def library_files_of(self, package: Package) -> set[str]:
        """The files that a lib target names, and all others below it that have no main."""
        library = str(package.library)
        if not self.is_file(library):
            return {library}
        folders = folders_below(os.path.dirname(library))
        files = (
            file for each in folders for file in (*self.sources_in(each), *self.deleted_in(each))
        )
        modules = {file for file in files if not self.language.has_main(self.read(file).code)}
        return {library, *modules, *self.follow([library, *modules], library)}

    @remembered
    def _package_files(self, folder: str) -> set[str]:
        """What cargo may read for any program in this folder, apart from the program."""
        files = {f"{each}/{MANIFEST}" for each in (folder, *Path(folder).parents)}
        with suppress(InputError):  # building will say what is wrong with a manifest
            package = package_of(Path(folder))
            for each in package.with_local_packages() if package else ():
                files.update(each.settings_files(), self.library_files_of(each))
                files.add(str(each.build_script))
        return files

    def _modules_of(self, main: str) -> set[str] | None:
        """Asks rustc, unless the program is evidently one file."""
        source = self.read(main)
        if not any(re.search(f"{_MODULE}|{_MACRO}", text) for text in (source.text, source.code)):
            return set()
        macros = (f"--cfg={macro}" for macro in self.settings.site.macros)
        command = "rustc", *macros, "--crate-name=solution", main
        with TemporaryDirectory(prefix="cpjudge-") as scratch:
            for edition in self.language.dialects:
                flags = f"--edition={edition}", "--emit=dep-info=rules"
                if output_of([*command, *flags], Path(scratch)) is not None:
                    return set(map(joined, read_dependencies(Path(scratch, "rules"))))
        return None
