"""The languages that the judge knows."""

from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    debug_allowance: int = 1  # how many times the limits a --debug build gets


LANGUAGES = {
    language.name: language
    for language in (
        Language("python", (".py",)),
        Language("cpp", (".cpp", ".cc", ".cxx", ".c++"), debug_allowance=4),
        Language("java", (".java",)),
    )
}


def language_of(path: Path) -> Language:
    for language in LANGUAGES.values():
        if path.suffix.lower() in language.suffixes:
            return language
    suffixes = ", ".join(language.suffixes[0] for language in LANGUAGES.values())
    raise InputError(f"cannot tell its language; a solution's name ends in {suffixes}", path)


def solutions_in(folder: Path) -> list[Path]:
    suffixes = {suffix for language in LANGUAGES.values() for suffix in language.suffixes}
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in suffixes)
