"""A script that calls the solution once, for `cpjudge debug`. It keeps to Python 3.9.

    python one_call.py REQUEST_FILE ANSWER_FILE

Unlike the driver it lets the solution's exceptions through, so that they reach the debugger.
"""

from __future__ import annotations

import marshal
import os
import sys
from typing import Any


def main(request_path: str, answer_path: str) -> None:
    sys.path[0] = os.path.abspath(os.path.join(__file__, *[os.pardir] * 5))
    from harness.interfaces.call.python import diagnosis, plan
    from harness.interfaces.call.python.answers import WrongType, plain_answer

    del sys.path[0]
    with open(request_path, "rb") as request:
        settings, args = marshal.load(request)
    module = sys.modules["solution"] = type(sys)("solution")
    module.__file__ = settings["path"]
    sys.argv[:] = [settings["path"]]
    sys.setrecursionlimit(settings["recursion_limit"])
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    sys.path[:0] = settings["include"]
    vars(module).update(plan.supplied(settings.get("free_names", ())))
    exec(
        compile(settings["source"], settings["path"], "exec", settings["flags"], True), vars(module)
    )
    reply: tuple[str, Any, str]
    try:
        if "plan" in settings:
            reply = "V", plan.follow(module, settings["plan"], args)[0], ""
        else:
            value = getattr(getattr(module, settings["class"])(), settings["method"])(*args)
            reply = "V", plain_answer(value, *settings["returns"]), ""
    except WrongType as wrong:
        reply = "T", None, wrong.describe()
    except (AttributeError, TypeError) as error:
        ending, message, _ = diagnosis.failure(error, "plan" not in settings, module, settings)
        if ending != "U":
            raise
        reply = ending, None, message
    with open(answer_path, "wb") as answer:
        marshal.dump((*reply, "", None, None), answer, 2)  # as the driver sends it


if __name__ == "__main__":
    main(*sys.argv[1:])
