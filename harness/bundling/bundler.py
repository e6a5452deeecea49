"""Picks the way to bundle a solution, by its language."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness.bundling import c, java, python
from harness.bundling.bundle import Bundle
from harness.errors import InputError
from harness.files.text import display_path, read_bytes
from harness.interfaces.call.cut_blocks import cut
from harness.languages.dependencies import Dependencies
from harness.languages.python import OLDEST_SERVER, find_interpreter
from harness.languages.source import Source, read_whole_source
from harness.languages.table import language_of
from harness.model.formatting import some_of
from harness.model.program import BuildOptions
from harness.problem import Problem

_MANIFESTS = (".yaml", ".toml", ".lock", ".mod", ".sum", ".work", ".csproj")  # and no code


def bundles_of(solution: Path, problem: Problem | None, options: BuildOptions) -> Iterator[Bundle]:
    """Yields a solution's bundle, and then any fuller one to try if that fails."""
    source = read_whole_source(solution)
    uncut, source = source, _without_cut_blocks(source)
    has_main = language_of(solution).has_main(source.text)
    if problem.interface.name != "call" if problem else has_main:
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
        yield _single_file(source.path)


def _single_file(solution: Path) -> Bundle:
    used = filter(os.path.isfile, Dependencies().of(solution).files - {os.path.abspath(solution)})
    names = sorted(str(display_path(Path(path))) for path in used if not path.endswith(_MANIFESTS))
    if names:
        cause = "only C, C++, Java and Python from 3.9 on can be bundled from several files"
        raise InputError(f"it uses {some_of(names)}; {cause}", solution)
    return Bundle(read_bytes(solution))


def _without_cut_blocks(source: Source) -> Source:
    lines = source.data.split(b"\n")
    for block in reversed(cut(source)[1]):
        del lines[block.first_line - 1 : block.first_line + block.text.count("\n")]
    return replace(source, data=b"\n".join(lines))
