"""Runs the shell steps of action.yml as GitHub's runner would."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from repositories import WRONG_ON_2, commit_all, git, solved_problem

from helpers import COMMAND, ROOT, python_solution, require, write, write_problem

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
SHELL_STEPS = {step["name"]: step for step in ACTION["runs"]["steps"] if "run" in step}


class Runner:
    def __init__(self, temp):
        self.temp = temp
        self.env = {
            "GITHUB_ACTIONS": "true",
            "GITHUB_PATH": str(temp / "path"),
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "RUNNER_TEMP": str(temp),
        }

    def run(self, name, **inputs):
        defaults = {key: each["default"] for key, each in ACTION["inputs"].items()}
        context = {f"inputs.{key}": value for key, value in (defaults | inputs).items()}
        context["github.action_path"] = str(ROOT)
        context["steps.python.outputs.python-path"] = sys.executable
        step = SHELL_STEPS[name]
        own = {key: context[value.strip("${ }")] for key, value in step["env"].items()}
        return subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            env={**os.environ, **self.env, "GITHUB_WORKSPACE": os.getcwd(), **own},
            capture_output=True,
            text=True,
        )

    def judged(self, **inputs):
        done = self.run("Judge", args=f"--json\n{self.temp}/report.json", **inputs)
        assert done.returncode == 0, done.stderr
        return [
            run["solution"] for run in json.loads((self.temp / "report.json").read_text())["runs"]
        ]


@pytest.fixture
def runner(tmp_path_factory):
    """One on which cpjudge is installed."""
    runner = Runner(tmp_path_factory.mktemp("runner"))
    (runner.temp / "cpjudge/bin").mkdir(parents=True)
    (runner.temp / "cpjudge/bin/cpjudge").symlink_to(COMMAND[0])
    return runner


@pytest.mark.slow
def test_the_steps_install_the_judge_and_keep_its_builds_where_the_cache_looks(tmp_path_factory):
    require("g++")
    runner = Runner(tmp_path_factory.mktemp("runner"))
    solved_problem("a", '#include <cstdio>\nint main() { puts("2"); }', "main.cpp", cases=1)
    shutil.copy(ROOT / "solution.py", ".")
    installed = runner.run("Install cpjudge")
    assert installed.returncode == 0, installed.stderr
    assert runner.judged() == ["a/main.cpp", "solution.py"]
    assert os.listdir((runner.temp / "path").read_text().strip()) == ["cpjudge"]
    (cache,) = {step["with"].get("path") for step in ACTION["runs"]["steps"] if "with" in step} - {
        None
    }
    assert any(Path(cache.replace("${{ runner.temp }}", str(runner.temp))).rglob("manifest.json"))


def test_a_failure_fails_the_step_with_a_summary_and_an_annotation(runner):
    solved_problem("a"), solved_problem("b", WRONG_ON_2)
    done = runner.run("Judge")
    assert done.returncode == 1
    assert "::error file=b/main.py,title=WA on test/sample-2::" in done.stdout
    assert "1 of 2 solutions passed" in (runner.temp / "summary").read_text()


def test_the_action_can_verify_the_problems_in_cases(runner):
    python_solution("return n", name=write_problem() / "solutions/accepted/right.py")
    assert runner.judged(command="verify") == ["cases/P/solutions/accepted/right.py"]


def test_paths_are_words_lines_or_globs_and_never_code(runner):
    names = ["a", "b1", "b2", "with space", "$(touch hacked)", "-x"]
    for name in [*names, "other"]:
        solved_problem(name, cases=1)
    judged = runner.judged(paths="a b*\nwith space\n$(touch hacked)\n\n-x\n")
    assert judged == [f"{name}/main.py" for name in names]
    for name in ("paths", "changed", "shard", "command", "args"):
        runner.run("Judge", **{name: "a; touch hacked `touch hacked` $(touch hacked)"})
    assert not Path("hacked").exists()


def test_inputs_reach_the_shell_only_through_the_environment():
    assert not any("${{" in step["run"] for step in SHELL_STEPS.values())


def test_a_shallow_checkout_fetches_the_revision_to_compare_with(runner, monkeypatch):
    origin = Path("origin").absolute()
    origin.mkdir()
    monkeypatch.chdir(origin)
    solved_problem("a"), commit_all()
    git("branch", "base")
    before = git("rev-parse", "HEAD")
    solved_problem("b"), solved_problem("c"), commit_all()
    git("clone", "-q", "--depth=1", origin.as_uri(), "../checkout")
    monkeypatch.chdir("../checkout")
    assert runner.judged(changed=before) == ["b/main.py", "c/main.py"]
    assert runner.judged(changed="origin/base", shard="2/2") == ["c/main.py"]
    assert len(runner.judged(changed="0" * 40)) == 3  # as on the first push of a branch


def test_two_stars_match_at_any_depth(runner):
    names = ["a", "b/c", "b/d/with space"]
    for name in names:
        solved_problem(name, cases=1)
    assert runner.judged(paths="**/*.py") == [f"{name}/main.py" for name in names]


@pytest.mark.parametrize("flags", [[], ["--single-branch"]])
def test_a_full_clone_stays_as_it_was(runner, monkeypatch, flags):
    origin = Path("origin").absolute()
    origin.mkdir()
    monkeypatch.chdir(origin)
    solved_problem("a"), commit_all()
    solved_problem("b"), commit_all()
    git("branch", "base")
    solved_problem("c"), commit_all()
    git("clone", "-q", *flags, origin.as_uri(), "../checkout")
    monkeypatch.chdir("../checkout")
    before = git("log", "--all", "--decorate")
    assert runner.judged(changed="base") == ["c/main.py"]
    assert git("log", "--all", "--decorate") == before
    assert git("rev-parse", "--is-shallow-repository") == "false"


def test_paths_in_a_submodule_are_compared_with_where_it_stood(runner, monkeypatch):
    top = Path.cwd()
    solved_problem("own"), commit_all()
    (top / "inner").mkdir()
    monkeypatch.chdir("inner")
    solved_problem("a"), commit_all()
    monkeypatch.chdir(top)
    commit_all()
    monkeypatch.chdir("inner")
    solved_problem("b"), commit_all()
    monkeypatch.chdir(top)
    commit_all()
    assert runner.judged(paths="inner", changed="HEAD~") == ["inner/b/main.py"]
    assert len(runner.judged(paths="own inner", changed="HEAD~")) == 3


def test_verify_takes_changed_and_shard(runner):
    def add_package(name):
        write(f"{name}/problem.yaml", "limits: {time_limit: 5}")
        write(f"{name}/data/secret/1.in", ""), write(f"{name}/data/secret/1.ans", "1")
        write(f"{name}/submissions/accepted/a.py", "print(1)")
        commit_all()

    add_package("old"), add_package("new")
    assert runner.judged(command="verify", changed="HEAD~") == ["new/submissions/accepted/a.py"]
    shares = [runner.judged(command="verify", shard=shard) for shard in ("1/2", "2/2")]
    assert sorted(shares) == [[f"{name}/submissions/accepted/a.py"] for name in ("new", "old")]


def test_the_workflow_and_the_example_in_the_docs_pass_actionlint():
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    shutil.copy(ROOT / "action.yml", ".")
    shutil.copytree(ROOT / ".github", ".github")
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)
    for number, text in enumerate(examples):
        write(f".github/workflows/{number}.yml", re.sub(r"OWNER/cpjudge@\w+", "./", text))
    git("init", "-q")
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert examples and done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", SHELL_STEPS)
def test_the_shell_steps_pass_shellcheck(name):
    if not shutil.which("shellcheck"):
        pytest.skip("shellcheck is not installed")
    command = ["shellcheck", "--shell=bash", "-"]
    done = subprocess.run(command, input=SHELL_STEPS[name]["run"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
