"""Reads the sets of characters that constraints spell out in words."""

import re
import string

_CLASSES = {
    r"(?:lower[- ]?case|lower) (?:and|or|and/or) upper[- ]?case": string.ascii_letters,
    r"(?:upper[- ]?case|upper) (?:and|or|and/or) lower[- ]?case": string.ascii_letters,
    r"lower[- ]?case|small": string.ascii_lowercase,
    r"upper[- ]?case|capital": string.ascii_uppercase,
}
_LETTERS = (
    r"(?:(?:English|Latin|alphabetic) )?(?:letter|character)s?"
    r"(?: (?:of|from) the (?:English|Latin) alphabet)?"
)
_NAMED_SETS = {rf"(?:English )?(?:{case}) {_LETTERS}": each for case, each in _CLASSES.items()} | {
    r"(?:English |Latin )?letters?": string.ascii_letters,
    r"non-?zero digits?": string.digits[1:],
    r"(?:decimal )?digits?": string.digits,
    r"spaces?(?: characters?)?": " ",
    r"periods?": ".",
    r"commas?": ",",
    r"underscores?": "_",
    r"question marks?": "?",
}
# These say nothing certain alone, so the characters themselves must stand beside them.
_DESCRIPTION = (
    r"(?:(?:lower|upper)[- ]?case )?"
    r"(?:period|dot|comma|hyphen|dash|minus|plus|asterisk|star|underscore|colon|semicolon|slash"
    r"|backslash|hash|pound|number|question|exclamation|zero|one|space|letter|digit|equal"
    r"|apostrophe|parenthes[ei]|bracket|character|symbol|[a-z]\b)(?:e?s)?(?: (?:sign|mark)s?)?"
    r"(?: [a-z]\b)?|(?:lower|upper)[- ]?case"
)
# What a character stands for, as in 'B' (black), but nothing that counts or places it.
_MEANING = (
    r"\((?![^()]*\b(?:once|twice|only|exactly|not?|most|least|first|last|except)\b)"
    r"[a-z]+(?: [a-z]+){0,2}\)"
)
_ASCII_RANGE = re.compile(
    r"(?:only |an? )?(?:ASCII characters?(?: with (?:values?|codes?))?"
    r"|characters? with (?:an )?ASCII (?:values?|codes?)) (?:between|from|in the range) "
    r"(?P<first>[0-9]{2,3})(?: and | to | ?- ?)(?P<last>[0-9]{2,3})"
)
_QUOTED = r"""(?:'(?:\\\\|.)'|"[^"]")"""
_RANGE = (
    rf"(?:between {_QUOTED} and |(?:from |in the range )?{_QUOTED} ?(?:-|\.\.|to|through) ?)"
    rf"{_QUOTED}|(?<![\w'])[a-z0-9]-[a-z0-9]\b"
)
_LISTED = rf"(?:{_RANGE}|{_QUOTED})"
_JOINER = r"(?:,? (?:and/or|and|or) |, ?| )"
_FILLER = r"(?:(?:either|only|one of|from|among|in|the|an?|following|set)\b:? ?)*"
_GROUP = re.compile(
    rf"{_FILLER}(?:"
    rf"(?:(?P<name>{'|'.join(_NAMED_SETS)}|{_DESCRIPTION}):? ?)?"
    rf"(?:[({{\[](?P<inside>{_LISTED}(?:{_JOINER}{_LISTED})*+)[)}}\]](?: characters?)?"
    rf"|(?P<listed>{_LISTED})s?(?: characters?)?(?: {_MEANING})?)"
    rf"|(?P<alone>{'|'.join(_NAMED_SETS)})"
    r"|(?:characters? (?:contained )?(?:in|from|of) (?:the string )?|characters:? )"
    r'"(?P<all>[^"]+)"'
    rf")(?:{_JOINER}(?=.)|$)",
    re.IGNORECASE,
)


def alphabet_of(phrase: str) -> str | None:
    """The characters that a phrase lists, if it does nothing else."""
    if codes := _ASCII_RANGE.fullmatch(phrase):
        characters = "".join(map(chr, range(int(codes["first"]), int(codes["last"]) + 1)))
        return characters if characters.isascii() and characters.isprintable() else None
    characters, position = "", 0
    while position < len(phrase):
        group = _GROUP.match(phrase, position)
        if group is None or not (members := _members(group)):
            return None
        characters += members
        position = group.end()
    return "".join(sorted(set(characters))) or None


def characters_in(sentence: str) -> str:
    """All the characters that a sentence lists or names, whatever else it says."""
    if codes := re.search(r"ASCII\D*(\d{2,3})\D{1,20}(\d{2,3})", sentence):
        return "".join(map(chr, range(max(int(codes[1]), 32), min(int(codes[2]), 126) + 1)))
    text = re.sub(r"[.;:)]?$|(?<=\w)[.;)]| (?=\(')", r" \g<0>", sentence)
    return "".join(sorted({each for group in _GROUP.finditer(text) for each in _members(group)}))


def _members(group: re.Match[str]) -> str:
    if name := group["alone"]:
        return _named_set(name)
    if group["all"]:
        return "" if re.search(r"\w-\w|\.\.\.|\\", group["all"]) else group["all"]
    members = ""
    for item in re.findall(_LISTED, group["inside"] or group["listed"], re.IGNORECASE):
        ends = [quoted[1] for quoted in re.findall(_QUOTED, item)] or item.split("-")
        first, last = ends[0], ends[-1]
        if len(ends) > 1 and not any(a <= first <= last <= z for a, z in ("az", "AZ", "09")):
            return ""
        members += "".join(map(chr, range(ord(first), ord(last) + 1)))
    # In "the digits '0' and '1'" the name only describes what follows, so that must fit it.
    named = _named_set(group["name"] or "")
    return members if not named or set(members) <= set(named) else ""


def _named_set(name: str) -> str:
    return next((v for k, v in _NAMED_SETS.items() if re.fullmatch(k, name, re.IGNORECASE)), "")
