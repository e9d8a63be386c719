"""Birkaç bölüt, aramaya nasıl silinmemiş kayıtlardan yeni kurulmuş tek bir dizin gibi görünür?

Yazılışlar da kayıtlar da, yeni kurulan dizinde alacakları numaraları alır. Silinmiş bir kayıt
böylece ne idf'yi ne ortalama uzunluğu ne de düzeltme ve tamamlamayı etkiler.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np

from erisim.collection.lexicon import Forms, Lexicon
from erisim.collection.occurrences import Pattern
from erisim.collection.segments.segment import LiveSegment
from erisim.collection.segments.union import Union
from erisim.support.arrays import Ints, Mask
from erisim.support.lazy import lazy

_NOTHING: Ints = np.zeros(0, np.intp)


@dataclass(frozen=True, eq=False)
class JoinedLexicon(Lexicon):
    """`numbers[s][n]`, `s` numaralı bölütteki `n` numaralı yazılışın buradaki numarasıdır.

    Artık hiçbir kayıtta geçmeyen yazılış, ardından gelenin numarasını alır; böylece dizi hep artar
    ve buradaki her aralık, bölütte de tek bir aralık olur.
    """

    sources: Sequence[Lexicon]
    numbers: Sequence[Ints]

    def resembling(self, key: str, typos: int) -> list[str]:
        return sorted({word for each in self.sources for word in each.resembling(key, typos)})


def joined_lexicon(parts: Sequence[LiveSegment], union: Union) -> JoinedLexicon:
    counts = np.zeros(len(union.keys), np.int64)
    for part, places in zip(parts, union.places, strict=True):
        counts[places] += part.counts
    spellings, keys, opens, numbers = union.spellings, union.keys, union.opens, union.places
    if not (used := counts > 0).all():
        before = np.cumsum(used, dtype=np.intp) - used
        spellings, keys, counts = spellings[used], keys[used], counts[used]
        opens = np.diff(np.cumsum(opens)[used], prepend=0) > 0
        numbers = tuple(before[places] for places in numbers)
    return JoinedLexicon(
        cast(Sequence[str], spellings),
        cast(Sequence[str], keys),
        partial(_find, list(zip(parts, numbers, strict=True))),
        counts,
        np.append(opens.nonzero()[0], len(keys)),
        union.sources,
        numbers,
    )


def _find(parts: list[tuple[LiveSegment, Ints]], spelling: str) -> int | None:
    for part, numbers in parts:
        own = part.segment.lexicon.find(spelling)
        if own is not None and part.counts.item(own):
            return numbers.item(own)
    return None


class Member:
    """Bir bölüt ve bütündeki numaraları: `places` kayıtlarının, `numbers` yazılışlarının."""

    def __init__(self, part: LiveSegment, places: Ints, numbers: Ints, spellings: int) -> None:
        self.part, self.places, self.numbers = part, places, numbers
        # Bütündeki her yazılıştan önce, bu bölütte kaç yazılış var?
        gaps = np.diff(numbers, prepend=-1, append=spellings)
        self._before = np.repeat(np.arange(len(gaps), dtype=np.int32), gaps)

    def own(self, forms: Forms) -> Forms:
        """Bütündeki bir yazılış kümesinin bu bölütteki karşılığı."""
        before = self._before.item
        return tuple(
            [own for each in forms if (own := range(before(each.start), before(each.stop)))]
        )


def members_of(parts: Sequence[LiveSegment], joined: JoinedLexicon) -> list[Member]:
    members, start = [], 0
    for part, numbers in zip(parts, joined.numbers, strict=True):
        places = np.full(len(part.live), -1, np.intp)
        places[part.rows] = np.arange(start, start := start + part.size)
        members.append(Member(part, places, numbers, len(joined.keys)))
    return members


class JoinedField:
    def __init__(self, name: str, members: Sequence[Member]) -> None:
        self._fields = [(member, member.part.segment.fields[name]) for member in members]
        self.word_counts = np.concatenate([f.word_counts[m.part.live] for m, f in self._fields])
        self.posting_count = sum(field.posting_count for _, field in self._fields)

    @lazy
    def lengths(self) -> Ints:
        return np.concatenate([field.lengths[member.part.live] for member, field in self._fields])

    def occurrences(self, patterns: tuple[Pattern, ...]) -> tuple[Ints, Ints]:
        all_rows, all_tf = [_NOTHING], [_NOTHING]
        for member, field in self._fields:
            own = (tuple(map(member.own, pattern)) for pattern in patterns)
            if not (present := tuple(filter(all, own))):
                continue
            rows, tf = field.occurrences(present)
            if not member.part.is_whole:
                live = member.part.live.take(rows)
                rows, tf = rows[live], tf[live]
            all_rows.append(member.places.take(rows))
            all_tf.append(tf)
        return np.concatenate(all_rows), np.concatenate(all_tf)

    def counts_within(self, numbers: range, allowed: Mask) -> Ints:
        counts = np.zeros(len(numbers), np.int64)
        for member, field in self._fields:
            for own in member.own((numbers,)):
                found = field.counts_within(own, allowed[member.places] & member.part.live)
                np.add.at(counts, member.numbers[own.start : own.stop] - numbers.start, found)
        return counts
