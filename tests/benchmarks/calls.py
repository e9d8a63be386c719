"""Milliseconds for every public call, on a small input and on one ten times its size."""

import csv
import gc
import json
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

import docx
import numpy as np
import openpyxl
import pypdfium2
from cuttings import CATEGORIES, FIELDS, Records, cuttings, queries
from timing import in_fresh_process, seconds

from erisim import Collection, compare, evaluate, passages, read_records

SIZES, WARMING, REPEATS, DIMENSIONS = (10_000, 100_000), 500, 30, 384
# Whole-input jobs get a tenth of the records.
FILE_SHARE = 10
NOTICE, RECORDS_PER_PAGE = Path(__file__).parents[1] / "library" / "office" / "duyuru.pdf", 10

Call = Callable[[int], object]


def measure() -> dict[str, Any]:
    rows = [_at(size) for size in SIZES]
    importing = partial(subprocess.run, [sys.executable, "-c", "import erisim"], check=True)
    return {
        "sizes": SIZES,
        "file_sizes": [size // FILE_SHARE for size in SIZES],
        "repeats": REPEATS,
        "dimensions": DIMENSIONS,
        "import": _median(lambda _: importing(), 5),
        "ms": {name: [row[name] for row in rows] for name in rows[0]},
    }


def _at(size: int) -> dict[str, float]:
    records, asked = cuttings(size), queries()
    with TemporaryDirectory() as scratch:
        Collection(records, FIELDS).save(folder := Path(scratch, "index"))
        docs, mixed = Collection.open(folder), Collection(records, FIELDS, embedder=_embedded)
        for query in asked[:WARMING]:
            docs.search(query)
            mixed.search(query)
        unseen = iter(asked[WARMING:])
        calls = _searches(docs, lambda: next(unseen))
        found = [(query, hit) for query in asked[-2 * REPEATS :] for hit in docs.search(query, 1)]
        calls["explain"] = lambda n: docs.explain(*found[n])
        calls["hybrid"] = lambda _: mixed.search(next(unseen))
        calls["update"] = lambda n: docs.update(n, {"fiyat": n})
        row = {name: _median(call, REPEATS) for name, call in calls.items()}
        row["delete_save"] = _median(lambda n: (docs.delete([size // 2 + n]), docs.save(folder)), 3)
    # In a process that holds the indexes, the garbage collector would walk them on the clock.
    return row | in_fresh_process(_whole_inputs, size // FILE_SHARE)


def _whole_inputs(size: int) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        jobs = _jobs(cuttings(size), Path(scratch))
        gc.collect()
        gc.freeze()  # Or one job would pay for walking the inputs of all the others.
        return {name: _median(lambda _, job=job: job(), 5) for name, job in jobs.items()}


def _searches(docs: Collection, query: Callable[[], str]) -> dict[str, Call]:
    """Each call gets a query, and a filter, that the index has not seen."""
    return {
        "plain": lambda _: docs.search(query()),
        "where": lambda n: docs.search(query(), where={"fiyat": {"$lt": 20_000 + n}}),
        "within": lambda n: docs.within({"tur": f"tür {n % CATEGORIES}"}).search(query()),
        "all": lambda _: docs.search(query(), match="all"),
        "sort": lambda _: docs.search(query(), sort="-fiyat"),
        "offset": lambda _: docs.search(query(), offset=1000),
        "collapse": lambda _: docs.search(query(), collapse="tur"),
        "ranges": lambda _: docs.search(query(), ranges={"fiyat": [1000, 10_000, 50_000]}),
        "get": lambda n: docs.get(n * 300),
    }


def _jobs(records: Records, folder: Path) -> dict[str, Callable[[], object]]:
    run = {str(n): [str(n + 7 * rank) for rank in range(100)] for n in range(len(records))}
    qrels = {query: {ids[int(query) % 20]: 1} for query, ids in run.items()}
    runs = {"a": run, "b": {query: ids[::-1] for query, ids in run.items()}}
    return {
        "passages": lambda: passages(records, "metin", size=20),
        "evaluate": lambda: evaluate(qrels, run, ["nDCG@10"]),
        "compare": lambda: compare(qrels, runs, ["nDCG@10"]),
        **{
            path.name.partition(".")[2]: partial(read_records, path)
            for path in _files(records, folder)
        },
    }


def _files(records: Records, folder: Path) -> list[Path]:
    rows = [list(records[0]), *(list(each.values()) for each in records)]
    texts = [each["metin"] for each in records]
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    (folder / "a.json").write_text(json.dumps(records))
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    paragraphs = "".join(f"<p>{text.replace('<', '&lt;')}</p>" for text in texts)
    (folder / "a.html").write_text(paragraphs, encoding="utf-8")
    book, document = openpyxl.Workbook(), docx.Document()
    for row in rows:  # A cell that begins with = would be a formula.
        book.active.append([each.lstrip("=") if isinstance(each, str) else each for each in row])
    for text in texts:
        document.add_paragraph(text)
    book.save(folder / "a.xlsx")
    document.save(folder / "a.docx")
    pdf, notice = pypdfium2.PdfDocument.new(), pypdfium2.PdfDocument(NOTICE)
    pdf.import_pages(notice, [0] * (len(records) // RECORDS_PER_PAGE))
    pdf.save(folder / "a.pdf")
    (folder / "a.folder").mkdir()
    for number, text in enumerate(texts):
        (folder / "a.folder" / f"{number}.txt").write_text(text, encoding="utf-8")
    return sorted(folder.glob("a.*"))


def _embedded(texts: list[str]) -> Any:
    """Costs next to nothing, so that the search is what is timed."""
    seeds = (np.random.default_rng(crc32(text.encode())) for text in texts)
    return np.array([each.standard_normal(DIMENSIONS, np.float32) for each in seeds])


def _median(call: Call, repeats: int) -> float:
    return 1000 * median(seconds(partial(call, number)) for number in range(repeats))
