"""Restates what constraints say of nodes and calls, in the words for arrays."""

import re
from collections.abc import Sequence

from harness.inputs.structured import TREE, Container, TreeForm
from harness.model.types import NODE_LINKS, Parameter, Type

_COUNT = r"(?i)^The (?:total )?number of (?:the )?nodes\b(.*?) (?:is|will be|are) "
_RANGE = r"(?:in (?:the )?range |between )\[(.+), ?(.+)\]"
_CONTAINS = r"(?i)^.*\b(?:list|tree) (?:will )?\w+ between (\S+) and (\S+) nodes\.?$"
_NODE_VALUE = r"\b(?:Tree|List)?[Nn]ode\.val\b"
_OF_EACH_NODE = r"^Each node in the [\w ]+ has (?=-?\d)| for each node in [\w ]+"
_UNIQUE = r"(?i)^(?=.*\b(?:nodes?|tree|list)\b)(?=.*\bval)[a-z .]*\b(?:unique|distinct)[a-z ]*\.?$"
_EXISTS = r"(?i)\bexists? in the|is the value of one|is in the list"
_CALLS = (
    r"(?i)^(?:There will be )?at most,? (\d[\d ^*]*) (?:calls|queries|operations)\b.*"
    r"|^(?:Total|The number of) calls\b.*\[1, (.+)\]\.?"
)
_DEPTH = r"(?i)^The (depth|height) of the [\w ]*tree \D*(?:\[[01], )?(\d+)(?:\^(\d))?\]?\.?$"
_KIND = r"\b(complete|perfect|full) binary tree"
_GIVEN_KIND = rf"(?i)\b(?:given|initiali[sz]e\w*)\b[^.,]*\ba {_KIND}"
_NOT_EMPTY = r"(?i)non-?empty|not (be )?empty|at least one element|calls to .* are valid"
_ADDS = r"add|push|insert|enqueue|offer|append"
_REMOVES = r"pop|remove|delete|dequeue|poll"


def restated(sentences: Sequence[str], prose: str, parameters: Sequence[Parameter]) -> list[str]:
    """Gives "1 <= root.length <= 9" for "The number of nodes is in the range [1, 9]"."""
    texts = [re.sub(_CALLS, r"At most \1\2 calls", each) for each in sentences]
    nodes = {
        name: name + "[i]" * type.depth for name, type in parameters if type.base in NODE_LINKS
    }
    if not nodes:
        return texts
    names, first = dict(parameters), next(iter(nodes.values()))
    for text in list(texts):
        if (count := re.fullmatch(rf"{_COUNT}([a-z]+)\.?", text)) and count[2] not in names:
            texts = [re.sub(rf"\b{count[2]}\b", f"{first}.length", e) for e in texts if e != text]
    if (kind := re.search(_GIVEN_KIND, prose)) and not re.search(_KIND, " ".join(texts)):
        texts.append(f"It is a {kind[1]} binary tree.")
    return [each for text in texts for each in _about_nodes(text, nodes, names)]


def _about_nodes(text: str, nodes: dict[str, str], types: dict[str, Type]) -> list[str]:
    """`nodes` has what stands for one tree or list of each parameter: root, or trees[i]."""
    words = re.findall(r"\w+", text)
    subjects = [term for name, term in nodes.items() if name in words] or list(nodes.values())
    others = [name for name in types if name in words and name not in nodes]
    count = re.match(_COUNT, text)
    if count and len(nodes) > 1:  # "in the list" is not about the tree
        kinds = [base for base in NODE_LINKS if base[:4].lower() in count[1]]
        subjects = [e for e in subjects if e in types and types[e].base in kinds] or subjects
    if ends := re.fullmatch(rf"{_COUNT}{_RANGE}\.?", text) or re.fullmatch(_CONTAINS, text):
        low, high = ends.groups()[-2:]
        return [f"{low} <= {each}.length <= {high}" for each in subjects]
    if re.match(_UNIQUE, text) and not others:
        return [f"All the elements of {each} are distinct." for each in subjects]
    if re.search(_NODE_VALUE, text) and "<=" in text:
        values = ", ".join(each + ("[j]" if "[" in each else "[i]") for each in subjects)
        return [re.sub(_NODE_VALUE, values, re.sub(_OF_EACH_NODE, "", text))]
    return [text]


def members(sentence: str, parameters: Sequence[Parameter]) -> list[str]:
    """The numbers that a sentence places among the nodes, as "x and y exist in the tree" does."""
    if not (parameters and parameters[0].type.base in NODE_LINKS and re.search(_EXISTS, sentence)):
        return []
    words = re.findall(r"\w+", sentence)
    return [n for n, type in parameters if n in words and type in (Type("int"), Type("long"))]


def tree_form(
    sentences: Sequence[str], parameters: Sequence[Parameter]
) -> tuple[TreeForm, list[str]]:
    """What the sentences ask of a lone tree's form, and those that say something else."""
    form, others = TreeForm(), []
    if [type for _, type in parameters if type.base == TREE.base] != [TREE]:
        return form, list(sentences)
    for sentence in sentences:
        if depth := re.match(_DEPTH, sentence):
            form = form._replace(most_levels=int(depth[2]) ** int(depth[3] or 1))
        elif kind := re.fullmatch(rf"[\w ]+ (?:is|be) an? {_KIND}\.?", sentence):
            form = form._replace(kind=kind[1])
        elif re.fullmatch(r"E\w+ node has (either )?0 or 2 children\.?", sentence):
            form = form._replace(kind="full")
        else:
            others.append(sentence)
    return form, others


def container_of(sentences: Sequence[str], methods: Sequence[str]) -> Container:
    """Follows "pop is called only on a non-empty stack". The methods' names tell what they do."""
    said = " ".join(each for each in sentences if re.search(_NOT_EMPTY, each))
    needing = tuple(name for name in methods if re.search(rf"\b{name}\b", said))
    adding = tuple(name for name in methods if re.match(_ADDS, name) and name not in needing)
    removing = tuple(name for name in methods if re.match(_REMOVES, name))
    return Container(adding, removing, needing) if adding else Container()
