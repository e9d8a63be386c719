"""Uzun süren işler için ilerleme çubuğu."""

import sys
from collections.abc import Iterable, Sized
from typing import TypeVar

from erisim.support.forks import imported

T = TypeVar("T")

QUIET_SECONDS = 2.0


def progress(steps: Iterable[T], label: str) -> Iterable[T]:
    """İş uzarsa, uçbirimde ya da defterde, standart hata akışına bir çubuk çizer."""
    if not (sys.stderr and sys.stderr.isatty()) and "ipykernel" not in sys.modules:
        return steps
    tqdm = imported("tqdm").tqdm  # Tarayıcıda bu paket yoktur, gerekmez de.
    layout = "{desc} {percentage:3.0f}% |{bar}| kalan süre {remaining}"
    if not isinstance(steps, Sized):
        layout = "{desc}: {n}, geçen süre {elapsed}"
    bar: Iterable[T] = tqdm(steps, desc=label, delay=QUIET_SECONDS, leave=False, bar_format=layout)
    return bar
