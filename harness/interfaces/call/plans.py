"""Turns a case into the calls of its plan, and their results into its answer."""

from harness.errors import CompileError, InputError
from harness.interfaces.call.nodes import NULL, BadStructure, Nodes, slots_of
from harness.interfaces.call.signature import NO_NODE, RETURN, VOID, Plan, Signature
from harness.model.results import Ending, Reply
from harness.model.types import NODE_LINKS, Parameter, Type, Value

Args = tuple[Value, ...]
_INT = Type("int")


def signature_of(plan: Plan) -> Signature:
    """The types of a case's input and answer. Raises InputError if the plan's parts disagree."""
    if plan.is_sequence:
        if plan.answer_in or plan.by_value or plan.cycle:
            raise InputError("answer_in, by_value and cycle are for one method, not a list of them")
        parameters = Parameter("calls", Type("String", 1)), Parameter("arguments", Type("any", 2))
        return Signature(plan.methods[0].method, parameters, Type("any", 1), plan)
    method = plan.methods[1]
    types = {**dict(method.parameters), RETURN: method.returns}
    for name in plan.by_value:
        if name not in types or types[name].base not in NODE_LINKS or types[name].depth:
            raise InputError(f"by_value names {name}, which is no node of {method}")
    inputs = [Parameter(n, _INT if n in plan.by_value else types[n]) for n in method.names]
    if plan.answer_in and plan.answer_in not in types:
        if not plan.by_value:
            raise InputError(f"answer_in names {plan.answer_in}, which is no parameter of {method}")
        types[plan.answer_in] = types[plan.by_value[0]]  # what the method sees only a node of
        inputs.insert(0, Parameter(plan.answer_in, types[plan.answer_in]))
    if plan.cycle:
        if plan.cycle in types or [each.type for each in inputs[:1]] != [Type("ListNode")]:
            raise InputError("cycle names one more argument, for a method that takes a ListNode")
        inputs.append(Parameter(plan.cycle, _INT))
    return Signature(method.method, tuple(inputs), _answer_type(plan, types), plan)


def _answer_type(plan: Plan, types: dict[str, Type]) -> Type:
    returns = types[RETURN]
    if plan.answer_in:
        changed = types[plan.answer_in]
        if not changed.depth and (changed.base not in NODE_LINKS or returns != VOID):
            raise InputError(f"the answer cannot lie in {changed} {plan.answer_in}")
        if returns not in (VOID, _INT, Type("long")):
            raise InputError("with answer_in, the method returns nothing, or the answer's length")
        return changed
    if returns == VOID:
        raise InputError("the method returns nothing; name the argument it changes with answer_in")
    if RETURN in plan.by_value:
        return Type("any")
    return _INT if plan.cycle and returns.base in NODE_LINKS else returns


def place_of_answer(plan: Plan) -> int:
    """The index of the argument that the drivers send back, or -1."""
    names = plan.methods[-1].names
    if plan.answer_in in names:
        return names.index(plan.answer_in)
    return 0 if plan.answer_in else -1


def calls(plan: Plan, input: Args) -> list[tuple[int, list[Value]]]:
    """Each call's method, by its number in the plan, and its arguments as the drivers take them."""
    return _calls(plan, input, Nodes())


def _calls(plan: Plan, input: Args, nodes: Nodes) -> list[tuple[int, list[Value]]]:
    def lowered(value: Value, type: Type) -> Value:
        if type.base not in NODE_LINKS:
            return value
        if type.depth:
            return [lowered(each, type.element) for each in value]
        if isinstance(value, int):
            return nodes.with_value(type.base, value)
        return nodes.new(type.base, value, input[-1] if plan.cycle else NULL)

    def call(number: int, args: Args) -> tuple[int, list[Value]]:
        parameters = plan.methods[number].parameters
        return number, [lowered(arg, each.type) for arg, each in zip(args, parameters)]

    if plan.is_sequence:
        return list(map(call, _numbers(plan, input), input[1]))
    method = plan.methods[1]
    if not plan.answer_in or plan.answer_in in method.names:
        return [(0, []), call(1, input)]
    _, *whole = lowered(input[0], method.parameters[0].type)  # made, but not passed
    _, (node, *others) = call(1, input[1:])
    return [(0, []), (1, [[node[0], *whole, *node[1:]], *others])]


def _numbers(plan: Plan, input: Args) -> list[int]:
    numbers = {each.method: number for number, each in enumerate(plan.methods)}
    try:
        return [numbers[name] for name in input[0]]
    except KeyError as missing:
        raise CompileError(f"class {input[0][0]} has no method {missing.args[0]}") from None


def result_types(plan: Plan, input: Args) -> list[Type]:
    """The types of what the drivers send back: all that is returned, and a changed argument."""
    numbers = _numbers(plan, input) if plan.is_sequence else [1]
    types = [plan.methods[number].returns for number in numbers]
    if plan.answer_in:
        types.append(plan.methods[1].parameters[place_of_answer(plan)].type)
    return [type for type in types if type != VOID]


def with_answer(plan: Plan, input: Args, reply: Reply) -> Reply:
    """Puts the case's answer in place of a reply's results."""
    if reply.ending is not Ending.ANSWERED:
        return reply
    try:
        return reply._replace(answer=_answer(plan, input, reply.answer))
    except BadStructure as bad:
        verb = f"left {plan.answer_in} as" if plan.answer_in else "returned"
        return reply._replace(ending=Ending.BAD_ANSWER, answer=None, message=f"{verb} {bad}")


def _answer(plan: Plan, input: Args, results: list[Value]) -> Value:
    returns = plan.methods[-1].returns
    if RETURN in plan.by_value or (plan.cycle and returns.base in NODE_LINKS):
        if not results[0]:
            return NULL if plan.cycle else NO_NODE
        number, value, *_ = results[0]
        if number == NULL and plan.cycle:
            raise BadStructure(f"a new node, with the value {value}, and not one of the list's")
        return number if plan.cycle else value
    values = list(map(_raised, results, result_types(plan, input)))
    if plan.is_sequence:
        rest = iter(values)
        types = (plan.methods[number].returns for number in _numbers(plan, input))
        return [None if type == VOID else next(rest) for type in types]
    if len(values) == 1:
        return values[0]
    length, changed = values
    if not 0 <= length <= len(changed):
        raise BadStructure(f"{len(changed):,} elements, and returned the length {length:,}")
    return changed[:length]


def _raised(result: Value, type: Type) -> Value:
    if type.base not in NODE_LINKS:
        return result
    if type.depth:
        return [_raised(each, type.element) for each in result]
    return slots_of(type.base, result)
