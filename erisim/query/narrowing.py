"""Bir süzgeçten hangi kayıtlar geçer? Ağacı, sütunların türlerine bakarak koşullara çevirir.

Süzgecin elediği bir kayıt hiçbir karara katılmaz: bir alanın türü, o alana bakmayan koşulların
bıraktığı kayıtlardan belirlenir.
"""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from typing import Any, NamedTuple, get_args

from erisim.columns.cell import (
    FILLED,
    NUMBERED,
    OPAQUE,
    PLACEHOLDER,
    PRESENT,
    STRAY,
    WORD,
    Cell,
    Kind,
)
from erisim.columns.conditions import (
    ALWAYS,
    NEVER,
    Between,
    Condition,
    Has,
    OneOf,
    Table,
    all_of,
    any_of,
    has_any,
    none_of,
)
from erisim.columns.doubts import KIND_NAMES, Doubt, Find, settle, unreadable
from erisim.columns.kinds import Census, ColumnType, column_type
from erisim.documents.nesting import unknown_field
from erisim.query.filters import AllOf, Among, Filter, Not, Within


class Narrowing(NamedTuple):
    """`doubts`, geçip geçmediği bilinemeyen kayıtları gösterir; `notes` uyarılardır."""

    passing: Condition = ALWAYS
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()

    def check(self, find: Find) -> None:
        settle(self.doubts, find)
        for note in self.notes:
            warnings.warn(note, stacklevel=4)


class _Verdict(NamedTuple):
    """Kesin geçenler ve geçebilecek olanlar. Kuşku yoksa ikisi aynı nesnedir."""

    sure: Condition
    possible: Condition


_UNKNOWN = _Verdict(NEVER, ALWAYS)
_CONTENTS = (WORD, NUMBERED, STRAY, OPAQUE, *get_args(Kind))


def narrowing(tree: Filter | None, table: Table, outer: Condition = ALWAYS) -> Narrowing:
    """`outer` verilirse yalnız ona uyan kayıtlara bakılır ve yalnız onlar geçer."""
    return Narrowing(outer) if tree is None else _Reader(tree, table, outer).narrowing()


def known_facts(table: Table, field: str, scope: Callable[[], Condition]) -> Census:
    """Alanın bütün kayıtlardaki olguları. Bilinmeyen alanın hatası, gizli adları saymaz."""
    census = table.facts(field)
    if not census[PRESENT] and not table.forgives(field):
        raise unknown_field(field, table.names(scope()))
    return census


def check_has_values(field: str, census: Census, column: ColumnType) -> None:
    """Hücrelerin hiçbiri süzgeçten geçmediği için ileti onları göstermez."""
    if not census[column.kind] and any(census[fact] for fact in _CONTENTS):
        raise ValueError(f"{field!r} alanının hiçbir hücresi {KIND_NAMES[column.kind]} değil")


class _Reader:
    def __init__(self, tree: Filter, table: Table, outer: Condition) -> None:
        self._tree, self._table, self._outer = tree, table, outer
        self._scopes: dict[str, Condition] = {}
        self._doubts: dict[Doubt, None] = {}
        self._notes: dict[str, None] = {}

    def narrowing(self) -> Narrowing:
        sure, possible = _combined(self._tree, self._settled)
        undecided = all_of(self._outer, possible, none_of(sure))
        doubts = tuple(doubt._replace(among=undecided) for doubt in self._doubts)
        return Narrowing(all_of(self._outer, sure), doubts, tuple(self._notes))

    def _settled(self, test: Among | Within) -> _Verdict:
        field = test.field
        whole = known_facts(self._table, field, lambda: self._scope(field))
        verdict = _verdict(test, whole, is_settled=False)
        ranged = column_type(whole, test.kind) if isinstance(test, Within) else None
        if ranged:
            check_has_values(field, whole, ranged)
        if verdict.sure is verdict.possible and not (ranged and ranged.strays):
            return verdict
        census = self._table.census(field, self._scope(field))
        for kind in test.kinds:
            column = column_type(census, kind)
            if isinstance(test, Among):
                column = column._replace(units=(), strays=())
            doubts = unreadable(field, column, ALWAYS)
            self._doubts |= {doubt._replace(beside=None): None for doubt in doubts}
            if column.strays:
                note = f"{field!r} alanında {KIND_NAMES[kind]} olarak okunamayan hücreler var"
                self._notes[
                    f"{note}; hiçbir aralığa girmezler. Alana göre dizince adları verilir"
                ] = None
        return _verdict(test, census, is_settled=True)

    def _scope(self, field: str) -> Condition:
        """Bu alanında ne yazarsa yazsın elenecek olanlar dışındaki kayıtlar."""

        def unsettled(test: Among | Within) -> _Verdict:
            if test.field == field:
                return _UNKNOWN
            return _verdict(test, self._table.facts(test.field), is_settled=False)

        if field not in self._scopes:
            self._scopes[field] = all_of(self._outer, _combined(self._tree, unsettled).possible)
        return self._scopes[field]


def _combined(tree: Filter, judge: Callable[[Among | Within], _Verdict]) -> _Verdict:
    if isinstance(tree, (Among, Within)):
        return judge(tree)
    if isinstance(tree, Not):
        possible, sure = _combined(tree.part, judge)
        return _joined(none_of, [_Verdict(sure, possible)])
    parts = []
    for part in tree.parts:
        parts.append(_combined(part, judge))
    return _joined(all_of if isinstance(tree, AllOf) else any_of, parts)


def _joined(join: Callable[..., Condition], parts: list[_Verdict]) -> _Verdict:
    sure = join(*(part.sure for part in parts))
    if all(part.sure is part.possible for part in parts):
        return _Verdict(sure, sure)
    return _Verdict(sure, join(*(part.possible for part in parts)))


def _verdict(test: Among | Within, census: Census, *, is_settled: bool) -> _Verdict:
    """`is_settled` değilse sayıma, yalnız hangi tür hücrelerin bulunduğunu görmek için bakılır."""
    field = test.field
    columns = {kind: column_type(census, kind, trusting=is_settled) for kind in test.kinds}
    if isinstance(test, Within):
        column, bounds = columns[test.kind], tuple(_edges(test.bounds))
        inside = _either_way([Between(field, axis, bounds) for axis in column.axes])
        if not column.units[1:]:
            return inside
        foreign = has_any(field, column.units[is_settled:])
        return _Verdict(all_of(inside.sure, none_of(foreign)), any_of(inside.possible, foreign))
    parts = []
    for axis, cells in _by_axis(test.values).items():
        axes = columns[cells[0].kind].axes if axis in columns else (axis,)
        parts.append(_either_way([_equal(field, each, cells) for each in axes]))
    if test.or_missing:
        empty = none_of(Has(field, FILLED))
        parts.append(_Verdict(empty, empty))
        # Metinlerin arasında "yok" da bir değerdir.
        is_text = census[FILLED] > census[PLACEHOLDER] and column_type(census).kind == "text"
        if census[PLACEHOLDER] and not (is_settled and is_text):
            nothing = Has(field, PLACEHOLDER)
            parts.append(_Verdict(nothing if is_settled else NEVER, nothing))
    return _joined(any_of, parts)


def _either_way(readings: list[Condition]) -> _Verdict:
    """İki okunuşuyla da aynı yanıtı veren hücrede kuşku yoktur."""
    return _Verdict(all_of(*readings), any_of(*readings))


def _by_axis(values: tuple[Cell, ...]) -> dict[str, list[Cell]]:
    by_axis = defaultdict(list)
    for cell in values:
        if isinstance(cell.given, str) or cell.kind == "text":  # "007", "7" değildir.
            by_axis["text"].append(cell)
            continue
        by_axis[cell.kind].append(cell)
        if cell.kind == "number" and cell.on("boolean") is not None:
            by_axis["boolean"].append(cell)
    return by_axis


def _equal(field: str, axis: str, cells: list[Cell]) -> Condition:
    if not axis.endswith("date"):
        return OneOf(field, axis, tuple([cell.on(axis) for cell in cells]))
    spans = (tuple(_edges([("$gte", cell), ("$lte", cell)])) for cell in cells)
    return any_of(*(Between(field, axis, bounds) for bounds in spans))


def _edges(bounds: Iterable[tuple[str, Cell]]) -> Iterator[tuple[str, Any]]:
    """Saatsiz bir tarih, o günün bütün anlarıdır."""
    for operator, cell in bounds:
        is_day = isinstance(cell.given, date) and not isinstance(cell.given, datetime)
        is_end = is_day and operator in ("$gt", "$lte")
        yield operator, datetime.combine(cell.given, time.max) if is_end else cell.turkish
