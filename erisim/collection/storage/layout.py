"""Bir bölütün dosyalarında hangi baytlar durur? Her yazanın altında onun okuyanı vardır.

Okuyanlar, özeti tuttuğu hâlde kendi içinde tutarsız olan dosyada `ValueError` verir.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from erisim.collection.lexicon import Lexicon
from erisim.collection.occurrences import TextField
from erisim.collection.segments.segment import Segment, lexicon_of
from erisim.collection.segments.vectors import Vectors
from erisim.collection.storage.blobs import Chunks
from erisim.collection.storage.records_file import write_records
from erisim.documents.lines import from_line, to_line
from erisim.keyword.postings import Postings
from erisim.support.arrays import Floats, Ints, Mask

Words = tuple[dict[str, int], list[str]]

_POSTINGS = ("starts", "rows", "bounds", "places", "lengths", "item_ends")


def segment_files(segment: Segment) -> dict[str, Chunks]:
    files: dict[str, Chunks] = {
        "records": [write_records(segment.records)],
        "words": write_words(segment.lexicon),
        "postings": write_postings(segment),
    }
    if vectors := segment.vectors:
        files["vectors"] = [_bytes(vectors.values, "<f4")]
        if len(vectors.values) > len(segment.records):
            files["windows"] = [_bytes(vectors.starts, "<i4")]
    return files


def write_words(lexicon: Lexicon) -> Chunks:
    pairs = zip(lexicon.spellings, lexicon.keys, strict=True)
    keys = [None if key == spelling else key for spelling, key in pairs]
    return [to_line({"spellings": list(lexicon.spellings), "keys": keys})]


def read_words(data: bytes) -> Words:
    content = from_line(data)
    _require(isinstance(content, dict), "sözlük")
    spellings, own = content.get("spellings"), content.get("keys")
    _require(isinstance(spellings, list) and isinstance(own, list), "sözlük")
    keys = [key or spelling for spelling, key in zip(spellings, own, strict=True)]
    _require({*map(type, spellings), *map(type, keys)} <= {str}, "yazılışlar")
    vocabulary = dict(zip(spellings, range(len(keys)), strict=True))
    _require(len(vocabulary) == len(keys) and keys == sorted(keys), "yazılışların sırası")
    return vocabulary, keys


def write_postings(segment: Segment) -> Chunks:
    arrays = [segment.lexicon.word_starts]
    for field in segment.fields.values():
        arrays += [getattr(field.postings, name) for name in _POSTINGS]
        arrays += [field.terms, field.word_counts]
    return [_bytes(each, "<i4") for array in arrays for each in (np.array([len(array)]), array)]


def read_postings(
    data: bytes, words: Words, names: Sequence[str], count: int
) -> tuple[Lexicon, dict[str, TextField]]:
    (vocabulary, keys), per_field = words, len(_POSTINGS) + 2
    word_starts, *arrays = _arrays(data)
    _require(len(arrays) == per_field * len(names), "dizi sayısı")
    _require(_climbs(word_starts, len(keys)), "sözcük sınırları")
    fields = {}
    for at, name in enumerate(names):
        *postings, terms, word_counts = arrays[at * per_field : (at + 1) * per_field]
        fields[name] = TextField(Postings(vocabulary, *postings), terms, word_counts)
        _require(_is_sound(fields[name], count), f"{name!r} alanının geçişleri")
    return lexicon_of(vocabulary, keys, word_starts.astype(np.intp), fields), fields


def read_windows(data: bytes, count: int) -> Ints:
    starts = np.frombuffer(data, "<i4").astype(np.int64)
    _require(len(starts) == count + 1 and not starts[0] and np.diff(starts).min() > 0, "pencereler")
    return starts


def read_vectors(data: bytes, starts: Ints) -> Vectors:
    values = np.frombuffer(data, "<f4").astype(np.float32, copy=False).reshape(starts[-1], -1)
    _require(not values.size or -1 <= values.min() <= values.max() <= 1, "vektörler")
    return Vectors(values, starts)


def write_deleted(live: Mask) -> Chunks:
    return [np.packbits(~live, bitorder="little").tobytes()]


def read_deleted(data: bytes, count: int) -> Mask:
    _require(len(data) == (count + 7) // 8, "silme işaretleri")
    live: Mask = np.unpackbits(np.frombuffer(data, np.uint8), count=count, bitorder="little") == 0
    return live


def _bytes(array: Ints | Floats, dtype: str) -> memoryview:
    return np.ascontiguousarray(array, dtype).reshape(-1).view(np.uint8).data


def _arrays(data: bytes) -> Iterator[Ints]:
    numbers, at = np.frombuffer(data, "<i4").astype(np.int32, copy=False), 0
    while at < len(numbers):
        start, at = at + 1, at + 1 + int(numbers[at])
        _require(start <= at <= len(numbers), "dizi uzunlukları")
        yield numbers[start:at]


def _is_sound(field: TextField, count: int) -> bool:
    """Hiçbir numara, gösterdiği dizinin dışına düşmüyor mu?"""
    p, tokens = field.postings, len(field.terms)
    return (
        (len(p.starts), len(p.bounds)) == (len(p.vocabulary) + 1, len(p.rows) + 1)
        and len(p.lengths) == len(field.word_counts) == count
        and len(p.places) == tokens == p.lengths.sum(dtype=np.int64)
        and _climbs(p.starts, len(p.rows))
        and _climbs(p.bounds, tokens)
        and _climbs(np.append(0, p.item_ends), tokens)
        and bool(((field.word_counts >= 0) & (field.word_counts <= p.lengths)).all())
        and _all_below(p.rows, count)
        and _all_below(p.places, tokens)
        and _all_below(field.terms, len(p.vocabulary))
    )


def _climbs(bounds: Ints, end: int) -> bool:
    ends_fit = len(bounds) > 0 and bounds[0] == 0 and bounds[-1] == end
    return bool(ends_fit and (bounds[1:] >= bounds[:-1]).all())


def _all_below(numbers: Ints, limit: int) -> bool:
    return not len(numbers) or bool(numbers.view(np.uint32).max() < limit)  # Eksiler dev olur.


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)
