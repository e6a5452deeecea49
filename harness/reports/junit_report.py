"""The JUnit XML report: a test suite for each solution, and a test for each case."""

from collections.abc import Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from harness.model.formatting import printable
from harness.model.results import Run, Verdict
from harness.reports import cards, summary


def render(runs: Sequence[Run]) -> str:
    root = _element("testsuites", name="cpjudge")
    root.extend(map(_suite, runs))
    _add_totals(root)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _suite(run: Run) -> Element:
    title = f"{run.problem.name}: {run.solution}"
    suite = _element("testsuite", name=title)

    def add_test(name: str, seconds: float = 0.0) -> Element:
        suite.append(_element("testcase", classname=title, name=name, time=f"{seconds:.6f}"))
        return suite[-1]

    for result in run.results:
        test = add_test(result.case.id, result.execution.seconds)
        if not result.passed:
            text = cards.details_text(run.problem, result)
            message = f"{result.verdict}: {result.reason}"
            test.append(_element("failure", text, type=result.verdict, message=message))
    # Without these, a run that judged too little would look like a pass.
    if run.compile_error is not None:
        message = "CE: " + run.compile_error.partition("\n")[0]
        add_test("compile").append(
            _element("error", run.compile_error, type=Verdict.CE, message=message)
        )
    elif run.interrupted:
        add_test("finish").append(_element("error", message=summary.closing_line(run)))
    _add_totals(suite)
    return suite


def _add_totals(parent: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for name, tag in tags.items():
        parent.set(name, str(len(list(parent.iter(tag)))))
    parent.set("time", f"{sum(float(test.attrib['time']) for test in parent.iter('testcase')):.6f}")


def _element(tag: str, text: str = "", **attributes: str) -> Element:
    """XML cannot hold most control characters even as entities, so they are spelled out."""
    element = Element(tag, {name: printable(value) for name, value in attributes.items()})
    element.text = printable(text) or None
    return element
