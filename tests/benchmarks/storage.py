"""What a saved index costs on disk, to open and to keep changing, beside tantivy's."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from contenders import ENGINES, SIZES, Erisim, built
from cuttings import cuttings, queries
from relevance import mistyped
from timing import in_fresh_process, latencies, mebibytes, seconds

OPENS, CHANGES, SAVE_EVERY, WARMING, TIMED = 15, 3000, 100, 1000, 300

FIRST_CALLS: dict[str, Callable[[Any, str], Any]] = {
    "ten": lambda engine, query: engine.ten(query),
    "typo": lambda engine, query: engine.page(mistyped(query, Random(1))),
    "sorted": lambda engine, query: engine.dearest(query),
}


def measure() -> dict[str, Any]:
    counts = {"changes": CHANGES, "save_every": SAVE_EVERY, "opens": OPENS}
    return {**counts, "sizes": [_at(size) for size in SIZES]}


def _at(size: int) -> dict[str, Any]:
    row: dict[str, Any] = {"documents": size}
    for name in ENGINES:
        folder = built(name, size).folder
        mib = sum(path.stat().st_size for path in folder.iterdir()) / 2**20
        row[name] = {"mib": mib, "first": _first_calls(name, folder)}
    return row | _changed(size)


def _first_calls(name: str, folder: Path) -> dict[str, dict[str, float]]:
    costs = {}
    for call in FIRST_CALLS if name == "erisim" else ["ten"]:
        runs = [in_fresh_process(_opened, name, folder, each, call) for each in queries()[:OPENS]]
        costs[call] = {key: median(each[key] for each in runs) for key in runs[0]}
    return costs


def _opened(name: str, folder: Path, query: str, call: str) -> dict[str, float]:
    """Seconds to open, and to open and answer: nothing is warm but the system's file cache."""
    gc.collect()  # Or the garbage of the imports is collected on the clock.
    before, start = mebibytes("RssAnon"), perf_counter()
    engine = ENGINES[name](folder)
    opened = perf_counter() - start
    if not FIRST_CALLS[call](engine, query).ids:
        raise AssertionError(f"nothing found for {query}")
    answered = perf_counter() - start
    return {"open": opened, "answer": answered, "mib": mebibytes("RssAnon") - before}


def _changed(size: int) -> dict[str, Any]:
    folder = built("erisim", size).folder
    row: dict[str, Any] = {"fresh": _warm_latencies(Erisim(folder))}
    with TemporaryDirectory() as scratch:
        used = Erisim(copytree(folder, Path(scratch, "changed")))
        for done, change in enumerate(islice(_changes(size), CHANGES), 1):
            used.change(*change)
            if done % SAVE_EVERY == 0:
                used.save()
        row["changed"] = _warm_latencies(used)
        row["purge"] = seconds(purge := partial(used.docs.save, used.folder))
        used.docs.delete([next(iter(used.docs))["id"]])
        return row | {"purge_one": seconds(purge)}


def _warm_latencies(engine: Erisim) -> Any:
    """One at a time: collections that are open together share one allowance for their caches."""
    asked = queries()
    latencies({"": engine.ten}, asked[:WARMING])
    return latencies({"": engine.ten}, asked[-TIMED:])[""]


def _changes(size: int) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """In turn a new record, a new text for an old one, and a deletion: the size stays the same."""
    old, new = iter(Random(0).sample(range(size), CHANGES)), iter(cuttings(CHANGES))
    while True:
        yield (id_ := size + (record := next(new))["id"]), {**record, "id": id_}
        yield (id_ := next(old)), {**next(new), "id": id_}
        yield next(old), None
