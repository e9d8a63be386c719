"""Kayıtlardan segmentlere: alanların paylaştığı sıralı bir sözlük, alan başına bir ters dizin.

Dizine sözcükler yazıldıkları gibi girer. Katlama, çekim ve düzeltme arama anında, sözlükte yapılır;
böylece hepsi için tek bir dizin yeter.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from erisim.columns.column import Shelf
from erisim.documents.records import Record
from erisim.index.dictionary import Dictionary
from erisim.index.ids import IdIndex
from erisim.index.inverting import Tokens, analysed, inverted
from erisim.index.lines import Lines
from erisim.index.pieces import encoded, tokens_of
from erisim.index.reader import TextField
from erisim.index.segment import Segment
from erisim.support.arrays import Ints
from erisim.text.spelling import key_of

# Bir segmentin en çok ağırlığı, karakter olarak. Kurarken tutulan belleği de, tek bir silmenin
# yeniden yazdıracağı dosyayı da bu sınırlar.
LARGEST_WEIGHT = 200_000_000
# Metni olmayan bir kaydın da, bir listenin her öğesinin de bir ağırlığı vardır.
RECORD_WEIGHT, ITEM_WEIGHT = 200, 20


class Batch(NamedTuple):
    """Tek bir segmente girecek kayıtlar. `start`, ilkinin verilen kayıtlar arasındaki sırasıdır."""

    records: list[Record]
    weights: list[int]
    start: int
    is_last: bool


def batches(records: Iterable[Record]) -> Iterator[Batch]:
    """En az bir yığın verir; bellekte her an tek bir yığın durur."""
    kept, weights, start, total = list[Record](), list[int](), 0, 0
    for record in records:
        # Sözlük olmayan kaydı, sırasıyla birlikte `rows_by_id` söyler.
        weight = (
            _weight(record, kept[-1] if kept else {}) if isinstance(record, (dict, Mapping)) else 0
        )
        if kept and total + weight > LARGEST_WEIGHT:
            yield Batch(kept, weights, start, is_last=False)
            kept, weights, start, total = [], [], start + len(kept), 0
        kept.append(record)
        weights.append(weight)
        total += weight
    yield Batch(kept, weights, start, is_last=True)


def built(batch: Batch, fields: Sequence[str]) -> Segment:
    found = {
        name: tokens_of(analysed(batch.records, name, encoded, batch.start)) for name in fields
    }
    spellings = dict.fromkeys(chain.from_iterable(own for own, _, _ in found.values()))
    dictionary, numbers = Dictionary.of({each: key_of(each) for each in spellings})
    for own, tokens, _ in found.values():
        tokens.terms[:] = np.array(list(map(numbers.__getitem__, own)), np.int32).take(tokens.terms)
    weights = np.minimum(batch.weights, LARGEST_WEIGHT).astype(np.int32)
    return segment_of(
        batch.records, weights, dictionary, {n: each[1:] for n, each in found.items()}
    )


def segment_of(
    records: list[Record],
    weights: Ints,
    dictionary: Dictionary,
    found: Mapping[str, tuple[Tokens, Lines]],
) -> Segment:
    fields = {
        name: TextField(dictionary, inverted(tokens, len(dictionary.keys)), line_starts)
        for name, (tokens, line_starts) in found.items()
    }
    return Segment(Shelf(records), dictionary, fields, *IdIndex.of(records), weights)


def _weight(record: Record, before: Record) -> int:
    """Bir belgenin bütün pasajlarında yinelenen değer bellekte de dosyada da bir kez durur."""
    weight = RECORD_WEIGHT
    for name, value in record.items():
        if isinstance(value, (str, bytes)):
            weight += len(value) * (not isinstance(before, dict) or value is not before.get(name))
        elif isinstance(value, (list, tuple, dict)):
            items = value.values() if isinstance(value, dict) else value
            weight += sum([len(each) if type(each) is str else ITEM_WEIGHT for each in items])
    return weight
