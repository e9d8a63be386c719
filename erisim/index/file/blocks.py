"""Bir dosya, adlı bölümlere ve her biri ayrı okunan, okunurken denetlenen bloklara nasıl bölünür?

Bir bloğun CRC-32 değerini bölümünün tablosu söyler, onunkini dosyanın sonundaki içindekiler
tablosu, onunkini de manifest. Hiçbir bayt, bu zincirle doğrulanmadan kullanılmaz.
"""

import sys
from collections.abc import Iterable, Sequence
from mmap import mmap
from typing import Any, NamedTuple
from zlib import crc32

import msgspec
import numpy as np

from erisim.support.cache import Cache, SharingCache
from erisim.support.lazy import lazy

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Çözülmüş sayılar ve metinler için en çok, dosyanın bu kadarı bellek tutulur. Ayrı dururlar ki uzun
# bir geçiş listesi sözlüğün bloklarını atmasın.
NUMBERS_SHARE, TEXTS_SHARE = 1, 0.25
DICTIONARY_BYTES = 2**15
CHANGED = "içeriği, kaydedildiği andakiyle aynı değil"

_MALFORMED = (
    msgspec.DecodeError,
    zstd.ZstdError,
    ValueError,
    TypeError,
    LookupError,
    RecursionError,
)


class Section(msgspec.Struct, array_like=True):
    """`start:middle` baytları art arda duran bloklar, `middle:stop` onların tablosudur.

    Tabloda her blok için üç sayı vardır: sonuna dek kaç öğe ve kaç bayt olduğu, CRC-32 değeri.
    `width`, öğeler sayıysa her birinin kaç bayt tuttuğudur.
    """

    start: int
    middle: int
    stop: int
    crc: int
    items: int
    width: int


class Seal(NamedTuple):
    """İçindekiler tablosunun boyu ve CRC-32 değeri."""

    size: int
    crc: int


class BlockWriter:
    def __init__(self) -> None:
        self._data, self._sections = bytearray(), dict[str, Section]()
        self._compressor = zstd.ZstdCompressor()

    def add(
        self,
        name: str,
        blocks: Iterable[tuple[int, bytes]],
        width: int = 0,
        *,
        raw: bool = False,
        samples: Sequence[bytes] = (),
    ) -> None:
        """Her blok, öğe sayısıyla birlikte verilir. `raw` değilse sıkıştırılır.

        `samples` verilirse onlardan ortak bir sözlük öğrenilir; küçük bloklar da iyi sıkışır.
        """
        compressor = self._compressor
        if samples:
            shared = zstd.train_dict(samples, DICTIONARY_BYTES)
            self.add(f"{name} dictionary", [(1, shared.dict_content)], raw=True)
            compressor = zstd.ZstdCompressor(zstd_dict=shared.as_digested_dict)
        start, items, table = len(self._data), 0, []
        for count, block in blocks:
            stored = block if raw else compressor.compress(block, compressor.FLUSH_FRAME)
            self._data += stored
            table.append((items := items + count, len(self._data) - start, crc32(stored)))
        middle = len(self._data)
        self._data += (written := np.array(table, "<i8").tobytes())
        self._sections[name] = Section(start, middle, len(self._data), crc32(written), items, width)

    def finish(self) -> "BlockFile":
        self._data += (contents := msgspec.msgpack.encode(self._sections))
        return BlockFile(self._data, Seal(len(contents), crc32(contents)), "bellekteki segment")


class BlockFile:
    """`data`, dosyanın baytları ya da belleğe eşlenmiş hâlidir. `name` iletilerde görünür."""

    def __init__(self, data: bytes | bytearray | mmap, seal: Seal, name: str) -> None:
        self.data, self.seal, self.name = data, seal, name
        self.numbers: Cache[Any] = SharingCache(int(NUMBERS_SHARE * len(data)))
        self.texts: Cache[Any] = SharingCache(int(TEXTS_SHARE * len(data)))
        contents = self.checked(max(len(data) - seal.size, 0), len(data), seal.crc)
        with self.decoding():
            self.sections = msgspec.msgpack.decode(contents, type=dict[str, Section])

    def __reduce__(self) -> tuple[type["BlockFile"], tuple[bytes, Seal, str]]:
        return BlockFile, (bytes(self.view(0, len(self.data))), self.seal, self.name)

    def view(self, start: int, stop: int) -> memoryview:
        # Kısalmış bir dosyanın eşlenmiş sonuna dokunmak, hata vermez; süreci öldürür.
        if isinstance(self.data, mmap) and (size := self.data.size()) < len(self.data):
            raise damaged(self.name, f"{len(self.data)} bayt olmalıydı, {size} bayt")
        return memoryview(self.data)[start:stop].toreadonly()

    def checked(self, start: int, stop: int, crc: int) -> memoryview:
        if crc32(data := self.view(start, stop)) != crc:
            raise damaged(self.name, CHANGED)
        return data

    def decoding(self) -> "_Decoding":
        """Sağlaması tuttuğu hâlde biçime uymayan dosya da adıyla söylenir."""
        return _Decoding(self.name)


class _Decoding:
    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, _MALFORMED) and not isinstance(error, DamagedError):
            raise damaged(self._name, f"biçime uymuyor ({error})") from None


class Blocks:
    """Bir bölümün blokları. `b` bloğu, `bounds[b]:bounds[b + 1]` öğelerini tutar."""

    def __init__(self, file: BlockFile, name: str) -> None:
        if name not in file.sections:
            raise damaged(file.name, f"biçime uymuyor ({name} bölümü yok)")
        self.file, self.name, self.section = file, name, file.sections[name]

    @lazy
    def bounds(self) -> Sequence[int]:
        return self._table[::3]

    @lazy
    def _table(self) -> memoryview:
        """Başına, ilk bloğun başladığı yeri söyleyen üç sıfır eklenmiş olarak."""
        data = self.file.checked(self.section.middle, self.section.stop, self.section.crc)
        with self.file.decoding():
            table = np.frombuffer(bytes(24) + data, "<i8").reshape(-1, 3)
            if table[-1, 0] != self.section.items:
                raise ValueError(f"{self.name} öğelerinin sayısı")
        return table.astype(np.int64, copy=False).ravel().data

    @lazy
    def _dictionary(self) -> zstd.ZstdDict | None:
        if (name := f"{self.name} dictionary") not in self.file.sections:
            return None
        return zstd.ZstdDict(bytes(Blocks(self.file, name).stored(0)))

    def __reduce__(self) -> tuple[type["Blocks"], tuple[BlockFile, str]]:
        return Blocks, (self.file, self.name)

    def stored(self, number: int) -> memoryview:
        start, _, _, stop, crc = self._table[3 * number + 1 : 3 * number + 6]
        return self.file.checked(self.section.start + start, self.section.start + stop, crc)

    def expanded(self, number: int) -> bytes:
        return zstd.ZstdDecompressor(self._dictionary).decompress(self.stored(number))


class DamagedError(ValueError):
    """Kayıtlı bir dosya, yazıldığı gibi değil."""


def damaged(path: object, reason: str) -> DamagedError:
    return DamagedError(f"{path} bozuk: {reason}. Dizini yedeğinden alın ya da yeniden kurun")
