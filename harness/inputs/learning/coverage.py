"""Finds the sentences that none of the assumed rules accounts for."""

import re

from harness.inputs.expressions import needs_of
from harness.inputs.learning import hints
from harness.inputs.learning.evidence import Evidence
from harness.inputs.learning.gaps import mention_of, names_in

_ABOUT_THE_ANSWER = r"answer|return|result|precision|within \S*\d|\de-\d"
_HOW_OFTEN = r"once|times|occurrence|(at least|at most|exactly) (one|two)"
# The words that a sentence may have, and the rules that could then be what it means.
_RULES_FOR_WORDS = {
    r".": ("shape", "among"),  # whatever its words
    rf"{hints.ORDER_WORDS}|between|\bsum|total|positive|zero|\beven|\bodd|multiple|[<>*+]": (
        *("min", "max", "step", "sum", "differs_from", "alphabet_size"),
        *("length", "length_step", "element_length"),
    ),
    r"elem\w+s|characters|number of|length|size|\blong": (
        *("length", "length_step", "same_length_as", "element_length", "rectangular"),
    ),
    rf"{hints.DISTINCT_WORDS}|{hints.DIFFER_WORDS}|\b0\b|both": (
        *("distinct", "distinct_except", "distinct_with", "differs_from", "avoids"),
        *("permutation", "each", "graph", "tree"),
    ),
    rf"{hints.SORTED_WORDS}|than|[<>]": ("sorted", "each"),
    hints.MATRIX_WORDS: ("symmetric", "diagonal"),
    rf"{hints.GRAPH_WORDS}|\[i\]|-1": ("tree", "graph", "connected"),
    rf"{hints.COUNT_WORDS}|['\"]": ("occurs", "some_of", "each", "sum", "permutation"),
    r"first|last|start|begin|\bend|leading|\[|element 0": ("first", "last", "each"),
    rf"^(?!.*({_HOW_OFTEN})).*(char|letter|digit|['\"]|one of|either)": ("alphabet", "one_of"),
    hints.BALANCE_WORDS: ("balanced",),
}


def is_unaccounted_for(evidence: Evidence, sentence: str) -> bool:
    """Whether it restricts some parameters, and no rule of the kind that it hints at was found."""
    names = names_in(sentence, evidence.space)
    if not names or re.search(_ABOUT_THE_ANSWER, sentence, re.IGNORECASE):
        return False
    for name in (each for each in names if len(each) > 2):  # "graph" hints at nothing, as a name
        sentence = mention_of(name).sub("_", sentence)
    hinted = [
        key
        for words, keys in _RULES_FOR_WORDS.items()
        if re.search(words, sentence, re.IGNORECASE)
        for key in keys
    ]
    rules = [e for name, e in evidence.assumed.items() if names & {name, *needs_of(e.max)}]
    return not any(rule.has(key) for rule in rules for key in hinted)
