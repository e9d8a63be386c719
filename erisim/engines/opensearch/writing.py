"""Sunucudaki kayıtlar nasıl değişir? Bir belgenin eski pasajları, yenileri yazılmadan silinir."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from time import time_ns

from erisim.columns.conditions import Condition
from erisim.documents.versions import VERSION, document_key, outdated
from erisim.engines.cells import DOCUMENT, column, relatives_of
from erisim.engines.loading import BATCH_RECORDS, Outgoing
from erisim.engines.opensearch import layout
from erisim.engines.opensearch.layout import Json
from erisim.engines.opensearch.server import Server, record_of
from erisim.engines.opensearch.translating import filter_query
from erisim.support.progress import progress

# Yenilenmemiş yığınlardaki belgelerden en çok bu kadarı akılda tutulur.
REMEMBERED_DOCUMENTS = 100_000


class Load:
    """Tek bir `add` çağrısı."""

    def __init__(self, server: Server, fields: Sequence[str]) -> None:
        self._server, self._fields, self._next_place = server, fields, 0
        self._unrefreshed: dict[str, object] = {}

    def write(self, batch: Sequence[Outgoing]) -> None:
        first = max(time_ns(), self._next_place)
        self._next_place = first + len(batch)
        documents = list(layout.documents(batch, self._fields, range(first, self._next_place)))
        self._server.write({"_op_type": "delete", **_as_read(hit)} for hit in self._outdated(batch))
        pairs = zip(batch, documents, strict=True)
        self._server.write([{"_id": each.key, "_source": body} for each, body in pairs])

    def _outdated(self, batch: Sequence[Outgoing]) -> list[Json]:
        versions = {document_key(each.record): each.record.get(VERSION) for each in batch}
        # Aynı çağrıda az önce yazılan başka bir sürüm, yenilenmeden aranamaz.
        if len(self._unrefreshed) > REMEMBERED_DOCUMENTS or any(
            self._unrefreshed.get(key, version) != version for key, version in versions.items()
        ):
            self._server.refresh()
            self._unrefreshed.clear()
        self._unrefreshed |= versions
        replaced = {"ids": {"values": [each.key for each in batch]}}
        others = {"bool": {"filter": filter_query(relatives_of(versions)), "must_not": replaced}}
        hits = {hit["_id"]: hit for hit in self._server.scan(others, seq_no_primary_term=True)}
        gone = outdated(map(record_of, hits.values()), (each.record for each in batch))
        return [hits[key] for key in gone]


def keys_where(server: Server, condition: Condition) -> Iterator[str]:
    return (hit["_id"] for hit in server.scan(filter_query(condition), _source=False))


def delete_keys(server: Server, keys: Iterable[str]) -> int:
    answers = server.write({"_op_type": "delete", "_id": key} for key in keys)
    return sum(each["result"] == "deleted" for each in answers)


def migrate(server: Server, fields: Sequence[str]) -> None:
    """İlk biçimdeki kayıtları yerinde yeniden yazar. Yarıda kalırsa kaldığı yerden sürer."""
    server.configure(settings=layout.CHANGEABLE_SETTINGS)
    _rewrite_old(server, fields)
    server.configure(mappings={"_meta": {"erisim": layout.identity(fields)}})
    _rewrite_old(server, fields)  # Eski sürümdeki bir program, o ana dek yazmış olabilir.


def _rewrite_old(server: Server, fields: Sequence[str]) -> None:
    old: Json = {"bool": {"must_not": {"exists": {"field": column("id", DOCUMENT)}}}}
    server.refresh()
    hits = iter(progress(server.scan(old, seq_no_primary_term=True), "dizin yeni biçime taşınıyor"))
    while found := list(islice(hits, BATCH_RECORDS)):
        batch = [Outgoing(h["_id"], record_of(h), h["_source"]["record"].encode()) for h in found]
        documents = layout.documents(batch, fields, [hit["sort"][0] for hit in found])
        pairs = zip(found, documents, strict=True)
        server.write({**_as_read(hit), "_source": body} for hit, body in pairs)
    server.refresh()


def _as_read(hit: Json) -> Json:
    """Kayıt okunduktan sonra değiştiyse ya da silindiyse sunucu ona dokunmaz."""
    return {"_id": hit["_id"], "if_seq_no": hit["_seq_no"], "if_primary_term": hit["_primary_term"]}
