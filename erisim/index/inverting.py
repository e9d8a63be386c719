"""Ters dizin nasıl kurulur? Belirteçleri numarala, terime göre sırala.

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
from erisim.documents.nesting import inner_names, value_of
from erisim.documents.records import Record, locate_field
from erisim.index.postings import Postings
from erisim.support.arrays import Ints, offsets
from erisim.support.progress import progress

MAX_TOKENS = 2**31 - 1

T = TypeVar("T")

Document = list[list[str]]
"""Bir belgenin her metninin sözcükleri."""


class Tokens(NamedTuple):
    """Bir alanın belirteçleri, terime göre sıralanmadan önce. Dizileri `Postings` anlatır."""

    terms: Ints
    rows: Ints
    positions: Ints
    lengths: Ints
    break_rows: Ints
    break_positions: Ints


def numbered(documents: Iterable[Document]) -> tuple[dict[str, int], Tokens]:
    """Her terim, ilk görüldüğü sırayla bir numara alır.

    >>> numbers, tokens = numbered([[["kedi", "kara", "kedi"]], [["kara"]]])
    >>> numbers, tokens.terms.tolist(), tokens.rows.tolist()
    ({'kedi': 0, 'kara': 1}, [0, 1, 0, 1], [0, 0, 0, 1])
    """
    # Numaralar dörder bayttır: baytları birleştirmek, sayıları tek tek eklemekten hızlıdır.
    codes: dict[str, bytes] = defaultdict(map(Struct("i").pack, count()).__next__)
    code_of = codes.__getitem__
    terms, lengths, break_rows, break_positions = (array("i") for _ in range(4))
    for row, texts in enumerate(documents):
        length = 0
        for words in texts:
            if length and words:
                break_rows.append(row)
                break_positions.append(length)
            terms.frombytes(b"".join(map(code_of, words)))
            length += len(words)
        lengths.append(length)
    check_token_count(len(terms) + len(lengths))
    sizes = np.asarray(lengths)
    rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    positions = np.arange(len(terms), dtype=np.int32)
    positions -= np.repeat(offsets(sizes)[:-1].astype(np.int32), sizes)
    narrow = positions.astype(np.int16) if sizes.max(initial=0) < 2**15 else positions
    others = map(np.asarray, (lengths, break_rows, break_positions))
    return dict(zip(codes, count(), strict=False)), Tokens(np.asarray(terms), rows, narrow, *others)


def inverted(tokens: Tokens, term_count: int) -> Postings:
    starts = offsets(np.bincount(tokens.terms, minlength=term_count)).astype(np.int32)
    order = sort_by_term(tokens.terms)
    return Postings(starts, tokens.rows[order], tokens.positions[order], *tokens[3:])


def check_token_count(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise ValueError(f"bir alanda en çok {MAX_TOKENS} belirteç olabilir; bulunan: {tokens}")


def sort_by_term(terms: Ints) -> Ints:
    """Önce ilk terimin bütün belirteçleri, sonra ikincininkiler. Ters çevirme budur.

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


def analysed(
    records: Sequence[Record], field: str, analyze: Callable[[str], T], start: int = 0
) -> Iterator[list[T]]:
    """Her kaydın bu alandaki metinleri, çözümlenmiş olarak. `start`, ilk kaydın sırasıdır."""

    def place(row: int) -> str:
        return locate_field(records[row], start + row, field)

    for row, record in enumerate(progress(records, f"{field} dizinleniyor")):
        is_text = isinstance(value := value_of(record, field), str)
        texts = [value] if is_text else cells_of(value)
        for text in () if is_text else texts:
            if not isinstance(text, (str, Real, Decimal, date, time, UUID)):
                inner = [f"{field}.{name}" for name in inner_names([text])]
                advice = f". İçindeki alanları adlarıyla verin: {inner}" if inner else ""
                raise TypeError(f"{place(row)} metin değil: {value!r:.60}{advice}")
        try:
            document = list(map(analyze, map(str, texts)))
        except ValueError as error:
            if type(error) is not ValueError:  # Kullanıcının kendi hata türü olduğu gibi kalır.
                raise
            raise ValueError(f"{place(row)}: {error}") from error
        yield document
