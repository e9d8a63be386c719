"""Bir sözcüğün çekimli biçimleri nasıl birleşir?"""

from collections.abc import Callable
from functools import lru_cache

from erisim.support.forks import imported

PREFIX_LENGTH = 5
# Snowball'un kuralları özyinelemelidir; ek zinciri gibi görünen çok uzun bir sözcük yığını taşırır.
MAX_STEMMED_LETTERS = 1000


def first_letters(words: list[str]) -> list[str]:
    return [word[:PREFIX_LENGTH] if word.isalpha() else word for word in words]


def snowball(words: list[str]) -> list[str]:
    return list(map(_snowball, words))


STEMMERS: dict[str, Callable[[list[str]], list[str]]] = {
    "snowball": snowball,
    "prefix": first_letters,
}


@lru_cache(maxsize=2**18)
def _snowball(word: str) -> str:
    if len(word) > MAX_STEMMED_LETTERS:
        if not word.isalpha():  # Uzun bir kod ya da özet değeri; eki yoktur.
            return word
        raise ValueError(
            f"Snowball en çok {MAX_STEMMED_LETTERS} harfli sözcükleri gövdeler; "
            f"{word[:20]!r} diye başlayan sözcük {len(word)} harfli"
        )
    # Gövdeleyici durum tutar, paylaşılamaz. "leri" gibi yalnız ekten oluşan sözcüğü de siler.
    # Paket bütün dillerini birden yükler; yalnız isteyen beklesin.
    return str(imported("snowballstemmer").stemmer("turkish").stemWord(word) or word)
