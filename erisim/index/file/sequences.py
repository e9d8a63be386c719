"""Diziler ve listeler bloklara nasıl sıkıştırılır? Her yazanın altında onun okuyanı vardır.

Okuyanlar bir dizi ya da liste gibi dilimlenir ve yalnız dilimin düştüğü blokları çözer.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, Generic, TypeVar, overload

import msgspec
import numpy as np

from erisim.index.file.blocks import BlockFile, Blocks, BlockWriter
from erisim.support.arrays import Floats, Ints, Mask
from erisim.support.cache import Cache
from erisim.support.lazy import lazy

INTS_PER_BLOCK, BYTES_PER_BLOCK, VECTORS_PER_BLOCK = 2**13, 2**14, 2**8
# Hep bütünüyle okunan bir dizinin blokları bu kadar kat büyüktür; her bloğun sabit bir bedeli var.
WHOLE_FACTOR = 8
# Çözülmüş bir liste öğesinin, kendi baytlarından başka tuttuğu bellek.
ITEM_OVERHEAD = 64

T = TypeVar("T")
B = TypeVar("B", bound=Any)


class _Blocked(ABC, Generic[B]):
    def __init__(self, file: BlockFile, name: str, cache: Cache[B]) -> None:
        self._blocks, self._file, self._name = Blocks(file, name), file, name
        self._cache = cache

    def __len__(self) -> int:
        return self._blocks.section.items

    @abstractmethod
    def _decoded(self, number: int, count: int) -> tuple[B, int]:
        """Bloğun öğeleri ve bellekte tuttukları yer."""

    def _block(self, number: int) -> B:
        if (block := self._cache.get((self._name, number))) is None:
            block = self._cache.put((self._name, number), *self._fresh(number))
        return block

    def _fresh(self, number: int) -> tuple[B, int]:
        count = self._blocks.bounds[number + 1] - self._blocks.bounds[number]
        with self._file.decoding():
            block, size = self._decoded(number, count)
            if len(block) != count:
                raise ValueError(f"{self._name} öğelerinin sayısı")
        return block, size

    def _pieces(self, where: slice) -> list[B]:
        bounds = self._blocks.bounds
        start, stop, _ = where.indices(bounds[-1])
        first = bisect_right(bounds, start) - 1
        if start < stop <= bounds[first + 1]:
            return [self._block(first)[start - bounds[first] : stop - bounds[first]]]
        numbers = range(first, bisect_left(bounds, stop))
        return [self._block(n)[max(start - bounds[n], 0) : stop - bounds[n]] for n in numbers]


def write_ints(
    writer: BlockWriter, name: str, values: Ints, *, rising: bool = False, sliced: bool = False
) -> None:
    """Sayılar eksi olamaz. `rising` ise kendileri yerine, çoğu küçük olan farkları yazılır.

    Bir blokta önce bütün sayıların en düşük baytları durur, sonra ikinci baytları: üst baytlar çoğu
    zaman sıfırdır ve yan yana gelince yer tutmaz. `sliced`, dizinin dilim dilim okunacağını söyler.
    """
    width = int(values.max(initial=0)).bit_length() // 8 + 1
    size = INTS_PER_BLOCK if sliced else WHOLE_FACTOR * INTS_PER_BLOCK

    def blocks() -> Iterator[tuple[int, bytes]]:
        for start in range(0, len(values), size):
            block = values[start : start + size].astype("<i8")
            if rising:
                block[1:] -= block[:-1].copy()
            yield len(block), block.view(np.uint8).reshape(-1, 8).T[:width].tobytes()

    writer.add(name, blocks(), width)


class StoredInts(_Blocked[Ints]):
    """Hiçbir sayı `below` sınırına varamaz; gösterdiği dizinin dışına düşerdi.

    `narrow` ise sayılar sığdıkları en dar türle gelir; onlarla hesap yapan taşmayı gözetmelidir.
    """

    def __init__(
        self, file: BlockFile, name: str, below: int, *, rising: bool = False, narrow: bool = False
    ) -> None:
        super().__init__(file, name, file.numbers)
        self._rising, self._width = rising, self._blocks.section.width
        size = self._width if narrow and self._width in (1, 2) else 4 if self._width <= 4 else 8
        self._dtype = np.dtype(f"<i{size}")
        self._below = min(below, 2 ** (8 * size - 1))

    def __getitem__(self, where: slice) -> Ints:
        if where.stop is not None or where.start is not None:
            pieces = self._pieces(where)
            return pieces[0] if len(pieces) == 1 else self._joined(pieces)
        if (whole := self._cache.get(self._name)) is None:
            whole = self._joined([self._fresh(n)[0] for n in range(len(self._blocks.bounds) - 1)])
            if 4 * whole.nbytes < self._cache.capacity:
                self._cache.put(self._name, whole, whole.nbytes)
        return whole

    def item(self, index: int) -> int:
        number = bisect_right(self._blocks.bounds, index) - 1
        return int(self._block(number).item(index - self._blocks.bounds[number]))

    def _joined(self, pieces: list[Ints]) -> Ints:
        return np.concatenate(pieces) if pieces else np.zeros(0, self._dtype)

    def _decoded(self, number: int, count: int) -> tuple[Ints, int]:
        planes = np.frombuffer(self._blocks.expanded(number), np.uint8).reshape(self._width, count)
        values = planes[-1].astype(self._dtype)
        for plane in planes[-2::-1]:
            values <<= 8
            values |= plane
        if self._rising:
            values.cumsum(out=values)
            if self._width < values.itemsize:
                values &= 256**self._width - 1
        # İşaretsiz okununca eksi sayılar da büyük çıkar.
        if values.view(f"<u{values.itemsize}").max() >= self._below:
            raise ValueError(f"{self._name} sayılarından biri çok büyük")
        return values, values.nbytes


def write_items(
    writer: BlockWriter,
    name: str,
    blocks: Iterable[Sequence[object]],
    samples: Sequence[bytes] = (),
) -> None:
    encoded = ((len(block), msgspec.msgpack.encode(block)) for block in blocks)
    writer.add(name, encoded, samples=samples)


def in_blocks(items: Iterable[bytes], shrink: int = 1) -> Iterator[list[msgspec.Raw]]:
    """Her biri MessagePack ile yazılmış öğeler, aşağı yukarı eşit boyda bloklarda."""
    block, size = list[msgspec.Raw](), 0
    for item in items:
        block.append(msgspec.Raw(item))
        if (size := size + len(item) + ITEM_OVERHEAD) >= BYTES_PER_BLOCK // shrink:
            yield block
            block, size = [], 0
    if block:
        yield block


class StoredItems(_Blocked[tuple[T, ...]], Sequence[T]):
    """Bloklar demettir: bütünüyle istenince kopyalanmaz, çöp toplayıcı da onları gezmez."""

    def __init__(
        self, file: BlockFile, name: str, kind: type[T], cache: Cache[tuple[T, ...]] | None = None
    ) -> None:
        super().__init__(file, name, cache or file.texts)
        self._kind: Any = kind

    @overload
    def __getitem__(self, where: int) -> T: ...
    @overload
    def __getitem__(self, where: slice) -> Sequence[T]: ...
    def __getitem__(self, where: int | slice) -> T | Sequence[T]:
        if isinstance(where, slice):
            pieces = self._pieces(where)
            return pieces[0] if len(pieces) == 1 else list(chain.from_iterable(pieces))
        if not 0 <= where < (bounds := self._blocks.bounds)[-1]:
            raise IndexError(where)
        number = bisect_right(bounds, where) - 1
        return self._block(number)[where - bounds[number]]

    def __iter__(self) -> Iterator[T]:
        """Baştan sona okumak, önbellektekileri dışarı atmaz."""
        for number in range(len(self._blocks.bounds) - 1):
            yield from self._fresh(number)[0]

    def _decoded(self, number: int, count: int) -> tuple[tuple[T, ...], int]:
        data = self._blocks.expanded(number)
        return _decoder(self._kind).decode(data), len(data) + ITEM_OVERHEAD * count


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(tuple[kind, ...])


def write_matrix(writer: BlockWriter, name: str, values: Floats) -> None:
    """Sıkıştırılmaz; arama, vektörleri dosyada durdukları yerde çarpar."""
    rows = (values[at : at + VECTORS_PER_BLOCK] for at in range(0, len(values), VECTORS_PER_BLOCK))
    blocks = ((len(each), each.astype("<f4").tobytes()) for each in rows)
    writer.add(name, blocks, 4 * values.shape[1], raw=True)


class StoredMatrix:
    def __init__(self, file: BlockFile, name: str) -> None:
        self._blocks = blocks = Blocks(file, name)
        self.shape = blocks.section.items, blocks.section.width // 4

    @lazy
    def _is_sound(self) -> Mask:
        return np.zeros(len(self._blocks.bounds) - 1, np.bool_)

    def __getitem__(self, where: slice) -> Floats:
        blocks, (start, stop, _) = self._blocks, where.indices(self.shape[0])
        first, last = bisect_right(blocks.bounds, start) - 1, bisect_left(blocks.bounds, stop)
        with blocks.file.decoding():
            for number in (first + (~self._is_sound[first:last]).nonzero()[0]).tolist():
                count = blocks.bounds[number + 1] - blocks.bounds[number]
                block = np.frombuffer(blocks.stored(number), "<f4").reshape(count, self.shape[1])
                if not abs(block).max(initial=0) <= 1:
                    raise ValueError("vektörler")
                self._is_sound[number] = True
            edges = (blocks.section.start + row * blocks.section.width for row in (start, stop))
            values = np.frombuffer(blocks.file.view(*edges), "<f4")
            return values.reshape(stop - start, self.shape[1])
