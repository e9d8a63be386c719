"""Yazılan sözcükler birkaç kaydın neresinde, hangi güçte karşılıklarla geçiyor?

Bir kaydın bir alanına *metin* diyoruz; metinler kayıt kayıt, sıfırdan numaralanır. Bir *yer*, üst
bitleri metni, alt bitleri konumu söyleyen tek bir sayıdır.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from erisim.query.tree import Blend, Pattern
from erisim.support.arrays import Floats, Ints, bits_for, run_starts

POSITION_BITS = 32
# Sorgudaki sözcükle yalnız başlangıcı aynı olan bir sözcük bu kadar sayılır.
ALIKE = 0.6


class Tier(NamedTuple):
    """Bir sözcüğün eşit güçteki kalıpları."""

    strength: float
    patterns: list[Pattern]


class Sighted(NamedTuple):
    """Geçişlerin metinleri, konumları ve katları; katlar bütün sözcükler boyunca numaralanır."""

    texts: Ints
    positions: Ints
    tiers: Ints


class Sightings(NamedTuple):
    """Sorgu sözcüklerinin geçişleri, yer sırasıyla. `strengths`, karşılıkların ağırlıklarıdır."""

    places: Ints
    words: Ints
    strengths: Floats


def tiers_of(word: Blend) -> list[Tier]:
    """En güçlüsü önde."""
    sought = [(each.weight, each.pattern) for each in word.variants]
    sought += [(ALIKE, (word.alike,))] * bool(word.alike)
    strengths = sorted({strength for strength, _ in sought}, reverse=True)
    return [Tier(own, [each for weight, each in sought if weight == own]) for own in strengths]


def sightings(
    found: Sequence[Sighted], tiers: Sequence[Sequence[Tier]], lengths: Ints
) -> Sightings:
    """Aynı yerde birkaç karşılığı birden bulunan sözcük, en güçlüsüyle sayılır."""
    texts, positions, numbers = map(np.concatenate, zip(*found, strict=True))
    strengths = np.array([tier.strength for own in tiers for tier in own])
    owners = np.array([word for word, own in enumerate(tiers) for _ in own], np.intp)
    keys = texts.astype(np.int64) << POSITION_BITS
    # Bileşiklerin konumu saklanmaz; alanın son sözcüğüyle birlikte sayılırlar.
    keys += np.minimum(positions, lengths.take(texts) - 1)
    keys <<= (bits := bits_for(len(owners)))
    keys += numbers
    keys.sort()
    places, numbers = keys >> bits, (keys & 2**bits - 1).astype(np.intp, copy=False)
    words = owners.take(numbers)
    kept = (run_starts(places) | run_starts(words)).nonzero()[0]
    return Sightings(places.take(kept), words.take(kept), strengths.take(numbers.take(kept)))


def line_bounds(lengths: Ints, inner: Sequence[tuple[Ints, Ints]]) -> Ints:
    """Her satırın başladığı ve her metnin bittiği yer, sırayla.

    `inner`, metinlerin ilki dışındaki satırlarının metinleri ve ilk konumlarıdır.
    """
    starts = np.arange(len(lengths), dtype=np.int64) << POSITION_BITS
    others = [(texts.astype(np.int64) << POSITION_BITS) + at for texts, at in inner]
    bounds = np.concatenate([starts, starts + lengths, *others])
    bounds.sort()
    return bounds
