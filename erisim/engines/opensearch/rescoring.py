"""Yazılan bir metnin ilk sonuçları, sözcüklerin yerlerine de bakılarak nasıl yeniden puanlanır?

Ek puanlar burada hesaplanır ve sorguyla birlikte sunucuya geri verilir. Sayfalamayı, sıralamayı
ve öbeklemeyi böylece yine o yapar; her sayfa aynı sorgunun bir dilimidir.
"""

from collections.abc import Sequence

import numpy as np

from erisim.engines.opensearch.queries import constant, topped_up
from erisim.engines.opensearch.ranking import Ranker
from erisim.engines.opensearch.schema import Json
from erisim.engines.opensearch.server import record_of
from erisim.engines.opensearch.texts import RecordTexts, located
from erisim.engines.opensearch.translating import Translator
from erisim.engines.opensearch.visible import VisibleRecords
from erisim.engines.opensearch.weighing import Weigher
from erisim.query.features import ALL_WORDS
from erisim.query.tree import Blend, Node, ranked_words, wanted_leaves
from erisim.search.closeness import closeness
from erisim.search.rescoring import rescored
from erisim.search.scoring import Scoring

# Bu kadar sonuç yeniden puanlanır; her biri sunucudan getirilip okunur.
RESCORED = 30
# Her isteğe eklenen koşullara ayrılan pay.
SPARE_CLAUSES = 8


def scoring_query(
    visible: VisibleRecords, fields: Sequence[str], tree: Node, scoring: Scoring, shown: Json
) -> Json:
    """Ağacın, bütün öznitelikleri puanlayan sorgusu. İlk sonuçlar `shown` kayıtlarından seçilir."""
    translator = Translator(fields, scoring)
    if not any(isinstance(each, Blend) for each in wanted_leaves(tree)):
        return translator.query(tree)
    weigher = Weigher(visible, translator, tree, RESCORED + SPARE_CLAUSES)
    words = ranked_words(tree)
    hits = Ranker(visible, weigher.query, (), {}).records(shown, None, 0, RESCORED) if words else []
    if not hits:
        return weigher.query
    records = list(map(record_of, hits))
    texts = {name: RecordTexts(records, name) for name in fields}
    rarities = np.array(list(map(weigher.rarities.of, words)))
    table = closeness(*located(words, texts), rarities, fields, scoring)
    lengths = np.sum([text.lengths for text in texts.values()], axis=0, dtype=float)
    has_all = [ALL_WORDS in hit.get("matched_queries", ()) for hit in hits]
    table[ALL_WORDS] = weigher.brevity(lengths) * has_all
    extras = zip(hits, rescored(np.zeros(len(hits)), table, scoring).tolist(), strict=True)
    return topped_up(
        weigher.query, [constant({"ids": {"values": [hit["_id"]]}}, extra) for hit, extra in extras]
    )
