"""Picks the command, and turns however it ends into an exit status."""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def main() -> "NoReturn":
    if sys.platform == "win32":
        print("cpjudge needs Linux or macOS; on Windows, run it in WSL.", file=sys.stderr)
        sys.exit(2)
    gc.set_threshold(200_000)  # imports and cases make many objects, and next to no garbage
    try:
        status = _status_of(sys.argv[1:])
        sys.stderr.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # the reader has seen enough, as head does
        status = 141
    except OSError:  # not even the error could be written
        status = 3
    os._exit(status)  # all is closed and flushed, and Python's own tidying takes 20 ms


def _status_of(arguments: list[str]) -> int:
    # Imported here, so that even a Ctrl-C during start-up ends without a traceback.
    from harness.cli.commands import dispatch
    from harness.cli.streams import prepare_streams, print_error
    from harness.errors import InputError, JudgeError

    prepare_streams()
    try:
        try:
            return dispatch(arguments)
        finally:
            sys.stdout.flush()
    except InputError as error:
        print_error(str(error))
        return 2
    except BrokenPipeError:
        raise
    except (JudgeError, OSError) as error:
        hint = "; try fewer jobs (-j)" if "Too many open files" in str(error) else ""
        print_error(f"the judge failed: {error}{hint}")
        return 3
    except Exception:
        import traceback

        print_error(f"the judge failed, which is a bug in cpjudge:\n{traceback.format_exc()}")
        return 3
