"""Asks git which files it ignores, and which differ from a revision.

Paths are real ones, as git spells them. They are strings, since thousands of Paths are slow.
"""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from harness.errors import InputError
from harness.model.formatting import show

_SYMBOLIC_LINK_MODE = "120000"
_real_folder = lru_cache(maxsize=1024)(os.path.realpath)


@dataclass(frozen=True)
class Difference:
    """How a work tree differs from a revision."""

    changed: set[str]  # edited, added or deleted; a submodule stands for all that is in it
    deleted: set[str]
    tracked: set[str]
    links: set[str]


def real_place(path: Path | str) -> str:
    """Makes a path absolute, and follows the links in it but for one that is the file itself."""
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(_real_folder(folder), name)


def with_parents(path: str) -> Iterator[str]:
    yield path
    while path != (parent := os.path.dirname(path)):
        yield (path := parent)


def work_tree_of(folder: str) -> str | None:
    """The top of the checkout that holds this folder."""
    tops = (each for each in with_parents(folder) if os.path.lexists(os.path.join(each, ".git")))
    return next(tops, None)


def ignored_in(work_tree: str) -> set[str]:
    """Lists the ignored files. A folder stands for all that is in it."""
    return _paths(
        work_tree, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory"
    )


def difference_from(work_tree: str, revision: str) -> Difference:
    """Counts work that is not committed, and new files unless git ignores them."""
    tree = _tree_named(work_tree, revision)
    diff = "diff", "--name-only", "--no-renames", "--no-relative", "--ignore-submodules=none", tree
    new = _paths(work_tree, "ls-files", "--others", "--exclude-standard")
    modes = {}
    for line in _lines(work_tree, "ls-files", "--stage"):
        details, _, name = line.partition("\t")
        modes[os.path.join(work_tree, name)] = details.split()[0]
    changed = _paths(work_tree, *diff) | new
    return Difference(
        changed,
        deleted={path for path in changed if not os.path.lexists(path)},
        tracked=set(modes),
        links={path for path, mode in modes.items() if mode == _SYMBOLIC_LINK_MODE},
    )


def _tree_named(work_tree: str, revision: str) -> str:
    done = _run(work_tree, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}")
    if done.returncode == 0:
        return done.stdout.decode().strip()
    is_shallow = _output(work_tree, "rev-parse", "--is-shallow-repository").strip() == "true"
    hint = "; this clone is shallow, so fetch it first" if is_shallow else ""
    raise InputError(f"git knows no revision {show(revision, 60)}{hint}")


def _paths(work_tree: str, command: str, *arguments: str) -> set[str]:
    names = _lines(work_tree, command, *arguments)
    return {os.path.join(work_tree, name.rstrip("/")) for name in names}


def _lines(work_tree: str, command: str, *arguments: str) -> list[str]:
    return _output(work_tree, command, "-z", *arguments, "--").split("\0")[:-1]


def _output(work_tree: str, *arguments: str) -> str:
    done = _run(work_tree, *arguments)
    if done.returncode:
        raise InputError(f"git failed: {os.fsdecode(done.stderr).strip()}", Path(work_tree))
    return os.fsdecode(done.stdout)


def _run(work_tree: str, *arguments: str) -> "subprocess.CompletedProcess[bytes]":
    # A git hook is given these, with paths that hold only in its own folder and repository.
    for_hooks = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {name: value for name, value in os.environ.items() if name not in for_hooks}
    try:
        return subprocess.run(
            ["git", "-C", work_tree, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment,
        )
    except OSError as error:
        raise InputError(f"cannot run git: {error.strerror}") from None
