"""Applies a repository's settings to a language: the options of a build, and the template."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from harness.errors import MissingToolchain
from harness.files.repository_settings import settings_for
from harness.files.text import display_path
from harness.languages.table import language_of
from harness.model.program import BuildOptions


def options_for(solution: Path, options: BuildOptions) -> BuildOptions:
    """Adds the settings above a solution, unless the options hold some. A flag beats them."""
    settings = options.settings if options.settings.file else settings_for(solution)
    options = options._replace(settings=settings)
    if options.python or not settings.file or language_of(solution).name != "python":
        return options
    if settings.python and not shutil.which(settings.python):
        cause = f"there is no interpreter {settings.python}; install it, or name one with --python"
        raise MissingToolchain(cause, display_path(settings.file), settings.python_line)
    sites_own = settings.site.python and shutil.which(settings.site.python)
    return options._replace(python=settings.python or sites_own)


def shortfall(language: str, options: BuildOptions, cleanup: ExitStack) -> str:
    """Says what the site has for this language and this machine lacks, if anything."""
    site = options.settings.site
    if language == "python" and site.python and not options.python:
        return f"{site.name} runs {site.python}, which is not installed, so CPython is used"
    if language == "cpp" and site.cpp_standard:
        from harness.languages.cpp import build

        return build.shortfall(options, cleanup)
    return ""


def template_for(place: Path, language: str | None) -> Path | None:
    """The repository's template for a new program there. With no language named, its first."""
    templates = settings_for(place).templates
    return next((each for each in templates if language in (None, language_of(each).name)), None)
