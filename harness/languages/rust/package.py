"""Reads a Cargo package's manifest, and makes from it one that builds a single file."""

import json
import os
import re
import tomllib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from harness.errors import InputError
from harness.files.text import read_text

Table = dict[str, Any]

MANIFEST = "Cargo.toml"
PROGRAM = "cpjudge-solution"  # the name of the one target that is built
_DEPENDENCY_TABLES = ("dependencies", "build-dependencies")
_NO_LIBRARY = {"name": "cpjudge_nothing", "path": str(Path(__file__).with_name("nothing.rs"))}
_TOOL_SETTINGS = (".cargo/config.toml", ".cargo/config", "rust-toolchain.toml", "rust-toolchain")


class Package(NamedTuple):
    """Each `path` in its tables is absolute."""

    folder: Path
    manifest: Table
    root: Path  # its workspace's folder, or else its own
    root_manifest: Table

    @property
    def library(self) -> Path:
        """The first file of its lib target, which may not be there."""
        return Path(self.manifest.get("lib", {}).get("path", self.folder / "src/lib.rs"))

    @property
    def library_name(self) -> str:
        name = self.manifest.get("lib", {}).get("name", self.manifest["package"].get("name"))
        return str(name).replace("-", "_")

    @property
    def build_script(self) -> Path:
        named = self.manifest["package"].get("build")
        return self.folder / (named if isinstance(named, str) else "build.rs")

    def dependencies(self) -> dict[str, str | None]:
        """Each dependency's name, with its folder if it is given by a path."""
        shared, found = self.root_manifest.get("workspace", {}).get("dependencies", {}), {}
        for part in (self.manifest, *self.manifest.get("target", {}).values()):
            for kind in _DEPENDENCY_TABLES:
                for name, entry in part.get(kind, {}).items():
                    if isinstance(entry, dict) and entry.get("workspace"):
                        entry = shared.get(name)
                    found[name] = _path_of(entry)
        return found

    def patches(self) -> list[str | None]:
        """The folders that stand in for other people's crates."""
        sources = self.root_manifest.get("patch", {}).values()
        return [_path_of(entry) for source in sources for entry in source.values()]

    def with_local_packages(self) -> list["Package"]:
        """This package, and those that it reaches by a path or by a patch."""
        found = [self]
        for package in found:  # it grows meanwhile
            for folder in filter(None, (*package.dependencies().values(), *self.patches())):
                if (other := package_in(Path(folder))) and other not in found:
                    found.append(other)
        return found

    def settings_files(self) -> Iterator[str]:
        """The files that tell cargo how to build it, whether they are there or not."""
        yield from (f"{self.folder}/{MANIFEST}", f"{self.root}/{MANIFEST}")
        yield f"{self.root}/Cargo.lock"
        for folder in (self.folder, *self.folder.parents):
            yield from (str(folder / name) for name in _TOOL_SETTINGS)

    def manifest_for(
        self, main: str, crates: Collection[str], with_library: bool, profile: Table
    ) -> str:
        """A manifest that stands alone, with one program and only these of the dependencies.

        A lib target that the program does not use is left out too, as it may need the others.
        """
        left_out = self.dependencies().keys() - set(crates)

        def dependencies_in(part: Table) -> Table:
            return {
                kind: {name: each for name, each in part.get(kind, {}).items() if name in crates}
                for kind in _DEPENDENCY_TABLES
            }

        def is_kept(feature: str) -> bool:  # as in dep:rand, rand/std or rand?/std
            return feature.removeprefix("dep:").partition("/")[0].rstrip("?") not in left_out

        own, root = self.manifest, self.root_manifest
        library = own.get("lib", {}) | {"path": str(self.library)}
        release = root.get("profile", {}).get("release", {}) | profile
        made = {
            "package": _without(own["package"], "workspace", "default-run") | {"autobins": False},
            "workspace": _without(root.get("workspace", {}), "members", "default-members"),
            "bin": [{"name": PROGRAM, "path": main}],
            "lib": library if with_library and self.library.is_file() else _NO_LIBRARY,
            "features": {
                name: list(filter(is_kept, parts))
                for name, parts in own.get("features", {}).items()
            },
            **dependencies_in(own),
            "target": {name: dependencies_in(each) for name, each in own.get("target", {}).items()},
            "patch": root.get("patch", {}),
            "profile": {"release": release},
        }
        return "".join(f"{key} = {_as_toml(value)}\n" for key, value in made.items())


def uses_crate(code: str, name: str) -> bool:
    word = re.escape(name.replace("-", "_"))
    return bool(re.search(rf"\b({word}\s*::|(use|crate) {word}\b)", code))


def package_of(folder: Path) -> Package | None:
    """The package that a folder lies in, if any. Raises InputError for a broken manifest."""
    nearest = next(
        (each for each in (folder, *folder.parents) if (each / MANIFEST).is_file()), None
    )
    return package_in(nearest) if nearest else None


def package_in(folder: Path) -> Package | None:
    try:
        if package := _read_package(folder):
            # Between them, these visit every value that is read later.
            package.manifest_for("", (), True, {})
            package.patches()
    except (AttributeError, TypeError):
        cause = "a value has the wrong type; cargo check says which"
        raise InputError(cause, folder / MANIFEST) from None
    return package


def _read_package(folder: Path) -> Package | None:
    manifest = _read_manifest(folder)
    if "package" not in manifest:
        return None
    named = manifest["package"].get("workspace")
    for root in [(folder / named).resolve()] if named else [folder, *folder.parents]:
        outer = manifest if root == folder else _read_manifest(root)
        excluded = outer.get("workspace", {}).get("exclude", ())
        if "workspace" in outer and not any(folder.is_relative_to(root / e) for e in excluded):
            return Package(folder, manifest, root, outer)
    return Package(folder, manifest, folder, manifest)


def _read_manifest(folder: Path) -> Table:
    def with_absolute_paths(table: Table) -> Table:
        made = {k: with_absolute_paths(v) if isinstance(v, dict) else v for k, v in table.items()}
        if isinstance(path := table.get("path"), str):
            made["path"] = os.path.normpath(folder / path)
        return made

    path = folder / MANIFEST
    try:
        return with_absolute_paths(tomllib.loads(read_text(path))) if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise InputError(str(error), path) from None


def _path_of(dependency: Table | str | None) -> str | None:
    return dependency.get("path") if isinstance(dependency, dict) else None


def _without(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if key not in keys}


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_toml(k)} = {_as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)
