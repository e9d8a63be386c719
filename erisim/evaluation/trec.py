"""Yargılar ve koşular, başka araçların da okuduğu TREC biçiminde."""

import math
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

import numpy as np

from erisim.evaluation.lines import format_line, grade, read_table
from erisim.evaluation.runs import Qrels, Run, by_text_key, grades_of, in_order
from erisim.results.hits import Results
from erisim.results.rankings import Ranked


def read_qrels(
    path: str | PathLike[str], *, encoding: str = "utf-8", quote: bool = False
) -> dict[str, dict[str, int]]:
    """Satırları `sorgu 0 kimlik derece` olan bir yargı dosyasını okur.

    BEIR'in, `query-id corpus-id score` satırıyla başlayan üç sütunlu biçimi de okunur.
    Boş satırlar ve `#` ile başlayanlar atlanır. `quote=True` ile yazılan dosya öyle okunur.

    Examples:
        >>> write_qrels({"s1": {"a": 2}}, "yargilar.txt")
        >>> read_qrels("yargilar.txt")
        {'s1': {'a': 2}}
    """
    return read_table(Path(path), encoding, quote, ["sorgu", "0", "kimlik", "derece"], 3, grade)


def read_run(
    path: str | PathLike[str], *, encoding: str = "utf-8", quote: bool = False
) -> dict[str, dict[str, float]]:
    """Satırları `sorgu Q0 kimlik sıra puan ad` olan bir koşu dosyasını okur.

    Sıralamayı puan belirler; sıra sütunu ve fazladan sütunlar kullanılmaz. `quote=True` ile
    yazılan dosya öyle okunur.

    Examples:
        >>> write_run({"s1": {"a": 2.5, "b": 1.0}}, "kosu.txt")
        >>> read_run("kosu.txt")
        {'s1': {'a': 2.5, 'b': 1.0}}
    """
    return read_table(
        Path(path), encoding, quote, ["sorgu", "Q0", "kimlik", "sıra", "puan", "ad"], 4, float
    )


def write_qrels(qrels: Qrels, path: str | PathLike[str], *, quote: bool = False) -> None:
    """Yargıları TREC biçiminde yazar.

    Bu biçimde sütunları boşluk ayırır. Sorgu metinlerini ya da dosya adlarını kimlik olarak
    kullanıyorsanız `quote=True` verin: boşluklar, `%` ve `#`, adreslerdeki gibi kodlanır.

    Examples:
        >>> write_qrels({"su kesintisi": {"a": 2}}, "yargilar.txt", quote=True)
        >>> Path("yargilar.txt").read_text().split()
        ['su%20kesintisi', '0', 'a', '2']
        >>> write_qrels({"s1": {"a": 2}}, "yargilar.txt")
        >>> Path("yargilar.txt").read_text().split()
        ['s1', '0', 'a', '2']
    """
    lines = [
        format_line(quote, query, "0", id_, str(int(value)))
        for query, judged in by_text_key(qrels, "qrels").items()
        for id_, value in grades_of(query, judged).items()
    ]
    Path(path).write_text("".join(lines), encoding="utf-8", newline="\n")


def write_run(
    run: Run, path: str | PathLike[str], *, name: str = "erisim", quote: bool = False
) -> None:
    """Koşuyu TREC biçiminde yazar.

    trec_eval eşit puanları kimliğe göre yeniden dizer. Bir arama sonucu döndüğü sırayla
    değerlendirilsin diye, eşit puanlar son basamaklarında azaltılarak yazılır. `quote`,
    `write_qrels` işlevindeki gibidir.

    Examples:
        >>> write_run({"s1": ["a"]}, "kosu.txt", name="deneme")
        >>> Path("kosu.txt").read_text().split()
        ['s1', 'Q0', 'a', '1', '1.0', 'deneme']
    """
    lines = [
        format_line(quote, query, "Q0", id_, str(rank), repr(score), name)
        for query, ranked in by_text_key(run, "run").items()
        for rank, (id_, score) in enumerate(_scores(query, ranked).items(), 1)
    ]
    Path(path).write_text("".join(lines), encoding="utf-8", newline="\n")


def _scores(query: str, ranked: Ranked) -> dict[str, float]:
    ids = in_order(query, ranked)
    if isinstance(ranked, Mapping):
        given = by_text_key(ranked, query)
        return {id_: float(given[id_]) for id_ in ids}
    scores = ranked.scores if isinstance(ranked, Results) else range(len(ids), 0, -1)
    falling, ceiling = {}, math.inf
    for id_, score in zip(ids, scores, strict=True):
        falling[id_] = min(float(score), ceiling)
        # pytrec_eval puanları float32 okur; fark orada da görünmeli.
        ceiling = float(np.nextafter(np.float32(falling[id_]), np.float32(-np.inf)))
    return falling
