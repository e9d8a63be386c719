"""Gerçek bir modelle metinden vektöre."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain
from os import PathLike, fspath
from typing import Any

import numpy as np

from erisim.support.arrays import Floats, offsets
from erisim.support.checks import check_known, check_not_text, check_text
from erisim.support.models import load, origin, running
from erisim.support.progress import progress
from erisim.text.cutting import windows

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Bir yığın gömülürken öteki iş parçacıklarının sorguları bekler.
BATCH = 32

# E5 modelleri bu öneklerle eğitilmiştir, ama bunu ayar dosyalarında bildirmez.
_E5 = re.compile(r"(?:^|[/\\]|--)(multilingual-)?e5-(small|base|large)(-v2)?(?:$|[/\\])")
_E5_PROMPTS = {"query": "query: ", "document": "passage: "}
_PROMPT_NAMES = {"query": ["query"], "document": ["document", "passage", "corpus"]}


class Embedder:
    """Bir sentence-transformers modeli. Paketin `model` ekiyle kurulmuş olması gerekir.

    Args:
        model: Hugging Face'teki adı ya da kayıtlı olduğu klasör. Ad verilirse model ilk
            kullanımda indirilir.
        revision: Modelin Hugging Face'teki sürümü. Verilmezse varsayılan modelin hep aynı sürümü,
            öteki modellerin en yenisi yüklenir.
        prompts: Sorguların ve belgelerin başına konacak metinler (*prompt*):
            `{"query": "query: ", "document": "passage: "}`. Verilmeyeni modelin ayarlarından
            alınır. E5 modelleri ayarlarında bildirmez; onlar adlarından tanınır.

    Raises:
        OSError: Model yüklenemiyorsa. İleti, neyin denetleneceğini söyler.

    Examples:
        >>> embed = Embedder()
        >>> leak, bill = embed(["Borudan su sızıyor", "Fatura ödeme"])
        >>> (query,) = embed(["Su kaçağı var"], query=True)
        >>> bool(query @ leak > query @ bill)
        True
        >>> embed.max_tokens, embed.count_tokens("su") < embed.max_tokens
        (128, True)
    """

    def __init__(
        self,
        model: str | PathLike[str] = DEFAULT_MODEL,
        *,
        revision: str | None = None,
        prompts: Mapping[str, str] | None = None,
    ) -> None:
        given = _checked({} if prompts is None else prompts)
        self._model = load("Embedder", model, revision)
        self._prompts = _own_prompts(self._model, fspath(model)) | given
        self._name, self._revision = origin(model, revision)

    @property
    def identity(self) -> dict[str, Any]:
        """Vektörleri belirleyen `model`, `revision` ve `prompts`. JSON olarak saklanabilir.

        `Embedder(**embed.identity)` aynı modeli yeniden yükler. Sürüm, istenen ad değil yüklenen
        sürümün özetidir. Klasörden yüklenen modelde `model` klasörün tam yolu, `revision` ise
        `None` olur; klasördeki dosyaların değiştiği buradan anlaşılmaz.
        """
        return {"model": self._name, "revision": self._revision, "prompts": dict(self._prompts)}

    @property
    def max_tokens(self) -> int:
        """Modelin bir belgeden tek seferde okuduğu en çok belirteç."""
        return int(self._limit("document") or self._model.max_seq_length)

    def count_tokens(self, text: str) -> int:
        """Bir belgenin, modelin kendi belirteçleriyle uzunluğu.

        Modelin başa ve sona ekledikleri de sayılır; sonuç `max_tokens` ile karşılaştırılabilir.
        """
        return self._length("document", text)

    def windows(self, text: str, *, query: bool = False) -> list[str]:
        """Metnin, her biri modele sığan bölümleri. Sığan metin tek bir bölümdür."""
        kind = "query" if query else "document"
        limit = self._limit(kind)
        return windows(text, limit, partial(self._length, kind)) if limit else [text]

    def __call__(
        self, texts: Iterable[str], *, query: bool = False, truncate: bool = False
    ) -> Floats:
        """Her metin için bir satır; her satırın uzunluğu birdir.

        Modele sığmayan metnin vektörü, bölümlerinin (`windows`) uzunluklarıyla ağırlıklı
        ortalamasıdır.

        Args:
            texts: Gömülecek metinler.
            query: Metinler belge değil sorguysa `True`. Bazı modeller ikisini farklı gömer.
            truncate: `True` ise, modelin kendi başına yaptığı gibi, metnin yalnız başı okunur.
        """
        check_not_text("texts", texts)
        listed = [check_text(f"texts[{place}]", text) for place, text in enumerate(texts)]
        if not listed:
            raise ValueError("gömülecek metin yok")
        parts = [[text] if truncate else self.windows(text, query=query) for text in listed]
        flat = list(chain.from_iterable(parts))
        vectors = self._encoded(flat, query)
        if len(flat) == len(listed):
            return vectors
        vectors *= np.array([[len(each)] for each in flat], np.float32)
        sums = np.add.reduceat(vectors, offsets(np.array([len(each) for each in parts]))[:-1])
        units: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12)
        return units

    def _encoded(self, texts: list[str], query: bool) -> Floats:
        """Boyu yakın metinler birlikte okunur, çünkü kısalar en uzunun boyuna doldurulur."""
        prompt = self._prompts["query" if query else "document"]
        encode = self._model.encode_query if query else self._model.encode_document
        order, found = np.argsort([-len(text) for text in texts], kind="stable"), []
        for start in progress(range(0, len(texts), BATCH), "metinler gömülüyor"):
            batch = [texts[at] for at in order[start : start + BATCH]]
            with running():
                found.append(
                    encode(batch, prompt=prompt, normalize_embeddings=True, show_progress_bar=False)
                )
        return np.concatenate(found)[order.argsort()]

    def _limit(self, kind: str) -> int | None:
        """Yalnız sözcük vektörlerinin ortalamasını alan modellerin sınırı yoktur."""
        limit = getattr(self._model[0], f"{kind}_length", None) or self._model.max_seq_length
        return limit if isinstance(limit, int) and callable(self._model.tokenizer) else None

    def _length(self, kind: str, text: str) -> int:
        with running():
            return len(
                self._model.tokenizer(self._prompts[kind] + text, verbose=False)["input_ids"]
            )


def _checked(prompts: object) -> dict[str, str]:
    if not isinstance(prompts, Mapping) or not all(isinstance(p, str) for p in prompts.values()):
        raise TypeError(f"prompts, {_E5_PROMPTS} gibi bir sözlük olmalı; verilen: {prompts!r:.60}")
    for kind in prompts:
        check_known("prompts anahtarı", kind, _PROMPT_NAMES)
    return dict(prompts)


def _own_prompts(model: Any, name: str) -> dict[str, str]:
    """sentence-transformers, boş bir "document" girdisini dolu bir "passage" girdisine yeğlerdi."""
    found = {}
    for kind, names in _PROMPT_NAMES.items():
        declared = map(model.prompts.get, [*names, model.default_prompt_name])
        found[kind] = next(filter(None, declared), "")
    return dict(_E5_PROMPTS) if _E5.search(name) and not any(found.values()) else found
