"""Reads from a statement's words how answers are judged, and whether we can judge them at all."""

import re

from harness.errors import PassedOver
from harness.interfaces.call.declarations import KNOWN_BASES
from harness.interfaces.call.signature import Signature
from harness.languages.source import Source
from harness.model.case import Order, Tolerance
from harness.model.types import NODE_LINKS, Type
from harness.sources.leetcode.statement import Statement

HIDDEN_API = "a hidden API"
_OTHER_NODE = "another kind of node than ListNode and TreeNode"
_SIGNS = {
    "SQL or pandas": r"\+-{3,}\+-{3,}",
    "a shell script": r"\b[Bb]ash script\b",
    "threads": r"\b[Tt]hreads? \w* ?(will )?calls?\b|\b(different|multiple|\w+ kinds of) threads\b",
    HIDDEN_API: r"\ban? (pre-defined )?API\b|interactive problem|given a helper function|\bread4\b"
    r"|given (the API|a callable function)",
    "a circular list": r"(?i)\bgiven an? (\w+ )?circular linked.list",
    "a tree whose leaves are linked": r"for every leaf.{0,80}(left|right) child of",
    "two lists that share a tail": r"\bintersectVal\b",
    "a round trip through two methods": r"\b[Ss]erializ\w+ and [Dd]eserializ|\bencode\w*\b.{0,80}"
    r"\bdecoded? (it )?back",
}
# These count only where no declaration gives the types.
_SIGNS_WITHOUT_TYPES = {
    _OTHER_NODE: r"(?i)\bn-ary tree|(random|child|parent) pointer|\b(class|struct) Node\b"
    r"|NestedInteger|quad-tree|(given|to|of) an? [\w ]{0,20}doubly.linked",
    "JavaScript": r"\bJSON\b|\b[Pp]romises?\b|\bfunction,? fn\b|\bprototype\b",
}
# What the site's skeleton says in its comments, in any language.
_SIGNS_IN_CODE = {
    HIDDEN_API: r"(This|Below) is (the )?[\w' ]{0,40}interface|API is (already )?defined"
    r"|Forward declaration of",
    _OTHER_NODE: r"Definition for (an? )?(Node|QuadTree)",
}
_RANDOM_METHOD = r"(?i)rand(om|\d|P)|^(pick|pickIndex|shuffle|flip)$"
_ANY_ORDER = (
    r"(?i)\b(return\w*|answer|output|result)\b((?!rearrang|concatenat|perform|\bif |after )[^.])*"
    r"\b(any|any arbitrary|arbitrary) order(?! (that|such that|so long|as long)\b)"
    r"|order of (the |your )?(output|answer|result|elements)[^.]*(not matter|n't matter|be changed)"
    r"|任[意何]顺序.{0,2}(返回|输出)|返回[^。]{0,20}任[意何]顺序|顺序是?(不限|任意|并不重要)"
    r"|不(考虑输出|要求按).{0,4}顺序"
)
_ASKS_FOR_ALL = (
    r"(?i)\b(return|generate|find) (an? [\w ]{0,20}(of|containing) )?all\b|(返回|找出|生成)所有"
)
_NAMES_AN_ORDER = r"(?i)\border|\bsort|lexicograph|(in|de)creasing|quer(y|ies)|\bi\^?th\b|顺序|排序"
_INNER_ORDER = (
    r"(?i)\b(indices|integers|elements|values) (of|in) (the|each) \w+ ((may|can) be returned )?"
    r"in any order|列表中的整数|分别以任意顺序"
)
_HOLDS_SETS = (
    r"(?i)\b(anagrams|combinations|subsets|triplets|quadruplets|groups?)\b|组合|子集|元组|分组"
)
_ANY_ANSWER = (
    r"(?i)\b(return|output|print|find)( the \w+ (of|to))? any\b(?! (arbitrary |order|two))"
    r"|\bany (one )?of (them|these)\b[^.]*\b(accept|correct|valid)"
    r"|\b(multiple|several|many|more than one) [\w ]{0,20}(answer|solution)[^.]*\bany\b(?! order)"
    r"|返回(其中的?)?任[意何一](?!顺序|东西|内容)|任意一[个种]都|返回[^。]{0,20}的任一"
)
# Explanations say this of the way to a number too, so it counts only for a larger answer.
_OTHER_ANSWER = (
    r"(?i)\b(also|still) (be )?(an? )?(considered )?(an? )?(valid|correct|accepted|acceptable)"
    r"|\b(another|other|one) (\w+ )?(accepted|valid|possible|correct) "
    r"|\b(any|an?) (valid|correct|such|possible) (answer|solution)|\bnot (be )?unique\b"
    r"|\bchoose any such\b|\bany order (that|such that|so long|as long)\b|height.balanced"
    r"|(也|同样).{0,8}(答案|正确|满足)|可能的答案|有效答案"
)
_TOLERANCE = r"(?i)(?:within|error)\D{0,30}(?:10\^?\(?|1e)-(\d+)"
_PRINTED_DECIMALS = 5


def refusal(shape: str) -> PassedOver:
    return PassedOver(f"this kind of LeetCode problem is not judged: {shape}")


def check_text(text: str, has_types: bool) -> None:
    """Refuses a problem whose words show a shape that we do not follow."""
    text = " ".join(text.split())
    for shape, sign in (_SIGNS if has_types else _SIGNS | _SIGNS_WITHOUT_TYPES).items():
        if re.search(sign, text):
            raise refusal(shape)


def check_code(source: Source) -> None:
    """Refuses a solution whose comments describe a class or a function that the site supplies."""
    for shape, sign in _SIGNS_IN_CODE.items():
        if re.search(sign, source.text):
            raise refusal(shape)


def check_methods(methods: list[Signature], prose: str) -> None:
    """Refuses a problem whose methods show a shape that we do not follow."""
    for method in methods:
        for base in (method.returns.base, *(each.type.base for each in method.parameters)):
            if "Node" in base and base not in KNOWN_BASES:
                raise refusal(f"{_OTHER_NODE} ({base})")
            if re.fullmatch(r"[A-Z]\w*[a-z]\w*", base) and base not in KNOWN_BASES:
                raise refusal(f"{HIDDEN_API} ({base})")
        if re.search(_RANDOM_METHOD, method.method) and re.search("(?i)random|随机", prose):
            raise refusal(f"random answers ({method.method})")


def order_of(statement: Statement, depth: int) -> tuple[Order, str]:
    """How freely an answer with this depth of arrays may be ordered, and a remark on a guess."""
    prose, remark = statement.prose, ""
    if not depth:
        return Order.EXACT, ""
    if depth > 1 and re.search(_INNER_ORDER, prose):
        return Order.INNER, ""
    if not re.search(_ANY_ORDER, statement.words):
        if re.search(_NAMES_AN_ORDER, prose) or not re.search(_ASKS_FOR_ALL, prose):
            return Order.EXACT, ""
        remark = "The statement asks for all answers and names no order, so any is taken."
    holds_sets = depth > 1 and re.search(_HOLDS_SETS, prose)
    return Order.NESTED if holds_sets else Order.ANY, remark


def has_several_answers(statement: Statement, answers: list[Type], order: Order) -> bool:
    """Where the order is free, an explanation's other answer is just another order."""
    if all(each.base in ("boolean", "void") and not each.depth for each in answers):
        return False
    is_large = any(each.depth or each.base in ("String", *NODE_LINKS) for each in answers)
    has_other = is_large and order is Order.EXACT and re.search(_OTHER_ANSWER, statement.words)
    return bool(has_other or re.search(_ANY_ANSWER, statement.words))


def tolerance_of(statement: Statement) -> Tolerance:
    """The stated one, or the site's usual. An example that was rounded needs room for that."""
    stated = re.search(_TOLERANCE, statement.words)
    decimals = int(stated[1]) if stated else _PRINTED_DECIMALS
    if any(re.match(r"[^\n]*\.\d{4}[1-9]\b", each.output) for each in statement.examples):
        decimals = min(decimals, _PRINTED_DECIMALS)
    return Tolerance(float(f"1e-{decimals}"), relative=1e-9)  # the latter for huge answers
