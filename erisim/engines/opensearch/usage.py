"""Derlemde hangi sözcükler var? `Collection` bunu sözlüğüne, biz sunucuya sorarız."""

from collections.abc import Iterable, Sequence

from erisim.documents.nesting import cells_in
from erisim.engines.opensearch.layout import Json, text_field
from erisim.engines.opensearch.plan import Way
from erisim.engines.opensearch.server import Server, any_match, records_in
from erisim.engines.opensearch.tokens import ANY_END, EXACT, ROOT, Slot, places, term, terms_of
from erisim.engines.opensearch.translating import passing_all, way_query
from erisim.text.spelling import key_of

# Sayım burada durur; hangi düzeltmenin daha sık olduğunu görmeye yeter.
COUNTED = 1000
# Sunucu, önerirken süzgece bakamaz; gizli sözcükler görünenlerin yerini kapmasın.
SUGGESTIONS, FILTERED_SUGGESTIONS = 8, 200


class ServerUsage:
    """Tek bir arama boyunca geçerlidir. Sıklık, `scope` süzgecinden geçen ve sözcüğü içeren
    kayıtların sayısıdır."""

    def __init__(self, server: Server, fields: Sequence[str], scope: Json | None) -> None:
        self._server, self._fields, self._scope = server, fields, scope
        self._counts: dict[Slot, int] = {}
        self.spellings: dict[str, str] = {}

    def fetch(self, slots: Iterable[Slot]) -> None:
        """Birazdan sorulacakları tek bir istekle öğrenir."""
        new = [slot for slot in dict.fromkeys(slots) if slot not in self._counts]
        bodies = [{"query": self._query(s), "size": 0, "track_total_hits": COUNTED} for s in new]
        for slot, answer in zip(new, self._server.search_each(bodies), strict=True):
            self._counts[slot] = answer["hits"]["total"]["value"]

    def count(self, slot: Slot) -> int:
        self.fetch([slot])
        return self._counts[slot]

    def frequency(self, key: str) -> int:
        return self.count(exactly(key))

    def has_start(self, prefix: str) -> bool:
        return self.count(starting(prefix)) > 0

    def resembling(self, key: str, typos: int) -> list[str]:
        """Sunucu benzer kökleri önerir; sözcüklerin kendileri, onları içeren kayıtlardan okunur."""
        suggested = self._suggested(term(ROOT, key), typos)
        wanted = [each for root in suggested for each in (root, EXACT + root.removeprefix(ROOT))]
        answers = self._server.search_each([any_match(self._query((w,)), 1) for w in wanted])
        found = set()
        for record in (record for answer in answers for record in records_in(answer)):
            cells = (cell for name in self._fields for cell in cells_in(record, name))
            words = (
                each for cell in cells for place in places(str(cell)) for each in place if each
            )
            for spelling in (word.text for word in words if suggested & set(terms_of(word.text))):
                found.add(own := key_of(spelling))
                if own not in self.spellings or spelling.islower():
                    self.spellings[own] = spelling
        self.fetch(map(exactly, found))
        return sorted(found)

    def _suggested(self, text: str, typos: int) -> set[str]:
        size = SUGGESTIONS if self._scope is None else FILTERED_SUGGESTIONS
        settings = {"analyzer": "keyword", "max_edits": typos, "size": size}
        settings |= {
            "suggest_mode": "always",
            "max_term_freq": 2**30,
            "shard_size": 5 * size,
        }
        names = [text_field(self._fields, name) for name in self._fields]
        suggesters = {name: {"text": text, "term": {"field": name, **settings}} for name in names}
        answer = self._server.search({"size": 0, "suggest": suggesters})["suggest"]
        return {each["text"] for name in names for row in answer[name] for each in row["options"]}

    def _query(self, slot: Slot) -> Json:
        weights = {text_field(self._fields, name): 1.0 for name in self._fields}
        query = way_query(Way((slot,)), weights)
        return query if self._scope is None else passing_all(query, self._scope)


def exactly(key: str) -> Slot:
    return (term(EXACT, key),)


def starting(prefix: str) -> Slot:
    return (term(EXACT, prefix) + ANY_END,)
