"""However a command is stopped while it writes, it leaves no draft."""

import os
import signal
import subprocess
import sys

import pytest

WRITERS = {
    "file": "write_file(Path('new'), (stop() or b'x' for _ in 'ab'))",
    "folder": "with new_folder(Path('new')): stop()",
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_ends_the_process_once_the_draft_is_in_place(writer, number):
    program = f"""
import os
from pathlib import Path
from harness.files.text import new_folder, write_file
stop = lambda: os.kill(os.getpid(), {int(number)})
{WRITERS[writer]}
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, os.listdir()) == (-number, ["new"])
