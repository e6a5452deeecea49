"""Builds a program for debugging as its author would: with LOCAL, and without ONLINE_JUDGE.

Behind those macros lie debug prints, but also things that work only on the author's machine,
such as a freopen or a header. So the builds are tried in turn, and the judge's own comes last.
"""

import os
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from harness.errors import CompileError, MissingToolchain
from harness.languages.cpp.headers import HeaderFinder
from harness.languages.dependencies import finder_of
from harness.languages.table import language_of
from harness.model.formatting import shorten
from harness.model.program import BuildOptions

_LOCAL = "LOCAL"
_OPENS_A_FILE = (
    r"\bfreopen\s*\([^;]*std(?:in|out|err)"
    r'|\b(?:f?open|[io]?fstream\s+\w+)\s*[({]\s*"|"[^"\n]{0,200}\.(?:txt|in|out)"'
    r"|\bnew (?:[\w.]+\.)?File\w*\(|\bFile(?:::|\.)\w+\("
)

T = TypeVar("T")


class DebugBuild(NamedTuple, Generic[T]):
    built: T
    is_local: bool  # so it may behave otherwise than the judge's build
    note: str = ""  # why it is not the first choice


def build_for_debugging(
    solution: Path, options: BuildOptions, build: Callable[[BuildOptions], T]
) -> DebugBuild[T]:
    """Calls `build` with one set of macros after another, until one will do."""
    language, main = language_of(solution), os.path.abspath(solution)
    finder = finder_of(language).under(options.settings)
    text = "\n".join(finder.texts_of([main, *finder.named_by(main)]))
    named = {name for name in (_LOCAL, *options.macros) if re.search(rf"\b{name}\b", text)}
    if not named or not options.defines_local or language.name == "python":
        return DebugBuild(build(options), is_local=False)

    @cache
    def files_opened(macros: tuple[str, ...]) -> Counter[str]:
        if isinstance(finder, HeaderFinder):
            return Counter(re.findall(_OPENS_A_FILE, finder.preprocessed(main, macros) or ""))
        return Counter(re.findall(_OPENS_A_FILE, "" if macros == options.macros else text))

    choices: list[tuple[str, ...]] = [(_LOCAL,)]
    if _LOCAL in named and len(named) > 1:  # one macro may guard the prints, and one the files
        choices += [(_LOCAL, *options.macros), ()]
    causes = []
    for macros in choices:
        if re.search(_OPENS_A_FILE, text) and files_opened(macros) - files_opened(options.macros):
            causes.append("it may open files of its own")
            continue
        try:
            built = build(options._replace(local_macros=macros))
        except (CompileError, MissingToolchain) as error:
            first_error = str(error).split("error: ", 1)[-1].partition("\n")[0]
            causes.append(f"it does not compile: {shorten(first_error, 200)}")
        else:
            return DebugBuild(built, True, fallback_note(macros, causes[0]) if causes else "")
    return DebugBuild(build(options), False, fallback_note(options.macros, causes[0]))


def fallback_note(macros: tuple[str, ...], cause: str = "its result differs") -> str:
    defined = " and ".join(macros) or "no macro"
    return f"it was judged with {defined} defined, since with {_LOCAL} alone {cause}"
