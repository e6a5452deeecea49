"""Bundles Python: each of the user's modules becomes a string, which `import` then finds.

So every module keeps its namespace, its name and its line numbers, and runs when it is imported.
"""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

from harness.bundling.bundle import Bundle
from harness.errors import CompileError
from harness.languages.builder import COMPILE_LIMITS
from harness.languages.python import Interpreter, python_environment
from harness.languages.source import Source
from harness.model.formatting import some_of
from harness.model.repository import RepositorySettings

_LOADER = '''
class _Bundled:
    """A module whose source is given below, for `import` to find."""

    def __init__(self, name, path, source):
        import sys
        self.name, self.path, self.source = name, path, source
        sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)
        sys.excepthook = lambda *error: __import__("traceback").print_exception(*error)

    def find_spec(self, name, path=None, target=None):
        if name == self.name:
            from importlib.machinery import ModuleSpec
            return ModuleSpec(name, self, is_package=self.path.endswith("__init__.py"))

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.__file__ = self.path
        exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))

    def get_source(self, name):
        return self.source

'''
# A program can name any path. While it is judged, it may read only modules that are Python's,
# installed ones, the judge's and itself.
_FENCE = """
import os, sys
allowed = (os.path.dirname(os.__file__) + "/", os.path.dirname(main) + "/", judge + "/")
def fence(event, details):
    if event == "open" and str(details[0]).endswith((".py", ".pyc")):
        path = os.path.abspath(details[0])
        if not path.startswith(allowed) and "-packages/" not in path and os.path.exists(path):
            raise ImportError(path + " is not in the bundle; import it by name")
sys.addaudithook(fence)
"""
_CODING = r"\A((?:[ \t]*(?:#.*)?\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"


def bundle(source: Source, settings: RepositorySettings, interpreter: Interpreter) -> Bundle:
    survey = _survey(source, settings, interpreter)
    modules = survey["modules"]
    head, body = re.sub(_CODING, r"\1utf-8", survey["head"]), survey["rest"]
    if modules:
        definitions = "".join(_definition(name, module) for name, module in modules.items())
        body = f"{_LOADER}{definitions}\n{body}"
    variables = f"{{'main': __file__, 'judge': {str(Path(__file__).parents[1])!r}}}"
    fence = f"__import__('builtins').exec({_FENCE!r}, {variables})\n"
    foreign = survey["foreign"]
    return Bundle(
        data=f"{head}{body}".encode(),
        parts=tuple(each["path"] for each in modules.values() if os.path.isfile(each["path"])),
        notes=(f"not in the bundle, so the site must have: {some_of(foreign)}",) if foreign else (),
        fenced=f"{head}{fence}{body}".encode(),
    )


def _survey(source: Source, settings: RepositorySettings, interpreter: Interpreter) -> Any:
    script = Path(__file__).with_name("python_survey.py")
    try:
        done = subprocess.run(
            [interpreter.path, script, os.path.abspath(source.path), *settings.include],
            input=source.data if re.match(_CODING, source.text) else source.unicode_text.encode(),
            capture_output=True,
            env=python_environment(),
            timeout=COMPILE_LIMITS.seconds,
        )
    except subprocess.TimeoutExpired:
        raise CompileError(f"{source.path}: what it adds to sys.path takes too long") from None
    if done.returncode:
        raise CompileError(os.fsdecode(done.stderr).strip().rpartition("\n")[2])
    return json.loads(done.stdout)


def _definition(name: str, module: dict[str, Any]) -> str:
    path = name.replace(".", "/") + ("/__init__.py" if module["is_package"] else ".py")
    return f"\n_Bundled({name!r}, {path!r}, {_literal(module['text'])}[1:])\n"


def _literal(text: str) -> str:
    """Spells a string that holds a newline and then the text, unchanged to the eye if it can be."""
    text = f"\n{text}".removesuffix("\n") + "\n"
    for quotes in ("'''", '"""'):
        if quotes not in text:
            return f"r{quotes}{text}{quotes}"
    escaped = text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"'''{escaped}'''"
