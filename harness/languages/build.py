"""Builds a program in any language, by its row's commands or its module."""

from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from harness.files.repository_settings import settings_for
from harness.languages.command import Command
from harness.languages.table import is_source, language_of
from harness.model.case import Limits
from harness.model.program import BuildOptions
from harness.model.repository import Site


def build_command(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    """Builds a program that starts at its main function. It lasts until `cleanup` closes.

    The first source is the main file, and gives the language. Of the rest, headers and files
    in other languages are passed over. Raises CompileError or MissingToolchain.
    """
    if not options.settings.file:  # as for a checker, which uses the library but runs on no site
        options = options._replace(settings=settings_for(sources[0])._replace(site=Site()))
    language = language_of(sources[0])
    others = [path for path in sources[1:] if is_source(path) and language_of(path) == language]
    if language.run:
        from harness.languages.plain import build

        return build(language, [sources[0], *others], limits, options, cleanup)
    module = import_module(language.module)
    command: Command = module.build([sources[0], *others], limits, options, cleanup)
    return command
