"""Sütunlar hakkında sorulabilecek yalın sorular. Her arka uç yalnız bunları yanıtlamayı bilir."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from erisim.columns.cell import Cell
from erisim.columns.kinds import Census


@dataclass(frozen=True, slots=True)
class Has:
    """Hücrelerden biri bu olguyu taşır."""

    field: str
    fact: str


@dataclass(frozen=True, slots=True)
class OneOf:
    """Hücrelerden birinin o eksendeki değeri bunlardan biridir."""

    field: str
    axis: str
    values: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Between:
    """Hücrelerden birinin o eksendeki değeri, `("$gte", 2020)` gibi sınırların hepsine uyar."""

    field: str
    axis: str
    bounds: tuple[tuple[str, Any], ...]


@dataclass(frozen=True, slots=True)
class Joined:
    how: Literal["all", "any", "none"]
    parts: tuple["Condition", ...]


Condition = Has | OneOf | Between | Joined

ALWAYS = Joined("all", ())
NEVER = Joined("any", ())


def all_of(*parts: Condition) -> Condition:
    kept = tuple([part for part in parts if part is not ALWAYS])
    return Joined("all", kept) if kept[1:] else kept[0] if kept else ALWAYS


def any_of(*parts: Condition) -> Condition:
    kept = tuple([part for part in parts if part is not NEVER])
    return Joined("any", kept) if kept[1:] else kept[0] if kept else NEVER


def none_of(*parts: Condition) -> Condition:
    kept = tuple([part for part in parts if part is not NEVER])
    return Joined("none", kept) if kept else ALWAYS


def has_any(field: str, facts: Iterable[str]) -> Condition:
    return any_of(*(Has(field, fact) for fact in facts))


class Example(NamedTuple):
    """Bir iletide gösterilecek kaydın yeri ve bir alanındaki hücreleri."""

    place: str
    cells: Sequence[Cell]


class Table(Protocol):
    """Kayıtların durduğu yer. `scope`, yalnız hangi kayıtlara bakılacağını söyler."""

    def facts(self, field: str) -> Census:
        """Alanın bütün kayıtlardaki olguları; sayıları eksik olabilir."""

    def census(self, field: str, scope: Condition) -> Census: ...
    def names(self, scope: Condition) -> Iterable[str]: ...
    def forgives(self, field: str) -> bool:
        """Hiçbir kayıtta olmayan bu alan yine de geçerli mi? Kayıtları silinmiş olabilir."""
