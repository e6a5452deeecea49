import shlex
import shutil

import pytest
from snippets import TOOLS

import harness
from helpers import cpjudge, require, write


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_the_hint_about_a_header_further_up_works(name, monkeypatch):
    write("it's/lib/n.h", '#include <stdio.h>\n#define N "42"')
    solution = write(f"it's/p/{name}", '#include "lib/n.h"\nint main() { puts(N); }')
    shutil.move("test", solution.parent)
    require(TOOLS[solution.suffix])
    assert "CPATH" in cpjudge(".").stdout
    command, setting = shlex.split(harness.run(solution).compile_error.splitlines()[-1])
    monkeypatch.setenv(*setting.split("=", 1))
    assert command == "export" and harness.run(solution).passed
