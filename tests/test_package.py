import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from helpers import ROOT, require


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_judges_with_the_problems_that_it_carries(way):
    source = Path("source").absolute()
    for name in ("harness", "cases"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    # With the build tool and the dependencies that are here, so that no network is needed.
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if way == "wheel":
        subprocess.run([*pip, "wheel", *offline, source], check=True)
        (requirement,) = Path().glob("*.whl")
    else:
        require("git")
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "test", "--no-gpg-sign"]):
            subprocess.run([*git, *step], check=True)
        requirement = f"git+{source.as_uri()}"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    (packages,) = Path("env").glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    install = [*pip, "--python", "env/bin/python", "install", "--ignore-installed"]
    subprocess.run([*install, *offline, requirement], check=True)
    shutil.rmtree(source)

    shutil.copy(ROOT / "solution.py", "my_solution.py")
    output = subprocess.check_output(["env/bin/cpjudge", "my_solution.py"], text=True)
    assert "7/7" in output
    assert (packages / "harness/cases/CardDrawGame/archived.yaml").exists()
    assert (packages / "harness/interfaces/call/java/Driver.java").exists()
