"""Bir süzgeç ne diyor? Kullanıcının sözlüğünden, kayıtlara hiç bakmadan kurulan ağaca."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import date, time
from typing import Any, cast

from erisim.columns.cell import AMBIGUOUS, Cell, Kind, read_cell
from erisim.columns.kinds import VALUE_KINDS
from erisim.documents.cells import LISTS, is_blank, plain
from erisim.documents.records import NO_ORIGIN
from erisim.query.limits import check_size
from erisim.support.checks import check_known

Where = Mapping[str, Any]
"""Süzgeç: `{"dil": "türkçe", "yil": {"$gte": 2020}}` gibi bir koşullar sözlüğü."""

_RANGES = ("$gt", "$gte", "$lt", "$lte")
_OPERATORS = ("$eq", "$ne", "$in", "$nin", "$all", *_RANGES)
_LISTS = (*LISTS, range)
_CONTAINERS = (dict, *_LISTS, Mapping)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ].+)?")


@dataclass(slots=True)
class Among:
    """Alanın hücrelerinden biri bu değerlerden biridir; `or_missing` ise alan boş da olabilir."""

    field: str
    values: tuple[Cell, ...]
    or_missing: bool = False

    @property
    def kinds(self) -> list[Kind]:
        """Yazılışıyla değil değeriyle aranan hücrelerin türleri."""
        own = {cell.kind for cell in self.values if not isinstance(cell.given, str)}
        return [kind for kind in VALUE_KINDS if kind in own]


@dataclass(slots=True)
class Within:
    """Alanın hücrelerinden biri, `("$gte", 2020)` gibi sınırların hepsine birden uyar."""

    field: str
    bounds: tuple[tuple[str, Cell], ...]

    @property
    def kind(self) -> Kind:
        return self.bounds[0][1].kind

    @property
    def kinds(self) -> list[Kind]:
        return [self.kind]


@dataclass(slots=True)
class AllOf:
    parts: tuple["Filter", ...]


@dataclass(slots=True)
class AnyOf:
    parts: tuple["Filter", ...]


@dataclass(slots=True)
class Not:
    part: "Filter"


Filter = Among | Within | AllOf | AnyOf | Not


def parse(where: Where) -> Filter:
    return _Parser().parse(where, 0)


def parse_optional(where: Where | None) -> Filter | None:
    """Aramada boş sözlük de "süzgeç yok" demektir; başka her yerde bir yanlıştır."""
    return None if where is None or (isinstance(where, Mapping) and not where) else parse(where)


def deletion_filter(ids: object, where: Where | None) -> Filter | None:
    if (ids is None) == (where is None):
        raise TypeError("delete ya bir kimlik listesi ya da where alır; ikisinden birini verin")
    return None if where is None else parse(where)


def filter_key(where: object) -> Hashable:
    """Süzgecin o anki içeriğini gösteren önbellek anahtarı; ağacı kurmaktan ucuzdur."""
    key: list[Hashable] = []
    waiting, containers = [where], 0
    for item in waiting:  # Liste, gezilirken uzar.
        if type(item) in (str, int):
            key.append(item)
        elif isinstance(item, _CONTAINERS):
            containers += 1
            # Bir koşul en çok dört sözlük ya da liste açar.
            check_size("süzgeç", 0, containers // 4, len(waiting) + len(item))
            if isinstance(item, _LISTS):
                key.append((list, len(item)))
                waiting += list(item)
            else:
                key.append(tuple(item))
                waiting += item.values()
        else:
            key.append((type(item).__name__, repr(item)))
    return tuple(key)


class _Parser:
    def __init__(self) -> None:
        self._clauses = 0

    def parse(self, where: Where, depth: int) -> Filter:
        if not isinstance(where, (dict, Mapping)):
            raise TypeError(f"süzgeç bir sözlük olmalı, örneğin {{'dil': 'türkçe'}}: {where!r:.60}")
        _check_filled("süzgeç", where)
        self._clauses += len(where)
        check_size("süzgeç", depth, self._clauses)
        parts: list[Filter] = []
        for name, test in where.items():
            if name == "$not":
                parts.append(Not(self.parse(test, depth + 1)))
            elif name in ("$and", "$or"):
                inner = tuple([self.parse(part, depth + 1) for part in _listed(name, test)])
                _check_filled(name, inner or name == "$or")
                parts.append(AllOf(inner) if name == "$and" else AnyOf(inner))
            else:
                tests = _tests(name, test)
                self._clauses += len(tests) - 1
                parts += tests
        check_size("süzgeç", depth, self._clauses)
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))


def _tests(field: str, test: Any) -> list[Filter]:
    if not isinstance(test, (dict, Mapping)):
        test = {"$in" if isinstance(test, _LISTS) else "$eq": test}
    _check_filled(f"{field!r} alanının koşulu", test)
    parts: list[Filter] = []
    for operator, value in test.items():
        check_known("süzgeç işleci", operator, _OPERATORS)
        if operator == "$all":
            _check_filled(f"{field!r} alanında $all", values := _listed(operator, value))
            parts += [_among(field, [each]) for each in values]
        elif operator not in _RANGES:
            among = _among(
                field, [value] if operator in ("$eq", "$ne") else _listed(operator, value)
            )
            parts.append(Not(among) if operator in ("$ne", "$nin") else among)
    if bounds := {operator: value for operator, value in test.items() if operator in _RANGES}:
        parts.append(_within(field, bounds))
    return parts


def _check_filled(what: str, content: object) -> None:
    if not content:
        raise ValueError(f"{what} boş; böyle bir koşul bütün kayıtları geçirirdi")


def _among(field: str, values: list[Any]) -> Among:
    filled = [value for value in map(plain, values) if not is_blank(value)]
    # JSON'dan ya da bir adresten gelen süzgeçte her değer metindir.
    typed = [found for each in filled if isinstance(each, str) and (found := _typed(each)) != each]
    cells = tuple([_cell(field, value) for value in (*filled, *typed)])
    return Among(field, cells, len(filled) < len(values))


def _typed(text: str) -> Any:
    if _ISO_DATE.fullmatch(text) and (cell := read_cell(text, NO_ORIGIN)).kind == "date":
        return _value(cell)
    return {"True": True, "False": False}.get(text, text)


def _within(field: str, bounds: dict[str, Any]) -> Within:
    cells = [_cell(field, plain(bound)) for bound in bounds.values()]
    kind = cells[0].kind
    if kind not in VALUE_KINDS or any(cell.kind != kind for cell in cells):
        raise TypeError(f"{field!r} aralığının sınırları sayı, tarih ya da saat olmalı: {bounds!r}")
    if any(AMBIGUOUS + kind in cell.facts for cell in cells):
        raise ValueError(f"{field!r} aralığının bir sınırı iki türlü okunabiliyor: {bounds!r}")
    typed = (read_cell(_value(cell), NO_ORIGIN) if kind == "date" else cell for cell in cells)
    return Within(field, tuple(zip(bounds, typed, strict=True)))


def _value(moment: Cell) -> date:
    """Saati yazılmamış bir tarih, gece yarısı değil o günün tamamıdır."""
    if not isinstance(moment.given, str):
        return cast(date, moment.given)
    is_day = moment.turkish.time() == time() and ":" not in moment.given
    return cast(date, moment.turkish.date() if is_day else moment.turkish)


def _cell(field: str, value: Any) -> Cell:
    if not is_blank(value) and (cell := read_cell(value, NO_ORIGIN)).spelling is not None:
        return cell
    raise TypeError(
        f"{field!r} süzgecinde metin, sayı ya da tarih beklenir; verilen: {value!r:.60}"
    )


def _listed(operator: str, value: Any) -> list[Any]:
    if not isinstance(value, _LISTS):
        raise TypeError(f"{operator} bir liste bekler; verilen: {value!r:.60}")
    return list(value)
