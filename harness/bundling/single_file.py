"""Passes a solution through in a language that cannot be bundled, unless it uses other files."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from harness.bundling.bundle import Bundle
from harness.errors import InputError
from harness.files.text import display_path, read_bytes
from harness.languages.dependencies import finder_of
from harness.languages.rust.package import package_of
from harness.languages.source import Source
from harness.languages.table import language_of
from harness.model.formatting import some_of
from harness.model.repository import RepositorySettings


def bundle(source: Source, settings: RepositorySettings) -> Bundle:
    language, main = language_of(source.path), os.path.abspath(source.path)
    finder = finder_of(language).under(settings)
    used = [*filter(os.path.isfile, finder.follow([main], main))]
    package = package_of(Path(main).parent) if language.name == "rust" else None
    if package:
        crates = {package.library_name: str(package.library), **package.dependencies()}
        for name, path in crates.items():
            word = re.escape(name.replace("-", "_"))
            is_named = re.search(rf"\b({word}\s*::|(use|crate) {word}\b)", source.code)
            used += [path] if is_named and path and os.path.exists(path) else []
    if used:
        raise refusal(source.path, used)
    helpers = tuple(finder.helpers_of(main))
    return Bundle(read_bytes(source.path), may_lack=helpers, needs_package=bool(package))


def refusal(solution: Path, used: Iterable[str]) -> InputError:
    names = some_of(sorted(str(display_path(Path(path))) for path in used))
    cause = "only C, C++, Java and Python from 3.9 on can be bundled from several files"
    return InputError(f"it uses {names}; {cause}", solution)
