"""Tek bir belge için sorgu ağacını gezer: puanın parçalarını ya da tutmayan koşulu bulur."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from erisim.documents.records import Id
from erisim.query.features import ALL_WORDS, HELD, OTHER_FIELDS
from erisim.query.tree import All, Blend, Combination, Lookup, Maximum, Node, Words
from erisim.search.explanation import Explanation, Part
from erisim.search.feature_table import early_features
from erisim.search.matches import Matches
from erisim.search.rescoring import rescored
from erisim.support.arrays import Mask

Outcome = list[Part] | str
"""Belge koşulu sağlıyorsa puanının parçaları, sağlamıyorsa nedeni."""

NO_WORD = "sorgudaki sözcüklerin hiçbiri belgede geçmiyor"


def explained(
    matches: Matches, id_: Id, row: int, allowed: Mask | None = None, shown: float | None = None
) -> Explanation:
    """`shown`, kaydın bir sayfadaki puanıdır; o sayfanın süzgeci daha dar olmuş olabilir."""
    walk, tree, scoring = _Walk(matches, row), matches.tree, matches.scoring
    outcome = walk.outcome(tree)
    if isinstance(outcome, str):
        if matches.also is None or not matches.also[row]:
            return Explanation(id_, 0.0, (), False, "" if isinstance(tree, Words) else outcome)
        outcome = []
    for bonus in map(walk.outcome, matches.bonuses):
        outcome += bonus if isinstance(bonus, list) else []
    only = np.array([row], np.int32)
    # Aramadaki sırayla toplanır ki son biti de aynı çıksın.
    score = float(sum(each.lookup(only)[0] for each in (*matches.summands, *matches.boosts)))
    shares = matches.meaning_shares(only)
    score += 0 if shares is None else shares.item()
    early = {name: each.item() for name, each in early_features(matches, only).items()}
    whole = {name: early[name] for name in (HELD, ALL_WORDS)}
    if late := matches.late(only):
        full = rescored(np.array([score]), late, scoring).item()
        if shown == full or (shown != score and row in matches.rescored_rows(allowed)):
            score, whole = full, whole | {name: each.item() for name, each in late.items()}
    for name, value in whole.items():
        if value:
            outcome.append(Part(field="", score=scoring.feature_weight(name) * value, how=name))
    if shares is not None:
        outcome.append(Part(field="", score=shares.item(), how="anlam"))
    for boost in matches.boosts:
        field, how = boost.label
        outcome.append(Part(field=field, score=float(boost.lookup(only)[0]), how=how))
    is_typed = isinstance(tree, Combination) and isinstance(tree.source, str)
    return Explanation(id_, score, (*outcome,), True, features=early | whole if is_typed else {})


class _Walk:
    def __init__(self, matches: Matches, row: int) -> None:
        self._scorer, self._scoring, self._row = matches.scorer, matches.scoring, row

    def outcome(self, node: Node) -> Outcome:
        if isinstance(node, All):
            return []
        if isinstance(node, Words):
            parts = [part for lookup in node.lookups for part in self._lookup(lookup)]
            return parts or f"{_named(node)} belgede geçmiyor"
        if isinstance(node, Blend):
            best = self._blend(node)
            place = f"{node.field} alanında" if node.field else "belgede"
            return best or f"{node.text!r} {place} geçmiyor"
        if isinstance(node, Maximum):
            met = [each for each in map(self.outcome, node.options) if isinstance(each, list)]
            return max(met, key=_total) if met else f"{_named(node)} içindeki hiçbir koşul tutmuyor"
        return self._combination(node)

    def _blend(self, blend: Blend) -> list[Part]:
        """En iyi karşılığın parçaları."""
        found = self._scorer.occurrences(blend, self._scoring)
        by_variant: list[list[Part]] = [[] for _ in blend.variants]
        for number, field, tf, score in found.in_record(self._row):
            label, how, _, _ = blend.variants[number]
            by_variant[number].append(self._part(field, label, score, tf, found.rarity, how))
        weight = self._scoring.feature_weight(blend.feature)
        best = max(map(_weighed, by_variant), key=lambda parts: (_total(parts), len(parts)))
        return [replace(part, score=weight * part.score) for part in best]

    def _combination(self, node: Combination) -> Outcome:
        is_typed, met = isinstance(node.source, str), []
        for clause in node.required:
            if isinstance(outcome := self.outcome(clause), list):
                met.append((clause, outcome))
            elif outcome.startswith("zorunlu"):
                return outcome
            else:
                return f"zorunlu {outcome}" if is_typed else f"zorunlu koşul: {outcome}"
        for clause in node.excluded:
            if isinstance(self.outcome(clause), list):
                if isinstance(clause, Blend):
                    return f"dışlanan {clause.text!r} belgede geçiyor"
                return f"dışlanan koşul tutuyor: {_named(clause)}"
        met += [(c, own) for c in node.optional if isinstance(own := self.outcome(c), list)]
        held, needed = len(met) - len(node.required), max(node.min_optional, not node.required)
        if held < needed:
            return (
                NO_WORD if is_typed else f"en az {needed:d} seçimlik koşul gerekiyor; tutan: {held}"
            )
        met.sort(key=lambda each: each[0].start if isinstance(each[0], Blend) else 0)
        return [part for _, parts in met for part in parts]

    def _lookup(self, lookup: Lookup) -> Iterator[Part]:
        rows, tf, rarity, scores = self._scorer.share(lookup, self._scoring)
        at, term = int(rows.searchsorted(np.int32(self._row))), " ".join(lookup.terms)
        if at < len(rows) and rows[at] == self._row:
            yield self._part(lookup.field, term, scores.item(at), tf.item(at), rarity)

    def _part(
        self, field: str, term: str, score: float, tf: int, idf: float, how: str = ""
    ) -> Part:
        length = int(self._scorer.fields[field].lengths[self._row])
        return Part(field=field, term=term, score=score, tf=tf, idf=idf, length=length, how=how)


def _weighed(parts: list[Part]) -> list[Part]:
    """En iyi alanın dışındakiler, katkıları kadar sayılır."""
    best = max(parts, key=lambda part: part.score, default=None)
    return [p if p is best else replace(p, score=OTHER_FIELDS * p.score) for p in parts]


def _total(parts: list[Part]) -> float:
    return sum(part.score for part in parts)


def _named(node: Words | Combination | Maximum | All) -> str:
    source = node.source
    if not isinstance(node, Words):
        return f"{type(source).__name__}(...)"
    field = getattr(source, "field", None)
    text = repr(getattr(source, "text", source))
    return text if field is None else f"{text} ({field} alanında)"
