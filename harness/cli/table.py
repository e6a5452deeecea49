"""The table of commands. Only the one that is asked for is imported."""

from typing import NamedTuple


class Command(NamedTuple):
    # In harness.commands. It has its help as docstring, USAGE, add_arguments(parser), and
    # main(args), which returns an Outcome.
    module: str
    summary: str


COMMANDS = {
    "run": Command("run.command", "judge a solution on a problem's cases (the default command)"),
    "call": Command("call", "print a solution's answer to one input"),
    "add": Command("add", "store a case of your own"),
    "debug": Command(
        "debug.command", "run one case in the foreground, under a debugger or a profiler"
    ),
    "bundle": Command("bundle.command", "make one file to submit, with your library in it"),
    "compare": Command("compare.command", "judge several solutions side by side"),
    "stress": Command("stress.command", "hunt for a small input on which a solution fails"),
    "generate": Command("generate.command", "write seeded cases with the reference's answers"),
    "verify": Command("verify.command", "check a problem's cases, reference and solutions"),
    "import": Command("import_.command", "bring in TopCoder problems and tests, or a saved task"),
    "listen": Command("listen", "receive tasks from the Competitive Companion browser extension"),
    "show": Command(
        "show.command", "print a problem's statement and examples, or list the problems"
    ),
    "new": Command("new", "write a solution's skeleton"),
}
