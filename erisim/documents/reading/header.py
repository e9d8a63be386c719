"""Bir tablonun ilk satırı sütun adları mı, yoksa bir kayıt mı?"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from erisim.documents.dates import read_moment
from erisim.documents.numbers import read_amount

Header = bool | Sequence[str] | None

_ADDRESS = re.compile(r"\S+@\S+\.\S+|https?://\S+")
_YEAR = re.compile(r"(19|20)\d\d")


def looks_like_record(first: list[Any], body: list[list[Any]]) -> bool:
    """İlk satırda değerler var ve her sütunda altındakilere benziyor mu?

    >>> looks_like_record(["1", "Işık", "2020"], [["2", "Su", "2021"]])
    True
    >>> looks_like_record(["il", "2020", "2021"], [["Van", "12", "15"]])
    False
    """
    shapes = list(map(_shape, first))
    if not body or not any(shapes) or (_counts_up(first) and not _counts_up(body[0])):
        return False
    for at, shape in enumerate(shapes):
        below = Counter(_shape(row[at]) for row in body if at < len(row) and str(row[at]).strip())
        if below and str(first[at]).strip() and shape != below.most_common(1)[0][0]:
            return False
    return True


def _shape(cell: object) -> str:
    text = str(cell).strip()
    if _YEAR.fullmatch(text):
        return "year"
    if _ADDRESS.fullmatch(text):
        return "address"
    if len(text) > 40:
        return ""
    return "number" if read_amount(text) else "date" if read_moment(text) else ""


def _counts_up(cells: list[Any]) -> bool:
    """Aylar, sorular ya da bedenler de sütun adı olur: 36, 38, 40."""
    numbers = [int(text) for text in map(str, cells) if text.isdecimal() and len(text) < 5]
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) > 2 and len(steps) == 1 and steps != {0}
