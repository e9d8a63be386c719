"""Bu belge bu sırayı neden aldı; hiç gelmediyse neden gelmedi?"""

from erisim.collection.hybrid import NEAREST
from erisim.collection.plan import Plan, Signal
from erisim.collection.scoring import Scorer, Share
from erisim.collection.view import Scope, View
from erisim.documents.records import Id
from erisim.keyword.explanation import Explanation, Part
from erisim.keyword.scoring import Scoring


def explanation(
    view: View, id_: Id, row: int, query: str, plan: Plan, scoring: Scoring, scope: Scope
) -> Explanation:
    if scope.mask is not None and not scope.mask[row]:
        return Explanation(id_, 0.0, (), False, "belge süzgeçten geçmiyor")
    found = view.matching(query, plan, scoring, scope)
    parts = _parts_or_reason(plan, row, view.scorer, scoring)
    if isinstance(parts, str):
        return Explanation(id_, 0.0, (), False, parts)
    if not found.mask[row]:
        reason = "sorgudaki sözcüklerin hiçbiri belgede geçmiyor"
        if found.meaning is not None:
            reason += f"; anlamca en yakın {NEAREST} kayıt arasında da değil"
        return Explanation(id_, 0.0, (), False, reason)
    if found.meaning is not None:
        parts.append(Part(field="", score=found.meaning.item(row), how="anlam"))
    for boost in scoring.boosts:
        scored = view.boosts.of(boost, scope.narrowing.passing).scored
        parts.append(Part(field=boost.field, score=scored.scores.item(row)))
    return Explanation(id_, found.scores.item(row), tuple(parts), True)


def _parts_or_reason(plan: Plan, row: int, scorer: Scorer, scoring: Scoring) -> list[Part] | str:
    def parts_of(signal: Signal, shares: list[Share]) -> list[Part]:
        return [
            Part(
                field=share.field,
                term=signal.label,
                score=float(share.scores[at]),
                tf=int(share.tf[at]),
                idf=share.rarity,
                length=int(scorer.fields[share.field].word_counts[row]),
                how=signal.how,
            )
            for share in shares
            for at in (share.rows == row).nonzero()[0]
        ]

    parts = []
    for clause in plan.clauses:
        ways = map(parts_of, clause.ways, scorer.shares(clause.ways, scoring))
        best = max(ways, key=lambda way: (_total(way), len(way)))
        if clause.role == "excluded" and best:
            return f"dışlanan {clause.text!r} belgede geçiyor"
        if clause.role == "required" and not best:
            field = clause.ways[0].field
            return f"zorunlu {clause.text!r} {f'{field} alanında' if field else 'belgede'} geçmiyor"
        parts += best
    for hint in plan.hints:
        parts += parts_of(hint, *scorer.shares([hint], scoring))
    return parts


def _total(parts: list[Part]) -> float:
    return sum(part.score for part in parts)
