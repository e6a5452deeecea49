import shutil

import pytest
from snippets import follow_advice_on_settings

import harness
from helpers import write


@pytest.fixture(autouse=True)
def one_test():
    write("test/1.in", "21\n")
    write("test/1.out", "42\n")


def test_the_hint_about_a_module_further_up_works():
    write("it's/lib/n.py", "N = 42")
    solution = write("it's/p/a.py", "from lib.n import N\nprint(N)")
    shutil.move("test", solution.parent)
    (result,) = harness.run(solution).results
    follow_advice_on_settings(result.reason)
    assert harness.run(solution).passed
