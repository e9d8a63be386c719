"""Çatallanan (*fork*) bir süreç, ebeveyninin kilitlerini ve bağlantılarını devralmamalıdır."""

import os
from collections.abc import Callable
from importlib import import_module
from threading import RLock
from typing import Any, Generic, TypeVar

T = TypeVar("T")

uninterrupted = RLock()
"""Başka bir paketin, yarıda kalırsa bozulan işi bununla yapılır; çatallanma onu bekler."""

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=uninterrupted.acquire,
        after_in_parent=uninterrupted.release,
        after_in_child=uninterrupted.release,
    )


class PerProcess(Generic[T]):
    """Her süreç kendi değerini ilk sorduğunda kurar. Ebeveyninkini ne kullanır ne kapatır."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._values: dict[int, T] = {}

    def get(self) -> T:
        if (process := os.getpid()) not in self._values:
            self._values.setdefault(process, self._make())
        return self._values[process]


def imported(module: str) -> Any:
    """Yarısı yüklenmiş bir modülü isteyen çocuk süreç sonsuza dek beklerdi."""
    with uninterrupted:
        return import_module(module)
