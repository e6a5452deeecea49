"""Receives tasks from the Competitive Companion browser extension, until Ctrl-C.

Each gets a folder with problem.yaml, its samples and a solution to start from.

examples:
  cpjudge listen                          then press the extension's green plus
  cpjudge listen --into round9 --lang cpp
  cpjudge listen --template ~/template.cpp
"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

from harness.cli import flags
from harness.cli.receiving import add_template_flags, read_template, receive
from harness.cli.streams import print_error
from harness.errors import InputError
from harness.files.text import make_folders
from harness.importers.companion.server import PORTS, Arrivals, listen
from harness.reports.screen import Screen

USAGE = "[--port N] [--into DIR] [--lang LANGUAGE] [--template FILE]"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", metavar="N", help="default: the first free one that the extension posts to")
    add("--into", metavar="DIR", default=".", help="where the folders go (default: here)")
    add_template_flags(parser)


def main(args: Namespace) -> NoReturn:
    chosen_port = flags.flag_value(args, "port", flags.port)
    read_template(args)  # so that a fault shows now; it is read anew for each task
    screen, arrivals = Screen(sys.stdout), Arrivals()
    with ExitStack() as cleanup:
        port = listen(PORTS if chosen_port is None else [chosen_port], arrivals, cleanup)
        make_folders(Path(args.into))
        screen.line(f"Listening on port {port} for Competitive Companion. Ctrl-C stops.")
        while True:
            arrival = arrivals.get()
            if isinstance(arrival, InputError):
                print_error(str(arrival))
                continue
            try:
                receive(arrival, Path(args.into), read_template(args), screen)
            except InputError as error:
                print_error(str(error))
