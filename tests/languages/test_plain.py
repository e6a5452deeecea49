"""Languages that are only a row of the table."""

import subprocess
from pathlib import Path

import pytest
from snippets import judged, output_of

import harness
from harness.errors import MissingToolchain
from helpers import report, require, write


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


RIGHT = {
    "my a.c": '#include <math.h>\n#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%.0f", n * sqrt(n - 17)); }',
    "my a.v2.rs": 'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", 2 * s.trim().parse::<i32>().unwrap()); }',
    "my a.go": 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }',
    "my a.js": 'const deep = k => k && deep(k - 1) + 1; console.log(deep(200000) / 100000 * require("fs").readFileSync("/dev/stdin", "utf8"));',
}  # fmt: skip
HUGE = {
    "a.cpp": "#include <vector>\nint main(int n, char**) { static std::vector<char> v(1LL << 55); return v[n]; }",
    "a.rs": 'fn main() { let v = vec![1u8; 1 << 55]; println!("{:p}", &v[0]); }',
    "a.go": "package main\nvar v []byte\nfunc main() { v = make([]byte, 1 << 47) }",
    "a.js": "new ArrayBuffer(2 ** 50);",
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT)
def test_a_plain_row_is_built_and_judged(name):
    run = judged(name, RIGHT[name])
    assert run.passed, run.compile_error or run.results


@pytest.mark.parametrize("name", RIGHT)
def test_a_compile_error_names_the_users_file(name):
    run = judged(name, RIGHT[name] + "\n) (")
    assert run.verdict == "CE"
    assert f"{name}:" in run.compile_error and str(Path.cwd()) not in run.compile_error


@pytest.mark.parametrize("name", HUGE)
def test_a_failed_allocation_is_mle(name):
    assert judged(name, HUGE[name]).verdict == "MLE"


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("a.rs", 'fn main() { panic!("no way"); }', "no way"),
        ("a.go", 'package main\nfunc main() { panic("no way") }', "panic: no way"),
        ("a.js", 'throw new RangeError("no way");', "RangeError: no way"),
    ],
)
def test_a_crash_has_its_own_words_as_the_reason(name, source, reason):
    (result,) = judged(name, source).results
    assert result.verdict == "RE" and result.reason.endswith(reason)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.rs", "use proconio::input; fn main() {}"),
        ("a.rs", "use ndarray::prelude::*; fn main() {}"),
        ("a.rs", "extern crate bitvec; fn main() {}"),
        ("a.rs", "fn main() { fastrand::bool(); }"),
        ("a.go", 'package main\nimport _ "example.org/heaps"\nfunc main() {}'),
    ],
)
def test_a_library_that_is_not_to_be_had_is_no_verdict(name, source):
    with pytest.raises(MissingToolchain, match="libraries"):
        judged(name, source)


@pytest.mark.parametrize(("index", "verdict"), [(2, "AC"), (3, "RE")])
def test_debug_finds_a_c_programs_overflow_and_lets_it_leak(index, verdict):
    require("cc")
    body = f'int *p = calloc(3, 4); printf("%d", 42 + p[{index}]); p = 0;'
    write("a.c", f"#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} }}")
    assert report("a.c", "--debug")[0]["verdict"] == verdict


def test_a_compiler_that_cannot_build_anything_is_no_verdict(monkeypatch):
    write("bin/cc", "#!/bin/sh\necho no toolchain is chosen; exit 1").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()))
    with pytest.raises(MissingToolchain, match="no toolchain is chosen"):
        harness.run(write("a.c", RIGHT["my a.c"]))


def test_a_plain_row_is_built_again_when_a_header_changes():
    main = write("a.c", '#include <stdio.h>\n#include "n.h"\nint main() { puts(N); }')
    for number in "12":
        write("n.h", f'#define N "{number}"')
        assert output_of(main) == f"{number}\n"


def test_a_program_is_built_again_when_a_library_that_it_links_changes(monkeypatch):
    require("cc"), require("ar")
    row = f"c: {{compile: 'cc -o {{program}} {{sources}} -L {Path.cwd()}/lib -lmine', imports: c}}"
    monkeypatch.setenv("CPJUDGE_LANGUAGES", str(write("rows.yaml", row)))
    main = write("a.c", '#include <stdio.h>\nextern int n;\nint main() { printf("%d", n); }')
    for number in "12":
        write("lib/n.c", f"int n = {number};")
        subprocess.check_call("cc -c n.c && ar rc libmine.a n.o", shell=True, cwd="lib")
        assert output_of(main) == number
