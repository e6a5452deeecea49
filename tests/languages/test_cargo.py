"""Rust files in Cargo packages. All crates here are local, and cargo is kept offline."""

import os
from pathlib import Path

import pytest
from snippets import output_of

import harness
from harness.errors import CompileError, InputError, MissingToolchain
from harness.languages.dependencies import Dependencies
from harness.languages.rust import cargo
from helpers import cpjudge, require, write, write_tests

slow = pytest.mark.slow
ABSENT = 'no-such-crate = "1"\n'


@pytest.fixture(autouse=True)
def with_cargo():
    require("cargo")


def package(folder, more="", name=None):
    head = f'[package]\nname = "{name or Path(folder).name}"\nversion = "1.0.0"\nedition = "2018"\n'
    return write(f"{folder}/Cargo.toml", head + more)


def library(folder, number, more="", name=None):
    package(folder, more, name)
    return write(f"{folder}/src/lib.rs", f"pub const N: i32 = {number};")


def printing(file, value):
    return write(file, f'fn main() {{ print!("{{}}", {value}); }}')


def vendored(name, number):
    library(f"vendor/{name}", number)
    write(f"vendor/{name}/.cargo-checksum.json", '{"files": {}}')
    sources = '[source.crates-io]\nreplace-with = "here"\n[source.here]\ndirectory = "vendor"'
    write(".cargo/config.toml", sources)


def test_a_program_gets_its_crates_and_nothing_is_written_beside_it():
    vendored("shop", 100)
    library("my lib", 20, name="mine")
    library("p", 3, '[dependencies]\nshop = "1"\nmine = { path = "../my lib" }')
    main = printing("p/src/bin/a.rs", "shop::N + mine::N + p::N")
    before = sorted(Path().rglob("*"))
    assert output_of(main) == "123"
    assert sorted(Path().rglob("*")) == before


@slow
@pytest.mark.parametrize("file", ["src/main.rs", "src/bin/a/main.rs", "A. Sum.rs"])
def test_a_member_of_a_workspace_inherits_from_it(file):
    write(
        "Cargo.toml",
        """
        [workspace]
        members = ["p", "mine"]
        package.edition = "2018"
        dependencies.mine.path = "mine"
        """,
    )
    library("mine", 7)
    write(
        "p/Cargo.toml",
        """
        package = { name = "p", version = "0.1.0", edition.workspace = true }
        bin = [{ name = "other", path = "broken.rs" }]
        dependencies.mine.workspace = true
        """,
    )
    assert output_of(printing(f"p/{file}", "mine::N")) == "7"


@slow
@pytest.mark.parametrize("has_crates", [False, True])
def test_a_library_that_changes_is_built_again_even_with_an_old_date(has_crates):
    vendored("shop", 0)
    package("p", '[dependencies]\nmine.path = "../mine"\n' + has_crates * 'shop = "1"')
    main = printing("p/src/main.rs", "mine::N")
    for number in "12":
        os.utime(library("mine", number), (1e9, 1e9))
        assert output_of(main) == number


@slow
def test_a_change_in_a_librarys_manifest_builds_again():
    package("p", '[dependencies]\nmine.path = "../mine"')
    write("mine/src/lib.rs", 'pub const ON: bool = cfg!(feature = "on");')
    main = printing("p/src/main.rs", "mine::ON")
    for default, printed in (("", "false"), ('"on"', "true")):
        package("mine", f"[features]\non = []\ndefault = [{default}]")
        assert output_of(main) == printed


@slow
def test_a_change_in_what_a_build_script_reads_builds_again():
    package("p")
    printing("p/build.rs", 'format!("cargo:rustc-env=N={}", std::fs::read_to_string("n").unwrap())')
    main = printing("p/src/main.rs", 'env!("N")')
    for number in "12":
        write("p/n", number)
        assert output_of(main) == number


def test_a_crate_that_cannot_be_had_stops_only_the_programs_that_use_it():
    library("mine", 7)
    package("p", f'[dependencies]\n{ABSENT}mine.path = "../mine"')
    write("p/src/lib.rs", "pub use no_such_crate::*;")
    assert output_of(printing("p/src/bin/a.rs", "mine::N")) == "7"
    with pytest.raises(MissingToolchain, match=r"no_such_crate.*cargo fetch"):
        output_of(printing("p/src/bin/b.rs", "no_such_crate::N"))


@slow
def test_a_missing_crate_is_reported_once():
    for name in "pq":
        package(name, f"[dependencies]\n{ABSENT}")
        printing(f"{name}/src/main.rs", "no_such_crate::N")
        write_tests(("", "1"), folder=f"{name}/test")
    done = cpjudge(".")
    assert (done.returncode, done.stderr.count("cargo fetch")) == (2, 1)


@slow
def test_a_compile_error_names_the_users_file():
    package("p", f"[dependencies]\n{ABSENT}")
    with pytest.raises(CompileError, match=r" p/src/main\.rs:1:") as raised:
        output_of(printing("p/src/main.rs", "n"))
    assert "cpjudge" not in str(raised.value)


@pytest.mark.parametrize(
    "more",
    ["[dependencies", "[profile.release]\nlto = 9", "[[dependencies]]", "[[lib]]", "[patch]\na=1"],
)
def test_a_broken_manifest_is_named(more):
    package("p", more)
    main = printing("p/src/main.rs", 1)
    with pytest.raises(InputError, match=r"Cargo\.toml"):
        output_of(main)
    assert os.path.abspath("p/Cargo.toml") in Dependencies().of(main).files


@slow
def test_debug_checks_a_librarys_arithmetic():
    package("p")
    write("p/src/lib.rs", "pub fn next(n: u8) -> u8 { n + 1 }")
    write_tests(("", "0"), folder="p/test")
    main = printing("p/src/main.rs", "p::next(255)")
    assert [harness.run(main, debug=debug).verdict for debug in (False, True)] == ["AC", "RE"]


def test_a_program_uses_its_manifests_and_libraries_but_not_its_neighbours():
    far = library("far", 1)
    near = library("near", 1, '[dependencies]\nfar.path = "../far"')
    manifest = package("p", '[dependencies]\nnear.path = "../near"')
    module = write("near/src/inner/part.rs", "")
    neighbour = printing("p/src/bin/b.rs", 2)
    uses = Dependencies().of(printing("p/src/bin/a.rs", 1))
    assert uses.files >= set(map(os.path.abspath, [far, near, manifest, module, "far/Cargo.toml"]))
    assert os.path.abspath(neighbour) not in uses.files and not uses.suffixes


@slow
def test_compiled_crates_are_kept_until_they_outgrow_their_limit(monkeypatch, tmp_path):
    monkeypatch.setenv("CPJUDGE_CACHE", str(tmp_path / "cache"))
    vendored("shop", 100)
    package("p", '[dependencies]\nshop = "1"')
    old = write("cache/cargo/release/deps/libold.rlib", "an unused crate")
    assert output_of(printing("p/src/bin/a.rs", "shop::N")) == "100" and old.exists()
    monkeypatch.setattr(cargo, "_MOST_CRATE_BYTES", 1000)
    assert output_of(printing("p/src/bin/b.rs", "shop::N + 1")) == "101" and not old.exists()
