import pytest
from snippets import judged

import harness
from helpers import require, write, write_tests


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


def test_a_go_file_of_another_package_than_main_is_a_compile_error():
    assert judged("a.go", "package a\nfunc main() {}").verdict == "CE"


@pytest.mark.parametrize("name", ["_1234.go", "c_test.go"])
def test_a_go_program_may_have_a_name_that_go_passes_over(name):
    require("go")
    write_tests(("", ""))
    assert harness.run(write(name, "package main\nfunc main() {}")).passed
    assert f"{name}:2" in harness.run(write(name, "package main\nfunc main() { x }")).compile_error


def test_each_go_program_in_a_folder_gets_its_own_helpers():
    write("twice.go", "package main\nfunc twice(n int) int { return 2 * n }")
    write("half.go", "package main\nfunc half() int { return 21 }")
    write("draft.go", "package main\nfunc unfinished() { x }")
    main = 'package main\nimport "fmt"\nfunc main() { fmt.Println(twice(half())) }\n'
    write("b.go", main + "func half() int { return 42 / 2 }")
    assert judged("_a.go", main).passed and harness.run("b.go").passed
