"""Segment: bir kez kurulan ve hiç değişmeyen küçük bir dizin. Silmek, yanına bir işaret koymaktır.

Dizileri ve listeleri bellekte de olabilir, bir dosyada da; okuyanlar ikisini ayırt etmez.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from erisim.columns.column import Shelf
from erisim.columns.table import TablePart
from erisim.documents.records import Record
from erisim.documents.versions import document_key
from erisim.index.dictionary import Dictionary
from erisim.index.file.blocks import BlockFile, Seal
from erisim.index.holders import Holders
from erisim.index.ids import IdIndex, hashes_of
from erisim.index.places import PlaceFinder
from erisim.index.postings import IntArray
from erisim.index.profiles import NO_PROFILES, Profiles, profiles_of
from erisim.index.reader import TextField
from erisim.index.vectors import Vectors
from erisim.query.tree import Pattern
from erisim.support.arrays import Ints, Mask
from erisim.support.cache import LIST_OVERHEAD, Cache, SharingCache
from erisim.support.lazy import lazy

# Sorulan sözcüklerin profilleri için, her belirtece karşılık en çok bu kadar bayt tutulur.
CACHED_PER_TOKEN = 6


@dataclass(eq=False)
class Segment:
    """`weights`, her kaydın aşağı yukarı kaç karakter tuttuğudur. `file`, segment bir dosyadan ya
    da onun baytlarından okunuyorsa o dosyadır. `saved`, bir kez kaydedildiyse dosyasının özeti,
    boyu ve mührüdür."""

    shelf: Shelf
    dictionary: Dictionary
    fields: Mapping[str, TextField]
    id_hashes: IntArray
    id_rows: IntArray
    weights: IntArray
    vectors: Vectors | None = None
    file: BlockFile | None = None
    saved: tuple[str, int, Seal] | None = field(default=None, init=False)

    @lazy
    def ids(self) -> IdIndex:
        return IdIndex(self.id_hashes[:], self.id_rows[:])

    @lazy
    def holders(self) -> Holders:
        return Holders(self.places)

    @lazy
    def lengths(self) -> Ints:
        """Her alan için bir satır: kayıtların oradaki sözcük sayıları."""
        return np.stack([field.lengths for field in self.fields.values()])

    def profiles(self, patterns: Sequence[Pattern], field: str | None) -> Profiles:
        """Alan verilirse yalnız ondaki geçişler."""
        terms = tuple([tuple(map(self.dictionary.find, each)) for each in patterns])
        if not any(map(all, terms)):
            return NO_PROFILES
        if (known := self._profiles.get((terms, field))) is None:
            only = None if field is None else list(self.fields).index(field)
            known = profiles_of(terms, self.places, only, self.lengths)
            self._profiles.put((terms, field), known, known.size + 4 * LIST_OVERHEAD)
        return known

    @lazy
    def _profiles(self) -> Cache[Profiles]:
        return SharingCache(CACHED_PER_TOKEN * self.places.tokens)

    @lazy
    def places(self) -> PlaceFinder:
        return PlaceFinder(list(self.fields.values()), len(self.shelf))

    @lazy
    def weight(self) -> int:
        return int(self.weights[:].sum(dtype=np.int64))


class LiveSegment(TablePart):
    """Bir segment ve hangi kayıtlarının göründüğü. `live` verilmezse hepsi görünür."""

    def __init__(self, segment: Segment, live: Mask | None = None) -> None:
        super().__init__(segment.shelf, live)
        self.segment = segment

    @lazy
    def weight(self) -> int:
        if self.live is None:
            return self.segment.weight
        return int(self.segment.weights[:].sum(where=self.live, dtype=np.int64))

    def profiles(self, patterns: Sequence[Pattern], field: str | None) -> Profiles:
        """Yalnız görünen kayıtlarınki, buradaki numaralarıyla."""
        found = self.segment.profiles(patterns, field)
        if self.live is None or not len(found.records):
            return found
        rows = (found.records >> found.bits).astype(np.intp)
        kept = self.live.take(rows).nonzero()[0]
        numbers = found.records.take(kept) & 2**found.bits - 1
        records = self.numbers.take(rows.take(kept)).astype(numbers.dtype) << found.bits
        return found._replace(records=records | numbers)

    def with_hashes(self, hashes: Ints) -> Iterator[tuple[int, Record]]:
        for row in self.segment.ids.rows_with(hashes):
            if self.live is None or self.live[row]:
                yield row, self.shelf.records[row]

    def relatives(self, keys: Collection[str]) -> Iterator[tuple[int, Record]]:
        """Bu kimlikli kayıtlar ve pasajları, satırlarıyla."""
        for row, record in self.with_hashes(hashes_of(keys)):
            if str(record["id"]) in keys or document_key(record) in keys:
                yield row, record

    def without(self, rows: list[int]) -> "LiveSegment":
        if not rows:
            return self
        live = np.ones(len(self.shelf), np.bool_) if self.live is None else self.live.copy()
        live[rows] = False
        return LiveSegment(self.segment, live)
