"""Bir kaydın değerleri, `json.dumps` işlevinin ve her tarayıcının okuyacağı biçimde."""

import math
from base64 import b64encode
from collections.abc import Mapping
from datetime import date, time, timedelta
from typing import Any

from erisim.documents.cells import LISTS, is_blank, plain
from erisim.documents.nesting import MAX_DEPTH


def as_json(value: Any, depth: int = MAX_DEPTH) -> Any:
    """
    >>> from decimal import Decimal
    >>> as_json({"gun": date(2026, 5, 19), "fiyat": Decimal("9.90"), "puan": (float("nan"), 1)})
    {'gun': '2026-05-19', 'fiyat': '9.90', 'puan': [None, 1]}
    """
    value = plain(value)
    if isinstance(value, (str, int)):
        return value
    if is_blank(value) or isinstance(value, float):
        return value if isinstance(value, float) and math.isfinite(value) else None
    if not depth:
        raise ValueError(f"kayıt kendini içeriyor ya da {MAX_DEPTH} düzeyden derin")
    if isinstance(value, Mapping):
        return {str(name): as_json(each, depth - 1) for name, each in value.items()}
    if isinstance(value, LISTS):
        items = [as_json(each, depth - 1) for each in value]
        return sorted(items, key=repr) if isinstance(value, (set, frozenset)) else items
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    return b64encode(value).decode() if isinstance(value, bytes) else str(value)
