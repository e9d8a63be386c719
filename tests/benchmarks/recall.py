"""What the planner's defaults find and spend, over several data sets, builds and filters."""

from statistics import fmean
from typing import Any

import numpy as np

from erisim import VectorIndex
from erisim.datasets import clustered_vectors

SIZE, K, QUERIES, NEIGHBOURHOOD = 100_000, 10, 100, 100
DATA_SEEDS, BUILD_SEEDS = (0, 1, 2), (0, 1)
SHARES = (1, 0.5, 0.1, 0.03, 0.01, 0.00005)
# Dimensions, clusters and spread.
SHAPES = {"small": (32, 100, 1.0), "large": (128, 1000, 1.0), "none": (32, 0, 1.0)}


def measure() -> dict[str, Any]:
    results = {}
    for name, shape in SHAPES.items():
        runs = [run for seed in DATA_SEEDS for run in _runs(*shape, seed)]
        results[name] = {
            label: {
                "worst_recall": min(run[label][0] for run in runs),
                "worst_work": max(run[label][1] for run in runs),
            }
            for label in runs[0]
        }
    counts = {"data_seeds": len(DATA_SEEDS), "build_seeds": len(BUILD_SEEDS), "queries": QUERIES}
    return {"size": SIZE, "shapes": SHAPES, "neighbourhood": NEIGHBOURHOOD, **counts, **results}


def _runs(dimensions: int, clusters: int, spread: float, seed: int) -> list[dict[str, Any]]:
    records, vectors, queries = clustered_vectors(
        SIZE, dimensions, clusters=clusters, spread=spread, queries=QUERIES, seed=seed
    )
    lots, labels = (np.array([record[field] for record in records]) for field in ("kura", "kume"))
    units = vectors / np.linalg.norm(vectors.astype(np.float64), axis=1, keepdims=True)
    indexes = [VectorIndex(records, vectors, seed=build) for build in BUILD_SEEDS]
    outcomes: list[dict[str, list[tuple[float, float]]]] = [{} for _ in indexes]
    for query in queries:
        order = np.argsort(-(units @ query))
        filters: dict[str, Any] = {
            str(share): ({"kura": {"$lt": share * SIZE}}, lots < share * SIZE) for share in SHARES
        }
        if clusters:
            near = np.unique(labels[order[:NEIGHBOURHOOD]])
            filters["few_clusters"] = {"kume": {"$lt": clusters // 10}}, labels < clusters // 10
            filters["far"] = {"kume": {"$nin": near}}, ~np.isin(labels, near)
        for label, (where, mask) in filters.items():
            truth = set(order[mask[order]][:K].tolist())
            for index, outcome in zip(indexes, outcomes, strict=True):
                found = index.search(query, K, where=where)
                recall = len(truth.intersection(found.ids)) / len(truth)
                outcome.setdefault(label, []).append((recall, found.cost / mask.sum()))
    return [
        {
            label: [fmean(column) for column in zip(*pairs, strict=True)]
            for label, pairs in each.items()
        }
        for each in outcomes
    ]
