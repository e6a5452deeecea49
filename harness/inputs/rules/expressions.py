"""The arithmetic of a bound, such as n*(n-1)/2 or len(a)-1. It is parsed, and never run as code."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from harness.errors import InputError
from harness.inputs.values import levels_of
from harness.model.formatting import did_you_mean, show
from harness.model.types import Type, Value

Bound: TypeAlias = "int | float | Expression"
INDEX = "i"  # the position of the element that a bound is about, from 0
_LONGEST_TEXT = 200
_MOST_BITS = 1024
_TOKEN = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?(?:[eE]-?\d{1,2})?|\w+|\*\*|//|\S"
_SPELLINGS = {"**": "^", "\u2212": "-", "\xd7": "*"}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "^": 3}
_FUNCTIONS = ("len", "size", "sum", "min", "max", "abs")


def _exact(number: Value) -> Value:
    from fractions import Fraction  # slow to import, and every `run` reads the rules

    return Fraction(number)


def _power(base: Value, exponent: Value) -> Value:
    if abs(exponent) * int(abs(base)).bit_length() > _MOST_BITS or exponent % 1:
        raise OverflowError
    return _exact(base) ** int(exponent)


def _element(array: Value, index: Value) -> Value:
    if index < 0:  # a[i-1] bounds every element but the first
        raise IndexError
    return array[int(index)]


_OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda first, second: _exact(first) / _exact(second),
    "//": operator.floordiv,
    "^": _power,
    "[]": _element,
    "len": len,
    "size": lambda grid: sum(map(len, grid)),
    "sum": sum,
    "min": min,
    "max": max,
    "abs": abs,
}


@dataclass(frozen=True)
class Expression:
    """An operation on its operands, or a name if it has none."""

    symbol: str
    operands: "tuple[Bound, ...]" = ()

    def __str__(self) -> str:
        if not self.operands:
            return self.symbol
        if self.symbol in _FUNCTIONS:
            return f"{self.symbol}({', '.join(map(str, self.operands))})"
        left, right = self.operands
        if self.symbol == "[]":
            return f"{left}[{right}]"
        level = _PRECEDENCE[self.symbol]
        left_level = level + (self.symbol == "^")
        return _bracketed(left, left_level) + self.symbol + _bracketed(right, level + 1)

    @cached_property
    def needs(self) -> frozenset[str]:
        """What it reads: names, and "len(x)" where only the length of x matters."""
        if not self.operands or self._is_length_of_name:
            return frozenset([str(self)])
        return frozenset().union(*map(needs_of, self.operands))

    @cached_property
    def _is_length_of_name(self) -> bool:
        inner = self.operands[0]
        return self.symbol == "len" and isinstance(inner, Expression) and not inner.operands

    def value(self, values: Mapping[str, Value], index: int | None = None) -> Value:
        """None where it has none, as with a name that is not known yet or a division by zero."""
        try:
            return self._value(values, index)
        except (LookupError, ArithmeticError, ValueError, TypeError):
            return None

    def _value(self, values: Mapping[str, Value], index: int | None) -> Value:
        if not self.operands:
            return values.get(INDEX, index) if self.symbol == INDEX else values[self.symbol]
        if self._is_length_of_name and (length := values.get(str(self))) is not None:
            return length
        operands = (
            each._value(values, index) if isinstance(each, Expression) else each
            for each in self.operands
        )
        return _OPERATIONS[self.symbol](*operands)


def needs_of(bound: "Bound | None") -> frozenset[str]:
    return bound.needs if isinstance(bound, Expression) else frozenset()


def length_of(name: str) -> Expression:
    return Expression("len", (Expression(name),))


def element_of(name: str, index: "Bound | None" = None) -> Expression:
    """The element at this index, or else at the position of the element being bounded."""
    return Expression("[]", (Expression(name), Expression(INDEX) if index is None else index))


def plus(bound: Bound, offset: float) -> Bound:
    if not isinstance(bound, Expression):
        return bound + offset
    if bound.symbol in ("+", "-") and isinstance(step := bound.operands[1], int):
        return plus(bound.operands[0], offset + (step if bound.symbol == "+" else -step))
    return Expression("+" if offset > 0 else "-", (bound, abs(offset))) if offset else bound


def name_and_offset(bound: Bound) -> tuple[str, int]:
    """Takes apart x+1 or x[i]-1. The name is empty for a bound of any other form."""
    if not isinstance(bound, Expression):
        return "", 0
    if not bound.operands:
        return bound.symbol, 0
    if bound.symbol in ("+", "-") and isinstance(step := bound.operands[1], int):
        name, offset = name_and_offset(bound.operands[0])
        return name, offset + (step if bound.symbol == "+" else -step)
    is_element = bound.symbol == "[]" and bound.operands[1] == Expression(INDEX)
    return str(bound.operands[0]) if is_element else "", 0


def parse_bound(text: str, types: Mapping[str, Type], may_be_array: bool = False) -> Bound:
    """Reads arithmetic on these names. Where it names nothing, the result is a plain number."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"a bound has at most {_LONGEST_TEXT} characters")
    parser = _Parser(text)
    bound = parser.whole()
    type = _type_of(bound, types)
    if not may_be_array:
        _require_number(bound, type)
    return bound


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [_SPELLINGS.get(each, each) for each in re.findall(_TOKEN, text)][::-1]

    def whole(self) -> Bound:
        bound = self._operation()
        self._expect("")
        return bound

    def _operation(self, least_level: int = 1) -> Bound:
        left = self._operand()
        while _PRECEDENCE.get(symbol := self._peek(), 0) >= least_level:
            self._tokens.pop()
            right = self._operation(_PRECEDENCE[symbol] + (symbol != "^"))
            left = self._applied(symbol, left, right)
        return left

    def _operand(self) -> Bound:
        token = self._tokens.pop() if self._tokens else ""
        if token == "-":
            return self._applied("-", 0, self._operation(_PRECEDENCE["^"]))
        if token == "(":
            return self._closed_by(")")
        if token == "|":
            return Expression("len", (self._closed_by("|"),))
        if token[:1].isdecimal() and token.isascii():
            number = _plain(_exact(token.replace(",", "")))
            if self._peek().isidentifier() or self._peek() == "(":  # as in 2n
                return self._applied("*", number, self._operation(_PRECEDENCE["^"]))
            return number
        if not token.isidentifier():
            raise self._unexpected(token)
        return self._call(token) if self._accept("(") else self._indexed(Expression(token))

    def _call(self, name: str) -> Bound:
        if name not in _FUNCTIONS:
            raise InputError(f"there is no {name}(); the functions are {', '.join(_FUNCTIONS)}")
        operands = [self._operation()]
        while name in ("min", "max") and self._accept(","):
            operands.append(self._operation())
        self._expect(")")
        return self._applied(name, *operands)

    def _indexed(self, array: Expression) -> Expression:
        while self._accept("["):
            array = Expression("[]", (array, self._closed_by("]")))
        return array

    def _closed_by(self, bracket: str) -> Bound:
        inside = self._operation()
        self._expect(bracket)
        return inside

    def _applied(self, symbol: str, *operands: Bound) -> Bound:
        expression = Expression(symbol, operands)
        if expression.needs and symbol in ("+", "-") and isinstance(step := operands[1], int):
            return plus(operands[0], step if symbol == "+" else -step)
        if expression.needs:
            return expression
        if (value := expression.value({})) is None or abs(value) >= 2**_MOST_BITS // 2:
            raise InputError(f"{expression} has no value that a bound can have")
        return _plain(value)

    def _peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _accept(self, token: str) -> bool:
        found = self._peek() == token
        if found and token:
            self._tokens.pop()
        return found

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._unexpected(self._peek())

    def _unexpected(self, token: str) -> InputError:
        fault = f"{show(token, 20)} is out of place" if token else "it ends too soon"
        return InputError(f"{show(self._text, 60)} is not a number or arithmetic: {fault}")


def _type_of(bound: Bound, types: Mapping[str, Type]) -> Type:
    if not isinstance(bound, Expression):
        return Type("long")
    if not bound.operands:
        if bound.symbol not in types and bound.symbol != INDEX:
            hint = did_you_mean(bound.symbol, types) or f"; the names are {', '.join(types)}"
            raise InputError(f"nothing here is called {bound.symbol}{hint}")
        return types.get(bound.symbol, Type("long"))
    operand_types = [_type_of(each, types) for each in bound.operands]
    first = operand_types[0]
    if bound.symbol == "len" and levels_of(first):
        return Type("long")
    if bound.symbol == "size":
        if levels_of(first) < 2:
            raise InputError(f"in {bound}, {bound.operands[0]} is no grid; len() gives a length")
        return Type("long")
    if bound.symbol == "[]" and first == Type("String"):
        first = Type("char", 1)
    if bound.symbol == "[]" or (len(operand_types) == 1 and bound.symbol != "abs"):
        if not first.depth:
            raise InputError(f"in {bound}, {bound.operands[0]} is no array")
        operand_types[0] = first.element
    if bound.symbol == "[]":
        _require_number(bound.operands[1], operand_types[1])
        return first.element
    for operand, type in zip(bound.operands, operand_types):
        _require_number(operand, type)
    return Type("long")


def _require_number(bound: Bound, type: Type) -> None:
    if type.depth or type.base not in ("int", "long", "double"):
        hint = f"; did you mean len({bound})?" if levels_of(type) else ""
        raise InputError(f"{bound} is not a number{hint}")


def _plain(number: Any) -> int | float:
    return float(number) if number % 1 else int(number)


def _bracketed(bound: Bound, least_level: int) -> str:
    if isinstance(bound, Expression):
        is_looser = _PRECEDENCE.get(bound.symbol, least_level) < least_level
    else:
        is_looser = bound < 0
    return f"({bound})" if is_looser else str(bound)
