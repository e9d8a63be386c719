"""Collection against tantivy, saved and opened, on the help index's queries."""

from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any

from contenders import ENGINES, SIZES, Engine, Page, built
from cuttings import WARMING, cuttings, queries
from timing import in_fresh_process, latencies, profile

ADDED = 50
STEPS = {
    "understanding": ["erisim.collection.searcher.understood"],
    "scoring": ["erisim.search.matches.Matches._first"],
    "rescoring": ["erisim.search.matches.Matches.late"],
    "records": ["erisim.search.paging.Page._hit"],
    "facet": ["erisim.search.paging.Page._facets"],
    "snippets": ["erisim.collection.searcher.snippet"],
}

ADDING_STEPS = {
    "adding": ["erisim.collection.writer.Writer.add"],
    "saving": ["erisim.collection.writer.Writer.save"],
    "lists": ["erisim.search.scorer.Scorer.blended"],
}
BUILD_STEPS = {
    "splitting": ["erisim.index.building.tokens_of"],
    "dictionary": ["erisim.index.building.Dictionary.of"],
    "inverting": ["erisim.index.building.inverted"],
    "records": ["erisim.index.file.layout.write_records"],
    "columns": ["erisim.index.file.layout.write_columns"],
}


def measure() -> dict[str, Any]:
    counts = {"warming": WARMING, "timed": len(queries()) - WARMING, "added": ADDED}
    building = in_fresh_process(_build_profile)
    return {**counts, "build_profile": building, "sizes": [_at(size) for size in SIZES]}


def _build_profile() -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        build = ENGINES["erisim"]
        return profile(
            lambda own: build(Path(scratch), own).save(), [cuttings(SIZES[0])], BUILD_STEPS
        )


def _at(size: int) -> dict[str, Any]:
    asked, folders = queries(), {name: built(name, size).folder for name in ENGINES}
    row: dict[str, Any] = {"documents": size}
    row["build"] = {name: built(name, size).seconds for name in ENGINES}
    for call in ("ten", "page"):  # Opened anew, or the second would find every word known.
        racing = {name: getattr(ENGINES[name](folders[name]), call) for name in ENGINES}
        row["first " + call] = latencies(racing, asked[:WARMING])
        row[call] = latencies(racing, asked[WARMING:])
        for search in racing.values():
            _check(list(map(search, asked[:100])), call)
    del racing  # Open collections share one allowance for their caches.
    row["profile"] = page_profile(folders["erisim"], asked)
    return row | {"add": _added(size, folders, asked)}


def page_profile(folder: Path, asked: list[str]) -> dict[str, float]:
    page = ENGINES["erisim"](folder).page
    latencies({"": page}, asked[:WARMING])
    return profile(page, asked[WARMING:], STEPS)


def _check(pages: list[Page], call: str) -> None:
    """Neither may win by finding nothing, or by leaving a part of the page out."""
    if sum(len(each.ids) == 10 for each in pages) < 0.9 * len(pages):
        raise AssertionError("too few results")
    for each in pages if call == "page" else ():
        if sum(each.facet.values()) != each.total or len(each.snippets) != len(each.ids):
            raise AssertionError(f"a page is incomplete: {each}")


def _added(size: int, folders: dict[str, Path], asked: list[str]) -> dict[str, dict[str, float]]:
    """A dearer record that holds the query is added and saved, and must head the next page."""
    text = cuttings(1)[0]

    def adding(engine: Engine) -> Any:
        def add(turn: tuple[int, str]) -> None:
            number, query = turn
            engine.change(number, {**text, "id": number, "baslik": query, "fiyat": number})
            engine.save()
            if engine.dearest(query).ids[0] != number:
                raise AssertionError(f"{query} was not found")

        for query in asked[:ADDED]:
            engine.dearest(query)
        return add

    with TemporaryDirectory() as scratch:
        copies = {name: copytree(folders[name], Path(scratch, name)) for name in ENGINES}
        engines = {name: ENGINES[name](copies[name]) for name in ENGINES}
        turns = list(enumerate(asked[-ADDED:], size + 100_000))
        spent = latencies({name: adding(engine) for name, engine in engines.items()}, turns)
        turns = list(enumerate(asked[-2 * ADDED : -ADDED], size + 200_000))
        spent["profile"] = profile(adding(engines["erisim"]), turns, ADDING_STEPS)
        for engine in engines.values():
            engine.finish()
    return spent
