"""Reads the classes and public methods that a solution declares, without compiling it.

A type that is not stated has the base "", and one that we do not know has its own spelling.
"""

import re
from collections.abc import Iterator

from harness.errors import InputError
from harness.interfaces.call.signature import VOID, Signature, parse_type
from harness.languages.source import Source, top_level
from harness.model.types import NODE_LINKS, Parameter, Type

UNSTATED = Type("")
KNOWN_BASES = {"int", "long", "double", "boolean", "char", "String", "void", *NODE_LINKS}

Classes = dict[str, list[Signature]]  # a constructor has the name of its class

_PYTHON_NOISE = r"""(?s)"{3}.*?"{3}|'{3}.*?'{3}|#[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_PYTHON_CLASS = r"(?m)^class +(\w+).*((?:\n(?:[ \t].*)?)*)"
_PYTHON_METHOD = r"def +(\w+) *\(((?:[^()]|\([^()]*\))*)\)\s*(?:->([^:]*))?:(?:\s*(:.*;))?"
_DOCUMENTED_TYPE = r":(type \w+|rtype): *([\w\[\]]+)"  # as in the site's older skeleton
_PYTHON_BASES = {"int": "long", "float": "double", "bool": "boolean", "str": "String"}
_MEMBER = r"([\w\s<>\[\],.:*&?]*?)(\w+)\s*\(([^()]*)\)[^;{}=]*\{"
_ALIAS = (
    r"\busing +(\w+) *=([^;]+);|(?m:^ *#define +(\w+) +([\w<>: ]+)$)|\btypedef ([^;{]+?) *\b(\w+);"
)
_QUALIFIER = (
    r"\b(public|static|final|const|constexpr|inline|virtual|explicit|synchronized|struct)\b"
)
_SYNONYMS = {
    r"\b(?:uint32_t|uint64_t|size_t|unsigned(?: int| long long| long)?)\b": "long",
    r"\bfloat\b|\blong double\b": "double",
    r"\b(?:Array|Linked)List\b": "List",
    r"\bstd::|[&*]": " ",
}


def declared_in(source: Source) -> Classes:
    if source.path.suffix.lower() == ".py":
        return dict(_python_classes(source))
    return dict(_braced_classes(source))


def entry_points(methods: list[Signature], source: Source) -> list[Signature]:
    """Sorts a class's methods so that helpers, which another method calls or passes, come last."""
    code = _python_code(source) if source.path.suffix.lower() == ".py" else source.code
    names = "|".join(each.method for each in methods)
    definition = rf"\b(?:def +({names})\b|(static)\s*\{{)"
    definition += rf"|[\w>\]*&] +[*&]?({names})\s*\([^()]*\)[\w\s]*\{{"
    use = rf"\b({names})\s*\(|(?:self\.|::|end\(\), *)({names})\b"
    helpers, current = set(), ""
    for found in re.finditer(rf"{definition}|(\bmain\b|\n\S)|{use}", code):
        if not (used := found[5] or found[6]):
            current = found[1] or found[2] or found[3] or ""
        elif current and current != used:
            helpers.add(used)
    return sorted(methods, key=lambda each: each.method in helpers)


def _braced_classes(source: Source) -> Iterator[tuple[str, list[Signature]]]:
    code = re.sub(r"(?m)^[ \t]*#.*|@\w+(\([^()]*\))?|\[\[\w+\]\]", "", source.code)
    aliases = _aliases(source.code)
    is_java = source.path.suffix.lower() == ".java"
    for found in re.finditer(r"\b(class|struct)\s+(\w+)[^;{}]*\{( *)", top_level(code)):
        is_public, methods = is_java or found[1] == "struct", []
        for member in re.split(r"[;}]", top_level(code[slice(*found.span(3))])):
            *labels, member = re.split(r"\b(public|private|protected)\s*:", member)
            is_public = labels[-1] == "public" if labels else is_public
            method = re.match(_MEMBER, _spelled_out(" ".join(member.split()), aliases))
            if method and is_public and "private" not in method[1] and method[2] != "main":
                parameters = tuple(map(_braced_parameter, _split(method[3])))
                whole = Signature(method[2], parameters, _braced_type(method[1]))
                methods += _overloads(whole, method[3])
        yield found[2], methods


def _aliases(code: str) -> dict[str, str]:
    """The names that C++ gives to types, as in `using ll = long long`."""
    aliases: dict[str, str] = {}
    for found in re.finditer(_ALIAS, code):
        name, type = found[1] or found[3] or found[6], found[2] or found[4] or found[5]
        aliases[name] = _spelled_out(type, aliases)
    return aliases


def _spelled_out(text: str, aliases: dict[str, str]) -> str:
    return re.sub(r"\w+", lambda word: aliases.get(word[0], word[0]), text)


def _braced_parameter(text: str) -> Parameter:
    parts = re.fullmatch(r"(.*?[\s>\]*&.])(\w+)([\s\[\]]*)", text.partition("=")[0].strip())
    if parts is None:
        return Parameter("_", _braced_type(text))
    return Parameter(parts[2], _braced_type(parts[1].replace("...", "[]") + parts[3]))


def _braced_type(text: str) -> Type:
    for pattern, synonym in {_QUALIFIER: "", **_SYNONYMS}.items():
        text = re.sub(pattern, synonym, text)
    text = " ".join(text.split())
    if text in ("", "void"):
        return VOID
    try:
        return parse_type(text)
    except InputError:
        return Type(["", *re.findall(r"\w+", text)][-1])


def _python_code(source: Source) -> str:
    """The source less its comments and strings, but for types in quotes or in a docstring."""

    def kept(noise: re.Match[str]) -> str:
        if types := re.findall(_DOCUMENTED_TYPE, noise[0]):
            return "".join(f":{label}: {type};" for label, type in types)
        return noise[0][1:-1] if re.fullmatch(r"""['"][\w\[\] |]+['"]""", noise[0]) else ""

    return re.sub(_PYTHON_NOISE, kept, source.text)


def _python_classes(source: Source) -> Iterator[tuple[str, list[Signature]]]:
    for name, body in re.findall(_PYTHON_CLASS, _python_code(source)):
        indent = re.search(r"\n([ \t]+)\S", body)
        methods = []
        for method, listed, returns, docstring in re.findall(
            rf"\n{indent and indent[1]}{_PYTHON_METHOD}", body
        ):
            documented = dict(re.findall(_DOCUMENTED_TYPE, docstring))
            returns = returns or documented.get("rtype", "")
            parts = (each.partition("=")[0].partition(":") for each in _split(listed))
            parameters = tuple(
                Parameter(word, _python_type(annotation or documented.get(f"type {word}", "")))
                for text, _, annotation in parts
                if (word := text.strip()) not in ("self", "cls", "*", "/")
            )
            if method == "__init__":
                methods += _overloads(Signature(name, parameters, VOID), listed)
            elif not method.startswith("_"):
                methods += _overloads(Signature(method, parameters, _python_type(returns)), listed)
        yield name, methods


def _python_type(annotation: str) -> Type:
    words = re.findall(r"\w+", annotation)
    if words in (["None"], ["void"]):
        return VOID
    words = [word for word in words if word not in ("Optional", "Union", "None", "typing")]
    if not words or any(word.lower() != "list" for word in words[:-1]):
        return UNSTATED
    if words[-1].lower() in ("list", "any", "object"):
        return UNSTATED
    return Type(_PYTHON_BASES.get(words[-1], words[-1]), len(words) - 1)


def _overloads(method: Signature, listed: str) -> list[Signature]:
    """A method with defaults, as in depth(root, level=0), can be called with fewer arguments."""
    most = len(method.parameters)
    least = max(most - sum("=" in each for each in _split(listed)), 0)
    return [method._replace(parameters=method.parameters[:n]) for n in range(least, most + 1)]


def _split(parameters: str) -> list[str]:
    """Splits at the commas that stand in no brackets."""
    parts, depth = [""], 0
    for character in parameters:
        depth += (character in "<[({") - (character in ">])}")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part for part in parts if part.strip() not in ("", "void")]
