"""Bölüt: bir kez kurulan ve hiç değişmeyen küçük bir dizin. Silmek, yanına bir işaret koymaktır."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from erisim.collection.lexicon import Lexicon
from erisim.collection.occurrences import TextField
from erisim.collection.segments.batch import Batch
from erisim.collection.segments.vectors import Vectors
from erisim.documents.records import Record
from erisim.support.arrays import Ints, Mask
from erisim.support.lazy import lazy


@dataclass(frozen=True, eq=False)
class Segment:
    """`stored`, bölüt bir kez yazıldıysa dosyalarının özetleri ve boyutlarıdır."""

    records: Batch
    lexicon: Lexicon
    fields: Mapping[str, TextField]
    vectors: Vectors | None
    stored: dict[str, tuple[str, int]] = field(default_factory=dict)

    @lazy
    def weights(self) -> Ints:
        """Her kaydın, birleştirmede yeniden yazılacak işi: sözcükleri ve kendisi."""
        weights = np.ones(len(self.records), np.int64)
        for each in self.fields.values():
            weights += each.word_counts
        return weights


@dataclass(frozen=True, eq=False)
class LiveSegment:
    """Bir bölüt ve hangi kayıtlarının silinmediği."""

    segment: Segment
    live: Mask

    @classmethod
    def whole(cls, segment: Segment) -> "LiveSegment":
        return cls(segment, np.ones(len(segment.records), np.bool_))

    @lazy
    def size(self) -> int:
        return int(np.count_nonzero(self.live))

    @property
    def is_whole(self) -> bool:
        return self.size == len(self.live)

    @lazy
    def rows(self) -> Ints:
        return self.live.nonzero()[0]

    @lazy
    def weight(self) -> int:
        return int(self.segment.weights.sum(where=self.live))

    @lazy
    def counts(self) -> Ints:
        """Bölütteki her yazılış, silinmemiş kayıtlarda kaç kez geçiyor?"""
        if self.is_whole:
            return self.segment.lexicon.counts
        counts, deleted = self.segment.lexicon.counts.copy(), (~self.live).nonzero()[0]
        for each in self.segment.fields.values():
            np.subtract.at(counts, each.terms_in(deleted), 1)
        return counts

    def row_of(self, id_: str) -> int | None:
        row = self.segment.records.rows.get(id_)
        return row if row is not None and self.live[row] else None

    def rows_of(self, ids: Iterable[str]) -> list[int]:
        return [row for row in map(self.row_of, ids) if row is not None]

    def relatives(self, ids: Iterable[str]) -> list[Record]:
        """Bu kimlikli kayıtlar ve pasajları."""
        records = self.segment.records
        rows = {row for id_ in ids for row in records.relatives(id_) if self.live[row]}
        return list(map(records.copy, sorted(rows)))

    def without(self, ids: Iterable[str]) -> "LiveSegment":
        if not (rows := self.rows_of(ids)):
            return self
        live = self.live.copy()
        live[rows] = False
        return LiveSegment(self.segment, live)


def lexicon_of(
    vocabulary: dict[str, int],
    keys: Sequence[str],
    word_starts: Ints,
    fields: Mapping[str, TextField],
) -> Lexicon:
    counts = np.sum([each.counts() for each in fields.values()], axis=0)
    return Lexicon(list(vocabulary), keys, vocabulary.get, counts, word_starts)
