"""Each guide is replayed in a real terminal, and must show what the page shows.

A code block after a line that ends in `NAME`: is saved as that file. In a console block, what
follows a prompt is typed. With CPJUDGE_REWRITE_GUIDES=1, the pages take the new transcripts.
"""

import json
import os
import pty
import re
import select
import subprocess
import sys
import termios
from fcntl import ioctl
from http.client import HTTPConnection
from pathlib import Path

import pyte
import pytest

from helpers import ROOT, wait_until, write

BLOCK = re.compile(
    r"(?:`(?P<file>[^`\n]+)`:\n\n)?^```(?P<kind>\w+)\n(?P<text>.*?)^```$", re.M | re.S
)
PROMPTS = ("$ ", "(Pdb) ")
CLIPBOARD = """#!/bin/sh
cd "$(dirname "$0")"
case "$0 $*" in *pbpaste* | *" -o") cat held ;; *) cat > held ;; esac
"""
TASK = {
    "name": "A. Halves",
    "group": "Practice round",
    "url": "https://example.com/round/1/A",
    "timeLimit": 1000,
    "memoryLimit": 256,
    "tests": [
        {"input": "2\n4 6\n", "output": "5.0\n"},
        {"input": "3\n1 1 2\n", "output": "1.333333\n"},
    ],
}


class Terminal:
    """A shell in a terminal of 80 columns, tall enough that nothing scrolls away."""

    def __init__(self):
        self.screen = pyte.Screen(80, 200)
        self._stream = pyte.ByteStream(self.screen)
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (200, 80))
        for tool in ("xclip", "pbcopy", "pbpaste"):  # so that the real clipboard keeps what it has
            write(f"../bin/{tool}", CLIPBOARD).chmod(0o755)
        path = f"{Path('../bin').resolve()}:{Path(sys.executable).parent}:{os.environ['PATH']}"
        environment = {**os.environ, "PATH": path, "PS1": "$ ", "TERM": "xterm", "HISTFILE": ""}
        environment |= {"LC_ALL": "C.UTF-8", "BASH_SILENCE_DEPRECATION_WARNING": "1"}
        environment |= {"DISPLAY": "none", "WAYLAND_DISPLAY": ""}
        for role in ("AUTHOR", "COMMITTER"):
            environment |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.com"}
        self._shell = subprocess.Popen(
            ["bash", "--norc", "--noprofile"],
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)
        self.wait_for_prompt(-1)

    def lines(self):
        while select.select([self._ours], [], [], 0)[0]:
            printed = os.read(self._ours, 1 << 16).replace(os.fsencode(Path.cwd()) + b"/", b"")
            self._stream.feed(printed.replace(b"^C", b"^C\r\n"))
        return [line.rstrip() for line in self.screen.display[: self.screen.cursor.y + 1]]

    def wait_for_prompt(self, below):
        def is_there():
            lines = self.lines()
            return len(lines) > below + 1 and lines[-1] + " " in PROMPTS

        wait_until(is_there, "a prompt", seconds=180)

    def enter(self, text):
        row = len(self.lines()) - 1
        os.write(self._ours, text.encode() + b"\n")
        if text.startswith("cpjudge listen"):
            self._play_the_browser(row)
        self.wait_for_prompt(row)

    def close(self):
        os.close(self._ours)
        self._shell.wait()

    def _play_the_browser(self, row):
        def printed(pattern):
            return wait_until(lambda: re.search(pattern, "\n".join(self.lines()[row:])), pattern)

        connection = HTTPConnection("127.0.0.1", int(printed(r"on port (\d+) ")[1]))
        connection.request("POST", "/", json.dumps(TASK), {"Content-Type": "application/json"})
        assert connection.getresponse().status == 200
        connection.close()
        printed(r"\n  cpjudge \S+\n")
        os.write(self._ours, b"\x03")


def replay(terminal, transcript):
    first_row = len(terminal.lines()) - 1
    for line in transcript.splitlines():
        if line.startswith(PROMPTS):
            terminal.enter(line.partition(" ")[2])
    return "\n".join(terminal.lines()[first_row:-1]) + "\n"


def steady_part(transcript):
    """Leaves out what differs from run to run: measurements, and the layout that they set."""
    text = re.sub(r"[\u2500-\u257f]", " ", transcript)
    text = re.sub(r"[\d.,]+\s+(ms|s|MB|inputs/s)\b|port \d+", "#", text)
    return re.sub("--Return--|->None", "", text).split()  # pdb stops sooner from Python 3.13 on


@pytest.mark.parametrize("page", sorted((ROOT / "docs/guides").glob("*.md")), ids=lambda p: p.stem)
def test_a_guide_shows_what_really_happens(page, monkeypatch):
    Path("practice").mkdir()
    monkeypatch.chdir("practice")
    terminal = Terminal()
    shown = []

    def follow(block):
        if block["file"]:
            write(block["file"], block["text"])
        elif block["kind"] == "console":
            shown.append(replay(terminal, block["text"]))
            return f"```console\n{shown[-1]}```"
        return block[0]

    try:
        replayed = BLOCK.sub(follow, page.read_text(encoding="utf-8"))
    finally:
        terminal.close()
    if os.environ.get("CPJUDGE_REWRITE_GUIDES"):
        page.write_text(replayed, encoding="utf-8")
    assert shown
    assert steady_part(replayed) == steady_part(page.read_text(encoding="utf-8"))
