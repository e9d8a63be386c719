"""Kayıtlardan, bütün alanların paylaştığı sıralı bir sözlük ve alan başına bir ters dizin.

Dizine sözcükler yazıldıkları gibi girer. Katlama, çekim ve düzeltme arama anında, sözlükte yapılır;
böylece hepsi için tek bir dizin yeter.
"""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from erisim.collection.occurrences import TextField
from erisim.collection.segments.batch import Batch
from erisim.collection.segments.segment import Segment, lexicon_of
from erisim.collection.segments.vectors import Vectors
from erisim.keyword.inverting import Document, Numbered, analysed, invert_numbered, number_tokens
from erisim.text.normalising import normalise
from erisim.text.spelling import chunks, key_of, piece_texts

# Daha uzun bir bileşik (bir adres gibi) yalnız parçalarının öbeği olarak bulunur.
LONGEST_COMPOUND = 40
REMEMBERED_PIECES = 2**18
# Bir metnin sözcüklerini ya da anahtarlarını değiştiren her değişiklikte artırılır; kayıtlı
# dizinler o zaman açılırken yeniden kurulur.
ANALYSIS_VERSION = 1


def build(records: Batch, fields: Sequence[str], vectors: Vectors | None = None) -> Segment:
    word_counts = {field: array("i") for field in fields}
    numbered = {f: number_tokens(_documents(records, f, word_counts[f])) for f in fields}
    distinct = {spelling for each in numbered.values() for spelling in each.vocabulary}
    entries = sorted((key_of(each), normalise(each), each) for each in distinct)
    vocabulary = {spelling: number for number, (_, _, spelling) in enumerate(entries)}
    built = {}
    for field in fields:
        own, terms, lengths, item_ends = numbered.pop(field)
        terms = np.array([vocabulary[spelling] for spelling in own], np.int32)[terms]
        postings = invert_numbered(Numbered(vocabulary, terms, lengths, item_ends))
        built[field] = TextField(postings, terms, np.array(word_counts[field], np.int32))
    keys = [spelling if key == spelling else key for key, _, spelling in entries]  # Tek kopya.
    starts = [n for n, entry in enumerate(entries) if not n or entry[:2] != entries[n - 1][:2]]
    word_starts = np.array([*starts, len(entries)], np.intp)
    return Segment(records, lexicon_of(vocabulary, keys, word_starts, built), built, vectors)


def _documents(records: Batch, field: str, word_counts: "array[int]") -> Iterator[Document]:
    """Bileşikler belgenin sonuna ayrı öğeler olarak eklenir; öbekleri ve uzunluğu etkilemezler."""
    for texts in analysed(records.values(field), records.copies(), field, _Splitter()):
        word_counts.append(sum(len(words) for words, _ in texts))
        compounds = [[compound] for _, compounds in texts for compound in compounds]
        yield [words for words, _ in texts] + compounds


class _Splitter:
    """Bir metnin sözcükleri ve bileşikleri. Çoğu parça çok kez geçer, bir kez çözümlenir."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}

    def __call__(self, text: str) -> tuple[list[str], list[str]]:
        words: list[str] = []
        compounds: list[str] = []
        for piece in piece_texts(text):
            own_words, own_compounds = self._seen.get(piece) or self._split(piece)
            words += own_words
            compounds += own_compounds
        return words, compounds

    def _split(self, piece: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        if len(self._seen) >= REMEMBERED_PIECES:
            self._seen.clear()
        found = chunks(piece)
        wholes = [chunk.whole.text for chunk in found if chunk.is_compound]
        self._seen[piece] = split = (
            tuple(word.text for chunk in found for word in chunk.words),
            tuple(whole for whole in wholes if len(whole) <= LONGEST_COMPOUND),
        )
        return split
