"""Builds a C# program with the .NET SDK's compiler alone: no project, restore or build server."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness.errors import MissingToolchain
from harness.languages.builder import Builder
from harness.languages.cache import key_of
from harness.languages.command import Command
from harness.languages.installed import clean_environment, version_of
from harness.languages.plain import Compilation
from harness.languages.source import Source, read_whole_source
from harness.languages.table import language_of
from harness.model.case import Limits
from harness.model.formatting import MB, shorten
from harness.model.program import BuildOptions
from harness.model.results import Ending, Execution, Reply

_VARIABLES = {
    "LC_ALL": "C.UTF-8",  # so that a decimal point is a point
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_EnableDiagnostics": "0",  # or a killed program leaves its debugger's pipes behind
    "DOTNET_EnableWriteXorExecute": "0",  # it maps a huge file, which the output limit forbids
}
_FLAGS = "-nologo -noconfig -warn:0 -unsafe -langversion:latest -debug:embedded -out:program.dll"
# What a console project imports by itself.
_USINGS = ("", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks")
_RUNTIME_BYTES = 16 * MB  # of the heap, for the runtime's own objects
_UNKNOWN_NAME = r"(?m)^(.+)\((\d+),\d+\): error CS0246.*?'(\w+)"
_OVERFLOW = "Stack overflow.\n"
_UNHANDLED = r"Unhandled exception\. (.*)\n(?: .*\n)*|Process terminated\.\s+(.*)\n(?:.+\n)*"


class _Sdk(NamedTuple):
    dotnet: str
    compiler: Path
    references: Path  # the folder of the standard library's assemblies
    major: int


class _Csc(Compilation):
    def missing_library(self, errors: str) -> str:
        """An unknown name in a using directive is a library's, unless it is below System."""
        for file, line, name in re.findall(_UNKNOWN_NAME, errors):
            if os.path.isfile(file):
                code = "".join(read_whole_source(Path(file)).code.split("\n")[int(line) - 1 :][:1])
                if using := re.search(rf"\busing\s+(static\s+|\w+\s*=\s*)?{name}[\w.]*;", code):
                    return using[0]
        return super().missing_library(errors)


def build(
    sources: Sequence[Path], limits: Limits, options: BuildOptions, cleanup: ExitStack
) -> Command:
    language = language_of(sources[0])
    sdk = _find_sdk(language.install)
    shared = Builder(cleanup).built(key_of(sdk, _USINGS), partial(_write_shared_files, sdk))
    symbols = [*options.macros, "NET", *(f"NET{n}_0_OR_GREATER" for n in range(5, sdk.major + 1))]
    is_debug = options.debug or options.debugger
    flags = "-define:DEBUG" if is_debug else "-optimize"
    compiler = shlex.join([sdk.dotnet, str(sdk.compiler), f"@{shared}/references"])
    language = language._replace(
        compile=f"{compiler} {_FLAGS} {flags} -define:{';'.join(symbols)} {{sources}}"
        f" {shlex.quote(f'{shared}/Usings.cs')}",
        environment=(*_VARIABLES.items(), *language.environment),
    )
    program = _Csc(language, sources, options, cleanup).folder() / "program.dll"
    heap = {"DOTNET_GCHeapHardLimit": hex(limits.memory_bytes + _RUNTIME_BYTES)}
    return Command(
        (sdk.dotnet, "exec", "--runtimeconfig", f"{shared}/runtimeconfig.json", str(program)),
        clean_environment() | dict(language.environment) | heap,
        limits_own_memory=True,
        diagnose=partial(_diagnose, read_whole_source(sources[0])),
        last_words=_OVERFLOW.encode(),
    )


def _find_sdk(install: str) -> _Sdk:
    """Finds the newest SDK. The launcher lists them itself, without starting an SDK's tools."""
    dotnet = shutil.which("dotnet") or shutil.which(f"{os.getenv('DOTNET_ROOT', '')}/dotnet")
    listed = version_of([dotnet, "--list-sdks"]) if dotnet else None
    for version, major, folder in reversed(re.findall(r"(?m)^((\d+)\S+) \[(.+)\]", listed or "")):
        packs = Path(folder).parent.glob(f"packs/Microsoft.NETCore.App.Ref/{major}.*/ref/net*")
        if dotnet and int(major) >= 6 and (references := max(packs, default=None)):
            compiler = Path(folder, version, "Roslyn/bincore/csc.dll")
            return _Sdk(os.path.abspath(dotnet), compiler, references, int(major))
    raise MissingToolchain(f"csharp needs the .NET SDK, 6 or newer; install it ({install})")


def _write_shared_files(sdk: _Sdk, folder: Path) -> list[Path]:
    """Writes what MSBuild would generate for each project."""
    references = (f'-reference:"{each}"\n' for each in sdk.references.glob("*.dll"))
    (folder / "references").write_text("".join(references), encoding="utf-8")
    (folder / "Usings.cs").write_text("".join(f"global using System{each};\n" for each in _USINGS))
    framework = {"name": "Microsoft.NETCore.App", "version": f"{sdk.major}.0.0-0"}
    runtime = {"framework": framework, "configProperties": {"System.GC.Concurrent": False}}
    (folder / "runtimeconfig.json").write_text(json.dumps({"runtimeOptions": runtime}))
    return []


def _diagnose(source: Source, execution: Execution) -> Reply | None:
    """Reads the exception that ended the process, as one in any thread does."""
    output = execution.output
    if execution.exit_status == 0:
        return None
    if re.search(r"System\.OutOfMemoryException|Out of memory\.", output):
        return Reply(Ending.OUT_OF_MEMORY, message="System.OutOfMemoryException")
    if _OVERFLOW in output:
        return Reply(Ending.RAISED, message="its stack overflowed", noise=(_OVERFLOW,))
    if not (found := re.search(_UNHANDLED, output)):
        return None
    causes = re.findall(r" ---> (.*)", found[0])  # as in a static constructor, or in a task
    frames = re.findall(r" at (?:\S*\.)?(\S+?)\(.* in .*/solution0\.cs:line (\d+)", found[0])
    return Reply(
        Ending.RAISED,
        message=shorten(causes[-1] if causes else found[1] or found[2], 1000),
        trace=source.trace((int(line), _plain_name(method)) for method, line in frames),
        noise=(found[0],),
    )


def _plain_name(method: str) -> str:
    """Undoes the compiler's naming: `<<Main>$>g__Solve|0_0` is Solve, and `<Main>$` is Main."""
    return re.sub(r".*g__(\w+)\|.*|<+(\w+)>.*", r"\1\2", method)
