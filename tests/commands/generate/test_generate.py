import pytest

from helpers import cpjudge, identity_cases, python_solution, report, write, write_problem

RANGE = "constraints: {n: {min: 0, max: 1000}}\nlimits: {time: 0.5s}\n"


@pytest.fixture
def folder():
    folder = write_problem(cases=identity_cases(1, 2, 3), extra=RANGE)
    python_solution("return n", folder / "reference.py")
    return folder


def test_the_recorded_command_gives_the_same_file_again(folder):
    assert cpjudge("generate", "-p", folder, "--count", "12", "--seed", "5").returncode == 0
    text = (folder / "generated.yaml").read_text()
    assert cpjudge(*text.splitlines()[0].split()[2:], "--out", "-").stdout == text
    (run,) = report(python_solution("return n"), "-k", "generated/")
    assert (run["verdict"], len(run["cases"])) == ("AC", 12)


@pytest.mark.parametrize(
    "edit", ["- {name: mine, args: [7], expected: 7}", "- {expcted: 7}", "# mine"]
)
def test_generate_replaces_its_own_file_and_no_other(folder, edit):
    path = folder / "generated.yaml"
    cpjudge("generate", "-p", "P", "--count", "3")
    assert (
        "replace those of: cpjudge generate -p P --count 3"
        in cpjudge("generate", "-p", "P", "--count", "2").stdout
    )
    write(path, mine := path.read_text() + edit)
    assert cpjudge("generate", "-p", "P").returncode == 2
    assert cpjudge("generate", "-p", "P", "--out", folder / "main.yaml").returncode == 2
    assert path.read_text() == mine


def test_a_failing_reference_writes_nothing(folder):
    python_solution("return 1 // (n < 9)", folder / "reference.py")
    done = cpjudge("generate", "-p", "P")
    assert (done.returncode, "ZeroDivisionError" in done.stderr) == (2, True)
    assert not (folder / "generated.yaml").exists()
