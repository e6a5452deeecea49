"""The JUnit XML report: a suite for each solution with a test for each case, or one for a check."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from harness.model.formatting import points, printable
from harness.model.results import Verdict
from harness.reports import cards, summary
from harness.reports.spool import Spool
from harness.runs import Entry, Run, Status

_COUNTED_TAGS = {
    "tests": "testcase",
    "failures": "failure",
    "errors": "error",
    "skipped": "skipped",
}
_TAG_OF_STATUS = {
    Status.FAILED: "failure",
    Status.ERROR: "error",
    Status.INTERRUPTED: "error",
    Status.SKIPPED: "skipped",
}


class JunitReport:
    def __init__(self, cleanup: ExitStack) -> None:
        self._suites = Spool(cleanup)
        self._counts: Counter[str] = Counter()
        self._seconds = 0.0
        self._warnings: list[str] = []

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    def add(self, position: int, entry: Entry) -> None:
        suite = _suite(entry)
        counts = {name: len(list(suite.iter(tag))) for name, tag in _COUNTED_TAGS.items()}
        seconds = sum(float(test.attrib["time"]) for test in suite.iter("testcase"))
        suite.attrib |= {name: str(count) for name, count in counts.items()}
        suite.set("time", f"{seconds:.6f}")
        self._counts.update(counts)
        self._seconds += seconds
        ElementTree.indent(suite, level=1)
        self._suites.add(position, f"  {ElementTree.tostring(suite, 'unicode')}\n")

    def pieces(self) -> Iterator[str]:
        counts = " ".join(f'{name}="{self._counts[name]}"' for name in _COUNTED_TAGS)
        yield '<?xml version="1.0" encoding="UTF-8"?>\n'
        yield f'<testsuites name="cpjudge" {counts} time="{self._seconds:.6f}">\n'
        yield from self._suites
        if self._warnings:
            suite = _element(
                "testsuite", name="cpjudge", **dict.fromkeys([*_COUNTED_TAGS, "time"], "0")
            )
            suite.append(_element("system-err", "\n".join(self._warnings)))
            yield f"  {ElementTree.tostring(suite, 'unicode')}\n"
        yield "</testsuites>\n"


def _suite(entry: Entry) -> Element:
    subject = entry.check or str(entry.path)
    suite = _element("testsuite", name=f"{entry.problem}: {subject}" if entry.problem else subject)
    if entry.run and (card := entry.run.scorecard):
        suite.append(properties := _element("properties"))
        for grade in (card.total, *card.subtasks):
            name = f"score {grade.group.id}".strip()
            if grade.score is not None:
                properties.append(_element("property", name=name, value=points(grade.score)))
            if math.isfinite(most := grade.group.max_score):
                properties.append(_element("property", name=f"max_{name}", value=points(most)))
    if entry.run and not entry.check:
        suite.extend(_tests_of_run(entry, entry.run))
    else:
        results = entry.run.results if entry.run else ()
        seconds = sum(result.execution.seconds for result in results)
        suite.append(test := _test(entry, entry.check or "judge", seconds))
        if tag := _TAG_OF_STATUS.get(entry.status):
            test.append(_element(tag, entry.detail, message=entry.detail.partition("\n")[0]))
    if entry.warnings:
        suite.append(_element("system-err", "\n".join(entry.warnings)))
    return suite


def _tests_of_run(entry: Entry, run: Run) -> Iterator[Element]:
    for result in run.results:
        test = _test(entry, result.case.id, result.execution.seconds)
        if not result.passed:
            text = cards.details_text(run.problem, result)
            message = f"{result.verdict}: {result.reason}"
            test.append(_element("failure", text, type=result.verdict, message=message))
        yield test
    # Without these, a run that judged too little would look like a pass.
    if run.compile_error is not None:
        message = f"CE: {entry.detail}"
        yield _error_test(entry, "compile", run.compile_error, type=Verdict.CE, message=message)
    elif run.problem_error:
        yield _error_test(entry, "finish", entry.detail, message=entry.detail.partition("\n")[0])
    elif run.interrupted or not (run.passed or run.failures):
        yield _error_test(entry, "finish", "", message=summary.closing_line(run))


def _error_test(entry: Entry, name: str, text: str, **attributes: str) -> Element:
    test = _test(entry, name)
    test.append(_element("error", text, **attributes))
    return test


def _test(entry: Entry, name: str, seconds: float = 0.0) -> Element:
    """Makes a testcase. Its classname has one last dot, where Jenkins parts package and class."""
    file = str(entry.path)
    classname = f"{entry.problem or 'cpjudge'}.{file.replace('.', '_')}"
    return _element("testcase", classname=classname, name=name, file=file, time=f"{seconds:.6f}")


def _element(tag: str, text: str = "", **attributes: str) -> Element:
    """Makes an element with control characters spelled out, as XML cannot hold them."""
    element = Element(tag, {name: printable(value) for name, value in attributes.items()})
    element.text = printable(text) or None
    return element
