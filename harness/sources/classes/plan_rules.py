"""The legal inputs of a plan: its constraints, and the rules that its shapes bring with them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from harness.errors import InputError
from harness.files.yaml_reader import parse
from harness.inputs.arguments import read_printed_arguments
from harness.inputs.rules.arrangement import ASCENDING
from harness.inputs.rules.constraints import read_constraints, violation
from harness.inputs.rules.table import Constraint, combined, format_rule
from harness.inputs.space import Args, InputSpace
from harness.inputs.structured import CALLS, TREE, PlanCodec, has_ranks, plain_type, ranks_name
from harness.inputs.variables import Domain, length_span
from harness.interfaces.call.signature import Signature
from harness.interfaces.call.values import checked_arguments_of
from harness.model.case import Case
from harness.model.types import NODE_LINKS, Parameter, Type, Value
from harness.programs.hooks import Hooks
from harness.sources.classes.plan_sentences import container_of, members, restated, tree_form

Rules = dict[str, Constraint]

_MOST_RANKS = 1_000_000
_DEFAULT_CALLS = 1000
_UNDRAWN_TREES = "trees in a grid or in a later call cannot be drawn; give a --generator"
_OF_THE_ANSWER = r"^Answers within"
_SEARCH_TREE = r"(?i)\bBSTs?\b|binary search trees?"
# What the story says of an input, where the constraints may not repeat it.
_DEFINITION = r"\b\w+\[\w\] ==? \[[\w, ]+\]"


def ruled_parameters(signature: Signature) -> tuple[Parameter, ...]:
    """What `constraints` may name. For a sequence: all the methods' parameters, and the calls."""
    assert signature.plan
    if not signature.plan.is_sequence:
        return tuple(Parameter(name, plain_type(type)) for name, type in signature.parameters)
    types = {CALLS: Type("String", 1)}
    for method in signature.plan.methods:
        types |= {name: plain_type(type) for name, type in method.parameters if name not in types}
    return tuple(Parameter(*each) for each in types.items())


def stated_rules(
    signature: Signature, sentences: Sequence[str], prose: str, cases: Sequence[Case]
) -> tuple[Rules, tuple[str, ...], list[str]]:
    """Reads a statement's constraints. Returns the rules, the other sentences, and warnings."""
    from harness.inputs.sentences.reader import rules_from_sentences

    plan, codec = signature.plan, _codec_of(signature)
    assert plan
    known = [each.name for each in codec.variables]
    examples = [dict(zip(known, codec.tests_of(case.input)[0])) for case in cases]
    nodes = [name for name, type in codec.parameters if type.base in NODE_LINKS and not type.depth]
    definitions = [e for e in re.findall(_DEFINITION, prose) if e not in "".join(sentences)]
    sentences = restated([*sentences, *definitions], prose, codec.parameters)
    sentences = _with_own_names(sentences, [each.name for each in ruled_parameters(signature)])
    is_about_search_trees = re.search(_SEARCH_TREE, " ".join([prose, *sentences]))
    implied = _search_trees(codec.parameters, examples) if is_about_search_trees else {}
    said = [_OF_THE_ANSWER] + [_SEARCH_TREE] * bool(implied)
    said += [rf"^{plan.cycle} is -1 or"] * bool(plan.cycle)
    sentences = [each for each in sentences if not any(re.search(words, each) for words in said)]
    for sentence in list(sentences):
        if names := members(sentence, signature.parameters):
            implied |= dict.fromkeys(names, Constraint(among=signature.names[0]))
            sentences.remove(sentence)

    parameters = [
        each for each in ruled_parameters(signature) if each != (CALLS, Type("String", 1))
    ]
    plain = [
        Case(case.name, tuple(example[each.name] for each in parameters))
        for case, example in zip(cases, examples)
        if not plan.is_sequence
    ]
    found = rules_from_sentences(sentences, parameters, plain, nodes)
    if found.most_calls and plan.is_sequence:
        implied[CALLS] = Constraint(length=(1, found.most_calls))
    return _joined(found.rules, implied), found.unchecked, found.warnings


def _with_own_names(sentences: list[str], names: list[str]) -> list[str]:
    """Follows a parameter that the site has renamed: a bound on start is one on startTime."""
    words = set(re.findall(r"\w+", " ".join(sentences)))
    bounded = set(re.findall(r"<=? ([a-z]\w+)\b", " ".join(sentences))) - set(names)
    for name in sorted(set(names) - words):
        old = [word for word in bounded if name.startswith(word) or word.startswith(name)]
        if len(old) == 1:
            sentences = [re.sub(rf"(?<!\.)\b{old[0]}\b", name, each) for each in sentences]
    return sentences


def _search_trees(parameters: Sequence[Parameter], examples: list[dict[str, Value]]) -> Rules:
    """Keeps each tree's values sorted, and distinct, as far as the examples do."""
    rules = {}
    for name, type in parameters:
        for order in (Constraint(sorted=ASCENDING), Constraint(sorted=ASCENDING, distinct=True)):
            rule = Constraint(each=order) if type.depth else order
            if has_ranks(type) and not any(violation({name: rule}, each) for each in examples):
                rules[name] = rule
    return rules


def space_of(space: InputSpace, signature: Signature) -> InputSpace:
    """Takes a space with the rules as problem.yaml states them, and gives it arrays to draw."""
    plan, codec = signature.plan, _codec_of(signature)
    assert plan
    form, unchecked = tree_form(space.unchecked_constraints, codec.parameters)
    rules, codec = dict(space.constraints), replace(codec, form=form)
    implied = {
        ranks_name(name): Constraint(same_length_as=name, min=0, max=_MOST_RANKS)
        for name, type in codec.parameters
        if has_ranks(type)
    }
    settled = {*implied, CALLS} if codec.methods else set(implied)
    whole = signature.names[0] if signature.names else ""
    for name in set(plan.by_value) & set(signature.names):
        implied |= {whole: Constraint(distinct=True), name: Constraint(among=whole)}
    if plan.cycle:
        implied |= _read(f"{plan.cycle}: {{min: -1, max: len({whole})-1}}", codec)
    if codec.methods:
        implied[CALLS] = Constraint(one_of=tuple(codec.methods))
        rules.setdefault(CALLS, Constraint(length=(1, _DEFAULT_CALLS)))
        fillers = {}
        for name, type in codec.columns.items():
            rule = rules.pop(name, Constraint())
            fillers[name] = _simplest(Domain(type, rule))
            implied[name] = _of_column(name, rule, codec, unchecked).replaced(same_length_as=CALLS)
        codec = replace(codec, fillers=fillers, container=container_of(unchecked, [*codec.methods]))
    undrawn = [type for _, type in codec.parameters if not has_ranks(type)]
    undrawn += (type for each in (codec.methods or {}).values() for _, type in each)
    has_obstacle = any(type.base == TREE.base for type in undrawn)
    rules = _joined(rules, implied)
    return replace(
        space,
        parameters=codec.variables,
        constraints=rules,
        # Where a sentence is left in words, the examples must not narrow the bounds that were read.
        read={name: rule for name, rule in rules.items() if unchecked and name not in settled},
        settled=frozenset(settled),
        unchecked_constraints=tuple(unchecked),
        codec=codec,
        hooks=_on_arrays(space.hooks, codec, signature),
        obstacle=_UNDRAWN_TREES * has_obstacle,
        takes_rules=space.takes_rules and not codec.methods,
    )


def _codec_of(signature: Signature) -> PlanCodec:
    def read(text: str) -> Args:
        return checked_arguments_of(read_printed_arguments(text, signature.parameters), signature)

    if not (signature.plan and signature.plan.is_sequence):
        return PlanCodec(signature.parameters, read)
    constructor, *methods = signature.plan.methods
    by_name = {each.method: each.parameters for each in methods}
    return PlanCodec(constructor.parameters, read, constructor.method, by_name)


def _joined(first: Rules, second: Rules) -> Rules:
    none = Constraint()
    return {n: combined(first.get(n, none), second.get(n, none)) for n in {**first, **second}}


def _read(text: str, codec: PlanCodec) -> Rules:
    return read_constraints(parse(text), codec.variables)


def _of_column(name: str, rule: Constraint, codec: PlanCodec, unchecked: list[str]) -> Constraint:
    """Restates the rule on one call's argument for all the calls: k <= n becomes k[i] <= n[i]."""
    lifted = Constraint()
    for key, setting in rule.settings.items():
        text = format_rule(Constraint(**{key: setting}))
        fault = f"{name}: {text}"
        if key in ("min", "max"):
            text = re.sub(rf"\b({'|'.join(codec.columns)})\b(?![\[:])", r"\1[i]", text)
            text = re.sub(r": ([^\"'\[].*\[i\].*)\}", r": '\1'}", text)
        elif key == "length":
            text = text.replace("length", "element_length", 1)
        elif key not in ("alphabet", "one_of", "step", "element_length"):
            text = f"{{each: {text}}}"
        with suppress(InputError):
            if key != "element_length":
                lifted, fault = combined(lifted, _read(f"{name}: {text}", codec)[name]), ""
        unchecked += filter(None, [fault])
    return lifted


def _simplest(domain: Domain) -> Value:
    if domain.rule.one_of and not domain.type.depth:
        return domain.rule.one_of[0]
    length = length_span([domain.rule.length] if domain.rule.length else [], {})[0]
    if domain.type.depth:
        return [_simplest(Domain(domain.type.element, domain.rule.replaced(length=None)))] * length
    return domain.simplest * length if domain.base == "String" else domain.simplest


def _on_arrays(hooks: Hooks, codec: PlanCodec, signature: Signature) -> Hooks:
    """Lets problem.py speak of a case's own arguments."""
    valid, generate = hooks.valid, hooks.generate

    def is_valid(*arrays: Value) -> Any:
        assert valid
        return valid(*codec.input_of([arrays]))

    def generated(*args: Any) -> Args:
        assert generate
        return codec.tests_of(checked_arguments_of(generate(*args), signature))[0]

    return hooks._replace(valid=valid and is_valid, generate=generate and generated)
