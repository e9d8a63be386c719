"""Bellekteki bir tabloda, son kullanılan süzgeçlerin sonuçları."""

from functools import partial
from typing import NamedTuple

from erisim.columns.table import LocalTable
from erisim.query.filters import Filter, Where, filter_key, parse_optional
from erisim.query.narrowing import Narrowing, narrowing
from erisim.support.arrays import Mask
from erisim.support.cache import Cache

CACHED_FILTERS = 64


class Filtered(NamedTuple):
    """Süzgeç yoksa `mask` None olur."""

    narrowing: Narrowing
    mask: Mask | None


UNFILTERED = Filtered(Narrowing(), None)


class RecentFilters:
    def __init__(self, table: LocalTable) -> None:
        self.table = table
        self._cache: Cache[Filtered] = Cache(CACHED_FILTERS)

    def get(self, where: Where | None) -> Filtered:
        if where is None:
            return UNFILTERED
        key = filter_key(where)
        return self._cache.get(key) or self._cache.put(key, self._filtered(where), 1)

    def _filtered(self, where: Where) -> Filtered:
        if (tree := parse_optional(where)) is None:
            return UNFILTERED
        found = narrowing(tree, self.table)
        return Filtered(found, self.table.mask(found.passing))


def passing_mask(tree: Filter | None, table: LocalTable) -> Mask:
    """Sorgusuz bir iş için: geçip geçmediği bilinemeyen her kayıt hatadır."""
    found = narrowing(tree, table)
    found.check(partial(table.example, among=None))
    return table.mask(found.passing)
