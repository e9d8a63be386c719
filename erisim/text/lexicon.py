"""Türkçede hangi sözcükler var, her biri hangi sözlük maddesinin biçimi?

Bilgi simplemma paketinden gelir. Onu açmak saniyeler sürdüğü ve düz harfle aranamadığı için bir
kez, anahtar sırasıyla dizilmiş küçük bloklara çevrilir ve kullanıcının önbelleğinde saklanır.
"""

import zlib
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import msgspec

from erisim.support.folders import cache_folder, publish
from erisim.support.forks import imported, uninterrupted

# Adındaki sürüm, pyproject.toml'daki simplemma sürümüdür.
FILE_NAME = "lexicon-2.0.0-1.bin"
BLOCK_FORMS, REMEMBERED_BLOCKS = 512, 256

# Her harf tek bir bayttır; katlanmış bir blokta bulunan yer, aslında da aynı yerdir.
_ENCODING = "iso8859-9"
_FOLDED = bytes.maketrans("çğıöşüâîû".encode(_ENCODING), b"cgiosuaiu")


class Entry(msgspec.Struct, frozen=True, gc=False):
    """`size`, maddenin sözlükte kaç biçimi olduğudur; yaygın maddelerin çok biçimi bilinir."""

    form: str
    lemma: str
    size: int


class _Blocks(NamedTuple):
    heads: list[bytes]
    packed: list[memoryview]  # Dosyanın baytlarını gösterirler; kopyalanmazlar.


@lru_cache(maxsize=2**13)
def entries(key: str) -> tuple[Entry, ...]:
    """Düz harfle böyle yazılan sözcükler.

    >>> [(each.form, each.lemma) for each in entries("oldu")]
    [('oldu', 'ol'), ('öldü', 'öl')]
    """
    if not (key.isascii() and key.isalpha()):
        return ()
    wanted = key.encode()
    lines, folded = _block(max(bisect_right(_blocks().heads, wanted) - 1, 0))
    found, at = [], folded.find(wanted := b"\n%b\n" % wanted)
    while at >= 0 and folded.startswith(wanted, at):
        heading = lines.rindex(b"\n=", 0, at) + 2
        lemma, size = lines[heading : lines.index(b"\n", heading)].decode(_ENCODING).split()
        found.append(Entry(lines[at + 1 : at + len(key) + 1].decode(_ENCODING), lemma, int(size)))
        at += len(wanted) - 1  # Aynı anahtarlı biçimlerin arasında ancak bir başlık olabilir.
        at = lines.index(b"\n", at + 1) if lines.startswith(b"\n=", at) else at
    return tuple(found)


def location() -> Path:
    return cache_folder() / FILE_NAME


def content() -> bytes:
    """Önbellekteki dosya. Yoksa ya da bozuksa yeniden kurulur; yazılamıyorsa bellekte kalır."""
    with suppress(OSError):
        stored = location().read_bytes()
        if stored[:4] == _checksum(memoryview(stored)[4:]):
            return stored
    body = msgspec.msgpack.encode(_built())
    stored = _checksum(body) + body
    with suppress(OSError):
        publish(location(), stored)
    return stored


def _blocks() -> _Blocks:
    with uninterrupted:  # Aynı anda gelen ilk aramaların her biri onu yeniden kurmasın.
        return _loaded()


@cache
def _loaded() -> _Blocks:
    return msgspec.msgpack.decode(memoryview(content())[4:], type=_Blocks)


@lru_cache(maxsize=REMEMBERED_BLOCKS)
def _block(number: int) -> tuple[bytes, bytes]:
    lines = zlib.decompress(_blocks().packed[number])
    return lines, lines.translate(_FOLDED)


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, 1).to_bytes(4)


def _built() -> _Blocks:
    """Harf harf kurulur; bütün sözcükler nesne olarak bellekte yarım gigabayt tutardı."""
    sizes, letters = Counter[bytes](), defaultdict[bytes, bytearray](bytearray)
    for lemma, pairs in groupby(_pairs(), itemgetter(2)):
        forms = [form for _, form, _ in pairs if b"'" not in form]
        if (name := lemma.decode()).isalpha() and len(name) > 1:
            sizes[lemma := _encoded(lemma)] += len(forms)
            for form in map(_encoded, forms):
                letters[form[:1].translate(_FOLDED)] += b"%b %b\n" % (form, lemma)
    for lemma in sizes:  # "alan", hem "al" maddesinin bir biçimi hem kendi başına bir maddedir.
        letters[lemma[:1].translate(_FOLDED)] += b"%b %b\n" % (lemma, lemma)
    blocks = _Blocks([], [])
    for letter in sorted(filter(bytes.isalpha, letters)):
        lines = sorted(dict.fromkeys(bytes(letters.pop(letter)).splitlines()), key=_key)
        start = 0
        while start < len(lines):
            stop = bisect_right(
                lines, _key(lines[min(start + BLOCK_FORMS, len(lines)) - 1]), start, key=_key
            )
            blocks.heads.append(_key(lines[start]))
            packed = zlib.compress(_block_text(lines[start:stop], sizes), 9)
            blocks.packed.append(memoryview(packed))
            start = stop
    return blocks


def _pairs() -> Iterator[tuple[int, bytes, bytes]]:
    """Paketin açık arayüzü sözlüğü bütünüyle belleğe alır; sürümü bu yüzden de sabittir."""
    package = imported("simplemma.strategies.dictionaries")
    stream = package.dictionary_factory._read_decompressed("tr")
    yield from package.frontcode._iter_records(stream, package.frontcode._read_header(stream)[2])


def _encoded(text: bytes) -> bytes:
    return text if text.isascii() else text.decode().encode(_ENCODING, "replace")


def _key(line: bytes) -> bytes:
    return line[: line.index(b" ")].translate(_FOLDED)


def _block_text(lines: list[bytes], sizes: Counter[bytes]) -> bytes:
    """Her satırda bir biçim durur; maddesi, üstündeki son `=madde boy` satırındadır."""
    written = [b""]
    for lemma, group in groupby((line.split(b" ", 1) for line in lines), itemgetter(1)):
        written += [b"=%b %d" % (lemma, sizes[lemma]), *map(itemgetter(0), group)]
    return b"\n".join([*written, b""])
