"""Decides a case's verdict: by the limits, then by how the solution ended, then by the checker.

Every command decides here.
"""

from harness.errors import CompileError
from harness.model.case import Case, Limits
from harness.model.checking import Check
from harness.model.formatting import duration, megabytes
from harness.model.results import CaseResult, CheckResult, Ending, Execution, Reply, Verdict


def decide(
    case: Case, execution: Execution, reply: Reply, limits: Limits, check: Check
) -> CaseResult:
    """Raises CompileError if the case shows that the solution cannot be run at all."""
    if reply.ending is Ending.UNUSABLE:
        raise CompileError(reply.message)
    if reply.ending is Ending.REJECTED:  # whatever it did after that is of no account
        return CaseResult(case, execution, reply, Verdict.WA, reply.message, credit=reply.credit)
    if fault := _broken_limit(execution, reply, limits) or _crash(reply):
        verdict, reason = fault
        return CaseResult(case, execution, reply, verdict, reason)
    if reply.ending is Ending.BAD_ANSWER:
        found = CheckResult(reply.message, credit=reply.credit)
    else:
        found = check(case, reply.answer)
    if found.reason and reply.survived:
        return decide(case, execution, reply.survived, limits, check)
    verdict = Verdict.WA if found.reason else Verdict.AC
    return CaseResult(
        case,
        execution,
        reply,
        verdict,
        found.reason,
        found.error,
        found.details,
        needed_tolerance=found.needed_tolerance,
        parting=found.parting,
        credit=found.credit or (None if found.reason else reply.credit),
    )


def as_late(result: CaseResult, limits: Limits) -> CaseResult:
    """Makes a TLE of a result that was reached in overtime, and says what it would have been."""
    reason = f"over the time limit of {duration(limits.seconds)}"
    if result.verdict is Verdict.TLE:
        reason += f", and not done after {duration(result.execution.seconds)}"
    else:
        reason += f": it needs {duration(result.execution.seconds)}, and "
        if result.passed:
            reason += "its answer is right"
        elif result.verdict is Verdict.WA:
            reason += f"its answer is wrong ({result.reason})"
        else:
            reason += f"then gets {result.verdict} ({result.reason})"
    return result._replace(verdict=Verdict.TLE, reason=reason, needed_tolerance=None)


def _broken_limit(execution: Execution, reply: Reply, limits: Limits) -> tuple[Verdict, str] | None:
    if reply.ending is Ending.STUCK:
        return Verdict.TLE, reply.message
    if execution.seconds > limits.seconds:
        reason = f"over the time limit of {duration(limits.seconds)}"
        if execution.asleep_seconds > execution.cpu_seconds:
            reason += ", mostly asleep or blocked"
        return Verdict.TLE, reason
    if reply.ending is Ending.OUT_OF_MEMORY:
        return Verdict.MLE, f"{reply.message}, with a limit of {megabytes(limits.memory_bytes)}"
    if execution.memory_bytes > limits.memory_bytes:
        reason = f"over the memory limit of {megabytes(limits.memory_bytes)}"
        if reply.ending is Ending.RAISED:
            reason += f" ({reply.message})"
        return Verdict.MLE, reason
    if execution.output_bytes > limits.output_bytes:
        return Verdict.OLE, f"over the output limit of {megabytes(limits.output_bytes)}"
    return None


def _crash(reply: Reply) -> tuple[Verdict, str] | None:
    if reply.ending in (Ending.RAISED, Ending.NO_REPLY):
        return Verdict.RE, reply.message
    return None
