"""Bir sözcüğün karşılıkları bir segmentin hangi kayıtlarında, nasıl geçiyor?

Kaydın *profili*, her karşılığın her alanda kaç kez geçtiği ve o alanların uzunluğudur. Profili aynı
olan kayıtlar aynı puanı alır; yüz binlerce kaydın çoğu zaman birkaç bin profili vardır. Burada
hiçbir şey idf'ye ya da ortalama uzunluğa bağlı değildir; başka segmentler değişse de geçerli kalır.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from erisim.index.places import PlaceFinder
from erisim.index.postings import NO_ROWS, TermRanges, overlaps
from erisim.support.arrays import Ints, Mask, bits_for, run_bounds, run_lengths, spread

# Bundan kısa bir listede aynı profilleri aramak, her kaydı ayrı puanlamaktan pahalıdır.
SHARED_FROM = 2**10
# Aynı profiller en çok bu boyda bir tabloyla bulunur; ona sığmayan kaydın profili kendine özgüdür.
MOST_SIGNATURES, TF_BITS = 2**17, 4
# Sayılar bundan küçükse dört bayta sığar.
NARROW_BELOW = 2**31

Packed = NDArray[np.unsignedinteger[Any]]

Patterns = tuple[tuple[TermRanges, ...], ...]
"""Her karşılığın, her konumundaki terimler."""


class Profiles(NamedTuple):
    """Her kayıt `records` içinde tek bir sayıdır: alttaki `bits` biti profili, üstü satırıdır.

    `distinct` profil vardır. Öteki dizilerde her profilin her karşılığı ve alanı bir öğedir;
    `keys` sayılarının bitleri sırayla profili, karşılığı ve alanı söyler.
    """

    records: Packed
    bits: int
    distinct: int
    keys: Ints
    tf: Ints
    lengths: Ints

    @property
    def size(self) -> int:
        return self.records.nbytes + self.keys.nbytes + self.tf.nbytes + self.lengths.nbytes


NO_PROFILES = Profiles(np.zeros(0, np.uint32), 0, 0, np.zeros(0, np.int64), NO_ROWS, NO_ROWS)


def profiles_of(
    patterns: Patterns, finder: PlaceFinder, only: int | None, lengths: Ints
) -> Profiles:
    """`lengths` tablosunda her alanın bir satırı, her kaydın bir sütunu vardır."""
    field_bits, documents = bits_for(len(lengths)), lengths.shape[1]
    tokens, groups = _sorted_tokens(patterns, finder, only, documents)
    shift = field_bits + bits_for(len(groups))
    bounds = run_bounds(tokens >> shift)
    firsts = tokens.take(bounds[:-1])
    rows = firsts >> shift

    def lengths_at(rows: Ints, codes: Ints) -> Ints:
        places: Ints = codes & (1 << field_bits) - 1
        places *= documents
        places += rows
        return lengths.take(places if places.itemsize == 4 else places.astype(np.intp, copy=False))

    counts = np.subtract(bounds[1:], bounds[:-1], dtype=np.int32, casting="unsafe")
    if len(rows) < SHARED_FROM:
        numbers = examples = np.arange(len(rows))
    else:
        is_mixed = tokens.take(bounds[1:] - 1) != firsts
        own = lengths_at(rows, firsts), counts, firsts & 2**shift - 1
        numbers, examples = _numbered(*own, shift, is_mixed)
        counts = counts.take(examples)
        tokens = tokens.take(spread(bounds.take(examples), counts).astype(np.intp, copy=False))
    key_shift = field_bits + bits_for(len(patterns))
    keys = (np.arange(len(examples), dtype=np.int64) << key_shift).repeat(counts)
    keys += tokens & 2**field_bits - 1
    if len(patterns) > 1:
        keys = _by_variant(keys, (tokens & 2**shift - 1) >> field_bits, groups, field_bits)
    keys, tf = run_lengths(keys)
    holders = rows.take(examples.take((keys >> key_shift).astype(np.intp)))
    bits = bits_for(len(examples))
    records: Packed = rows.astype(np.uint32 if documents << bits < 2 * NARROW_BELOW else np.uint64)
    records <<= bits
    records |= numbers.astype(records.dtype)
    return Profiles(records, bits, len(examples), keys, tf, lengths_at(holders, keys))


def _sorted_tokens(
    patterns: Patterns, finder: PlaceFinder, only: int | None, documents: int
) -> tuple[Ints, list[int]]:
    """Her geçiş tek bir sayıdır; bitleri sırayla kaydı, grubu ve alanı söyler.

    Aynı karşılıklara uyan terimler bir *gruptur*; dönen liste her grubun karşılıklarını verir.
    """
    field_bits = bits_for(len(finder.fields))
    groups, found = dict[int, int](), list[tuple[Ints, int]]()
    stretches = overlaps([() if each[1:] else each[0] for each in patterns])

    def add(rows: Ints, variants: int, at: int) -> None:
        found.append((rows, groups.setdefault(variants, len(groups)) << field_bits | at))

    for at, field in enumerate(finder.fields):
        if only in (None, at):
            for terms, variants in stretches:
                for span in field.postings.spans((terms,)):
                    add(field.postings.rows[span], variants, at)
            for number, pattern in enumerate(patterns):
                if pattern[1:]:
                    add(finder.starts(at, pattern)[0], 1 << number, at)
    shift = field_bits + bits_for(len(groups))
    kind = np.int32 if documents << shift < NARROW_BELOW else np.int64
    tokens: Ints = np.concatenate([NO_ROWS, *[rows for rows, _ in found]], dtype=kind)
    tokens <<= shift
    done = 0
    for rows, code in found:
        if code:
            tokens[done : done + len(rows)] += code
        done += len(rows)
    tokens.sort()
    return tokens, list(groups)


def _numbered(
    lengths: Ints, counts: Ints, codes: Ints, shift: int, is_mixed: Mask
) -> tuple[Ints, Ints]:
    """Her kaydın profilinin numarası ve her profilin örnek bir kaydı.

    Kayıtların çoğunda geçişler tek bir gruptan ve alandandır; profilleri küçük bir sayıya sığar.
    """
    longest = min(int(lengths.max()), MOST_SIGNATURES >> TF_BITS + shift)
    others = (is_mixed | (counts >= 2**TF_BITS) | (lengths > longest)).nonzero()[0]
    signatures = lengths.astype(np.intp) << TF_BITS
    signatures += counts
    signatures <<= shift
    signatures += codes
    size = longest + 1 << TF_BITS + shift
    signatures[others] = np.arange(size, size + len(others))
    table = np.full(size + len(others), -1, np.int32)
    table[signatures] = np.arange(len(signatures), dtype=np.int32)
    examples = table.take(used := (table >= 0).nonzero()[0])
    table[used] = np.arange(len(used))
    return table.take(signatures), examples


def _by_variant(keys: Ints, numbers: Ints, groups: list[int], field_bits: int) -> Ints:
    """Her geçiş, grubunun her karşılığı için bir kez yazılır."""
    found: list[Ints] = [keys[:0]]
    for variant in range(max(groups, default=0).bit_length()):
        fits = np.array([each >> variant & 1 for each in groups], np.bool_)
        found.append(keys.compress(fits.take(numbers.astype(np.intp))) + (variant << field_bits))
    return np.sort(np.concatenate(found))
