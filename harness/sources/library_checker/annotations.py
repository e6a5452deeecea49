"""Reads what a library's test file says of itself, in macros or in comments.

#define PROBLEM "https://judge.yosupo.jp/problem/unionfind"
# verification-helper: PROBLEM https://judge.yosupo.jp/problem/unionfind
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from harness.errors import InputError
from harness.files.repository_settings import settings_for
from harness.languages.table import language_of
from harness.model.formatting import show

_NAME = r"(PROBLEM|ERROR|IGNORE|STANDALONE)\b"
_VALUE = r"""[ \t]*"?([^\s"]*)"""
_MACRO = re.compile(rf"(?m)^[ \t]*#[ \t]*define[ \t]+{_NAME}{_VALUE}")
_COMMENT = re.compile(
    rf"(?m)^\W*(?:verif(?:ication|y)-helper|competitive-verifier):\s*{_NAME}{_VALUE}"
)
_COMMENTED_ADDRESS = re.compile(r"""(?m)^\W+(?:define\s+)?(PROBLEM)\b:?\s*"?(https?://[^\s"]+)""")
_CONDITION = re.compile(r"(?m)^[ \t]*#[ \t]*(if|endif)")


class Annotations(NamedTuple):
    address: str = ""  # of its problem
    error: float | None = None  # that numbers may have
    is_ignored: bool = False
    is_standalone: bool = False  # it reads no input, and passes by ending well


def read_annotations(path: Path, text: str) -> Annotations | None:
    """Gives None for a file that names no problem's address, and does not stand alone."""
    text = text.replace("\\\n", " ")
    comments = dict(_COMMENT.findall(text))
    stated = dict(_COMMENTED_ADDRESS.findall(text)) | _macros_of(path, text) | comments
    address = stated.get("PROBLEM", "")
    if not re.match("https?://", address):  # as in USACO's #define PROBLEM "milk"
        address = ""
    is_standalone = "STANDALONE" in comments or (
        "STANDALONE" in stated and ".test" in path.suffixes
    )
    if not (address or is_standalone):
        return None
    error = _allowed_error(stated["ERROR"], path, text) if "ERROR" in stated else None
    return Annotations(address, error, "IGNORE" in stated, is_standalone)


def _macros_of(path: Path, text: str) -> dict[str, str]:
    """Asks the preprocessor, which is slow, only if one of the macros stands under an #if."""
    macros = list(_MACRO.finditer(text))
    is_conditional = any(_depth_of_conditions(text[: each.start()]) for each in macros)
    if is_conditional and language_of(path).imports == "c":
        from harness.languages.cpp.headers import HeaderFinder

        finder = HeaderFinder(language_of(path)).under(settings_for(path))
        macros = list(_MACRO.finditer(finder.defined_macros(os.path.abspath(path)) or text))
    return {each[1]: each[2] for each in macros}


def _depth_of_conditions(text: str) -> int:
    words = _CONDITION.findall(text)
    return words.count("if") - words.count("endif")


def _allowed_error(value: str, path: Path, text: str) -> float | None:
    """Programs name other things ERROR too, so only a number counts."""
    try:
        error = float(value)
    except ValueError:
        return None
    if not 0 <= error <= 1:
        line = text.count("\n", 0, text.find("ERROR")) + 1
        raise InputError(f"ERROR is a tolerance from 0 to 1, not {show(value, 40)}", path, line)
    return error
