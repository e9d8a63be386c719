"""A page with a typo, and each keystroke: Collection against one OpenSearch node."""

import json
import sys
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import Any

from contenders import SIZES, Erisim, K, built
from cuttings import CATEGORIES, FIELDS, WARMING, Records, cuttings, queries
from relevance import mistyped
from search_box import STEPS, page_profile
from timing import latencies, overlap, profile

sys.path.append(str(Path(__file__).parents[1]))
from servers import home, opensearch

CHECKED, TYPED_FIRST, TYPED = 200, 100, 50
KEYSTROKE_STEPS = STEPS | {"completing": ["erisim.collection.searcher.completed"]}


class Node:
    """Over one open connection and with no client library, the least that a request can cost."""

    def __init__(self, records: Records) -> None:
        self._connection = HTTPConnection(opensearch.LONE_URL.removeprefix("http://"))
        self._index = f"sayfa-{len(records)}"
        # Stored offsets spare the highlighter from analysing each hit again.
        text = {"type": "text", "analyzer": "turkish", "index_options": "offsets"}
        fields = dict.fromkeys(FIELDS, text) | {"tur": {"type": "keyword"}}
        fields["oneri"] = {"type": "completion"}
        settings = {"number_of_replicas": 0, "refresh_interval": -1}
        self._ask("PUT", "", {"settings": settings, "mappings": {"properties": fields}})
        for start in range(0, len(records), 5000):
            batch = [each | {"oneri": each["baslik"]} for each in records[start : start + 5000]]
            lines = [line for each in batch for line in ({"index": {"_id": each["id"]}}, each)]
            if self._ask("POST", "_bulk", *lines)["errors"]:
                raise SystemExit("OpenSearch refused a record")
        for step in ("_refresh", "_forcemerge?max_num_segments=1", "_refresh"):
            self._ask("POST", step)

    def page(self, query: str) -> list[int]:
        fuzzy = {"query": query, "fields": FIELDS, "fuzziness": "AUTO:5,9", "prefix_length": 1}
        request = {
            "query": {"multi_match": fuzzy},
            "highlight": {"fields": {"metin": {"fragment_size": 300, "number_of_fragments": 1}}},
            "aggs": {"tur": {"terms": {"field": "tur", "size": CATEGORIES}}},
        }
        return self._ids(request)

    def keystroke(self, text: str) -> list[int]:
        """Its suggester only knows how titles begin; ours looks at every word's context."""
        words = {"query": text, "fields": FIELDS, "type": "bool_prefix"}
        suggest = {"oneri": {"prefix": text, "completion": {"field": "oneri", "size": K}}}
        return self._ids({"query": {"multi_match": words}, "suggest": suggest})

    def _ids(self, request: dict[str, Any]) -> list[int]:
        answer = self._ask("POST", "_search", request | {"size": K, "track_total_hits": True})
        return [int(hit["_id"]) for hit in answer["hits"]["hits"]]

    def _ask(self, method: str, path: str, *lines: object) -> Any:
        body = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
        self._connection.request(
            method, f"/{self._index}/{path}", body, {"Content-Type": "application/json"}
        )
        answer = json.load(self._connection.getresponse())
        if "error" in answer:
            raise SystemExit(f"OpenSearch: {answer['error']}")
        return answer


def measure() -> dict[str, Any]:
    home.install()
    # Java compiles as it goes, so the large index also profits from the small one's requests.
    with opensearch.lone_node():
        return {"typed": TYPED, "sizes": [_at(size) for size in SIZES]}


def _at(size: int) -> dict[str, Any]:
    clean, draws, folder = queries(), Random(1), built("erisim", size).folder
    node, ours, asked = Node(cuttings(size)), Erisim(folder), [mistyped(q, draws) for q in clean]
    for query in clean[:WARMING] if size == SIZES[0] else ():
        node.page(query)
    racing = {"erisim": lambda query: ours.page(query).ids, "opensearch": node.page}
    latencies(racing, asked[:WARMING])
    row = {"documents": size, "typo": latencies(racing, asked[WARMING:])}
    # Both must be doing the work: the typo should leave much of the intended first page.
    pairs = [(a, b) for a, b in zip(asked, clean, strict=True) if a != b][-CHECKED:]
    for name, search in racing.items():
        pages = [(search(typo), meant) for typo, text in pairs if (meant := search(text))]
        row["typo"][name]["kept"] = overlap(*zip(*pages, strict=True))

    del ours, racing  # Open collections share one allowance for their caches.
    row["typo"]["profile"] = page_profile(folder, asked)

    def keystroke(text: str) -> object:
        return ours.docs.search(text, K, partial=True).total, ours.docs.complete(text, K)

    ours, racing = Erisim(folder), {"erisim": keystroke, "opensearch": node.keystroke}
    latencies(racing, _keystrokes(clean[:TYPED_FIRST]))
    row["keystroke"] = latencies(racing, _keystrokes(clean[-TYPED:]))
    row["keystroke"]["profile"] = profile(
        keystroke, _keystrokes(clean[-2 * TYPED : -TYPED]), KEYSTROKE_STEPS
    )
    return row


def _keystrokes(texts: list[str]) -> list[str]:
    return [text[:end] for text in texts for end in range(1, len(text) + 1)]
