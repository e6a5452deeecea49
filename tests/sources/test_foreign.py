import pytest

import harness
from helpers import write, write_tests


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("problem.xml", "<problem><judging/></problem>", "Polygon"),
        ("task.yaml", "n_input: 1", "CMS"),
    ],
)
def test_another_systems_package_is_refused_by_name_until_it_has_a_problem_file(name, text, kind):
    write(f"task/{name}", text)
    write_tests(("1", "1"), folder="task/tests")
    solution = write("task/solutions/a.py", "print(input())")
    for problem in ("task", None):
        with pytest.raises(harness.InputError, match=kind):
            harness.run(solution, problem)
    write("task/problem.yaml", "interface: stdio")
    assert harness.run(solution, "task").passed
