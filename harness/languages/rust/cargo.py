"""Runs cargo, offline, on a stand-in for the user's package.

The stand-in is a scratch folder of links with a manifest of its own. So cargo writes no lock file
beside the user's, and a dependency that cannot be had can be left out.
"""

import os
import re
import shutil
from collections.abc import Collection
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path

from harness.errors import CompileError, MissingToolchain
from harness.execution.tools import Tools
from harness.files.locks import locked
from harness.files.text import read_bytes
from harness.languages.builder import COMPILE_LIMITS, Builder, first_messages, read_dependencies
from harness.languages.cache import Inputs, key_of
from harness.languages.installed import output_of
from harness.languages.language import Language
from harness.languages.rust.modules import ModuleFinder
from harness.languages.rust.package import MANIFEST, PROGRAM, Package, Table
from harness.model.case import Limits
from harness.model.program import BuildOptions

_LIMITS = Limits(seconds=900, memory_bytes=COMPILE_LIMITS.memory_bytes)  # for all crates, once
_VARIABLES = {"CARGO_NET_OFFLINE": "true", "CARGO_TERM_COLOR": "never", "RUSTUP_AUTO_INSTALL": "0"}


class CargoBuild:
    def __init__(
        self,
        language: Language,
        source: Path,
        package: Package,
        options: BuildOptions,
        cleanup: ExitStack,
    ) -> None:
        self._language, self._source, self._package = language, source, package
        self._main = os.path.abspath(source)
        self._cleanup = cleanup
        self._builder = Builder(cleanup, _VARIABLES | dict(language.environment))
        self._flags = ["-Awarnings", *(f"--cfg={macro}" for macro in options.macros)]
        self._profile: Table = {}
        if options.debug:
            self._profile |= {"debug-assertions": True, "overflow-checks": True}
        if options.debugger:
            self._profile |= {"opt-level": 0, "debug": True, "strip": False}

    def folder(self) -> Path:
        """The folder that holds the program, from the cache if it is there."""
        variables = {k: v for k, v in os.environ.items() if k.startswith(("CARGO_", "RUST"))}
        version = output_of(["env", "RUSTUP_AUTO_INSTALL=0", "rustc", "-V"], self._package.folder)
        settings = self._package, self._flags, self._profile, sorted(variables.items())
        key = key_of(version, settings, self._main, read_bytes(self._source))
        folder = self._builder.built(key, self._make)
        self._builder.check_runnable(folder / "program")
        return folder

    def _make(self, folder: Path) -> Inputs:
        package, scratch = self._package, self._builder.scratch
        self._tools = Tools(self._cleanup, self._builder.environment, _LIMITS)
        self._stand_in = scratch / "package"
        self._stand_in.mkdir()
        for entry in package.folder.iterdir():
            if entry.name not in (MANIFEST, "Cargo.lock"):
                (self._stand_in / entry.name).symlink_to(entry)

        finder = ModuleFinder(self._language)
        text = "".join(finder.texts_of([self._main, *finder.follow([self._main], self._main)]))
        self._library = scratch / "empty.rs"
        self._library.touch()
        name = re.escape(package.library_name)
        if package.library.is_file() and re.search(rf"\b({name}\s*::|(use|crate) {name}\b)", text):
            self._library = package.library
            text += "".join(finder.texts_of(finder.library_files_of(package)))
        tree = self._resolve_what_can_be_had(text + finder.read(str(package.build_script)).text)

        local = re.findall(r"(?m)^(\S+) v\S+ (?:\(proc-macro\) )?\(/", tree)
        target = scratch / "target"
        if is_shared := len(local) < len(re.findall(r"(?m)^\S+ v\d", tree)):
            with suppress(OSError):  # other people's crates are built once for all programs
                (kept := self._builder.cache.folder.with_name("cargo")).mkdir(0o777, True, True)
                target = kept if os.access(kept, os.W_OK) else target
        with locked(target) if is_shared else nullcontext():
            if is_shared:  # cargo goes by the time of a change, which a restored file may lack
                names = (f"--package={name}" for name in set(local))
                self._cargo("clean", "--release", f"--target-dir={target}", *names)
            program = self._build(target, local)
            shutil.copy(program, folder / "program")
            read = [each.resolve() for each in read_dependencies(program.with_suffix(".d"))]
        home = os.getenv("CARGO_HOME") or os.path.expanduser("~/.cargo")
        settings = [
            file for each in package.with_local_packages() for file in each.settings_files()
        ]
        return Inputs(
            [each for each in read if not each.is_relative_to(scratch.resolve())],
            {*settings, f"{home}/config.toml", str(package.library), str(package.build_script)},
        )

    def _resolve_what_can_be_had(self, text: str) -> str:
        """Keeps all dependencies if cargo has them, and else those that it has and `text` names.

        Returns the list of crates that they come to.
        """
        crates = list(self._package.dependencies())
        is_resolved, tree = self._resolve(crates)
        if not is_resolved:
            words = set(re.findall(r"\w+", text))  # the crate of ac-library-rs is ac_library
            names = {name: name.replace("-", "_") for name in crates}
            named = (
                name for name, word in names.items() if {word, word.removesuffix("_rs")} & words
            )
            is_resolved, tree = self._resolve([each for each in named if self._resolve([each])[0]])
        if not is_resolved:
            raise self._refusal(tree)
        return tree

    def _resolve(self, crates: Collection[str]) -> tuple[bool, str]:
        manifest = self._package.manifest_for(self._main, crates, self._library, self._profile)
        (self._stand_in / MANIFEST).write_text(manifest, encoding="utf-8")
        with suppress(FileNotFoundError):
            shutil.copyfile(self._package.root / "Cargo.lock", self._stand_in / "Cargo.lock")
        return self._cargo("tree", "--prefix=none", "--edges=normal,build")

    def _build(self, target: Path, local: Collection[str]) -> Path:
        # The first reaches every crate, unless RUSTFLAGS is set. The last reaches the program.
        flags = f"--config=build.rustflags={self._flags}", "--", *self._flags
        what = "--release", f"--bin={PROGRAM}", f"--target-dir={target}"
        is_built, messages = self._cargo("rustc", *what, *flags)
        if is_built:
            programs = *target.glob(f"release/{PROGRAM}"), *target.glob(f"*/release/{PROGRAM}")
            return max(programs, key=os.path.getmtime)
        if missing := re.search(self._language.missing_library, messages):
            crate = missing[0].split("`")[-2]
            advice = "list it in Cargo.toml, and run cargo fetch in that folder"
            raise MissingToolchain(f"cargo does not have the crate {crate}; {advice}")
        failed = re.search(r"\n*error: could not compile `(.*?)`.*", messages)
        if not failed or failed[1] not in local or "error: linker" in messages:
            raise self._refusal(messages)
        messages = messages.replace(failed[0], "").replace(self._main, str(self._source))
        raise CompileError(first_messages(messages))

    def _cargo(self, command: str, *arguments: str) -> tuple[bool, str]:
        """Runs in the user's folder, from which cargo finds its settings and vendored crates."""
        manifest = f"--manifest-path={self._stand_in / MANIFEST}"
        words = [shutil.which("cargo") or "cargo", command, "--quiet", manifest, *arguments]
        execution = self._tools.run(words, self._package.folder)
        messages = execution.output.replace(str(self._stand_in), str(self._package.folder))
        return execution.exit_status == 0, messages.rstrip()

    def _refusal(self, messages: str) -> MissingToolchain:
        cause = f"cargo cannot build this package\n{first_messages(messages)}"
        return MissingToolchain(cause, self._package.folder / MANIFEST)
