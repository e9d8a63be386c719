"""Bu kayıtların öznitelikleri, ağırlıklarıyla çarpılmadan önce kaçtır?"""

import numpy as np

from erisim.query.features import ALL_WORDS, HELD, WEIGHTS, WORD
from erisim.query.tree import Blend, wanted_leaves
from erisim.search.lists import ScoredList
from erisim.search.matches import Matches
from erisim.support.arrays import Floats, Ints


def early_features(matches: Matches, rows: Ints) -> dict[str, Floats]:
    """Her öznitelik için bir sütun. `Matches.late` ile bulunanlar burada sıfırdır."""
    table: dict[str, Floats] = {name: np.zeros(len(rows)) for name in WEIGHTS}
    ordered = rows.take(order := rows.argsort())

    def add(name: str, values: ScoredList) -> None:
        if values.count:
            table[name][order] += values.lookup(ordered)

    for blend in (*wanted_leaves(matches.tree), *matches.bonuses):
        if isinstance(blend, Blend):
            found = matches.scorer.occurrences(blend, matches.scoring)
            add(blend.feature, found.merged(1, 0))
            if blend.feature == WORD:
                add(HELD, found.merged(0, 1))
    add(ALL_WORDS, ScoredList(*matches.all_words, None))
    return table
