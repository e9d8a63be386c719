"""Fark gerçek mi? Eşleştirilmiş bootstrap ile sistem karşılaştırması."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from erisim.evaluation.measures import evaluate_per_query
from erisim.evaluation.runs import Qrels, Run, by_text_key
from erisim.support.arrays import Floats, Ints
from erisim.support.checks import check_integer, check_known, check_number
from erisim.support.streams import bulk_random
from erisim.support.tables import Cells, Tabular

# Bellek, sorgu sayısıyla çekiliş sayısının çarpımı kadar büyümesin.
DRAWN_AT_ONCE = 2**16


@dataclass(frozen=True, kw_only=True)
class Difference:
    """Bir sistemin bir ölçüdeki ortalaması ve taban sistemden farkı.

    Attributes:
        mean: Sistemin ortalaması.
        difference: Sistemin ortalaması eksi taban sisteminki.
        low: Farkın güven aralığının alt ucu.
        high: Üst ucu. Aralık sıfırı içeriyorsa fark, sorgu seçiminden doğmuş olabilir.

    Examples:
        >>> qrels = {"s1": {"a": 1}, "s2": {"b": 1}}
        >>> runs = {"eski": {"s1": ["a"]}, "yeni": {"s1": ["a"], "s2": ["b"]}}
        >>> compare(qrels, runs, ["RR"])["yeni", "RR"]
        Difference(mean=1.0, difference=0.5, low=0.0, high=1.0)
    """

    mean: float
    difference: float
    low: float
    high: float


class Comparison(Tabular):
    """`compare` sonucu. Tablo olarak basılır; `comparison[sistem, ölçü]` bir `Difference` verir.

    Examples:
        >>> qrels = {"s1": {"a": 1}, "s2": {"b": 1}}
        >>> comparison = compare(qrels, {"eski": {}, "yeni": {"s1": ["a"]}}, ["RR"])
        >>> comparison["yeni", "RR"].difference
        0.5
    """

    def __init__(
        self, cells: dict[tuple[str, str], Difference], baseline: str, confidence: float
    ) -> None:
        self._cells, self._baseline, self._confidence = cells, baseline, confidence

    def __getitem__(self, key: tuple[str, str]) -> Difference:
        check_known("sistem ve ölçü", key, self._cells)
        return self._cells[key]

    def _table(self) -> tuple[dict[str, str], Cells]:
        columns = {"sistem": "left", "ölçü": "left", "ortalama": "right", "fark": "right"}
        columns[f"%{100 * self._confidence:g} aralık"] = "right"
        rows = []
        for (system, measure), cell in self._cells.items():
            change = [f"{cell.difference:+.3f}", f"[{cell.low:+.3f}, {cell.high:+.3f}]"]
            change = ["taban", ""] if system == self._baseline else change
            rows.append([str(system), measure, f"{cell.mean:.3f}", *change])
        return columns, rows


def compare(
    qrels: Qrels,
    runs: Mapping[str, Run],
    measures: Sequence[str],
    *,
    baseline: str | None = None,
    groups: Mapping[Any, Hashable] | None = None,
    min_grade: int = 1,
    confidence: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
) -> Comparison:
    """Sistemleri bir taban sistemle, aynı sorgular üzerinde karşılaştırır.

    Sorgular yerine koyarak yeniden çekilir ve her çekilişte farkların ortalaması alınır. Aralık,
    bu ortalamaların yüzdelikleridir. Çoklu karşılaştırma için düzeltme yapılmaz.

    Args:
        qrels: Yargılar.
        runs: Sistem adından koşusuna.
        measures: Ölçü adları; bkz. `evaluate`.
        baseline: Taban sistem; verilmezse ilki.
        groups: Sorgudan grubuna. Aynı makaleden yazılmış sorular gibi birbirine bağlı sorgular
            için: tek tek sorgular yerine gruplar çekilir.
        min_grade: İlgili sayılmak için gereken derece.
        confidence: Aralığın güven düzeyi.
        resamples: Çekiliş sayısı.
        seed: Tohum. Aynı tohum her yerde aynı aralığı verir.

    Examples:
        >>> qrels = {query: {"a": 1} for query in range(20)}
        >>> old = {query: ["b", "a"] for query in qrels}
        >>> new = {query: ["a"] if query % 2 else ["b", "a"] for query in qrels}
        >>> compare(qrels, {"eski": old, "yeni": new}, ["RR"])
        sistem    ölçü      ortalama    fark        %95 aralık
        --------  ------  ----------  ------  ----------------
        eski      RR           0.500   taban
        yeni      RR           0.750  +0.250  [+0.150, +0.375]
    """
    baseline = next(iter(runs), "") if baseline is None else baseline
    check_known("taban sistem", baseline, runs)
    confidence = check_number("confidence", confidence, most=1)
    resamples = check_integer("resamples", resamples, 1)
    seed = check_integer("seed", seed)
    values = {
        system: evaluate_per_query(qrels, run, measures, min_grade=min_grade)
        for system, run in runs.items()
    }
    group_of = _group_numbers(qrels, groups)
    count = int(group_of.max()) + 1
    if count < 2:
        raise ValueError("güven aralığı için en az iki sorgu (ya da iki grup) gerekir")
    own = {(s, m): np.array(list(values[s][m].values())) for m in measures for s in runs}
    gaps = {
        (system, measure): each - own[baseline, measure] for (system, measure), each in own.items()
    }
    sums = [np.bincount(group_of, weights=each) for each in gaps.values()]
    means, cells = _resampled_means(sums, np.bincount(group_of), resamples, seed), {}
    for cell, drawn in zip(gaps, means, strict=True):
        low, high = np.quantile(drawn, [(1 - confidence) / 2, (1 + confidence) / 2]).tolist()
        cells[cell] = Difference(
            mean=fmean(own[cell]), difference=fmean(gaps[cell]), low=low, high=high
        )
    return Comparison(cells, baseline, confidence)


def _resampled_means(sums: Sequence[Any], sizes: Ints, resamples: int, seed: int) -> Floats:
    """Grupların her toplam dizisi için, her çekilişin ortalaması."""
    random, means = bulk_random(seed), np.empty((len(sums), resamples))
    step = max(DRAWN_AT_ONCE // len(sizes), 1)
    for start in range(0, resamples, step):
        shape = min(step, resamples - start), len(sizes)
        draws = random.randint(len(sizes), size=shape, dtype=np.int32).astype(np.intp)
        drawn_sizes = sizes.take(draws).sum(axis=1)
        for own, each in zip(means, sums, strict=True):
            own[start : start + step] = each.take(draws).sum(axis=1) / drawn_sizes
    return means


def _group_numbers(qrels: Qrels, groups: Mapping[Any, Hashable] | None) -> Ints:
    if groups is None:
        return np.arange(len(qrels))
    named = by_text_key(groups, "groups")
    if missing := [query for query in qrels if str(query) not in named]:
        raise ValueError(f"groups içinde {missing[0]!r} sorgusunun grubu yok")
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(named[str(query)], len(numbers)) for query in qrels])
