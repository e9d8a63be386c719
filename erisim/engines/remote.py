"""İki sunucunun ortak yanları: sütunlara nasıl soru sorulur, nesneleri nasıl paylaşılır?"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NoReturn, Self

from erisim.columns.cell import cells_at
from erisim.columns.conditions import ALWAYS, Condition, Example
from erisim.columns.kinds import Census
from erisim.documents.nesting import field_names
from erisim.documents.records import Record, locate_by_id
from erisim.query.filters import Among, Filter, Not, Within
from erisim.query.narrowing import narrowing

# OpenSearch'ün varsayılan sınırlarının altında: 1.024 koşul, 65.536 değer, 1.000 düzey JSON.
MAX_TESTS, MAX_VALUES, MAX_DEPTH = 250, 65_000, 20
SAMPLED_RECORDS = 20


class Handle:
    """Sunucudaki bir dizine giden tutamak. Kopyası kendisidir; kayıtlar kopyalanmaz."""

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"{type(self).__name__} nesnesi pickle ile saklanamaz; sunucunun parolasını da "
            "yazardı. Her süreçte adresiyle yeniden kurun"
        )


class RemoteTable(ABC):
    """Tek bir çağrı boyunca geçerlidir; başka bir program bir alanın türünü değiştirebilir."""

    def __init__(self) -> None:
        self._censuses: dict[tuple[str, Condition | None], Census] = {}

    @abstractmethod
    def records(self, condition: Condition, limit: int) -> list[Record]:
        """Koşula uyan ilk kayıtlar."""

    @abstractmethod
    def _counted(self, field: str, scope: Condition | None) -> Census:
        """`scope` verilmezse olguları saymak gerekmez; hangilerinin bulunduğu yeter."""

    @abstractmethod
    def _remembers(self, field: str) -> bool: ...

    def facts(self, field: str) -> Census:
        return self.census(field, None)

    def census(self, field: str, scope: Condition | None) -> Census:
        if (field, scope) not in self._censuses:
            self._censuses[field, scope] = self._counted(field, scope)
        return self._censuses[field, scope]

    def names(self, scope: Condition) -> Iterator[str]:
        for record in self.records(scope, SAMPLED_RECORDS):
            yield from field_names(record)

    def forgives(self, field: str) -> bool:
        return self._remembers(field) or not self.records(ALWAYS, 1)

    def passing(self, tree: Filter | None) -> Condition:
        """Sorgusuz bir iş için: geçip geçmediği bilinemeyen her kayıt hatadır."""
        found = narrowing(checked_size(tree), self)
        found.check(lambda field, condition: example_of(self.records(condition, 1), field))
        return found.passing


def example_of(records: list[Record], field: str) -> Example | None:
    return Example(locate_by_id(records[0]), cells_at(records[0], field)) if records else None


def checked_size(tree: Filter | None) -> Filter | None:
    tests = values = 0
    waiting = [] if tree is None else [(tree, 0)]
    for part, depth in waiting:  # Liste, gezilirken uzar.
        tests += 1
        if isinstance(part, Among):
            dates = sum(
                cell.kind == "date" and not isinstance(cell.given, str) for cell in part.values
            )
            tests, values = tests + max(dates - 1, 0), values + len(part.values)
        elif not isinstance(part, Within):
            waiting += [
                (each, depth + 1) for each in ([part.part] if isinstance(part, Not) else part.parts)
            ]
        if tests > MAX_TESTS or values > MAX_VALUES or depth > MAX_DEPTH:
            raise ValueError(
                f"süzgeç sunucu için çok büyük: en çok {MAX_TESTS} koşul ve tarih, {MAX_VALUES} "
                f"değer ve {MAX_DEPTH} düzey olabilir"
            )
    return tree
