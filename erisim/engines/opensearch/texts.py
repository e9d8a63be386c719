"""Birkaç kaydın sözcükleri, ters dizine bakılmadan, kayıtların metninden nasıl bulunur?"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from erisim.documents.nesting import cells_in
from erisim.documents.records import Record
from erisim.engines.opensearch.tokens import Place, places
from erisim.query.tree import Blend, Pattern, Slot
from erisim.results.filling import beginnings, fills
from erisim.search.sightings import Sighted, Sightings, line_bounds, sightings, tiers_of
from erisim.support.arrays import Ints, Mask, offsets
from erisim.text.spelling import key_of, lines, piece_texts

# Bir alanın bu kadar karakteri okunur; aramanın süresi, kayıtların boyuyla büyümesin diye.
READ_CHARACTERS = 20_000


class RecordTexts:
    """Bir alan, yalnız bu kayıtlarda. Sözcükleri, kayıttan kayda süren tek bir dizide durur."""

    def __init__(self, records: Sequence[Record], field: str) -> None:
        words, lengths = list[Place](), list[int]()
        line_starts, text_starts = list[int](), list[int]()
        for record in records:
            first = len(words)
            for text in _texts(record, field):
                text_starts.append(len(words))
                for line in lines(text):
                    start = len(words)
                    words += chain.from_iterable(map(_places, piece_texts(line)))
                    if first < start < len(words):
                        line_starts.append(start)
            lengths.append(len(words) - first)
        self.lengths: Ints = np.array(lengths, np.int64)
        self._starts, self._line_starts = offsets(self.lengths), np.array(line_starts, np.int64)
        # Öbek, bir satırdan sonrakine geçebilir; bir listenin sonraki öğesine geçemez.
        self._continues = np.ones(len(words) + 1, np.bool_)
        self._continues[[*text_starts, len(words)]] = False
        numbers = {place: number for number, place in enumerate(dict.fromkeys(words))}
        self._words = np.fromiter(map(numbers.__getitem__, words), np.intp, len(words))
        self._spellings = [
            (key_of(each), each, number) for place, number in numbers.items() for each in place
        ]

    def line_starts(self) -> tuple[Ints, Ints]:
        """İlki dışındaki her satırın kaydı ve ilk konumu."""
        return self._located(self._line_starts)

    def places(self, pattern: Pattern) -> tuple[Ints, Ints]:
        """Kalıbın her geçişinin kaydı ve konumu."""
        found = self._filling(pattern[0]).take(self._words).nonzero()[0]
        for step, slot in enumerate(pattern[1:], 1):
            found = found[self._continues.take(found + step)]
            found = found[self._filling(slot).take(self._words.take(found + step))]
        return self._located(found)

    def _filling(self, slot: Slot) -> Mask:
        """Ayrı sözcüklerden hangileri bu konumu doldurur?"""
        likely, mask = beginnings(slot), np.zeros(len(self._spellings), np.bool_)
        for key, spelling, number in self._spellings:
            if key.startswith(likely) and fills(spelling, slot):
                mask[number] = True
        return mask

    def _located(self, words: Ints) -> tuple[Ints, Ints]:
        records = self._starts.searchsorted(words, "right") - 1
        return records, words - self._starts.take(records)


def located(
    words: Sequence[Blend], fields: Mapping[str, RecordTexts]
) -> tuple[Sightings, Ints, Ints]:
    """Sözcüklerin geçişleri, her metnin uzunluğu ve satırların sınırları."""
    tiers, found, inner = list(map(tiers_of, words)), [], []
    numbered = [(word, tier) for word, own in zip(words, tiers, strict=True) for tier in own]
    for at, (name, field) in enumerate(fields.items()):
        records, positions = field.line_starts()
        inner.append((records * len(fields) + at, positions))
        for number, (word, tier) in enumerate(numbered):
            for pattern in tier.patterns if word.field in (None, name) else ():
                records, positions = field.places(pattern)
                found.append(
                    Sighted(records * len(fields) + at, positions, np.full(len(records), number))
                )
    lengths = np.column_stack([field.lengths for field in fields.values()]).ravel()
    return sightings(found, tiers, lengths), lengths, line_bounds(lengths, inner)


def _texts(record: Record, field: str) -> Iterator[str]:
    room = READ_CHARACTERS
    for text in map(str, cells_in(record, field)):
        if room <= 0:
            return
        yield text[:room]
        room -= len(text) + 1


_places = lru_cache(maxsize=2**16)(places)
