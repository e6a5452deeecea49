"""Picks the way to bundle a solution by its language. Most languages pass through unchanged."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness.bundling import c, java, python
from harness.bundling.bundle import Bundle
from harness.errors import InputError
from harness.files.text import display_path, read_bytes
from harness.interfaces.call.cut_blocks import cut
from harness.languages.dependencies import finder_of
from harness.languages.python import OLDEST_SERVER, find_interpreter
from harness.languages.rust.package import package_of, uses_crate
from harness.languages.source import Source, read_whole_source
from harness.languages.table import language_of
from harness.model.formatting import some_of
from harness.model.program import BuildOptions
from harness.model.repository import RepositorySettings
from harness.problem import Problem


def bundles_of(solution: Path, problem: Problem | None, options: BuildOptions) -> Iterator[Bundle]:
    """Yields a solution's bundle, and then any fuller one to try if that fails."""
    source = read_whole_source(solution)
    uncut, source = source, _without_cut_blocks(source)
    is_class = problem.class_name if problem else not language_of(solution).has_main(source.text)
    if not is_class:
        yield from _bundles(uncut, options, is_class=False)
        return
    for bundle in _bundles(source, options, is_class=True):  # its library may have blocks too
        yield bundle._replace(data=_without_cut_blocks(Source(solution, bundle.data)).data)


def _bundles(source: Source, options: BuildOptions, is_class: bool) -> Iterator[Bundle]:
    kind = language_of(source.path).imports
    if kind == "c":
        yield from c.bundles(source, options.settings, is_class)
    elif language_of(source.path).name == "java":
        yield from java.bundles(source, options.settings)
    elif kind == "python" and find_interpreter(options.python).version >= OLDEST_SERVER:
        yield python.bundle(source, options.settings, find_interpreter(options.python))
    else:
        yield _unchanged(source, options.settings)


def _without_cut_blocks(source: Source) -> Source:
    lines = source.data.split(b"\n")
    for block in reversed(cut(source)[1]):
        del lines[block.first_line - 1 : block.first_line + block.text.count("\n")]
    return Source(source.path, b"\n".join(lines))


def _unchanged(source: Source, settings: RepositorySettings) -> Bundle:
    """Takes a solution as its own bundle, unless it uses other files of the user's."""
    language, main = language_of(source.path), os.path.abspath(source.path)
    finder = finder_of(language).under(settings)
    used = [*filter(os.path.isfile, finder.follow([main], main))]
    package = package_of(Path(main).parent) if language.name == "rust" else None
    if package:
        crates = {package.library_name: str(package.library), **package.dependencies()}
        for name, path in crates.items():
            if path and os.path.exists(path) and uses_crate(source.code, name):
                used.append(path)
    if used:
        raise refusal(source.path, used)
    helpers = tuple(finder.helpers_of(main))
    return Bundle(read_bytes(source.path), may_lack=helpers, needs_package=bool(package))


def refusal(solution: Path, used: Iterable[str]) -> InputError:
    names = some_of(sorted(str(display_path(Path(path))) for path in used))
    cause = "only C, C++, Java and Python from 3.9 on can be bundled from several files"
    return InputError(f"it uses {names}; {cause}", solution)
