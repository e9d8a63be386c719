# %% [markdown]
# # Vektör laboratuvarı
#
# Süzgeç genişliği, sonda sayısı ve verinin yapısı birlikte değişince ne olur? Defteri indirin,
# büyük harfle yazılmış değerleri değiştirin ve hücreleri yeniden çalıştırın.

# %%
import matplotlib.pyplot as plt
import numpy as np

from erisim import VectorIndex
from erisim.datasets import (
    clustered_vectors,
    simulated_embedding,
    utility_notes,
    utility_queries,
)


def measure(index, queries, k, where, **plan):
    """Sorgular üzerinden ortalama anma ve maliyet. Bulunacak kayıt yoksa anma tanımsızdır."""
    recalls, costs = [], []
    for query in queries:
        truth = index.search(query, k, where=where, plan="scan")
        hits = index.search(query, k, where=where, **plan)
        recalls.append(len(set(hits.ids) & set(truth.ids)) / len(truth) if truth else np.nan)
        costs.append(hits.cost)
    return np.mean(recalls), np.mean(costs)


# %% [markdown]
# ## Süzgeç daraldıkça
#
# [Meta veri süzme](../dersler/09-meta-veri-suzme.md) dersinin deneyi, bu kez her genişlikte.

# %%
SEED = 20260218
METHOD = "sample"
BUCKETS = 16
PROBES = 2
FETCH = 15
K = 5

notes = utility_notes()
vectors = simulated_embedding(note["metin"] for note in notes)
queries = simulated_embedding(query["metin"] for query in utility_queries())
index = VectorIndex(notes, vectors, buckets=BUCKETS, method=METHOD, seed=SEED)

plans = {
    "sonradan": {"plan": "post-filter", "probes": PROBES, "fetch": FETCH},
    "dizin içinde": {"plan": "in-index", "probes": PROBES},
    "durma kuralı": {"plan": "in-index"},
}
widths = range(1, 17)

# Şekil: Üç yolda, süzgecin genişliğine göre anma ve maliyet.
figure, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.2), layout="constrained")
for name, plan in plans.items():
    filters = [{"bolge": {"$lte": width}} for width in widths]
    points = np.array([measure(index, queries, K, f, **plan) for f in filters])
    left.plot(widths, points[:, 0], label=name)
    right.plot(widths, points[:, 1])
left.set(xlabel="genişlik", title="anma")
right.set(xlabel="genişlik", title="maliyet")
left.legend()
plt.show()

# %% [markdown]
# ## Verinin yapısı
#
# [Kovalı dizin](../dersler/08-kovali-dizin.md#kazanc-nereden-geliyor), sorgunun komşuları
# ilk açılan kovalarda toplandığı ölçüde kazandırır.
# Az boyutta bunun için küme gerekmez; buradaki gibi çok boyutlu
# veride ise belirgin kümeler kazancı büyütür. `SPREADS` büyüdükçe kümeler birbirine karışır. Her
# eğri, [planlayıcının](../dersler/10-sorgu-planlama.md) hedefi yükseltildikçe izlediği yolu
# gösteriyor.

# %%
SIZE = 5000
DIMENSIONS = 32
CLUSTERS = 50
SPREADS = [0.7, 1.0, 1.5, 3.0]
WHERE = None

# Şekil: Kümelerin ne kadar karıştığına göre, anma ile maliyet arasındaki denge.
figure, axes = plt.subplots(figsize=(6, 3.4), layout="constrained")
for spread in SPREADS:
    records, points, asked = clustered_vectors(
        SIZE, DIMENSIONS, clusters=CLUSTERS, spread=spread, queries=40
    )
    index = VectorIndex(records, points)
    if not index.search(asked[0], where=WHERE):
        print(f"yayılma {spread}: Sonuç yok, çünkü süzgeçten hiçbir kayıt geçmiyor.")
    targets = [{"plan": "in-index", "target_recall": t} for t in (0.3, 0.5, 0.7, 0.9, 0.97)]
    curve = np.array([measure(index, asked, 10, WHERE, **target) for target in targets])
    axes.plot(curve[:, 1], curve[:, 0], marker="o", label=f"yayılma {spread}")
axes.set(xlabel="maliyet", ylabel="anma")
axes.legend()
plt.show()

# %% [markdown]
# ## Deneyin
#
# Her maddeye defterin ilk hâlinden başlayın. Verilen satırı aynı adla başlayan satırın yerine yazın
# ve bütün hücreleri yeniden çalıştırın; maddede birkaç satır varsa sırayla ekleyin.
#
# - `PROBES = 8` ile başlayın. Dizin içinde süzme en dar süzgeçte kaç sondayla taramaya yetişir? O
#   zaman maliyeti ne?
# - `METHOD = "kmeans"` ile k-ortalamaları seçin. Daha iyi kovalar süzgeç sorununu çözüyor mu?
# - `DIMENSIONS = 128` yazın. Aynı yayılmada arama kolaylaşıyor mu, zorlaşıyor mu?
# - Önce vektörle ilişkisiz bir süzgeç deneyin: `WHERE = {"kura": {"$lt": 1000}}`. Sonra ilişkili
#   olanı: `WHERE = {"kume": {"$lt": 10}}`. Planlayıcının hedefin altında kaldığı bir veri ya da
#   süzgeç bulabilir misiniz?
#
# Puanlama deneyi [sözcük laboratuvarında](sozcukler.py).
