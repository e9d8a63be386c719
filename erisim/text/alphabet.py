"""Metinler Türkçe abeceye göre nasıl dizilir?"""

import re

from erisim.text.normalising import fold, normalise

ALPHABET = "abcçdefgğhıijklmnoöpqrsştuüvwxyz"

_NUMBER = re.compile(r"([1-9]\d{0,2}(?:\.\d{3})+(?!\.?\d)|\d+)(?:,(\d+))?", re.ASCII)


def alphabetical(text: str) -> str:
    """Sıralama anahtarı. Büyük harf ve şapka fark etmez; imler ve sayılar harflerden önce gelir.

    Metnin içindeki sayı, değeriyle dizilir.

    >>> sorted(["Zil", "çam", "İnci", "ılık", "cam", "Âdem", "3 kat"], key=alphabetical)
    ['3 kat', 'Âdem', 'cam', 'çam', 'ılık', 'İnci', 'Zil']
    >>> sorted(["Madde 10", "Madde 2/A", "Madde 2"], key=alphabetical)
    ['Madde 2', 'Madde 2/A', 'Madde 10']
    """
    head, *rest = _NUMBER.split(normalise(text))
    key = [head.translate(_PLACES)]
    for whole, fraction, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        digits = whole.replace(".", "").lstrip("0")
        # Basamağı az olan sayı küçüktür. Sondaki boşluk, bütün rakamlardan önce gelir.
        key += [f"#{min(len(digits), 99):02}{digits}{(fraction or '').rstrip('0')} "]
        key += [after.translate(_PLACES)]
    return "".join(key)


class _Places(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code).encode(errors="replace").decode()
        letters = [each for each in (character, fold(character)) if len(each) == 1]
        if known := [each for each in letters if each in ALPHABET]:
            return self.setdefault(code, chr(ord("A") + ALPHABET.index(known[0])))
        return self.setdefault(code, ("~" if character.isalnum() else "!") + character)


_PLACES = _Places()
