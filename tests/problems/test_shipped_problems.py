"""What holds for every problem in cases/."""

import json
import re
import shlex
from pathlib import Path
from random import Random

import pytest
import yaml

from harness.inputs.generation.generator import FULL_SIZE
from harness.sources.finder import find_problem
from helpers import CASES, ROOT, cpjudge, require

pytestmark = pytest.mark.parametrize(
    "folder",
    [path.parent for path in sorted(CASES.glob("*/problem.yaml"))],
    ids=lambda folder: folder.name,
)


def test_it_passes_verify(folder):
    require("g++", "javac")
    done = cpjudge("verify", folder)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_generated_cases_are_what_the_command_at_their_top_gives(folder):
    shipped = (folder / "generated.yaml").read_text(encoding="utf-8")
    program, *arguments = shlex.split(shipped.splitlines()[0].removeprefix("# "))
    assert (program, arguments[0]) == ("cpjudge", "generate")

    again = Path("again.yaml").resolve()
    done = cpjudge(*arguments, "--out", again, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    assert again.read_text(encoding="utf-8") == shipped


def test_the_generator_makes_only_legal_inputs_at_every_size(folder):
    problem, rng = find_problem(str(folder)).inputs.space(), Random(0)
    for size in list(range(1, FULL_SIZE + 1)) * 20:
        args = tuple(problem.hooks.generate(rng, size))
        assert problem.violation(args) is None, args


def test_every_edge_case_has_a_name_a_note_and_an_input_of_its_own(folder):
    cases = yaml.safe_load((folder / "edge.yaml").read_text(encoding="utf-8"))
    assert all(case["name"][0].isalpha() and case["note"] for case in cases)
    assert len({repr(case["args"]) for case in cases}) == len(cases)


def test_every_wrong_solution_opens_by_naming_its_mistake(folder):
    wrong = [
        path
        for path in folder.glob("solutions/*/*.*")
        if path.parent.name not in ("accepted", "brute_force")
    ]
    assert wrong
    for path in wrong:
        assert re.match(r'("""|// )Mistake: ', path.read_text(encoding="utf-8")), path


def test_the_call_in_the_readme_prints_what_the_readme_shows(folder):
    readme = (folder / "README.md").read_text(encoding="utf-8").replace("\\\n", "")
    [(command, shown)] = re.findall(r"^\$ cpjudge (call .*)\n(.*)", readme, re.MULTILINE)
    done = cpjudge(*shlex.split(command), cwd=ROOT)
    assert done.returncode == 0, done.stderr
    # The last digit of a power may differ between C libraries.
    assert json.loads(done.stdout) == pytest.approx(json.loads(shown), rel=1e-12)
