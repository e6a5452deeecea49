"""A bundle of Python does what the solution did, in a folder of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

from harness.bundling.bundler import bundles_of
from harness.errors import CompileError
from harness.model.program import BuildOptions
from helpers import require, write


@pytest.fixture(params=[sys.executable, pytest.param("pypy3", marks=pytest.mark.slow)])
def run_bundled(request):
    python = request.param
    require(python)

    def run(text, name="a.py"):
        (bundle,) = bundles_of(write(name, text), None, BuildOptions(python=python))
        write("alone/deep/a.py", "").write_bytes(bundle.data)
        return subprocess.run(
            [python, "-I", "a.py"], cwd="alone/deep", capture_output=True, encoding="utf-8"
        )

    return run


def test_modules_keep_their_namespaces_through_relative_imports_and_cycles(run_bundled):
    write("lib/__init__.py", "__all__ = ['extra']\nfrom .ping import N")
    write("lib/extra.py", "N = 4")
    write("lib/ping.py", "N = 1\nfrom .inner import pong\nif __name__ == '__main__': print('demo')")
    write("lib/inner/pong.py", "from .. import ping\nN = ping.N + 1")
    done = run_bundled(
        "import lib.inner.pong as p, lib\nfrom lib import *\nN = 3\nprint(lib.N, p.N, N, extra.N)"
    )
    assert done.stdout == "1 2 3 4\n", done.stderr


@pytest.mark.parametrize(
    "text", ["'a\\\\b\\n'", "'''é\\\n'''", "'''a\\'''' + \"\"\"\\\\\"\"\" + ''''''"]
)
def test_the_text_of_a_module_is_safe(run_bundled, text):
    Path("words.py").write_bytes(f"# coding: latin-1\nTEXT = {text} # \\".encode("latin-1"))
    assert run_bundled("import words\nprint(ascii(words.TEXT))").stdout == f"{eval(text)!a}\n"


def test_each_file_keeps_its_own_future_imports(run_bundled):
    write("typed.py", "def f(n: int): pass")
    text = '"""Doc."""\nfrom __future__ import annotations; import typed\nn: Nothing\nprint(__doc__, typed.f.__annotations__)'
    assert run_bundled(text).stdout == "Doc. {'n': <class 'int'>}\n"


def test_a_traceback_shows_the_modules_own_file_and_line(run_bundled):
    write("lib/maths.py", "def f():\n    return 1 // 0")
    printed = run_bundled("import lib.maths\nlib.maths.f()").stderr
    assert '"lib/maths.py", line 2, in f\n    return 1 // 0' in printed


@pytest.mark.parametrize(
    "setup",
    [
        "import sys; sys.path.append('../lib')",
        "import sys as s\nfrom pathlib import Path\nTOP = Path(__file__).resolve().parent.parent\ns.path.insert(\n0, str(TOP / 'lib'))",
    ],
)
def test_folders_that_the_program_adds_to_its_path_are_searched(run_bundled, setup):
    write("lib/tree.py", "N = 7")
    assert run_bundled(f"{setup}\nimport tree\nprint(tree.N)", "task/a.py").stdout == "7\n"


def test_a_module_may_hide_a_standard_one_but_a_folder_does_not(run_bundled):
    write("bisect.py", "N = 7")
    write("heapq/notes.txt", "")
    done = run_bundled("import bisect, heapq\nprint(bisect.N, heapq.nlargest(1, [2]))")
    assert done.stdout == "7 [2]\n"


def test_a_syntax_error_names_its_module_and_line():
    write("broken.py", "\n1\nreturn")
    with pytest.raises(CompileError, match=r"broken.py:2: SyntaxError"):
        list(bundles_of(write("a.py", "import broken"), None, BuildOptions()))
