"""Kayıtlar sunucuda bir alana göre nasıl süzülür, sayılır ve dizilir?"""

from collections import Counter
from typing import Any

from erisim.columns.cell import TYPED, Cell, cells_at, read_cell
from erisim.columns.conditions import ALWAYS, Condition
from erisim.columns.counting import facet_of
from erisim.columns.kinds import Census
from erisim.columns.sorting import SortKey
from erisim.documents.records import NO_ORIGIN, Record
from erisim.engines.cells import FACTS, LONG, column, encoded
from erisim.engines.opensearch.layout import Json
from erisim.engines.opensearch.server import Server, records_in
from erisim.engines.opensearch.translating import filter_query, passing_all
from erisim.engines.remote import RemoteTable
from erisim.query.page import ValueFacet

MAX_FACET_VALUES = 10_000
MOST_FACTS = 200


class IndexTable(RemoteTable):
    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server

    def records(self, condition: Condition, limit: int, *queries: Json) -> list[Record]:
        query = passing_all(filter_query(condition), *queries)
        return records_in(self._server.search({"query": query, "size": limit, "sort": "place"}))

    def facts(self, field: str) -> Census:
        return self.census(field, ALWAYS)  # Sunucu için saymak, bulmaktan pahalı değildir.

    def _counted(self, field: str, scope: Condition | None) -> Census:
        facts = {"facts": {"terms": {"field": column(field, FACTS), "size": MOST_FACTS}}}
        body = {"query": filter_query(scope or ALWAYS), "size": 0, "aggs": facts}
        buckets = self._server.search(body)["aggregations"]["facts"]["buckets"]
        return Counter({each["key"]: each["doc_count"] for each in buckets})

    def _remembers(self, field: str) -> bool:
        mappings = (self._server.description() or {}).get("mappings", {})
        return column(field, FACTS) in mappings.get("properties", ())


def sort_clause(key: SortKey) -> Json:
    """Alanı boş olan kayıt iki yönde de sondadır."""
    order, mode = ("desc", "max") if key.is_descending else ("asc", "min")
    how = {"order": order, "mode": mode, "missing": "_last", "unmapped_type": "keyword"}
    return {column(key.field, key.axis): how}


def facet_request(field: str, facet: ValueFacet) -> Json:
    """Her parçadan bütün değerler alınır; yalnız en kalabalıkları alınsa sayılar yanılırdı."""
    size = MAX_FACET_VALUES + 1
    values: Json = {"terms": {"field": column(field, "text"), "size": size, "shard_size": size}}
    if facet.census[TYPED] or facet.census[LONG]:  # Değerin kendisi bir kayıttan okunur.
        values["aggs"] = {"first": {"top_hits": {"size": 1, "sort": "place"}}}
    return {"filter": filter_query(facet.among), "aggs": {"values": values}}


def facet_counts(field: str, facet: ValueFacet, answer: Json) -> dict[Any, int]:
    if len(buckets := answer["values"]["buckets"]) > MAX_FACET_VALUES:
        raise ValueError(
            f"{field!r} alanının, eşleşen kayıtlarda {MAX_FACET_VALUES} taneden çok "
            "ayrı değeri var; OpenSearch'te böyle bir yüzey sayılamaz"
        )
    return facet_of(((_cell(field, each), each["doc_count"]) for each in buckets), facet.column)


def _cell(field: str, bucket: Json) -> Cell:
    if "first" not in bucket:
        return read_cell(bucket["key"], NO_ORIGIN)
    cells = cells_at(records_in(bucket["first"])[0], field)
    return next(c for c in cells if c.spelling and encoded(c.spelling, "text") == bucket["key"])
