"""Finds the JDK, and compiles with it."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.languages.builder import Builder, first_messages
from harness.languages.cache import key_of
from harness.languages.source import Source, clean_environment

_INSTALL = (
    "install JDK 11 or newer (Debian, Ubuntu: apt install default-jdk-headless; "
    "macOS: brew install openjdk)"
)
# Tuned for a short run. Without UsePerfData, a killed JVM leaves no file behind.
_FLAGS = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xss64m"]
_FLAGS += ["-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-proc:none", "-nowarn"]
_FLAGS += ["-XDstringConcat=inline"]  # or the first + on strings costs a case 30 ms
_TYPE_OR_BRACE = re.compile(
    r"[{}]|\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)"
)


class Jdk:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._javac = _find_javac()
        self.java = self._javac.with_name("java")
        if not os.access(self.java, os.X_OK):
            self.java = Path(shutil.which("java") or self.java)
        self._key = key_of(self._javac, _version_of(self._javac), _FLAGS)

    def driver_classes(self) -> Path:
        files = sorted(Path(__file__).parent.glob("*.java"))

        def recipe(folder: Path) -> list[Path]:
            if messages := self._compile(files, folder):
                raise InputError(f"this JDK does not work; {_INSTALL}\n{first_messages(messages)}")
            return []

        return self._builder.built(key_of(self._key, [f.read_bytes() for f in files]), recipe)

    def classes(self, source: Source) -> Path:
        def recipe(folder: Path) -> list[Path]:
            copy = self._builder.scratch / f"{_public_class(source)}.java"
            copy.write_text(source.unicode_text, encoding="utf-8")
            if messages := self._compile([copy], folder):
                raise CompileError(first_messages(messages.replace(str(copy), str(source.path))))
            return []

        return self._builder.built(key_of(self._key, source.text), recipe)

    def _compile(self, files: list[Path], folder: Path) -> str | None:
        # The class path is the empty output folder, so that no neighbouring file is pulled in.
        places = "-cp", folder, "-d", folder
        succeeded, messages = self._builder.run(self._javac, *_FLAGS, *places, *files)
        return None if succeeded else messages


def _public_class(source: Source) -> str:
    """The name that javac wants the file to have."""
    depth = 0
    for match in _TYPE_OR_BRACE.finditer(source.code):
        if match[1] and not depth:
            return match[1]
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return "Solution"


def _find_javac() -> Path:
    home = os.environ.get("JAVA_HOME")
    if javac := shutil.which("javac", path=os.path.join(home, "bin") if home else None):
        resolved = Path(javac).resolve()
        return resolved if resolved.name == "javac" else Path(javac).absolute()
    if home:
        raise InputError(f"JAVA_HOME is {home}, which has no bin/javac; unset it, or {_INSTALL}")
    raise InputError(f"there is no javac; {_INSTALL}")


def _version_of(javac: Path) -> bytes:
    """Asking javac takes 200 ms, so that is only for a shim with no JDK around it."""
    with suppress(OSError):
        return (javac.parents[1] / "release").read_bytes()
    with suppress(OSError, subprocess.CalledProcessError):
        command = [str(javac), "-version"]
        return subprocess.check_output(command, stderr=subprocess.STDOUT, env=clean_environment())
    raise InputError(f"{javac} does not run; {_INSTALL}")
