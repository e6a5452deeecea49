"""Runs cargo, offline, on a stand-in for the user's package.

The stand-in is a scratch folder of links with a manifest of its own. So cargo writes no lock file
beside the user's, and a dependency that cannot be had can be left out.
"""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from harness.errors import CompileError, MissingToolchain
from harness.files.locks import locked
from harness.files.text import read_bytes
from harness.languages.builder import COMPILE_LIMITS, Builder, first_messages, read_dependencies
from harness.languages.cache import Inputs, key_of
from harness.languages.installed import output_of
from harness.languages.language import Language
from harness.languages.rust.modules import ModuleFinder
from harness.languages.rust.package import MANIFEST, PROGRAM, Package, Table, uses_crate
from harness.model.case import Limits
from harness.model.formatting import MB
from harness.model.program import BuildOptions

_LIMITS = Limits(seconds=600, memory_bytes=COMPILE_LIMITS.memory_bytes)  # for all crates, once
_MOST_CRATE_BYTES = 2048 * MB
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
        self._builder = Builder(cleanup, _VARIABLES | dict(language.environment), _LIMITS)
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
        self._stand_in, self._target = scratch / "package", scratch / "target"
        self._stand_in.mkdir()
        self._target.mkdir()  # so that cargo keeps there what it learns of rustc
        for entry in package.folder.iterdir():
            if entry.name not in (MANIFEST, "Cargo.lock"):
                (self._stand_in / entry.name).symlink_to(entry)
        crates = self._resolve_what_can_be_had()
        local = re.findall(r"(?m)^(\S+) v\S+ (?:\(proc-macro\) )?\(/", crates)
        has_others = len(local) < len(re.findall(r"(?m)^\S+ v\d", crates))
        with self._shared_target(local) if has_others else nullcontext():
            program = self._build(local)
            shutil.copy(program, folder / "program")
            read = [each.resolve() for each in read_dependencies(program.with_suffix(".d"))]
        home = os.getenv("CARGO_HOME") or os.path.expanduser("~/.cargo")
        looked_for, is_whole = {f"{home}/config.toml"}, True
        for each in package.with_local_packages():
            looked_for.update(each.settings_files(), map(str, (each.library, each.build_script)))
            if each.build_script.is_file():  # unless it lists what it reads, that may be anything
                is_whole &= b"rerun-if-changed" in read_bytes(each.build_script)
        read = [file for file in read if not file.is_relative_to(scratch.resolve())]
        return Inputs(read, looked_for, is_whole)

    @contextmanager
    def _shared_target(self, local: Collection[str]) -> Iterator[None]:
        """Builds in the cache, where other people's crates are compiled once for all programs."""
        shared = self._builder.cache.folder.with_name("cargo")
        with suppress(OSError):
            shared.mkdir(parents=True)
        if os.access(shared, os.W_OK):
            self._target = shared
        with locked(self._target):
            _empty_if_too_large(self._target)
            # Cargo goes by the date of a change, and so would miss a restored file.
            self._cargo("clean", "--release", *(f"--package={name}" for name in set(local)))
            yield

    def _resolve_what_can_be_had(self) -> str:
        """Keeps all dependencies if cargo has them, and else those that it has and the code names.

        Returns the list of crates that they come to.
        """
        package, finder = self._package, ModuleFinder(self._language)
        files = {self._main, *finder.follow([self._main], self._main)}
        texts = finder.texts_of(files)
        self._uses_library = any(uses_crate(text, package.library_name) for text in texts)
        is_resolved, crates = self._resolve(package.dependencies())
        if not is_resolved:
            files |= finder.library_files_of(package) if self._uses_library else set()
            texts = finder.texts_of([*files, str(package.build_script)])
            words = set(re.findall(r"\w+", " ".join(texts)))
            named = (each for each in package.dependencies() if words & _names_in_code(each))
            is_resolved, crates = self._resolve([n for n in named if self._resolve([n])[0]])
        if not is_resolved:
            raise self._refusal(crates)
        return crates

    def _resolve(self, crates: Collection[str]) -> tuple[bool, str]:
        manifest = self._package.manifest_for(self._main, crates, self._uses_library, self._profile)
        (self._stand_in / MANIFEST).write_text(manifest, encoding="utf-8")
        with suppress(FileNotFoundError):
            shutil.copyfile(self._package.root / "Cargo.lock", self._stand_in / "Cargo.lock")
        return self._cargo("tree", "--prefix=none", "--edges=normal,build")

    def _build(self, local: Collection[str]) -> Path:
        # The first reaches every crate, unless RUSTFLAGS is set. The last reaches the program.
        flags = f"--config=build.rustflags={self._flags}", "--", *self._flags
        is_built, messages = self._cargo("rustc", "--release", f"--bin={PROGRAM}", *flags)
        if is_built:  # it lies deeper if the user's settings name a platform
            return max(self._target.glob(f"**/release/{PROGRAM}"), key=os.path.getmtime)
        if missing := re.search(self._language.missing_library, messages):
            crate = missing[0].split("`")[-2]
            advice = "list it in Cargo.toml, and run cargo fetch in that folder"
            raise MissingToolchain(f"cargo does not have the crate {crate}; {advice}")
        failed = re.search(r"\n*error: could not compile `(.*?)`.*", messages)
        if not failed or failed[1] not in local or "error: linker" in messages:
            raise self._refusal(messages)
        messages = messages.replace(failed[0], "").replace(self._main, str(self._source))
        raise CompileError(first_messages(messages.replace(f"{Path.cwd()}/", "")))

    def _cargo(self, command: str, *arguments: str) -> tuple[bool, str]:
        """Runs in the user's folder, from which cargo finds its settings and vendored crates."""
        folder, manifest = self._package.folder, f"--manifest-path={self._stand_in / MANIFEST}"
        cargo = "/usr/bin/env", f"CARGO_TARGET_DIR={self._target}", "cargo", command, "--quiet"
        succeeded, output = self._builder.run(*cargo, manifest, *arguments, folder=folder)
        return succeeded, output.replace(str(self._stand_in), str(folder))

    def _refusal(self, messages: str) -> MissingToolchain:
        cause = f"cargo cannot build this package\n{first_messages(messages)}"
        return MissingToolchain(cause, self._package.folder / MANIFEST)


def _empty_if_too_large(target: Path) -> None:
    """Drops all the compiled crates, since cargo does not record which are still in use."""
    if sum(path.lstat().st_size for path in target.rglob("*")) > _MOST_CRATE_BYTES:
        for folder in target.iterdir():
            shutil.rmtree(folder, ignore_errors=True)


def _names_in_code(dependency: str) -> set[str]:
    """Code says im_rc for im-rc, but ac_library for ac-library-rs."""
    return {name.replace("-", "_") for name in (dependency, dependency.removesuffix("-rs"))}
