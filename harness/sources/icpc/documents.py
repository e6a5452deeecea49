"""Reads the YAML files of a package, and lists its folders."""

import math
import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from harness.errors import InputError
from harness.files.nodes import Node
from harness.model.formatting import show

Fields = dict[str, Node]

NAME_RULE = "the format ignores a name that begins with - or has more than a-z A-Z 0-9 _ . -"
_LEGAL_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


def fields_of(node: Node | None, what: str, known: Collection[str] | None = None) -> Fields:
    """Returns a mapping's entries, less those without a value. By default any key is known."""
    if node is None or _is_null(node):
        return {}
    if known is None:
        known = {key.as_text("a key") for key in node.items[::2]} if node.is_mapping else ()
    return {key: value for key, value in node.fields(what, known).items() if not _is_null(value)}


def words_of(node: Node | None, what: str) -> list[str]:
    """Reads a list of words, or one string with spaces between them."""
    if node is None:
        return []
    if (items := node.as_list()) is None:
        return node.as_text(what).split()
    return [item.as_text(f"each of {what}") for item in items]


def one_of(node: Node | None, key: str, words: Sequence[str]) -> str:
    """Reads a word. The first is the default."""
    word = node.as_text(key) if node else words[0]
    if node and word not in words:
        raise node.error(f"{key} is {' or '.join(words)}, not {show(word, 40)}")
    return word


def positive_number(text: str, what: str, line: int | None = None) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise InputError(f"{what} must be a number above 0, not {text.strip()[:40]!r}", line=line)
    return number


def numbers_of(node: Node | None, what: str, count: int) -> list[float]:
    """Reads one finite number, or a range of two, whose ends may be inf. No node gives none."""
    if node is None:
        return []
    try:
        numbers = [float(word.replace(".inf", "inf")) for word in words_of(node, what)]
    except ValueError:
        numbers = []
    if count == 1 and not (len(numbers) == 1 and math.isfinite(numbers[0])):
        raise node.error(f"{what} must be a number, not {node.describe()}")
    if count == 2 and not (len(numbers) == 2 and numbers[0] <= numbers[1]):
        raise node.error(f"{what} must be two numbers, the lower first, not {node.describe()}")
    return numbers


def entries_in(folder: Path) -> list[Path]:
    """Lists a folder, if it is there, without the names that the format ignores."""
    return [path for path in _visible_in(folder) if _LEGAL_NAME.fullmatch(path.name)]


def misnamed_in(folder: Path) -> list[Path]:
    """Lists what the format ignores in a folder, though its author may not mean it to."""
    return [path for path in _visible_in(folder) if not _LEGAL_NAME.fullmatch(path.name)]


def misnamed_under(folder: Path) -> list[Path]:
    """Does the same at any depth. files_under() must have refused a circle of links."""
    inner = filter(Path.is_dir, entries_in(folder))
    return [*misnamed_in(folder), *(path for each in inner for path in misnamed_under(each))]


def _visible_in(folder: Path) -> list[Path]:
    try:
        names = os.listdir(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", folder) from None
    return [folder / name for name in sorted(names) if not name.startswith((".", "__pycache"))]


def files_under(path: Path, above: tuple[Path, ...] = ()) -> list[Path]:
    """Lists the files of a folder and of those below it, following links. A file is itself."""
    if not os.path.isdir(path):
        return [path]
    real_path = path.resolve()
    if real_path in above:
        raise InputError("this link leads back to a folder that holds it", path)
    return [file for entry in entries_in(path) for file in files_under(entry, (*above, real_path))]


def _is_null(node: Node) -> bool:
    return not node.quoted and node.text in ("", "~", "null")
