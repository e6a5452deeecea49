"""Keeps generated cases of a call in one file, whose header tells that nobody has edited it."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.files.text import MAX_FILE_BYTES, check_writable, read_text, write_file
from harness.interfaces.call.signature import Signature
from harness.model.case import Case
from harness.model.formatting import MB
from harness.sources.classes.case_writer import format_cases

_OPENING = "# cpjudge generate "
_HEADER = re.compile(r"# (cpjudge generate .*)\n#.* (\w+)\n")


@dataclass(frozen=True)
class GeneratedFile:
    name: str  # of the problem
    folder: Path
    signature: Signature

    @property
    def default_path(self) -> Path:
        return self.folder / "generated.yaml"

    def groups(self) -> set[str]:
        return {path.stem for path in self.folder.glob("*.y*ml") if _opens_with_command(path)}

    def command_behind(self, path: Path) -> str | None:
        check_writable(path)
        if not path.is_file() or not (text := read_text(path)).strip():
            return None
        header = _HEADER.match(text)
        if (
            header
            and header[2] == _checksum(text[header.end() :])
            and self._is_own(header[1], path)
        ):
            return header[1]
        cause = f"it is not as generate wrote it for {self.name}; remove it, or use another --out"
        raise InputError(cause, path)

    def text(self, cases: Sequence[Case], command: str, source: str) -> bytes:
        body = format_cases(cases, self.signature)
        origin = f"Written by that command, with the answers of {source}."
        data = f"# {command}\n# {origin} Checksum of the rest: {_checksum(body)}\n{body}".encode()
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"the file would be over {MAX_FILE_BYTES // MB} MB; lower --count")
        return data

    def write(self, path: Path, cases: Sequence[Case], command: str, source: str) -> None:
        write_file(path, self.text(cases, command, source))

    def _is_own(self, command: str, path: Path) -> bool:
        """Whether the file is of this problem, and not another's."""
        names_it = re.search(rf"[ /]({self.name}|{re.escape(self.folder.name)})'? --", command)
        return bool(names_it) or path.resolve().parent == self.folder.resolve()


def _opens_with_command(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(len(_OPENING)) == _OPENING


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"
