"""The operators and functions of formulas, on decimals: 0.1 + 0.2 is 0.3, and nothing is infinite."""

import ast
from collections.abc import Callable
from decimal import ROUND_FLOOR, Context, Decimal, DivisionByZero, InvalidOperation, Overflow

CONTEXT = Context(prec=40, Emax=60, Emin=-60, traps=[DivisionByZero, InvalidOperation, Overflow])
_COMPARISON_CONTEXT = Context(prec=30)  # so that sqrt(2) * sqrt(2) == 2

Operator = Callable[[Decimal, Decimal], Decimal]


def floor(number: Decimal) -> Decimal:
    return number.to_integral_value(ROUND_FLOOR)


def _divide(numerator: Decimal, denominator: Decimal) -> Decimal:
    if not denominator:
        raise ZeroDivisionError
    return CONTEXT.divide(numerator, denominator)


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if not base and exponent < 0:
        raise ZeroDivisionError
    return CONTEXT.power(base, exponent) if exponent else Decimal(1)


def _comparison(*true_for: int) -> Operator:
    return lambda a, b: Decimal(_COMPARISON_CONTEXT.plus(a).compare(_COMPARISON_CONTEXT.plus(b)) in true_for)


OPERATORS: dict[type[ast.AST], Operator] = {
    ast.Add: CONTEXT.add,
    ast.Sub: CONTEXT.subtract,
    ast.Mult: CONTEXT.multiply,
    ast.Div: _divide,
    ast.FloorDiv: lambda a, b: floor(_divide(a, b)),
    ast.Mod: lambda a, b: CONTEXT.subtract(a, CONTEXT.multiply(b, floor(_divide(a, b)))),
    ast.Pow: _power,
    ast.Lt: _comparison(-1),
    ast.LtE: _comparison(-1, 0),
    ast.Gt: _comparison(1),
    ast.GtE: _comparison(0, 1),
    ast.Eq: _comparison(0),
    ast.NotEq: _comparison(-1, 1),
}

FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "min": min,
    "max": max,
    "abs": CONTEXT.abs,
    "sqrt": CONTEXT.sqrt,
}
