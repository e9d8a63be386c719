"""Yazılan bir metnin ilk sonuçları, sözcüklerin yerlerine de bakılarak nasıl yeniden dizilir?

Ek puanlar eksi olmaz; yeniden puanlananlar bu yüzden ötekilerin hep önünde kalır.
"""

from erisim.search.scoring import Scoring
from erisim.support.arrays import Floats

# Bu kadar sonuç yeniden puanlanır. Sayfadan bağımsızdır; sayfalar böylece birbirini izler.
RESCORED = 100


def rescored(scores: Floats, table: dict[str, Floats], scoring: Scoring) -> Floats:
    for name, values in table.items():
        scores = scores + scoring.feature_weight(name) * values
    return scores
