"""Tells the failures that are finds from those that an accepted solution may show as well.

An excused failure is only remarked on, and the search goes on.
"""

import re
import shutil
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property

from harness.commands.stress.bench import Attempt
from harness.commands.stress.findings import Findings
from harness.commands.stress.tiers import Tier
from harness.inputs.learning.gaps import incomplete_parameters
from harness.inputs.sentences.glossary import in_english
from harness.inputs.sentences.hints import Hints, Topic
from harness.inputs.space import Args
from harness.inputs.values import leaves
from harness.judge import Judge
from harness.languages.options import options_for
from harness.model.formatting import MB, duration, megabytes
from harness.model.results import CaseResult, Verdict
from harness.model.types import size_of

TOO_COSTLY = (Verdict.TLE, Verdict.MLE, Verdict.OLE)
_GUARANTEES = {Topic.GUARANTEE, Topic.TREE, Topic.BEYOND_RULES}
_PYPY = "pypy3"
_AMPLE_SECONDS, _AMPLE_MEMORY = 4.0, 1024 * MB  # allowed where nothing states the limits
_SAMPLE_SIZE, _SAMPLE_NUMBER = 20, 1000  # an input within these is like a sample, whatever they are
# `1 << 40` is a classic mistake, but a shift by 64 or by -1 is usually masked out again.
_HARMLESS = re.compile(
    r"shift exponent (-|.* 64-bit)|left shift of|null pointer passed|reference binding to null"
    r"|misaligned|not a valid value for type|variable length array|applying \S+ offset"
)


class Excuses:
    def __init__(self, solution: Judge, findings: Findings, cleanup: ExitStack) -> None:
        self._solution = solution
        self._findings = findings
        self._cleanup = cleanup
        self._relied_on: set[Verdict] = set()  # what it gets when an unchecked rule is broken

    def of(self, attempt: Attempt, tests: list[Args] | None, tier: Tier) -> str:
        """Why this failure need not be the solution's fault; empty if it is a find."""
        result = attempt.result
        assert result
        if result.verdict is Verdict.WA:
            return ""
        if attempt.is_sanitized and _HARMLESS.search(result.reason):
            return "only the sanitizers see it, and this kind seldom changes an answer"
        if attempt.is_sanitized and _place_of(result) in map(
            _place_of, self._findings.stored_reports
        ):
            return "only the sanitizers see it, and they do on a stored case that passes"
        if self._findings.doubts and tier.is_widened and not _is_overflow(result):
            return f"no bound is known, and the input has {tier.name}"
        if tests and not attempt.is_compared and self._may_break_a_rule(result, tests):
            self._relied_on.add(result.verdict)
            return "it fails on small inputs, which likely break a rule that nothing checks"
        if result.verdict in (Verdict.TLE, Verdict.MLE) and self._lenient:
            judge, leniency = self._lenient
            if judge.call(result.case.input).passed:
                return f"it finishes {leniency}"
        return ""

    def _may_break_a_rule(self, result: CaseResult, tests: list[Args]) -> bool:
        """A solution may well crash or hang if a guarantee is broken, and does so at any size."""
        space = self._findings.space
        if not self._has_unchecked_guarantee:
            return False
        size = max([_SAMPLE_SIZE, *(2 * size_of(each) for each in space.examples)])
        number = max(_SAMPLE_NUMBER, _largest_number(list(space.examples)))
        is_like_sample = max(map(size_of, tests)) <= size and _largest_number(tests) <= number
        return is_like_sample or result.verdict in self._relied_on

    @cached_property
    def _has_unchecked_guarantee(self) -> bool:
        """A statement's other sentences, such as those of alphabets, are mostly followed."""
        space, doubts = self._findings.space, self._findings.doubts
        unchecked = set(doubts) & set(space.unchecked_constraints)
        if not (doubts and space.statement):
            return bool(unchecked)
        unread = incomplete_parameters(replace(space, constraints=space.stated))
        if any(name in unread and type.base != "String" for name, type in space.parameters):
            return True  # the statement bounds that number in a way that was not understood
        return any(_GUARANTEES & Hints(in_english(each), ()).topics for each in unchecked)

    @cached_property
    def _lenient(self) -> tuple[Judge, str] | None:
        """The solution as the most generous judge would run it, where the real one is unknown."""
        solution, words = self._solution, []
        options, limits = solution.options, solution.problem.limits
        is_script = solution.language.name == "python" and not solution.problem.class_name
        build = options_for(solution.solution, options.build)
        if is_script and not (build.python or build.settings.site.name) and shutil.which(_PYPY):
            options = options._replace(build=options.build._replace(python=_PYPY))
            words.append(f"with --python {_PYPY}")
        seconds = options.seconds or max(limits.seconds, _AMPLE_SECONDS)
        memory = options.memory_bytes or max(limits.memory_bytes, _AMPLE_MEMORY)
        if solution.problem.assumes_limits and (seconds, memory) != limits[:2]:
            options = options._replace(seconds=seconds, memory_bytes=memory)
            words.append(
                f"in {duration(seconds)} and {megabytes(memory)}, where no limit is stated"
            )
        if not words:
            return None
        judge = Judge(solution.solution, solution.problem, options._replace(checks_answers=False))
        return self._cleanup.enter_context(judge), ", ".join(words)


def _is_overflow(result: CaseResult) -> bool:
    return bool(re.search("integer overflow|with overflow", result.reason))


def _place_of(report: CaseResult) -> str:
    """A sanitizer's report without its values, to tell whether two are of one fault."""
    return report.reply.trace or re.sub(r"(?<= )-?\d\w*", "", report.reason)


def _largest_number(tests: list[Args]) -> float:
    values = (leaf for test in tests for leaf in leaves(list(test)))
    return max((abs(each) for each in values if not isinstance(each, str)), default=0)
