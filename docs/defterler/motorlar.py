# %% [markdown]
# # Motor laboratuvarı
#
# Son bölümün iki sorusunu genişletelim: budama hangi sorguda kazandırıyor ve gerçek bir motor
# bizimle ne zaman ayrı düşüyor? Veri [üretilmiştir](../derlemler.md#olcek-verisi); aynı hücreleri
# [kendi belgelerinizle](../kendi-belgeleriniz.md) de çalıştırabilirsiniz.

# %%
import sqlite3

import matplotlib.pyplot as plt
import numpy as np

from erisim import Analyzer, KeywordIndex
from erisim.datasets import zipf_corpus

SIZE, K = 5000, 10
ANALYZER = Analyzer()

# Kendi veriniz için: records = read_records("klasorum"), queries = ["...", "..."]
records, queries = zipf_corpus(SIZE, queries=200)
index = KeywordIndex(records, ["metin"], ANALYZER)

# %% [markdown]
# ## Sorgu sorgu budama
#
# [Ölçek](../dersler/13-olcek.md) dersinde ortalamalara baktık. Burada her nokta bir sorgu.
# Çizginin altındakilerde budama kazandırıyor.

# %%
full = [index.search(query, K, prune=False).cost for query in queries]
pruned = [index.search(query, K).cost for query in queries]

# Şekil: Her sorgunun budamasız ve budamalı işi, logaritmik eksenlerde.
figure, axes = plt.subplots(figsize=(6, 3.6), layout="constrained")
axes.scatter(full, pruned, s=12)
axes.plot([1, max(full)], [1, max(full)], color="gray", linewidth=1)
axes.set(xscale="log", yscale="log", xlabel="budamasız iş", ylabel="budamalı iş")
plt.show()

# %% [markdown]
# ## SQLite ne kadar aynı fikirde?
#
# İki motora da aynı belirteçleri veriyoruz; geriye yalnız [formüllerin
# farkı](../dersler/14-gercek-motorlar.md) kalıyor. İlk sonuçların ne kadarı ortak?

# %%
database = sqlite3.connect(":memory:")
database.execute("CREATE VIRTUAL TABLE belge USING fts5(metin)")
database.executemany(
    "INSERT INTO belge(rowid, metin) VALUES (?, ?)",
    enumerate(" ".join(ANALYZER(record["metin"])) for record in records),
)


def agreement(query):
    match = " OR ".join(f'"{token}"' for token in ANALYZER(query))
    sql = "SELECT rowid FROM belge(?) ORDER BY rank, rowid LIMIT ?"
    theirs = {row for (row,) in database.execute(sql, [match, K])}
    ours = {hit.row for hit in index.search(query, K)}
    return len(ours & theirs) / max(len(ours), 1)


shares = np.array([agreement(query) for query in queries])
print(f"ortalama ortaklık: {shares.mean():.3f}")
print("en çok ayrışan sorgu:", queries[shares.argmin()])

# Şekil: İki motorun ilk sonuçlarındaki ortak payın sorgulara göre dağılımı.
figure, axes = plt.subplots(figsize=(6, 3), layout="constrained")
axes.hist(shares, bins=np.linspace(-0.05, 1.05, 12))
axes.set(xlabel="ortak sonuçların payı", ylabel="sorgu")
plt.show()

# %%
query = queries[shares.argmin()]
index.explain(query, index.search(query)[0].id)

# %% [markdown]
# ## Deneyin
#
# - `SIZE` değerini on katına çıkarın. Noktalar çizgiden uzaklaşıyor mu? Ya `K` büyüyünce?
# - En çok ayrışan sorgunun terimlerine bakın. İki idf formülü hangi terimlerde ayrılıyor?
# - [Gerçek Türkçe metin](../dersler/12-gercek-turkce-metin.md) dersinin paragraflarını ve
#   sorularını yükleyin. Ayrışma, ölçülebilir bir kalite farkına dönüşüyor mu?
