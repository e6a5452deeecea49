"""Runs the command, and turns however it ends into an exit status. Nothing else picks one.

The imports are inside the functions, so that even a Ctrl-C during start-up gives no traceback.
"""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from harness.runs import Outcome

_SUCCESS, _FAILURE, _BAD_INPUT, _JUDGE_FAILURE = 0, 1, 2, 3
_INTERRUPTED, _READER_LEFT = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main() -> "NoReturn":
    if sys.platform == "win32":
        print("cpjudge needs Linux or macOS; on Windows, run it in WSL.", file=sys.stderr)
        sys.exit(_BAD_INPUT)
    gc.set_threshold(200_000)  # imports and cases make many objects, and next to no garbage
    try:
        status = _status_of(_outcome_of(sys.argv[1:]))
        sys.stderr.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:  # the reader has seen enough, as head does
        status = _READER_LEFT
    except OSError:  # not even the error could be written
        status = _JUDGE_FAILURE
    os._exit(status)  # all is closed and flushed, and Python's own tidying takes 20 ms


def _status_of(outcome: "Outcome") -> int:
    from harness.runs import Outcome

    return {
        Outcome.SUCCESS: _SUCCESS,
        Outcome.FAILURE: _FAILURE,
        Outcome.BAD_INPUT: _BAD_INPUT,
        Outcome.JUDGE_FAILURE: _JUDGE_FAILURE,
        Outcome.INTERRUPTED: _INTERRUPTED,
    }[outcome]


def _outcome_of(arguments: list[str]) -> "Outcome":
    """Carries out the command, and reports any error that ends it."""
    from harness.cli.parser import dispatch
    from harness.cli.streams import prepare_streams, print_compile_error, print_error, progress_bar
    from harness.errors import CompileError, InputError, JudgeError
    from harness.model.progress import display
    from harness.runs import Outcome

    prepare_streams()
    display.set(progress_bar)
    try:
        try:
            return dispatch(arguments)
        except CompileError as error:
            print_compile_error(str(error))
            return Outcome.FAILURE
        finally:
            sys.stdout.flush()
    except InputError as error:
        print_error(str(error))
        return Outcome.BAD_INPUT
    except BrokenPipeError:
        raise
    except (JudgeError, OSError) as error:
        hint = "; try fewer jobs (-j)" if "Too many open files" in str(error) else ""
        print_error(f"the judge failed: {error}{hint}")
        return Outcome.JUDGE_FAILURE
    except Exception:
        import traceback

        print_error(f"the judge failed, which is a bug in cpjudge:\n{traceback.format_exc()}")
        return Outcome.JUDGE_FAILURE
