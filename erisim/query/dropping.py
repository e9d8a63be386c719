"""Sözcüklerin hepsini içeren kayıt yoksa hangilerinden vazgeçilir?"""

from collections.abc import Callable

Exists = Callable[[list[int], int], bool]
"""Bu numaralı sözcüklerin hepsini ve toplam en az şu kadar sözcüğü içeren bir kayıt var mı?"""


def kept_words(count: int, exists: Exists) -> list[int]:
    """Bir kayıtta birlikte geçen en çok sözcük. Eşitlikte sondakiler kalır; aranan şeyin adı
    Türkçede sona gelir.

    >>> records = [{0, 1}, {1, 2}]  # kırmızı deri; deri koltuk
    >>> kept_words(3, lambda kept, least: any(len(r) >= least and r >= {*kept} for r in records))
    [1, 2]
    """
    most = next((least for least in range(count, 0, -1) if exists([], least)), 0)
    if most == count:
        return list(range(count))
    kept: list[int] = []
    for word in reversed(range(count)):
        if len(kept) < most and exists([word, *kept], most):
            kept.insert(0, word)
    return kept
