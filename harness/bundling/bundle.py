"""What bundling gives, in any language."""

from typing import NamedTuple


class Bundle(NamedTuple):
    data: bytes
    parts: tuple[str, ...] = ()  # the paths of the files that went in, beside the solution
    notes: tuple[str, ...] = ()  # what it leaves out, which the user should know
    fenced: bytes = b""  # the text to judge, where only code can keep the user's files away
    may_lack: tuple[str, ...] = ()  # files that cannot go in, and are to blame if it fails alone
    needs_package: bool = False  # it is the solution itself, whose crates only its package has
