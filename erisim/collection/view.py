"""Koleksiyonun bir anki hâli. Hiç değişmez: yazan yenisini kurar, arayan elindekiyle bitirir."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from erisim.collection import hybrid
from erisim.collection.families import Inflections
from erisim.collection.lexicon import Lexicon
from erisim.collection.meaning import Meaning
from erisim.collection.narrowed import NarrowedField, NarrowedLexicon
from erisim.collection.occurrences import SearchedField
from erisim.collection.plan import Plan
from erisim.collection.scoring import Scorer
from erisim.collection.segments.joining import JoinedField, joined_lexicon, members_of
from erisim.collection.segments.live import LiveTable
from erisim.collection.segments.segment import LiveSegment
from erisim.collection.segments.union import Union, union_of
from erisim.collection.settings import Settings
from erisim.collection.understanding import Interpreter
from erisim.columns.doubts import Doubt
from erisim.columns.sorting import SortKey, sort_numbers
from erisim.documents.nesting import name_digest
from erisim.keyword.boosts import Boosts
from erisim.keyword.scoring import Scoring
from erisim.query.filters import Filter, Where, filter_key
from erisim.query.narrowing import Narrowing
from erisim.query.recent import RecentFilters, passing_mask
from erisim.support.arrays import Floats, Ints, Mask
from erisim.support.cache import Cache

CACHED_SCOPES, CACHED_VIEWS, CACHED_ORDERS = 64, 64, 16


class Scope(NamedTuple):
    """Bir süzgecin bıraktıkları. Sorgu, yalnız onların sözcüklerine bakılarak anlaşılır."""

    narrowing: Narrowing
    mask: Mask | None
    lexicon: Lexicon
    interpreter: Interpreter


class Found(NamedTuple):
    """`mask` süzgece bakmaz. `meaning`, melez aramada puanların benzerlikten gelen payıdır."""

    mask: Mask
    scores: Floats
    meaning: Floats | None
    cost: int
    doubts: list[Doubt]


class View:
    def __init__(
        self,
        table: LiveTable,
        fields: Mapping[str, SearchedField],
        lexicon: Lexicon,
        inflections: Inflections,
        settings: Settings,
        meaning: Meaning | None,
    ) -> None:
        self.table, self.fields, self.lexicon = table, fields, lexicon
        self._inflections, self._settings, self._meaning = inflections, settings, meaning
        self.scorer, self.boosts = Scorer(fields, len(table)), Boosts(table)
        self._filters = RecentFilters(table)
        self._scopes: Cache[Scope] = Cache(CACHED_SCOPES)
        self._orders: Cache[Ints] = Cache(CACHED_ORDERS)
        self._views: Cache[View] = Cache(CACHED_VIEWS)

    @classmethod
    def of(
        cls,
        parts: Sequence[LiveSegment],
        former: Collection[str],
        settings: Settings,
        meaning: Meaning | None,
        known: Union | None,
    ) -> tuple["View", Union | None]:
        """`known`, önceki çağrının döndürdüğü birleşimdir; yalnız işi kısaltır."""
        lexicon, union = parts[0].segment.lexicon, None
        fields: Mapping[str, SearchedField] = parts[0].segment.fields
        if parts[1:] or not parts[0].is_whole:
            union = union_of([part.segment.lexicon for part in parts], known)
            lexicon = joined = joined_lexicon(parts, union)
            members = members_of(parts, joined)
            fields = {name: JoinedField(name, members) for name in settings.fields}
        table = LiveTable(parts, {*former, *map(name_digest, settings.fields)})
        return cls(table, fields, lexicon, Inflections(lexicon), settings, meaning), union

    def within(self, key: Hashable, tree: Filter) -> "View":
        """Yalnız süzgeçten geçen kayıtlardan kurulmuş gibi davranan görünüm."""
        if known := self._views.get(key):
            return known
        visible = passing_mask(tree, self.table)
        rows = visible.nonzero()[0]
        pairs = zip(self.table.segments, self.table.split(visible), strict=True)
        parts = [LiveSegment(part.segment, live) for part, live in pairs]
        table = LiveTable(parts, set(map(name_digest, self._settings.fields)))
        fields = {name: NarrowedField(field, visible, rows) for name, field in self.fields.items()}
        lexicon = NarrowedLexicon.of(self.lexicon, self.fields.values(), visible)
        view = View(table, fields, lexicon, self._inflections, self._settings, self._meaning)
        return self._views.put(key, view, 1)

    def sort_numbers(self, key: SortKey) -> Ints:
        if (known := self._orders.get(key)) is None:
            known = self._orders.put(key, sort_numbers(self.table, key), 1)
        return known

    def scope(self, where: Where | None) -> Scope:
        key = None if where is None else filter_key(where)
        if known := self._scopes.get(key):
            return known
        (narrowing, mask), lexicon = self._filters.get(where), self.lexicon
        if mask is not None:
            lexicon = NarrowedLexicon.of(lexicon, self.fields.values(), mask)
        settings = self._settings
        interpreter = Interpreter(
            lexicon, self._inflections, self.fields, settings.thesaurus, settings.typos
        )
        return self._scopes.put(key, Scope(narrowing, mask, lexicon, interpreter), 1)

    def matching(self, query: str, plan: Plan, scoring: Scoring, scope: Scope) -> Found:
        mask, scores, cost, allowed = words = self.scorer.matching(plan, scoring)
        closeness, doubts, parts = None, [], self.table.segments
        if self._meaning and (text := hybrid.meant(query, plan)):
            cosines = hybrid.similarities(parts, self._meaning.of_query(text, parts))
            closeness = hybrid.meaning_scores(cosines, words)
            mask |= hybrid.nearest(cosines, allowed if scope.mask is None else allowed & scope.mask)
            scores += closeness
            cost += len(cosines)
        for boost in scoring.boosts:
            boosted = self.boosts.of(boost, scope.narrowing.passing)
            scores += boosted.scored.scores
            doubts += boosted.doubts
        return Found(mask, scores, closeness, cost, doubts)
