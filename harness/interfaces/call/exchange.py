"""A case's request and reply on the wire, for one method or for a plan."""

from harness.interfaces.call import plans, wire
from harness.interfaces.call.signature import Signature
from harness.model.case import Case
from harness.model.results import Ending, Reply
from harness.model.types import NODE_LINKS, Type

_WORD = Type("long")


def request(signature: Signature, case: Case, largest_char: int) -> bytes:
    """For a plan: the number of calls, and then each one's method, by number, and arguments."""
    plan = signature.plan
    if not plan:
        types = (each.type for each in signature.parameters)
        return wire.encode(zip(case.input, types), largest_char)
    calls = plans.calls(plan, case.input)
    values = [(len(calls), _WORD)]
    for number, args in calls:
        types = (_on_wire(each.type) for each in plan.methods[number].parameters)
        values += [(number, _WORD), *zip(args, types)]
    return wire.encode(values, largest_char)


def reply(signature: Signature, case: Case, payload: bytes) -> Reply:
    if plan := signature.plan:
        types = [_on_wire(type) for type in plans.result_types(plan, case.input)]
        return plans.with_answer(plan, case.input, wire.decode(payload, types))
    decoded = wire.decode(payload, [signature.returns])
    is_answer = decoded.ending is Ending.ANSWERED
    return decoded._replace(answer=decoded.answer[0]) if is_answer else decoded


def _on_wire(type: Type) -> Type:
    """Nodes travel as an array of words. An int may be wider, as its type may be a guess."""
    if type.base in NODE_LINKS:
        return Type("long", type.depth + 1)
    return Type("long", type.depth) if type.base == "int" else type
