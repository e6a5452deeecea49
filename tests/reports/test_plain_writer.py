"""What is written without rich's console must look as if that had written it."""

import io
import os
import subprocess
import sys

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.reports.screen import Screen
from helpers import write

TEXTS = st.text("ab [/]:\t\x1b\u89e3", max_size=45)
STYLES = st.sampled_from(["", "dim", "bold", "yellow", "bold green", "bold magenta"])
ROWS = st.lists(
    st.tuples(TEXTS, st.sampled_from(["AC", "TLE", "-"]), TEXTS), min_size=1, max_size=3
)


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True

    def fileno(self):
        return 1


def cells_of(draw, kind, with_console):
    stream = kind(io.BytesIO(), encoding="utf-8")
    screen = Screen(stream)
    if with_console:
        assert screen.console.width == 80
    draw(screen)
    shown = pyte.Screen(80, 30)
    pyte.ByteStream(shown).feed(stream.buffer.getvalue().replace(b"\n", b"\r\n"))
    rows = [shown.buffer[y] for y in range(shown.lines)]
    return {
        (y, x): cell for y, row in enumerate(rows) for x, cell in row.items() if cell.data != " "
    }


@pytest.mark.parametrize("kind", [io.TextIOWrapper, Terminal])
@settings(max_examples=40)
@given(text=TEXTS, label=st.sampled_from(["", "WA on "]), style=STYLES, rows=ROWS)
def test_lines_and_tables_look_the_same_either_way(kind, text, label, style, rows):
    def draw(screen):
        screen.line(f"{text}\n{text}", style)
        screen.warning(text)
        screen.table(["Case", "Verdict", "Time"], rows)
        screen.paragraph(text, style, label, "bold red")

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TERM", "xterm")
        patch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((80, 24)))
        assert cells_of(draw, kind, False) == cells_of(draw, kind, True)


def test_a_passing_run_imports_nothing_slow():
    write("main.py", "print(1)")
    write("1.in", "")
    write("1.out", "1")
    command = [sys.executable, "-X", "importtime", "-m", "harness", "main.py"]
    # With no env, it would get the COLUMNS that readline sets behind os.environ's back.
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=os.environ)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "harness.reports.plain_writer" in imported
    assert imported & {"rich.console", "rich.text", "dataclasses", "yaml"} == set()
