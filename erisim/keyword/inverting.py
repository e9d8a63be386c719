"""Ters dizin nasıl kurulur? Belirteçleri numarala, terime göre sırala, geçişlere böl.

Örneklerde iki belge var: "kedi kara kedi" ve "kara".
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, time
from decimal import Decimal
from itertools import count
from numbers import Real
from struct import Struct
from typing import NamedTuple, TypeVar
from uuid import UUID

import numpy as np

from erisim.documents.cells import cells_of
from erisim.documents.nesting import inner_names
from erisim.documents.records import Record, locate_field
from erisim.documents.snapshot import Snapshot
from erisim.keyword.postings import Postings
from erisim.support.arrays import Ints, offsets
from erisim.support.progress import progress
from erisim.text.analyzer import Analyze

MAX_TOKENS = 2**31 - 1

T = TypeVar("T")

Document = Iterable[list[str]]
"""Bir belgenin her metni için, o metnin belirteçleri."""


class Numbered(NamedTuple):
    vocabulary: dict[str, int]
    terms: Ints
    lengths: Ints
    item_ends: Ints


def index_field(records: Snapshot, field: str, analyze: Analyze) -> Postings:
    documents = analysed(records.values(field), records, field, analyze)
    return invert_numbered(number_tokens(documents))


def invert_numbered(numbered: Numbered) -> Postings:
    vocabulary, terms, lengths, item_ends = numbered
    del numbered
    term_bounds = offsets(np.bincount(terms, minlength=len(vocabulary))).astype(np.int32)
    places = sort_by_term(terms)
    del terms
    rows, bounds = split_into_postings(places, lengths, term_bounds)
    starts = bounds.searchsorted(term_bounds)
    return Postings(vocabulary, starts, rows, bounds, places, lengths, item_ends)


def number_tokens(documents: Iterable[Document]) -> Numbered:
    """Her terim, ilk görüldüğü sırayla bir numara alır; belgeler uç uca eklenir.

    >>> numbered = number_tokens([[["kedi", "kara", "kedi"]], [["kara"]]])
    >>> numbered.vocabulary, numbered.terms.tolist(), numbered.lengths.tolist()
    ({'kedi': 0, 'kara': 1}, [0, 1, 0, 1], [3, 1])
    """
    # Numaralar dörder bayttır: baytları birleştirmek, sayıları tek tek eklemekten hızlıdır.
    codes: dict[str, bytes] = defaultdict(map(Struct("i").pack, count()).__next__)
    terms, item_ends, document_ends = array("i"), array("q"), array("q", [0])
    for document in documents:
        for tokens in document:
            terms.frombytes(b"".join([codes[token] for token in tokens]))
            item_ends.append(len(terms))
        document_ends.append(len(terms))
    check_token_count(len(terms))
    vocabulary = dict(zip(codes, count(), strict=False))
    lengths = np.diff(document_ends).astype(np.int32)
    return Numbered(vocabulary, np.asarray(terms), lengths, np.array(item_ends, np.int32))


def check_token_count(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise ValueError(f"bir alanda en çok {MAX_TOKENS} belirteç olabilir; bulunan: {tokens}")


def sort_by_term(terms: Ints) -> Ints:
    """Yerler: önce ilk terimin bütün yerleri, sonra ikincininkiler. Ters çevirme budur.

    >>> sort_by_term(np.array([0, 1, 0, 1])).tolist()
    [0, 2, 1, 3]
    """
    # terms.argsort(kind="stable") ile aynı sonuç, ama birkaç kat hızlı: terim üst, yer alt 32 bite
    # yazılır ve çift, tek bir sayı olarak sıralanır.
    pairs = terms.astype(np.int64)
    pairs <<= 32
    for start in range(0, len(pairs), 2**20):  # Parça parça, ikinci bir büyük dizi gerekmesin diye.
        part = pairs[start : start + 2**20]
        part |= np.arange(start, start + len(part))
    pairs.sort()
    return pairs.astype(np.int32)


def split_into_postings(places: Ints, lengths: Ints, term_bounds: Ints) -> tuple[Ints, Ints]:
    """Terimin ya da belgenin değiştiği her yerde yeni bir geçiş başlar.

    >>> rows, bounds = split_into_postings(np.array([0, 2, 1, 3]), np.array([3, 1]), [0, 2, 4])
    >>> rows.tolist(), bounds.tolist()
    ([0, 0, 1], [0, 2, 3, 4])
    """
    rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[places]
    opens = np.ones(len(rows) + 1, np.bool_)
    opens[1:-1] = rows[1:] != rows[:-1]
    opens[term_bounds] = True
    rows = rows[opens[:-1]]
    return rows, opens.nonzero()[0].astype(np.int32)


def analysed(
    values: Sequence[object], records: Sequence[Record], field: str, analyze: Callable[[str], T]
) -> Iterator[list[T]]:
    def place(row: int) -> str:
        return locate_field(records[row], row, field)

    for row, value in enumerate(progress(values, f"{field} dizinleniyor")):
        texts = [value] if isinstance(value, str) else cells_of(value)
        for text in texts:
            if not isinstance(text, (str, Real, Decimal, date, time, UUID)):
                inner = [f"{field}.{name}" for name in inner_names([text])]
                advice = f". İçindeki alanları adlarıyla verin: {inner}" if inner else ""
                raise TypeError(f"{place(row)} metin değil: {value!r:.60}{advice}")
        try:
            document = [analyze(str(text)) for text in texts]
        except ValueError as error:
            if type(error) is not ValueError:  # Kullanıcının kendi hata türü olduğu gibi kalır.
                raise
            raise ValueError(f"{place(row)}: {error}") from error
        yield document
