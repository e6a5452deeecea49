"""Turns a statement into plain text, whether it is TeX, HTML, Markdown or pasted from a browser."""

import html
import re
import unicodedata

from harness.errors import InputError
from harness.inputs.sentences.numerals import with_powers
from harness.inputs.sentences.reader import plain

_LONGEST_TEXT = 50_000
_HTML = re.compile(r"</(?:p|div|li|h\d)>", re.IGNORECASE)
_TEX = re.compile(r"\\(?:section|problemname|item|InputFile|begin\{Input)")
_FORMULA = re.compile(r"(\${1,3})([^$]+)\1|\\\((.+?)\\\)|(.*\\[a-z]{2}.*)")
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|def) ?\{?(\\[A-Za-z]+)\}?\{((?:[^{}]|\{[^{}]*\})*)\}"
)
_QUOTE = "[`'\"\u201c\u201d]"
# What the library would drop or make ambiguous.
_BEFORE_TEX = (
    (r"\\(?:begin\{(Input|Output)\}|(Input|Output)File)", r"\\section{\1\2}"),
    (r"\\(?:sub)*section\*?\{(.*?)\}", r"\n\n# \1\n\n"),
    (r"(?<=\d)(?:\\[,;: ]|~|\{,\})(?=\d{3})|\\(?:left|right)\b|\\(?=_)|\\href", ""),
    (r"\\(?:lt|gt)\b", lambda found: "<" if found[0] == r"\lt" else ">"),
    (r"\\([lg])eq(?:q|slant)\b", r"\\\1eq"),
    (r"\\ne\b|\\not ?=", r"\\neq "),
    (r"(?<=[$ ,][A-Za-z])'(?=[$ ,])", "2"),  # x' is a name of its own
    (r"\\[lr]vert\b", "|"),
    (r"\\([lr])brace\b", lambda found: r"\{" if found[1] == "l" else r"\}"),
    (r" *([_^]) *", r"\1"),
    (r"([_^])\{([^{}]+)\}", r"\1(\2)"),
    (r"\\d?frac\{([^{}]+)\}\{([^{}]+)\}", r"(\1)/(\2)"),
    (r"\\verb(\W)(.*?)\1", r"\\texttt{\2}"),
    (r"\\textbf\{(\\texttt\{[^{}]*\})\}", r"\1"),
    (r"``|''", '"'),
    (rf"{_QUOTE}?\\(?:texttt|mathtt|t)\{{{_QUOTE}?([^{{}}]*?){_QUOTE}?\}}{_QUOTE}?", r"`\1`"),
    (r"\\(?:item\b|\\)", "\n\n"),
    (r"\\([A-Za-z]+)(?=[\s\d$])", r"\\\1{}"),  # or it would join the next word
)
# A browser copies a formula in pieces, each on a line, or once for each way of showing it.
_PASTED = (
    (r"(?<=\w) ?\n(\S{1,7})\n(?:\u200b\n|\n(?= |\n))", r"_(\1) "),
    (r"(?<=\b10|\D2) ?\n([-\u2212]?\w{1,2})\n(?= |\n)", r"^(\1)"),
    (r"\n\ue020?\n=", "!="),
    (r"(?<=[a-z,]) \n(?=\S)", " "),
    (r"(\d\S*\u2264\S+)\1", r"\1"),
    (r"\b([b-z])\1\b", r"\1"),
)
_AFTER_ALL = (
    (r"""["']?`+([^`\n]+)`+["']?|"(\S)\"""", lambda found: _quoted(found[1] or found[2])),
    (r'"(\w)-(\w)"', r"'\1'-'\2'"),
    (r"(?<=[A-Za-z])\[([^][]{1,9})\]\[([^][]{1,9})\]", r"_(\1,\2)"),
    (r"(?<=[A-Za-z])\[([^][]{1,9})\]", r"_(\1)"),
    (r"(?<=[_^])\( ?(\w+) ?\)", r"\1"),
    (r"(?<=[A-Za-z])_(?=[a-z]{3,}\b)(?!ijk)", ""),  # x_min is no element of x
    (r" [-\u2013]{1,2} (?=[^\W\d]{3,}\b(?!\())", " \u2014 "),  # a dash, and no minus
    (r"\u230a ?(.{1,40}?) ?\u230b", r"(\1)"),  # no integer lies between n/2 and its floor
    (r"[\u22ef\u22ee]|\.{2,}", "..."),
    (r"(?<=\d) (?=\d{3}\b)(?=000)|\*\*", ""),
    (r"[\u03b1-\u03c9]", lambda found: unicodedata.name(found[0]).split()[-1].lower()),
)


def plain_text(statement: str) -> str:
    """Gives 1 <= a_i <= 10^9 for that formula however it is written, and puts code in quotes."""
    text = statement.replace("\r", "")
    text = _from_html(text) if _HTML.search(text) else html.unescape(text)
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"the statement has over {_LONGEST_TEXT:,} characters of text")
    if _TEX.search(text):
        for name, meaning in _DEFINITION.findall(text):
            text = re.sub(rf"{re.escape(name)}\b(?!\}})", meaning.replace("\\", r"\\"), text)
        text = _from_tex(_DEFINITION.sub("", re.sub(r"(?<!\\)%.*", "", text)))
    elif "$" in text or "\\" in text:
        text = re.sub(r"^ *(?:```|~~~).*", "", text, flags=re.MULTILINE)
        text = _FORMULA.sub(lambda found: _from_tex(found[found.lastindex or 0]), text)
    else:
        text = _with_subscripts(_replaced(_PASTED, text))
    return with_powers(plain(_replaced(_AFTER_ALL, text)))


def _from_html(page: str) -> str:
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(page, "html.parser")
    for tag in soup.select("annotation, script[type^='math/tex']"):  # a formula's own source
        (tag.find_parent(class_="katex") or tag).replace_with(f"${tag.string}$")
    for tag in soup.select("script, style, .lang-ja, [class^=MathJax]"):
        tag.extract()
    marks = {"sup": ("^(", ")"), "sub": ("_(", ")"), "var": ("$", "$"), "br": ("\n", "")}
    marks["code, tt, .tex-font-style-tt"] = "`", "`"
    marks["p, div, li, pre, tr, h1, h2, h3, h4"] = "\n\n", "\n\n"
    for selector, (before, after) in marks.items():
        for tag in soup.select(selector):
            tag.insert(0, before)
            tag.append(after)
    return soup.get_text()


def _from_tex(source: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    source = re.sub(r"(?<!\\)#", r"\\#", _replaced(_BEFORE_TEX, source).replace("$", ""))
    try:
        return str(LatexNodes2Text().latex_to_text(source))
    except (LookupError, AttributeError, TypeError, RecursionError):  # as on a macro cut short
        return source


def _with_subscripts(text: str) -> str:
    """Restores a_i where copying left ai, in a formula or in a1,a2,...,an."""
    text = plain(_replaced(_AFTER_ALL, text))
    indexed = (
        r"\b([A-Za-z])(?:ij?|i,j|j)\b(?=(?:, ?\w+)*[|)]? ?[<!]=?)|\b([A-Za-z])[01], ?(?:\2[12]|\.)"
    )
    for letter in {first or second for first, second in re.findall(indexed, text)}:
        text = re.sub(rf"\b{letter}(i,?j|[ij]|\d)\b", rf"{letter}_(\1)", text)
        text = re.sub(rf"(\.\.\.[,<= ]*{letter})(\w+(?:-1)?)\b(?!\()", r"\1_(\2)", text)
    return text


def _quoted(code: str) -> str:
    return f"'{code}'" if len(code) == 1 else f'"{code}"'


def _replaced(table: tuple[tuple[str, object], ...], text: str) -> str:
    for pattern, replacement in table:
        text = re.sub(pattern, replacement, text)  # type: ignore[call-overload]
    return text
