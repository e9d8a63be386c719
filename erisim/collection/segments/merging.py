"""Hangi bölütler ne zaman birleşir? Birleştirme, metinleri yeniden çözümlemez.

Yalnız komşular birleşir; kayıtların sırası, dolayısıyla eşit puanların sırası böylece korunur.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from erisim.collection.occurrences import TextField
from erisim.collection.segments.batch import Batch
from erisim.collection.segments.joining import joined_lexicon
from erisim.collection.segments.segment import LiveSegment, Segment, lexicon_of
from erisim.collection.segments.union import union_of
from erisim.collection.segments.vectors import Vectors
from erisim.keyword.inverting import Numbered, check_token_count, invert_numbered
from erisim.support.arrays import Ints

# Her bölüt bir sonrakinin en az bu kadar katıdır. Büyüdükçe arama hızlanır, yazmak pahalanır.
GROWTH = 8
# Bundan az sözcüklü bölütü yeniden yazmak, her aramada ona ayrıca bakmaktan ucuzdur.
SMALLEST_WEIGHT = 4096
MOST_DELETED = 0.25


def settled(parts: Iterable[LiveSegment]) -> tuple[LiveSegment, ...]:
    """Aynı kayıtlar, aynı sırayla; gereken birleştirmeler yapılmış olarak."""
    groups: list[list[LiveSegment]] = []
    for part in parts:
        if part.size:
            group = [part]
            while groups and _weight(groups[-1]) < max(GROWTH * _weight(group), SMALLEST_WEIGHT):
                group = groups.pop() + group
            groups.append(group)
    return tuple(merged(each) if each[1:] or _is_wasteful(each[0]) else each[0] for each in groups)


def merged(parts: Sequence[LiveSegment]) -> LiveSegment:
    """Silinmemiş kayıtlardan tek bir bölüt."""
    segments = [part.segment for part in parts]
    joined = joined_lexicon(parts, union_of([each.lexicon for each in segments]))
    vocabulary = {spelling: number for number, spelling in enumerate(joined.spellings)}
    fields = {name: _field(name, parts, joined.numbers, vocabulary) for name in segments[0].fields}
    segment = Segment(
        Batch.joined((part.segment.records, part.rows) for part in parts),
        lexicon_of(vocabulary, list(joined.keys), joined.word_starts, fields),
        fields,
        _vectors(parts),
    )
    return LiveSegment.whole(segment)


def _weight(parts: list[LiveSegment]) -> int:
    return sum(part.weight for part in parts)


def _is_wasteful(part: LiveSegment) -> bool:
    return not part.is_whole and part.weight < (1 - MOST_DELETED) * int(part.segment.weights.sum())


def _vectors(parts: Sequence[LiveSegment]) -> Vectors | None:
    found = [(p.segment.vectors, p.rows) for p in parts if p.segment.vectors is not None]
    if not found:
        return None
    counts = np.concatenate([vectors.counts(rows) for vectors, rows in found])
    return Vectors.joined([vectors.values[vectors.places(rows)] for vectors, rows in found], counts)


def _field(
    name: str, parts: Sequence[LiveSegment], numbers: Sequence[Ints], vocabulary: dict[str, int]
) -> TextField:
    terms, ends_item, lengths, word_counts = [], [], [], []
    for part, renumbered in zip(parts, numbers, strict=True):
        field = part.segment.fields[name]
        kept = np.repeat(part.live, field.postings.lengths)
        is_end = np.zeros(len(kept) + 1, np.bool_)
        is_end[field.postings.item_ends] = True
        terms.append(renumbered.astype(np.int32)[field.terms[kept]])
        ends_item.append(is_end[1:][kept])
        lengths.append(field.postings.lengths[part.live])
        word_counts.append(field.word_counts[part.live])
    check_token_count(sum(map(len, terms)))
    item_ends = (np.concatenate(ends_item).nonzero()[0] + 1).astype(np.int32)
    numbered = Numbered(vocabulary, np.concatenate(terms), np.concatenate(lengths), item_ends)
    return TextField(invert_numbered(numbered), numbered.terms, np.concatenate(word_counts))
