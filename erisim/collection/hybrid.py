"""Anlam benzerliği, sözcük puanına nasıl katılır?"""

from collections.abc import Sequence

import numpy as np

from erisim.collection.plan import Plan
from erisim.collection.scoring import Matches
from erisim.collection.segments.segment import LiveSegment
from erisim.query.syntax import shortened
from erisim.support.arrays import Floats, Mask, best_first
from erisim.vector.similarity import QUERY_BITS, on_grid

# Sorguya en yakın kayıt, en yüksek sözcük puanının bu kadarını alır. Nasıl seçildiği: olcumler.md.
MEANING_WEIGHT = 0.2
# Sorgunun hiçbir sözcüğünü içermese de eşleşmiş sayılan, anlamca en yakın kayıtlar.
NEAREST = 100


def meant(query: str, plan: Plan) -> str:
    """Modele verilecek metin. Model işleç bilmez; dışlanan sözcüğü de istenmiş sanardı."""
    if all(c.role == "optional" and not c.ways[0].field for c in plan.clauses):
        return shortened(plan.corrected or query).strip() if plan.clauses else ""
    return " ".join(clause.text for clause in plan.clauses if clause.role != "excluded")


def similarities(parts: Sequence[LiveSegment], query: Floats) -> Floats:
    """Her kaydın sorguyla kosinüsü; vektörü olmayan kayıtta NaN. Hiçbir kayıt atlanmaz."""
    exact, found = on_grid(query.astype(np.float64), QUERY_BITS), []
    for part in parts:
        vectors = part.segment.vectors
        found.append(vectors.similarities(part.rows, exact) if vectors else np.zeros(0))
    return np.concatenate(found)


def meaning_scores(cosines: Floats, words: Matches) -> Floats:
    """Kosinüsler, sözcük puanlarının ölçeğinde. Süzgece bakmaz; süzgeç puanı değiştirmez."""
    known = cosines[~np.isnan(cosines)]
    if not len(known):
        return np.zeros(len(cosines))
    low, high = known.min(), known.max()
    shares = (cosines - low) / (high - low) if high > low else 1 + 0 * cosines
    best = float(words.scores.max(where=words.mask, initial=0)) or 1.0
    scores: Floats = np.nan_to_num(MEANING_WEIGHT * best * shares)
    return scores


def nearest(cosines: Floats, allowed: Mask) -> Mask:
    rows = (allowed & ~np.isnan(cosines)).nonzero()[0]
    mask = np.zeros(len(cosines), np.bool_)
    mask[best_first(rows, cosines[rows], NEAREST)[0]] = True
    return mask
