"""Bir model nasıl yüklenir? Yüklenemezse ne denir?"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any, Literal

from erisim.support.forks import imported, uninterrupted

# Ad aynı kalırken model değişirse eski vektörler yenileriyle sessizce uyuşmaz olurdu.
REVISIONS = {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "1427fd652930e4ba29e8149678df786c240d8825",
}
_CLASSES = {"Embedder": "SentenceTransformer", "Reranker": "CrossEncoder"}


def load(
    owner: Literal["Embedder", "Reranker"], model: str | os.PathLike[str], revision: str | None
) -> Any:
    name = os.path.expanduser(_checked(model))
    is_folder = os.path.isdir(name)
    if not is_folder and (not isinstance(model, str) or _looks_like_path(name)):
        raise FileNotFoundError(f"{name!r} diye bir model klasörü yok")
    if is_folder and revision is not None:
        raise ValueError("revision yalnız adıyla yüklenen modelde verilir; klasörün sürümü yoktur")
    if not is_folder and revision is None:
        revision = REVISIONS.get(name)
    try:
        sentence_transformers = imported("sentence_transformers")
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{owner} için sentence-transformers gerekir. Şununla kurun: "
            'pip install "sentence-transformers>=6.3,<7"'
        ) from error
    try:
        loaded = getattr(sentence_transformers, _CLASSES[owner])(name, revision=revision)
    except Exception as error:  # Ağ, önbellek ve dosya hatalarının ortak bir türü yok.
        raise OSError(_explanation(owner, name, revision, is_folder, error)) from error
    # Yarım duyarlıkla saklanan model, işlemcide çoğu zaman daha yavaş ve daha kaba hesaplar.
    return loaded.float() if loaded.device.type == "cpu" else loaded


def origin(model: str | os.PathLike[str], revision: str | None) -> tuple[str, str | None]:
    """Yüklenmiş bir modelin tam adı ve sürümün değişmeyen özeti; `main` gibi bir ad kayabilir."""
    name = os.path.expanduser(os.fsdecode(model))
    if os.path.isdir(name):
        return os.path.abspath(name), None
    from huggingface_hub import try_to_load_from_cache

    revision = REVISIONS.get(name) if revision is None else revision
    cache = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
    # sentence-transformers, kendi modellerini yayımcı adı olmadan da bulur.
    names = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for full, file in product(names, ["modules.json", "config.json"]):
        if isinstance(path := try_to_load_from_cache(full, file, cache, revision), str):
            return full, os.path.basename(os.path.dirname(path))
    return name, revision


@contextmanager
def running() -> Iterator[None]:
    """Modeller sırayla çalışır: belirteç ayırıcıları, her çağrıda değişen bir durum tutar."""
    with uninterrupted:
        # torch'un iş parçacıkları çatallanmada kaybolur; çocuk onları beklerse hiç dönmez.
        if _inherited:
            sys.modules["torch"].set_num_threads(1)
        yield


def _note_fork() -> None:
    global _inherited
    _inherited = "torch" in sys.modules


_inherited = False
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_note_fork)


def _checked(model: object) -> str:
    if not isinstance(model, (str, os.PathLike)) or model == "":
        raise TypeError(f"model bir ad ya da klasör olmalı; verilen: {model!r:.60}")
    return os.fsdecode(model)


def _looks_like_path(name: str) -> bool:
    """Hugging Face'teki adlar `ad` ya da `yayımcı/ad` biçimindedir."""
    return name.startswith((".", "/")) or "\\" in name or name.count("/") > 1


def _explanation(
    owner: str, name: str, revision: str | None, is_folder: bool, error: Exception
) -> str:
    cause = f"Asıl hata: {type(error).__name__}: {str(error).strip().partition(os.linesep)[0]}"
    if is_folder:
        return (
            f"{name!r} klasöründeki model yüklenemedi. Klasör, modelin config.json dosyasını, "
            f"ağırlıklarını ve belirteç dosyalarını eksiksiz içermeli. {cause}"
        )
    version, option = (f" ({revision} sürümü)", f" --revision {revision}") if revision else ("", "")
    return (
        f"{name!r} modeli{version} yüklenemedi. Bu adda bir klasör yok; Hugging Face'teki bir "
        "modelse adını, ağ bağlantınızı ve HF_HUB_OFFLINE ortam değişkenini denetleyin. İnternete "
        f"çıkamıyorsanız başka bir bilgisayarda `hf download {name}{option} --local-dir klasor` "
        f'ile indirip {owner}("klasor") ile açın. {cause}'
    )
