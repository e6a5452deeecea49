"""Finds the class and the signature, in any language's spelling.

Greed's Python signature has one word for int and long, so the rest of the statement decides.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness.errors import InputError
from harness.importers.topcoder.documents.document import Document
from harness.inputs.sentences.numerals import NUMBER, number_of
from harness.interfaces.call.signature import IDENTIFIER, Signature, parse_signature, parse_type
from harness.model.case import Case
from harness.model.formatting import plural, show
from harness.model.types import Parameter, Type, Value, integer_range

_GAP = r"[\s|]*+(?:[-*\u2022] [\s|]*+)?"  # between fields: line breaks, bullets, table cells
_CALL = r"[^()]{1,200}\((?:[^()]|\(\)){0,2000}+\)"
_BLOCK = re.compile(
    rf"\bClass\b ?:?{_GAP}(?P<name>[^\n|]{{1,300}}?){_GAP}"
    rf"Method\b ?:?{_GAP}(?P<method>[^\s|]{{1,200}}){_GAP}"
    rf"Parameters\b ?:?(?P<types>[^:]{{0,3000}}?)"
    rf"Returns\b ?:?(?P<returns>[^:]{{1,300}}?)"
    rf"Method\s+[Ss]ignature\b ?:?{_GAP}(?P<call>{_CALL}:?)"
)
_ONE_LINE = re.compile(
    r"define a (?:public )?class\s+(?P<name>\S+)\s+with a (?:public )?method\s+"
    rf"(?P<call>{_CALL})"
)
_OTHER_SPELLINGS = {  # of Python and Visual Basic
    "integer": "int",
    "long integer": "long",
    "long": "long",
    "float": "double",
    "double": "double",
    "boolean": "boolean",
    "char": "char",
    "string (char)": "char",
    "string(char)": "char",
    "str": "String",
}


@dataclass(frozen=True)
class Definition:
    name: str
    signature: Signature
    span: range
    is_footer: bool = False  # one line below the examples, and not a block above them
    hides_longs: bool = False  # Greed's Python calls both int and long "integer"


def require_definition(document: Document) -> Definition:
    if definition := find_definition(document):
        return definition
    start = re.search(r"^[^\w\n]*Class\b", document.text, re.MULTILINE)
    raise document.error(
        "found no whole definition (Class, Method, Parameters, Returns and Method signature); "
        "is it cut off?",
        start.end() if start else len(document.text),
    )


def find_definition(document: Document) -> Definition | None:
    text = document.text
    matches = list(_BLOCK.finditer(text)) or list(_ONE_LINE.finditer(text))
    if not matches:
        return None
    for other in matches:
        if other["name"] != matches[0]["name"]:
            cause = "a second statement begins here; give each statement a file of its own"
            raise document.error(cause, other.start())
    found = matches[-1]  # the oldest statements have a copy of the block in their prose
    name = found["name"].strip()
    if not IDENTIFIER.fullmatch(name):
        cause = f"the class must be a name such as MyProblem, not {show(name, 40)}"
        raise document.error(cause, found.start("name"))
    call, is_footer = " ".join(found["call"].split()), found.re is _ONE_LINE
    try:
        signature = parse_signature(call) if is_footer else _signature(found, call)
    except InputError as error:
        raise document.error(error.cause, found.start("call")) from None
    hides_longs = call.startswith("def ") and not call.endswith(":")
    return Definition(name, signature, range(*found.span()), is_footer, hides_longs)


def _signature(block: re.Match[str], call: str) -> Signature:
    """Reads the signature, and checks it against the types that the block lists above it."""
    listed = [each for each in _tidy(block["types"]).split(",") if each.strip()]
    types, returns = list(map(_type, listed)), _type(_tidy(block["returns"]))
    if call.startswith(("def ", "Function ")) or " As " in call:
        head, _, inside = call.rstrip(":").removesuffix(")").partition("(")
        names = [re.sub(r"^ByVal | As .*|\(\)", "", each.strip()) for each in inside.split(",")]
        names = [name for name in names if name not in ("", "self")]
        if len(names) != len(types):
            raise InputError(
                f"the signature has {plural(len(names), 'parameter')}, "
                f"but the Parameters line has {len(types)}"
            )
        parameters = ", ".join(f"{type} {name}" for type, name in zip(types, names))
        call = f"{returns} {head.strip().rpartition(' ')[2]}({parameters})"
    signature = parse_signature(call)
    stated = (signature.method, [each.type for each in signature.parameters], signature.returns)
    if stated != (block["method"], types, returns):
        raise InputError("the signature disagrees with the Method, Parameters or Returns line")
    return signature


def _tidy(field: str) -> str:
    return " ".join(field.split()).strip(" -*|`\u2022")


def _type(text: str) -> Type:
    text = text.strip()
    inner = re.fullmatch(r"tuple ?\((.*)\)", text) or re.fullmatch(r"(.*)\(\)", text)
    if inner and len(text) < 100:
        element = _type(inner[1])
        return Type(element.base, element.depth + 1)
    return parse_type(_OTHER_SPELLINGS.get(text.lower(), text))


def all_long(signature: Signature) -> Signature:
    """Makes every int a long, so that any example can be read."""
    parameters = tuple(Parameter(each.name, _widened(each.type)) for each in signature.parameters)
    return Signature(signature.method, parameters, _widened(signature.returns))


def with_longs(
    signature: Signature, cases: Sequence[Case], story: str, constraints: list[str]
) -> tuple[Signature, list[str]]:
    """Makes an int a long where the prose, a constraint or an example calls for it; adds doubts."""
    parameters = []
    for index, parameter in enumerate(signature.parameters):
        name = parameter.name
        values = [case.args[index] for case in cases] + _bounds(name, constraints)
        declared = re.search(
            rf"\b(?:an?|the|given|two) long(?:\[\])?s? (?:\w+ and )?{name}\b", story
        )
        is_long = declared or not _fits_int(values)
        parameters.append(Parameter(name, _widened(parameter.type)) if is_long else parameter)

    returns, doubts = signature.returns, []
    declared = re.search(r"\b[Rr]eturns? an? (int|long)\b", story)
    if not _fits_int([case.expected for case in cases]) or (declared and declared[1] == "long"):
        returns = _widened(returns)
    elif returns.base == "int" and not declared:
        doubts.append(
            "Greed's Python signature does not tell int from long; the answer was taken for "
            f"{returns}, so change problem.yaml if it can pass 32 bits"
        )
    return Signature(signature.method, tuple(parameters), returns), doubts


def _widened(type: Type) -> Type:
    return Type("long", type.depth) if type.base == "int" else type


def _bounds(name: str, constraints: list[str]) -> list[Value]:
    lead = r"(?:(?:Each|All) elements? (?:of|in) )?(?:\w+(?:,|,? and) )*"
    pattern = rf"{lead}{name}\b[\w, ]* between ({NUMBER}) and ({NUMBER})"
    matches = filter(None, (re.match(pattern, sentence) for sentence in constraints))
    return [number_of(bound) for found in matches for bound in found.groups()]


def _fits_int(value: Value) -> bool:
    if isinstance(value, list):
        return all(map(_fits_int, value))
    return not isinstance(value, int) or value in integer_range("int")
