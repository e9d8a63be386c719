"""Derlemdeki hangi sözcükler bir sorgu sözcüğünün başka çekimleridir?"""

from erisim.collection.lexicon import Forms, Lexicon, Usage, united
from erisim.support.cache import Cache
from erisim.text.inflection import SAFE_ROOT, Root, continues, roots, stems

REMEMBERED_RANGES = 2**17


class Inflections:
    """Bir kökün sözlükteki çekimleri. Hangi kayıtlarda geçtiklerine bakmaz."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._cache: Cache[Forms] = Cache(REMEMBERED_RANGES)

    def of(self, root: Root) -> Forms:
        if (known := self._cache.get(root)) is None:
            lexicon, found = self._lexicon, [self._lexicon.with_key(root.text)]
            for stem in stems(root):
                found += [
                    range(number, number + 1)
                    for number in lexicon.starting(stem)
                    if continues(key := lexicon.keys[number], stem, root)
                    and not is_another_word(key, root)
                ]
            known = self._cache.put(root, forms := united(found), len(forms) + 4)
        return known


class Families:
    def __init__(self, lexicon: Lexicon, inflections: Inflections) -> None:
        self._lexicon, self._inflections = lexicon, inflections.of
        self._cache: Cache[Forms] = Cache(REMEMBERED_RANGES)

    def of(self, key: str) -> Forms:
        """Sözcük, ekli biçimleri, inandırıcı kökleri ve onların ekli biçimleri."""
        if (known := self._cache.get(key)) is None:
            found = [*self.extending(key)]
            for root in roots(key):
                if is_credible(root, key, self._lexicon):
                    found += self._inflections(root)
            known = self._cache.put(key, forms := united(found), len(forms) + 4)
        return known

    def extending(self, key: str) -> Forms:
        """Yalnız sözcük ve ekli biçimleri; kendi eki atılmaz."""
        if len(key) < 2 or not key.isalpha():
            return united([self._lexicon.with_key(key)])
        as_verb = self._inflections(Root(key, "verb")) if may_be_verb(key, self._lexicon) else ()
        return united([*self._inflections(Root(key, "noun")), *as_verb])


def is_credible(root: Root, key: str, usage: Usage) -> bool:
    """Kısa bir kök için kanıt gerekir: uzun bir ek ya da kökün derlemde geçmesi."""
    suffix = key[len(root.text) :]
    if len(root.text) >= SAFE_ROOT and key.startswith(root.text[:-1]):
        return True
    if _makes_new_words(suffix, root) and usage.frequency(key):
        return False
    if root.kind == "verb":
        return len(suffix) > 1
    return len(suffix) > 2 or usage.frequency(root.text) > 0


def may_be_verb(key: str, usage: Usage) -> bool:
    """Kısa bir sözcük, ancak mastarı derlemde geçiyorsa fiil sayılır."""
    return len(key) >= SAFE_ROOT or any(usage.has_start(key + end) for end in ("ma", "me"))


def _makes_new_words(suffix: str, root: Root) -> bool:
    """Kısa köklerde bu ekler çoğu zaman başka bir sözcük verir: kale-m, bak-an, yaz-ar, sor-un."""
    if root.kind == "noun":
        return suffix.lstrip("iu").startswith("m") and suffix.lstrip("iu")[2:3] != "z"
    return len(suffix) <= 2 and suffix[-1:] in ("n", "r")


def is_another_word(key: str, root: Root) -> bool:
    is_short_noun = root.kind == "noun" and len(root.text) < SAFE_ROOT
    return is_short_noun and _makes_new_words(key[len(root.text) :], root)
