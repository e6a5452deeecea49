"""Finds the JDK, and compiles with it."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from harness.errors import CompileError, MissingToolchain
from harness.execution.pool import stack_bytes
from harness.languages.builder import Builder, first_messages
from harness.languages.cache import Inputs, key_of
from harness.languages.installed import version_of
from harness.languages.java.declarations import file_name_of
from harness.languages.source import Source, read_whole_source
from harness.model.case import Limits
from harness.model.formatting import MB

_INSTALL = (
    "install JDK 11 or newer (Debian, Ubuntu: apt install default-jdk-headless; "
    "macOS: brew install openjdk)"
)
# Tuned for a short run. Without UsePerfData, a killed JVM leaves no file behind.
_FLAGS = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xss64m"]
_FLAGS += ["-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-g"]
_FLAGS += ["-XDstringConcat=inline"]  # or the first + on strings costs a case 30 ms
_YOUNG_MB = 16


class Jdk:
    def __init__(self, cleanup: ExitStack) -> None:
        self.builder = Builder(cleanup, {"LC_ALL": "C.UTF-8"})  # or a JVM cannot open every path
        self._javac = _find_javac()
        self.java = self._javac.with_name("java")
        if not os.access(self.java, os.X_OK):
            self.java = Path(shutil.which("java") or self.java)
        self.key = key_of(self._javac, _version_of(self._javac), _FLAGS)

    def own_classes(self, files: Sequence[Path]) -> Path:
        """Compiles files of the judge's own, and returns the folder of their classes."""

        def recipe(folder: Path) -> list[Path]:
            if messages := self._compile(files, folder):
                cause = f"this JDK does not work; {_INSTALL}\n{first_messages(messages)}"
                raise MissingToolchain(cause)
            return []

        return self.builder.built(key_of(self.key, [each.read_bytes() for each in files]), recipe)

    def classes(
        self,
        sources: Sequence[Source],
        wider: Callable[[], Inputs] = Inputs,
        library: Sequence[Path] = (),
    ) -> Path:
        """Compiles a solution, and returns the folder of its classes.

        If the sources lack a class, the files that `wider` gives to read are compiled with them.
        `library` are the folders that it searches.
        """

        def recipe(folder: Path) -> Inputs:
            inputs, messages = Inputs(), self._compile_copies(sources, folder)
            if messages and (inputs := wider()).read:
                more = map(read_whole_source, inputs.read)
                messages = self._compile_copies([*sources, *more], folder)
            if messages:
                raise CompileError(first_messages(messages))
            return inputs

        texts = [(file_name_of(source), source.data) for source in sources]
        key = key_of(self.key, os.path.abspath(sources[0].path), texts, library)
        return self.builder.built(key, recipe)

    def _compile_copies(self, sources: Sequence[Source], folder: Path) -> str | None:
        """Compiles copies that are named as javac wants, and returns any errors."""
        scratch = self.builder.scratch
        copies = [scratch / str(index) / file_name_of(each) for index, each in enumerate(sources)]
        for copy, source in zip(copies, sources):
            copy.parent.mkdir(exist_ok=True)
            copy.write_text(source.unicode_text, encoding="utf-8")
        messages = self._compile(copies, folder)
        for copy, source in zip(copies, sources):
            messages = messages and messages.replace(str(copy), str(source.path))
        return messages

    def _compile(self, files: Sequence[Path], folder: Path) -> str | None:
        # The class path is the empty output folder, so that no neighbouring file is pulled in.
        places = "-cp", folder, "-d", folder
        succeeded, messages = self.builder.run(self._javac, *_FLAGS, *places, *files)
        return None if succeeded else messages


def jvm_flags(limits: Limits, debug: bool) -> list[str]:
    """The flags of every JVM that runs a solution, apart from those for its heap."""
    return [
        f"-Xss{stack_bytes(limits)}",
        "-ea" if debug else "-da",
        "-XX:-UsePerfData",
        "-XX:-OmitStackTraceInFastThrow",
        "-XX:StackReservedPages=0",  # or an overflow spends a gigabyte on searching the stack
        *("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Djava.io.tmpdir=."),
    ]


def serial_heap_flags(limits: Limits) -> list[str]:
    """A heap that wastes no room. Its young part comes on top, so one array may take the limit."""
    heap = limits.memory_bytes // MB + _YOUNG_MB
    return ["-XX:+UseSerialGC", f"-Xms{min(heap, 512)}m", f"-Xmx{heap}m", f"-Xmn{_YOUNG_MB}m"]


def _find_javac() -> Path:
    home = os.environ.get("JAVA_HOME")
    if javac := shutil.which("javac", path=os.path.join(home, "bin") if home else None):
        resolved = Path(javac).resolve()
        return resolved if resolved.name == "javac" else Path(javac).absolute()
    if home:
        cause = f"JAVA_HOME is {home}, which has no bin/javac; unset it, or {_INSTALL}"
        raise MissingToolchain(cause)
    raise MissingToolchain(f"there is no javac; {_INSTALL}")


def _version_of(javac: Path) -> str:
    """Reads the JDK's release file. Asking takes 200 ms, so that is for a shim without one."""
    with suppress(OSError):
        return (javac.parents[1] / "release").read_text(errors="replace")
    if (version := version_of([str(javac), "-version"])) is None:
        raise MissingToolchain(f"{javac} does not run; {_INSTALL}")
    return version
