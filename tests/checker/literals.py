"""Which literal a comment is attached to, and how a value is written in its place."""

import re
from dataclasses import dataclass
from numbers import Real

_CODE = re.compile(r"`([^`]+)`\**$")
_WORD = re.compile(r"([%+\-−]*\w(?:[\w@.,:/\-]*\w)?%?)\**$")
_NUMBER = re.compile(r"((?:(?<![\w>])[-+−])?%?\d(?:[\d.,]*\d)?%?)\**$")
YEARS = range(1900, 2101)


@dataclass(frozen=True)
class Style:
    decimal: str
    thousands: str
    percent: str


TURKISH = Style(",", ".", "%{}")
ENGLISH = Style(".", ",", "{}%")


def literal_before(text: str, end: int, numeric: bool) -> tuple[int, int] | None:
    """The span of the number (or else the word or code span) that ends at `end`."""
    start = text.rfind("\n", 0, end) + 1
    patterns = [_NUMBER] if numeric else [_CODE, _WORD]
    found = (pattern.search(text, start, end) for pattern in patterns)
    return next((match.span(1) for match in found if match), None)


def written_like(literal: str, value: Real, style: Style) -> str:
    """The value with the literal's own decimals, percent sign and explicit plus."""
    percent = "%" in literal
    decimals = len(literal.strip("%").partition(style.decimal)[2])
    number = float(value) * (100 if percent else 1)
    if not percent and not decimals and not number.is_integer():
        raise ValueError(
            f"{literal} is a whole number but the value is {number!r}; "
            f"write its decimals after '{style.decimal}', or round() it"
        )
    is_year = number in YEARS and literal.isdecimal() and len(literal) == 4
    digits = format(abs(number), f"{'' if is_year else ','}.{decimals}f")
    written = digits.translate({ord(","): style.thousands, ord("."): style.decimal})
    if not digits[0].isdigit():
        raise ValueError(f"the value is {number!r}")
    if number < 0 and digits.strip("0.,"):
        sign = "-" if literal.startswith("-") else "−"
    else:
        sign = "+" if literal.startswith("+") else ""
    return sign + (style.percent.format(written) if percent else written)
