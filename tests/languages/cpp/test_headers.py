import shutil

import pytest
from snippets import TOOLS, follow_advice_on_settings

import harness
from helpers import cpjudge, require, write


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_the_hint_about_a_header_further_up_works(name):
    write("it's/lib/n.h", '#include <stdio.h>\n#define N "42"')
    solution = write(f"it's/p/{name}", '#include "lib/n.h"\nint main() { puts(N); }')
    shutil.move("test", solution.parent)
    require(TOOLS[solution.suffix])
    follow_advice_on_settings(" ".join(cpjudge(".").stdout.split()))
    assert harness.run(solution).passed
