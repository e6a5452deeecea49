"""What happened when a solution ran, and what the judge made of it."""

from enum import Enum, StrEnum
from typing import Any, NamedTuple

from harness.model.case import Case
from harness.model.content import Content, as_plain

Field = tuple[str, str]  # a label and its text, as a row of a failure card


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"


class Execution(NamedTuple):
    """The facts about one run of one process. It knows nothing of answers."""

    cpu_seconds: float = 0.0
    asleep_seconds: float = 0.0
    wall_seconds: float = 0.0
    memory_bytes: int = 0
    exit_status: int = 0  # negative: the signal that ended the process
    prints: bytes = b""  # the start and the end of what it printed beside its answer
    output_bytes: int = 0
    payload: Any = None  # what the launcher collected for the interface, such as an answer

    @property
    def seconds(self) -> float:
        """The time that counts against the limit. Waiting for a core is no part of it."""
        return self.cpu_seconds + self.asleep_seconds

    @property
    def output(self) -> str:
        return self.prints.decode(errors="backslashreplace")


class Ending(Enum):
    """How a solution ended. The letters are what drivers send."""

    ANSWERED = "V"
    BAD_ANSWER = "T"  # one that no checker need look at, such as a value of the wrong type
    RAISED = "E"
    OUT_OF_MEMORY = "M"
    UNUSABLE = "U"  # it does not compile, or lacks the class or method
    NO_REPLY = "-"  # the process ended before it had answered
    REJECTED = "R"  # an interactor turned it down while it still ran
    STUCK = "S"  # its conversation with an interactor would never have ended


class Credit(NamedTuple):
    """The score that a checker gives an answer. Only a scoring problem makes use of it."""

    points: float | None = None
    share: float | None = None  # of the most that the case can earn


class Reply(NamedTuple):
    """What the interface reads from an execution: an answer, or why there is none."""

    ending: Ending
    answer: Any = None
    message: str = ""
    trace: str = ""
    seconds: float | None = None  # in the solution's own code
    memory_bytes: int = 0  # as measured from inside
    # A fault that it outlived, such as a thread's death. It counts only if the answer is wrong.
    survived: "Reply | None" = None
    noise: tuple[str, ...] = ()  # the parts of its prints that the message and the trace stand for
    details: tuple[Field, ...] = ()  # more for a failure's card, such as a conversation
    credit: Credit | None = None  # from an interactor

    def without_noise(self, printed: str) -> str:
        for part in self.noise:
            printed = printed.replace(part, "")
        return printed


class Excerpt(NamedTuple):
    """The lines of one output around a difference. Its own line is head, marked and tail."""

    line: int
    above: tuple[str, ...]
    head: str
    marked: str
    tail: str
    below: tuple[str, ...]


class Parting(NamedTuple):
    """Where two outputs first differ."""

    expected: Excerpt
    actual: Excerpt


class FailingTest(NamedTuple):
    """The first test that went wrong, in an input that holds many."""

    number: int  # from 1
    total: int
    input: Content
    parting: Parting
    passes_alone: bool


class CheckResult(NamedTuple):
    reason: str = ""  # why the answer is wrong; empty if it is right
    error: float | None = None  # for real numbers: the worst absolute or relative error
    details: tuple[Field, ...] = ()  # shown in place of the two whole answers
    needed_tolerance: float | None = None  # under which this wrong answer would be right
    parting: Parting | None = None
    credit: Credit | None = None


class CaseResult(NamedTuple):
    case: Case
    execution: Execution
    reply: Reply
    verdict: Verdict
    reason: str = ""
    error: float | None = None
    details: tuple[Field, ...] = ()
    timings: tuple[float, ...] = ()  # in a comparison, its own time in each round
    needed_tolerance: float | None = None  # under which this wrong answer would be right
    parting: Parting | None = None
    test: FailingTest | None = None
    credit: Credit | None = None

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC

    @property
    def actual(self) -> Any:
        return as_plain(self.reply.answer)

    @property
    def own_seconds(self) -> float:
        """The time charged, less the cost of starting and ending a process."""
        execution = self.execution
        if self.reply.seconds is None:
            return execution.seconds
        return min(self.reply.seconds, execution.cpu_seconds) + execution.asleep_seconds
