import subprocess

import pytest
from snippets import judged

from helpers import require, write


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


@pytest.mark.parametrize(
    "source",
    [
        'fn main() { let gen = 42; println!("{gen}"); }',
        'fn main() { if let Some(n) = Some(42) && n > 0 { println!("{n}"); } }',
    ],
    ids=["2021", "2024"],
)
def test_a_rust_program_may_be_of_either_edition(source):
    require("rustc")
    version = subprocess.getoutput("rustc --version").split()[1]
    if "&&" in source and int(version.split(".")[1]) < 88:
        pytest.skip("this rustc is older than chains of let")
    assert judged("a.rs", source).passed


@pytest.mark.parametrize(
    "source",
    [
        "fn main() { io::stdin(); }",
        "use std::colections::HashMap; fn main() {}",
        "mod a { pub fn f() {} } mod b { use a::f; } fn main() {}",
    ],
)
def test_a_slip_in_a_rust_path_is_not_taken_for_a_crate(source):
    assert judged("a.rs", source).verdict == "CE"
