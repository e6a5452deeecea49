"""Builds a Kotlin program into a jar, which is then started as a Java program is."""

import os
import re
import shutil
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from harness.errors import CompileError, MissingToolchain
from harness.languages.command import Command
from harness.languages.installed import clean_environment
from harness.languages.java.build import jvm_command
from harness.languages.plain import Compilation
from harness.languages.source import Source, read_whole_source
from harness.languages.table import language_of
from harness.model.case import Limits
from harness.model.program import BuildOptions

# The JVM's flags suit a short run, and nearly halve the compiler's time.
_COMPILE = (
    "kotlinc -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Xss64m -J-Xmx2g"
    " -nowarn -include-runtime -d program.jar {sources}"
)
_LOCALE = ("LC_ALL", "C.UTF-8")  # or a JVM cannot open every path


class _Kotlinc(Compilation):
    def errors_of_toolchain(self, errors: str) -> str:
        """An error at a line shows that the compiler works, which spares a slow second start."""
        return "" if re.search(r":\d+:\d+: error", errors) else super().errors_of_toolchain(errors)


def build(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    language = language_of(sources[0])
    language = language._replace(compile=_COMPILE, environment=(_LOCALE, *language.environment))
    source = read_whole_source(sources[0])
    jar = _Kotlinc(language, sources, options, cleanup).folder() / "program.jar"
    start = _find_java(language.install), "-cp", str(jar), _main_class(jar, source)
    environment = clean_environment() | dict(language.environment)
    return jvm_command(start, environment, source, "solution0.kt", limits, options)


def _find_java(install: str) -> str:
    """Finds java where kotlinc does: in JAVA_HOME, or else on the PATH."""
    home = os.environ.get("JAVA_HOME")
    if java := (home and shutil.which(f"{home}/bin/java")) or shutil.which("java"):
        return os.path.abspath(java)
    raise MissingToolchain(f"kotlin needs java, which is not there; install it ({install})")


def _main_class(jar: Path, source: Source) -> str:
    """Finds the class to start. The jar names it, unless the program has several mains or none."""
    with zipfile.ZipFile(jar) as archive:
        manifest = archive.read("META-INF/MANIFEST.MF").replace(b"\r\n ", b"").decode()
        files = [name for name in archive.namelist() if name.endswith("Solution0Kt.class")]
    if named := re.search(r"Main-Class: (\S+)", manifest):
        return named[1]
    if files and re.search(r"(?m)^fun main\(", source.code):
        return files[0].removesuffix(".class").replace("/", ".")
    raise CompileError(f"{source.path}: it needs one fun main(), outside any class")
