"""Works out a problem's plan from what a solution declares, and from the examples."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.interfaces.call.declarations import (
    KNOWN_BASES,
    UNSTATED,
    Classes,
    declared_in,
    entry_points,
)
from harness.interfaces.call.signature import RETURN, VOID, Plan, Signature, parse_signature
from harness.interfaces.call.site import same_values
from harness.languages.source import Source
from harness.model.types import NODE_LINKS, Parameter, Type, Value, integer_range
from harness.sources.leetcode import judging
from harness.sources.leetcode.page import Page
from harness.sources.leetcode.statement import Example, Statement, first_value

CLASS = "Solution"
_CONSTRUCTOR = Signature(CLASS, (), VOID)
_FIRST_ELEMENTS = (
    r"(?s)\d+,\s*(\w+)\s*=\s*(\[.*?\])|.*?first (?:\w+ )?characters? of [^\[]{0,40}(\[.*?\])"
)
_CYCLE_INDEX = r"tail connects to node index (\d+)|no cycle|返回索引为 (\d+)|返回 null"
_TREE = r"(?i)binary (search )?trees?|\bBSTs?\b"
_LIST = r"(?i)linked.lists?"


def is_sequence(example: Example) -> bool:
    """Whether its input is the names of calls, with a class's first, and their arguments."""
    match example.values:
        case [[str(first), *_] as names, [*_] as arguments] if not any(example.names[1:]):
            return (
                first[:1].isalpha()
                and all(isinstance(name, str) for name in names)
                and all(isinstance(each, list) or each is None for each in arguments)
            )
    return False


def snippet_of(page: Page) -> Source | None:
    """The site's own skeleton in Java, whose types say most, or one made from its metaData."""
    for snippet in page.question.get("codeSnippets") or ():
        if snippet.get("langSlug") == "java":
            return Source(Path("snippet.java"), snippet["code"].encode())
    with suppress(KeyError, TypeError, ValueError):
        meta = json.loads(page.question["metaData"])
        name = meta.get("classname", CLASS)
        methods = (
            [{**meta["constructor"], "name": name}, *meta["methods"]] if name != CLASS else [meta]
        )
        text = "".join(
            f"{each.get('return', {}).get('type', '')} {each['name']}("
            + ", ".join(f"{parameter['type']} {parameter['name']}" for parameter in each["params"])
            + ") {}"
            for each in methods
        )
        text = re.sub(r"\b(integer|character|list(?=<))\b", lambda word: word[0].title(), text)
        return Source(Path("snippet.java"), f"class {name} {{{text}}}".encode())
    return None


def plan_of(statement: Statement, source: Source | None) -> Plan:
    """Raises PassedOver if the problem has a shape that we do not follow."""
    classes = declared_in(source) if source else {}
    examples = [each for each in statement.examples if each.values]
    stated = [each.type != UNSTATED for ms in classes.values() for m in ms for each in m.parameters]
    judging.check_text(statement.page.text, has_types=any(stated))
    if not examples:
        judging.check_methods(classes.get(CLASS, [])[:1], statement.prose)
        raise judging.refusal("examples whose input is not a list of values")
    if is_sequence(examples[0]):
        plan = _plan_of_sequence(statement, classes)
    elif classes and CLASS not in classes and not any(CLASS.lower() in c.lower() for c in classes):
        judging.check_methods([each for ms in classes.values() for each in ms], statement.prose)
        raise judging.refusal(f"a class that the site drives by code of its own ({[*classes][-1]})")
    else:
        methods = entry_points(classes.get(CLASS, []), source) if source else []
        plan = _plan_of_method(statement, examples, [m for m in methods if m.method != CLASS])
    judging.check_methods(list(plan.methods), statement.prose)
    if source:
        judging.check_code(source)
    return plan


def declared_plan(source: Source, name: str) -> Plan:
    """The plan of a class that comes with no statement."""
    declared = declared_in(source)[name]
    methods = entry_points([each for each in declared if each.method != name], source)
    is_design = name != CLASS or any(each.method == name and each.parameters for each in declared)
    constructor = next(
        (each for each in declared if each.method == name), Signature(name, (), VOID)
    )
    methods = [constructor, *(methods if is_design else methods[:1])]
    judging.check_methods(methods, "")
    judging.check_code(source)
    for method in methods:
        if not KNOWN_BASES.issuperset(
            t.base for t in (method.returns, *dict(method.parameters).values())
        ):
            cause = f"with no statement, {method.method} needs its types, as in (n: int) -> int"
            raise InputError(cause, source.path)
    return Plan(tuple(methods), is_design, "" if is_design else _changed_argument(methods[1]))


def answer_of(example: Example, plan: Plan) -> Value:
    """Reads an example's output. Raises ValueError."""
    method = plan.methods[-1]
    if plan.answer_in and method.returns != VOID:
        if not (shown := re.match(_FIRST_ELEMENTS, example.output)):
            raise ValueError("it does not show the elements")
        return first_value(re.sub(r",?\s*(?<!\")_", "", shown[2] or shown[3]))[0]
    if plan.cycle and (index := re.match(_CYCLE_INDEX, example.output)):
        return int(index[1] or index[2] or -1)
    return first_value(example.output)[0]


def _plan_of_method(
    statement: Statement, examples: list[Example], methods: list[Signature]
) -> Plan:
    names = max((each.names for each in examples), key=lambda each: (all(each), len(each)))
    rows = [each.values for each in examples if len(each.values) == len(names)]
    columns = [list(column) for column in zip(*rows)]
    has_cycle = names == ["head", "pos"]
    hidden = "head" if names == ["head", "node"] and "not be given" in statement.prose else ""
    passed = slice(1) if has_cycle else slice(bool(hidden), None)
    names, columns = names[passed], columns[passed]

    fitting = [each for each in methods if len(each.parameters) == len(names)]
    fitting.sort(key=lambda each: not _could_take(each, columns))
    if methods and not fitting:
        judging.check_methods(methods[:1], statement.prose)
        given, taken = ", ".join(filter(None, names)), ", ".join(methods[0].names)
        difference = f"the examples give ({given}), and {methods[0].method} takes ({taken})"
        raise judging.refusal(
            f"{judging.HIDDEN_API}, or other arguments than the input: {difference}"
        )
    untyped = tuple(Parameter(name or f"arg{n}", UNSTATED) for n, name in enumerate(names, 1))
    own = (
        fitting[0] if fitting else Signature(_method_name(statement.page.title), untyped, UNSTATED)
    )
    judging.check_methods([own], statement.prose)

    parameters: list[Parameter] = []
    by_value = []
    for (name, type), shown, column in zip(own.parameters, names, columns):
        name = shown if shown and names.count(shown) == 1 else name
        if type.base not in KNOWN_BASES:
            type = _guessed_node(name, column, statement, parameters) or _guessed(column)
        if type.base in NODE_LINKS and not type.depth and isinstance(column[0], int):
            by_value.append(name)
        parameters.append(Parameter(name, _narrowed(type, column)))

    outputs = []
    for example in examples:
        with suppress(ValueError):
            outputs.append(first_value(example.output)[0])
    returns = _return_type(own.returns, outputs, parameters, statement)
    if hidden or (has_cycle and not outputs):
        returns = VOID if hidden else Type("ListNode")
    elif returns.base in NODE_LINKS and any(isinstance(each, int) for each in outputs):
        by_value.append(RETURN)
    method = Signature(own.method, tuple(parameters), returns)
    answer_in = hidden or _changed_argument(method)
    if returns.base in ("int", "long") and re.match(_FIRST_ELEMENTS, examples[0].output):
        answer_in = _changed_argument(method._replace(returns=VOID))
    return Plan((_CONSTRUCTOR, method), False, answer_in, tuple(by_value), "pos" * has_cycle)


def _could_take(method: Signature, columns: list[list[Value]]) -> bool:
    """Tells the problem's method from a helper that nothing calls any more."""
    return all(
        type == UNSTATED or type.base in NODE_LINKS or same_values(type, _guessed(column))
        for (_, type), column in zip(method.parameters, columns)
        if type.base != "double" and _leaves(column)
    )


def _changed_argument(method: Signature) -> str:
    """The first that a method could change, if it returns nothing."""
    changeable = (name for name, type in method.parameters if type.depth or type.base in NODE_LINKS)
    return next(changeable, "") if method.returns == VOID else ""


def _plan_of_sequence(statement: Statement, classes: Classes) -> Plan:
    calls: dict[str, list[tuple[list[Value], Value]]] = {}
    for example in filter(is_sequence, statement.examples):
        with suppress(ValueError, TypeError):
            for name, args, result in zip(*example.values, first_value(example.output)[0]):
                calls.setdefault(name, []).append((args or [], result))
    if not calls:
        raise judging.refusal("examples whose output is not a list of values")
    declared, listed = classes.get(next(iter(calls)), []), _methods_in(statement.prose)
    known = [*(_named_as_in(listed, each) for each in declared), *listed]
    methods = []
    for name, made in calls.items():
        columns = [list(column) for column in zip(*(args for args, _ in made))]
        untyped = tuple(Parameter(f"{name}{n + 1}", UNSTATED) for n in range(len(columns)))
        named = [each for each in known if each.method == name]
        judging.check_methods(named, statement.prose)
        fitting = (each for each in named if len(each.parameters) == len(columns))
        own = next(fitting, Signature(name, untyped, UNSTATED))
        parameters = [
            each
            if each.type.base in KNOWN_BASES
            else Parameter(
                each.name,
                _guessed_node(each.name, column, statement, []) or _guessed(column),
            )
            for each, column in zip(own.parameters, columns)
        ]
        results = [result for _, result in made if result is not None]
        is_typed = own.returns.base in KNOWN_BASES and own.returns != VOID
        returns = _return_type(own.returns, results, [], statement) if results or is_typed else VOID
        methods.append(Signature(name, tuple(parameters), returns))
    for own in known:  # those that no example calls
        is_typed = KNOWN_BASES.issuperset(
            t.base for t in (own.returns, *dict(own.parameters).values())
        )
        is_new = all(own.method != each.method for each in methods)
        is_present = not declared or any(own.method == each.method for each in declared)
        if is_typed and is_new and is_present and f"{own.method}(" in statement.prose:
            methods.append(own)
    return Plan(tuple(methods), is_sequence=True)


def _named_as_in(listed: list[Signature], own: Signature) -> Signature:
    """Gives a method's parameters the statement's names, which its constraints use."""
    for each in listed:
        if each.method == own.method and len(each.parameters) == len(own.parameters):
            types = (parameter.type for parameter in own.parameters)
            return own._replace(parameters=tuple(map(Parameter, each.names, types)))
    return own


def _methods_in(prose: str) -> list[Signature]:
    """The methods that a design problem's statement lists, as in `void push(int val)`."""
    methods = []
    for returns, rest in re.findall(r"([\w<>\[\]]+ )?(\w+\([\w<>\[\], ]*\))", prose):
        for text in (returns + rest, rest if rest[0].isupper() else ""):
            with suppress(InputError):
                if text and (text != rest or rest[0].isupper()):
                    methods.append(parse_signature(text))
    return methods


def _method_name(title: str) -> str:
    first, *rest = re.findall(r"[A-Za-z][A-Za-z0-9]*", title) or ["solve"]
    return str(first).lower() + "".join(word.capitalize() for word in rest)


def _return_type(
    declared: Type, outputs: list[Value], parameters: list[Parameter], statement: Statement
) -> Type:
    """The declared type. Python checks no annotation, so one that the examples belie gives way."""
    guess = _guessed(outputs)
    if declared.base in ("void", *NODE_LINKS) or (declared.base in KNOWN_BASES and not outputs):
        return declared
    if declared.base in KNOWN_BASES:
        kinds = {declared.base, guess.base}
        is_alike = len(kinds) == 1 or kinds in ({"int", "long"}, {"char", "String"})
        is_alike = is_alike or declared.base == "double" or not _leaves(outputs)
        return (
            declared
            if is_alike and (guess.depth == declared.depth or not _leaves(outputs))
            else guess
        )
    prose, nodes = (
        statement.prose,
        [each.type for each in parameters if each.type.base in NODE_LINKS],
    )
    if guess.base != "int":
        return guess
    if not guess.depth:
        is_node = nodes and re.search(
            r"(?i)(return|find) the [\w -]{0,20}(ancestor|successor)", prose
        )
        return nodes[0] if is_node else guess
    returns_root = r"(?i)return[^.]*\b(its root|the root|(the|a) (\w+ )?(binary|sub)[\w -]*tree\.)"
    if None in _leaves(outputs) or (re.search(_TREE, prose) and re.search(returns_root, prose)):
        return Type("TreeNode", guess.depth - 1)
    if nodes and nodes[0].base == "ListNode" and not re.search(r"(?i)return an? \w* ?array", prose):
        return Type("ListNode", guess.depth - 1)
    return guess


def _guessed_node(
    name: str, column: list[Value], statement: Statement, before: Sequence[Parameter]
) -> Type | None:
    """Tells nodes from arrays and numbers, by a parameter's name and the statement's words."""
    prose, (base, depth, _) = statement.prose, _guessed(column)
    if base != "int":
        return None
    if not depth:
        is_node = name == "node" or (
            name in ("p", "q", "target") and re.search("nodes? (p|target)", prose)
        )
        kind = before[0].type if before else Type("ListNode")
        return kind if is_node and kind.base in NODE_LINKS and (before or name == "node") else None
    if re.fullmatch(r"(?i)\w*root\d?|[pq]|trees", name) and re.search(_TREE, prose):
        return Type("TreeNode", depth - 1)
    if re.fullmatch(r"head\w?|l\d|list[\dAB]|lists", name) and re.search(_LIST, prose):
        return Type("ListNode", depth - 1)
    return Type("TreeNode", depth - 1) if None in _leaves(column) else None


def _guessed(column: list[Value]) -> Type:
    """The narrowest type that holds all of these values."""
    depth, level = 0, column
    while any(isinstance(each, list) for each in level):
        depth, level = depth + 1, [e for each in level if isinstance(each, list) for e in each]
    kinds = set(map(type, level))
    for kind, base in ((str, "String"), (bool, "boolean"), (float, "double")):
        if kind in kinds:
            return Type(base, depth)
    is_wide = any(isinstance(each, int) and each not in integer_range("int") for each in level)
    return Type("long" if is_wide else "int", depth)


def _narrowed(type: Type, column: list[Value]) -> Type:
    """Python has no char, so a grid of single characters is one of chars. Pairs may be of names."""
    if type != Type("String", 2) or any(len(str(each)) != 1 for each in _leaves(column)):
        return type
    are_pairs = all(len(row) == 2 for rows in column for row in rows)
    return type if are_pairs else Type("char", 2)


def _leaves(value: Value) -> list[Value]:
    return (
        [leaf for each in value for leaf in _leaves(each)] if isinstance(value, list) else [value]
    )
