"""Puts into English the Swedish and French words that tell of a rule, and leaves the others."""

import re

_ENGLISH = {
    "and": "och|(?<= )et(?= \\d)",
    "or": "eller",
    "to": r"till(?= ['\"\d])",
    "between": "mellan|entre",
    "at most": "högst|som mest|upp till|maximalt|au plus",
    "at least": "minst|åtminstone|au moins",
    "exactly": "exakt|precis|exactement",
    "one": r"(?<=exakt |minst |högst )(?:en|ett)",
    "only": "endast|enbart|bara|uniquement",
    "either": "antingen|soit",
    "not": "inte",
    "no two": "inga två",
    "no": "inga|ingen|inget|aucune?",
    "never": "aldrig|jamais",
    "always": "alltid|toujours",
    "guaranteed": r"garant\w+",
    "distinct": "olika|unika|distinkta|distincte?s",
    "the same": "samma",
    "increasing": r"stigande|ökande|växande|sortera\w+|croissante?s?",
    "decreasing": "fallande|avtagande|décroissante?s?",
    "strictly": "strikt|strictement",
    "length": "längd(?:en)?|longueur",
    "lines": "rader(?:na)?|lignes",
    "integers": "heltal(?:en)?|entiers",
    "characters": "tecken|caractères",
    "lowercase letters": "(?:små |gemena )bokst\\w+|gemener|lettres minuscules",
    "uppercase letters": "stora bokst\\w+|versaler|lettres majuscules",
    "letters": "bokstäver(?:na)?|lettres",
    "digits": "siffror|chiffres",
    "string": "sträng(?:en)?|chaîne",
    "tree": "träd(?:et)?|arbre",
    "graph": "graf(?:en)?|graphe",
    "edges": "kanter(?:na)?|vägar(?:na)?|arêtes",
    "connected graph": "sammanhängande|connexe",
    "possible to get": "går att ta sig|möjligt att ta sig",
}
_WORD = re.compile(rf"\b(?:{'|'.join(f'({each})' for each in _ENGLISH.values())})\b", re.IGNORECASE)


def in_english(sentence: str) -> str:
    """Gives "N integers between 1 and 10" for "N heltal mellan 1 och 10"."""
    words = list(_ENGLISH)
    return _WORD.sub(lambda found: words[(found.lastindex or 0) - 1], sentence)
