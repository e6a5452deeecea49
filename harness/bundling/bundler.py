"""Picks the way to bundle a solution, by its language."""

from collections.abc import Iterator
from pathlib import Path

from harness.bundling import c, java, python, single_file
from harness.bundling.bundle import Bundle
from harness.interfaces.call.cut_blocks import cut
from harness.languages.python import OLDEST_SERVER, find_interpreter
from harness.languages.source import Source, read_whole_source
from harness.languages.table import language_of
from harness.model.program import BuildOptions
from harness.problem import Problem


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
        yield single_file.bundle(source, options.settings)


def _without_cut_blocks(source: Source) -> Source:
    lines = source.data.split(b"\n")
    for block in reversed(cut(source)[1]):
        del lines[block.first_line - 1 : block.first_line + block.text.count("\n")]
    return Source(source.path, b"\n".join(lines))
