"""Writes one small problem of our own in each form that the importer reads."""

import html
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from harness.importers.topcoder.documents.detection import plain_document
from harness.importers.topcoder.grammar.statement import read_statement
from harness.interfaces.call.signature import parse_signature


def literal(value, type, brackets="{}", escaped=True, comma=", "):
    if type.depth:
        elements = (literal(each, type.element, brackets, escaped, comma) for each in value)
        return brackets[0] + comma.join(elements) + brackets[1]
    if type.base in ("char", "String"):
        quote = "'" if type.base == "char" else '"'
        text = value.replace("\\", "\\\\").replace(quote, "\\" + quote) if escaped else value
        return quote + text + quote
    return str(value).lower() if type.base == "boolean" else repr(value).replace("e", "E")


@dataclass
class Sample:
    signature: str = "int count(String[] words, int k)"
    examples: list = field(default_factory=lambda: [((["ab", "c"], 1), 12), (([], 2), 0)])
    name: str = "Words"
    story: str = "Count the words."
    notes: tuple = ()
    constraints: tuple = ()
    explanation: str = "That is plain."

    def spelled(self, **style):
        signature = parse_signature(self.signature)
        for args, expected in self.examples:
            pairs = zip(args, signature.parameters)
            texts = [literal(value, parameter.type, **style) for value, parameter in pairs]
            yield texts, literal(expected, signature.returns, **style)

    def definition(self):
        signature = parse_signature(self.signature)
        return {
            "Class": self.name,
            "Method": signature.method,
            "Parameters": ", ".join(str(each.type) for each in signature.parameters),
            "Returns": str(signature.returns),
            "Method signature": self.signature,
        }

    def lists(self):
        lists = {"Notes": self.notes, "Constraints": self.constraints}
        return [(title, items) for title, items in lists.items() if items]

    def _text(self, label, bullet, example, heading=str, **style):
        lines = [heading("Problem Statement"), self.story, heading("Definition")]
        lines += [label.format(*pair) for pair in self.definition().items()]
        for title, items in self.lists():
            lines += [heading(title), *(bullet + item for item in items)]
        lines.append(heading("Examples"))
        for number, (args, answer) in enumerate(self.spelled(**style)):
            lines += [example(number, args, answer), self.explanation]
        return "\n".join(lines) + "\n"

    def arena_text(self):
        def example(number, args, answer):
            return "\n".join([f"{number})", "", "\xa0" * 4, *args, f"Returns: {answer}"])

        return self._text("{}:\n{}", "-\n", example, comma=",\n ")

    def browser_text(self):
        def example(number, args, answer):
            return "\n".join([f"{number})\t", "    \t", *args, f"Returns: \n{answer}"])

        return self._text("{}:\t{}", "-\t", example)

    def archive_text(self):
        def example(number, args, answer):
            return f"  {number + 1}. " + "\n\n    ".join([*args, f"Returns: {answer}"])

        return self._text("{}:\n{}", "  \u2022 ", example)

    def fileedit_text(self):
        def example(number, args, answer):
            return "\n".join([f"{number})", *args, "", f"Returns: {answer}", ""])

        return self._text("{}:{}", "-", example, heading=str.upper)

    def wrapped_comment(self):
        """FileEdit keeps the space at which it wraps a line."""
        options = {"width": 60, "drop_whitespace": False, "break_on_hyphens": False}
        lines = self.fileedit_text().split("\n")
        rows = [row for line in lines for row in textwrap.wrap(line, **options) or [""]]
        return "#include <map>\n" + "".join(f"// {row}\n" for row in rows) + "int main() {}\n"

    def gettc_markdown(self):
        def example(number, args, answer):
            given = ",<br />".join(args)
            return (
                f"### Example {number + 1}\n#### Input\n<c>{given}</c>\n"
                f"#### Output\n<c>{answer}</c>\n#### Reason"
            )

        return self._text("- *{}*: `{}`", "- ", example, "## {}".format, brackets="[]")

    def footer_text(self):
        lines = [self.name, "Problem Statement", self.story]
        for title, items in self.lists():
            lines += [title, *(f"- {item}" for item in items)]
        for args, answer in self.spelled():
            lines += [*args, f"Returns: {answer}", self.explanation]
        shown = len(self.examples)
        lines.append(f"Submissions are judged against 99 cases, of which {shown} are shown here.")
        lines.append(
            f"Language: C++17 \xb7 define a public class {self.name} with a public method "
            f"{self.signature} \xb7 99 test cases \xb7 3 s / 128 MB per case"
        )
        return "\n".join(lines)

    def _page(self, label, item, examples):
        parts = ["<html><body><table><h3>Problem Statement</h3>", self.story, "<h3>Definition</h3>"]
        parts += [label.format(key, html.escape(text)) for key, text in self.definition().items()]
        for title, items in self.lists():
            parts += [f"<h3>{title}</h3>", *(item.format(html.escape(each)) for each in items)]
        return "\n".join([*parts, examples, "</table></body></html>"])

    def arena_html(self):
        rows = ["<h3>Examples</h3>"]
        for number, (args, answer) in enumerate(self.spelled(comma=",\n ")):
            cells = [f"<pre>{html.escape(each)}</pre>" for each in [*args, f"Returns: {answer}"]]
            cells = [f"{number})", "&#160;" * 4, *cells, self.explanation.replace("\n", "<br>")]
            rows += [f"<tr><td>{cell}</td></tr>" for cell in cells]
        label, item = "<tr><td>{}:</td><td>{}</td></tr>", "<tr><td>-</td><td>{}</td></tr>"
        return self._page(label, item, "\n".join(rows))

    def archive_html(self):
        items = []
        for args, answer in self.spelled():
            lines = [*map(html.escape, [*args, f"Returns: {answer}"]), self.explanation]
            items.append("<li>" + "".join(f"<p>{line}</p>" for line in lines) + "</li>")
        examples = f"<div><h2>Examples</h2><ol>{''.join(items)}</ol></div>"
        return self._page("<dt>{}:</dt><dd>{}</dd>", "<li>{}</li>", examples)

    def greed_html(self):
        items = ["<h2>Test cases</h2><ol start='0'>"]
        for args, answer in self.spelled():
            items.append("<li class='testcase'><div class='tag'>input</div><ul>")
            for name, text in zip(parse_signature(self.signature).names, args):
                items.append(f"<li class='variable data'><span class='name data'>{name}</span>")
                items.append(f"<span class='value data'>\n{html.escape(text)}\n</span></li>")
            items.append("</ul><div class='tag'>output</div><span class='prefix'>Returns</span>")
            items.append(f"<span>\n{html.escape(answer)}\n</span><p>{self.explanation}</p></li>")
        label = "<li class='definition-line'><span class='definition-name'>{}</span>\n{}</li>"
        return self._page(label, "<li>{}</li>", "\n".join(items) + "</ol>")

    def bare_list(self):
        return "".join("\n".join([*a, f"Returns: {answer}\n"]) for a, answer in self.spelled())

    def results_page(self, **style):
        rows = [("Test Arguments", "Expected Results", "Success")]
        rows += [(",\n".join(args), answer, "Passed") for args, answer in self.spelled(**style)]
        cells = ("".join(f"<TD><IMG></TD><TD>{html.escape(c)}</TD>" for c in row) for row in rows)
        return "<TABLE>\n" + "".join(f"<TR>{row}</TR>\n" for row in cells) + "</TABLE>\n"

    def gettc_folder(self, tests):
        folder = Path("gettc", self.name)
        (folder / "prob").mkdir(parents=True)
        (folder / "data/sys").mkdir(parents=True)
        (folder / f"prob/{self.name}.md").write_text(self.gettc_markdown())
        spelled = Sample(self.signature, tests).spelled(brackets="[]", escaped=False)
        for number, (args, answer) in enumerate(spelled):
            (folder / f"data/sys/{number}.in").write_text(",\n".join(args))
            (folder / f"data/sys/{number}.out").write_text(answer)
        return folder


FORMS = ["arena_text", "browser_text", "archive_text", "fileedit_text", "wrapped_comment"]
FORMS += ["gettc_markdown", "footer_text", "arena_html", "archive_html", "greed_html"]


@pytest.fixture(params=FORMS, scope="session")
def form(request):
    """Writes a Sample, in each form in turn."""
    return getattr(Sample, request.param)


@pytest.fixture(scope="session")
def sample():
    return Sample


@pytest.fixture(scope="session")
def read():
    return lambda text: read_statement(plain_document(text))
