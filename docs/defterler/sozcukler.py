# %% [markdown]
# # Sözcük laboratuvarı
#
# Derslerde her düğmeyi tek başına çevirdik. Burada hepsi elinizde. Defteri indirin, büyük harfle
# yazılmış değerleri değiştirin ve hücreleri yeniden çalıştırın. Çalıştırmadan önce sonucu tahmin
# edin; en çok, yanıldığınız yerde öğrenirsiniz.

# %%
import matplotlib.pyplot as plt
import numpy as np

from erisim import Analyzer, Boolean, KeywordIndex, Scoring, compare, evaluate
from erisim.datasets import catalogue, catalogue_queries

SEED = 271828
ANALYZER = Analyzer(stem=None, fold=False)

books = catalogue(seed=SEED)
index = KeywordIndex(books, ["ad", "ozet"], ANALYZER)

# %% [markdown]
# ## Tek sorgu, üç model
#
# [İlgililik puanlaması](../dersler/04-ilgililik-puanlamasi.md) dersinin deneyi. Okur, `TAGS`
# etiketlerini taşıyan ve `LANGUAGE` dilinde yazılmış kitapları arıyor.

# %%
TAGS, LANGUAGE = ["çocuk", "öykü"], "türkçe"
WHERE = None  # {"dil": LANGUAGE} ile deneyin

relevant = {b["id"] for b in books if b["etiket"] == TAGS and b["dil"] == LANGUAGE}
query = Boolean(required=TAGS)

# Şekil: Üç puanlama modelinde, gösterilen kitap sayısına göre kesinlik.
figure, axes = plt.subplots(figsize=(6, 3.4), layout="constrained")
for model in ("tf", "tfidf", "bm25"):
    hits = index.search(query, k=None, where=WHERE, scoring=Scoring(model))
    shown = np.arange(1, len(hits) + 1)
    found = np.cumsum([hit.id in relevant for hit in hits])
    axes.plot(shown, found / shown, label=model)
axes.set(xscale="log", xlabel="gösterilen kitap", ylabel="kesinlik")
axes.legend()
plt.show()

# %%
index.explain(query, hits[0].id)

# %% [markdown]
# ## Ayar haritası
#
# Şimdi [kuralla üretilmiş](../derlemler.md#kutuphane-katalogu) sorgu kümesine geçelim. Sorguların
# yarısında `k1` ile `b` için bir ızgara tarıyoruz; öteki yarıyı sınav için saklıyoruz.

# %%
MEASURE = "nDCG@10"
K1, B = [0.1, 0.6, 1.2, 2.4, 5.0], [0, 0.25, 0.5, 0.75, 1]

queries, qrels = catalogue_queries(books)
tuning = {q: qrels[q] for q in list(qrels)[::2]}
test = {q: qrels[q] for q in list(qrels)[1::2]}


def run(scoring, judged):
    return {q: index.search(queries[q], scoring=scoring) for q in judged}


def quality(k1, b):
    return evaluate(tuning, run(Scoring(k1=k1, b=b), tuning), [MEASURE])[MEASURE]


grid = np.array([[quality(k1, b) for b in B] for k1 in K1])

# Şekil: Her k1 ve b çifti için ölçünün değerini renkle gösteren ızgara.
figure, axes = plt.subplots(figsize=(6, 3.4), layout="constrained")
figure.colorbar(axes.imshow(grid, origin="lower", aspect="auto"), label=MEASURE)
axes.set_xticks(range(len(B)), B)
axes.set_yticks(range(len(K1)), K1)
axes.set(xlabel="b", ylabel="k1")
plt.show()

# %% [markdown]
# Haritanın en iyi noktası, görmediği sorgularda da varsayılan ayarı geçiyor mu?

# %%
row, column = np.unravel_index(grid.argmax(), grid.shape)
chosen = Scoring(k1=K1[row], b=B[column])
print(f"seçilen: k1 = {chosen.k1}, b = {chosen.b}")
runs = {"varsayılan": run(Scoring(), test), "seçilen": run(chosen, test)}
compare(test, runs, [MEASURE])

# %% [markdown]
# ## Deneyin
#
# - `SEED` değerini değiştirin. Haritanın tepesi yerinde kalıyor mu?
# - `TAGS` için seyrek bir çift seçin, örneğin toplum ve antoloji. Modeller daha mı çok ayrışıyor?
# - `b` yerine [alan ağırlığını](../dersler/05-puan-ayari.md) tarayın.
# - Sorguları Türkçe harf kullanmadan yazın. Hangi `ANALYZER` kaybı kapatıyor?
#
# Süzgeç deneyi için [vektör laboratuvarına](vektorler.py) geçin.
