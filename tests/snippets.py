"""Helpers for the tests of programs that read standard input."""

import re
import subprocess
from contextlib import ExitStack
from pathlib import Path

import harness
from harness.languages.build import build_command
from harness.model.case import Limits
from harness.model.program import BuildOptions
from helpers import require, write

TOOLS = {".c": "cc", ".cpp": "g++", ".go": "go", ".java": "javac", ".js": "node", ".rs": "rustc"}
TOOLS |= {".cs": "dotnet", ".kt": "kotlinc"}
READS_N = '#include <cstdio>\nint n, ok = scanf("%d", &n);\n'  # before main, as some do
PRINTS = "public static void main(String[] args) {{ System.out.println({}); }}"


def judged(name, source, **options):
    require(TOOLS[Path(name).suffix])
    return harness.run(write(name, source), **options)


def output_of(*sources):
    require(TOOLS[sources[0].suffix])
    with ExitStack() as cleanup:
        command = build_command(sources, Limits(), BuildOptions(), cleanup)
        return subprocess.check_output(command.words, env=command.environment, input="", text=True)


def follow_advice_on_settings(message):
    """Writes the line that a hint gives into the cpjudge.yaml that it names."""
    file, line = re.search(r"(?:put|set) in (.*?cpjudge\.yaml): (\w+: \[.*?\])", message).groups()
    write(file, line)
