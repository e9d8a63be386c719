"""Sorgular arasında yeniden kullanılan değerler için boyutu sınırlı, kilitsiz önbellek."""

from collections.abc import Hashable
from typing import Generic, TypeVar
from weakref import finalize

from msgspec import Struct

T = TypeVar("T")

# Her eklemede değil, arada bir ayıklansın diye.
KEPT_SHARE = 0.875
SHARED_BYTES, LEAST_BYTES = 2**29, 2**22
# Boş bir dizinin de bellekte bir yükü vardır.
LIST_OVERHEAD = 512
# Paylar bu kadar eklemede bir yeniden hesaplanır.
SHARED_EVERY = 16


class _Entry(Struct, Generic[T], gc=False):
    """Çöp toplayıcı bunları gezmez; bir değer, bu yüzden, kendi önbelleğini göstermemelidir."""

    value: T
    size: int
    used_at: int


class Cache(Generic[T]):
    """Dolunca, en uzun süredir sorulmamış olanları atar."""

    def __init__(self, capacity: int) -> None:
        self._entries: dict[Hashable, _Entry[T]] = {}
        self.capacity = capacity
        self._used = self._clock = 0

    def get(self, key: Hashable) -> T | None:
        if (entry := self._entries.get(key)) is None:
            return None
        entry.used_at = self._clock
        return entry.value

    def put(self, key: Hashable, value: T, size: int) -> T:
        if self._used + size > self.capacity:
            self._shrink(KEPT_SHARE * self.capacity - size)
        self._clock += 1
        self._entries[key] = _Entry(value, size, self._clock)
        self._used += size
        return value

    def _shrink(self, room: float) -> None:
        entries = self._entries.copy()  # Başka bir iş parçacığı o sırada ekleyebilir.
        keys, times = list(entries), [each.used_at for each in entries.values()]
        sizes = [each.size for each in entries.values()]
        used = sum(sizes)
        for at in sorted(range(len(keys)), key=times.__getitem__):
            if used <= room:
                break
            self._entries.pop(keys[at], None)
            used -= sizes[at]
        self._used = used

    def __reduce__(self) -> tuple[type["Cache[T]"], tuple[int]]:
        """Kopyası boştur; kopyalanırken başka bir iş parçacığı onu dolduruyor olabilir."""
        return type(self), (self.capacity,)


class SharingCache(Cache[T]):
    """Boyları bayttır. Süreçteki büyük örnekleri, `SHARED_BYTES` baytı istedikleri oranda paylaşır.

    Böylece bellek, açık segmentlerin sayısıyla büyümez. Payı küçülen, birkaç ekleme içinde küçülür.
    """

    def __init__(self, capacity: int) -> None:
        super().__init__(max(capacity, LEAST_BYTES))
        self._wanted = capacity
        if capacity > LEAST_BYTES:
            _sharing[id(self)] = capacity
            finalize(self, _sharing.pop, id(self))

    def put(self, key: Hashable, value: T, size: int) -> T:
        if not self._clock % SHARED_EVERY:
            room = SHARED_BYTES - sum(_reserved.copy().values())
            share = room / max(sum(_sharing.copy().values()), room)
            self.capacity = max(int(share * self._wanted), LEAST_BYTES)
        return super().put(key, value, size)

    def __reduce__(self) -> tuple[type["Cache[T]"], tuple[int]]:
        return type(self), (self._wanted,)


def reserved(owner: object, size: int) -> bool:
    """Parçası atılamayan bir tabloya, sahibi yaşadıkça, `SHARED_BYTES` içinden yer ayırır.

    Hepsi için en çok yarısı ayrılır; yer kalmadıysa tablo kurulmamalıdır.
    """
    if fits := sum(_reserved.copy().values()) + size <= SHARED_BYTES // 2:
        _reserved[id(owner)] = size
        finalize(owner, _reserved.pop, id(owner), None)
    return fits


# Her büyük örneğin istediği ve her tabloya ayrılan baytlar. Başka bir iş parçacığı değiştirirken
# kopyaları okunur.
_sharing: dict[int, int] = {}
_reserved: dict[int, int] = {}
