"""PostgreSQL'deki vektör dizininin dış yüzü."""

import re
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from erisim.documents.records import Id, Record, key_of_id
from erisim.engines.addresses import checked_name
from erisim.engines.cells import relatives_of
from erisim.engines.loading import BATCH_RECORDS, Outgoing, batches, key_batches
from erisim.engines.postgres import planning
from erisim.engines.postgres.database import Database
from erisim.engines.postgres.tables import Sql, Tables
from erisim.engines.remote import Handle
from erisim.query.filters import Where, deletion_filter, parse_optional
from erisim.results.hits import Hit, LazyCount, Results
from erisim.support.arrays import Floats
from erisim.support.checks import check_integer, check_known
from erisim.vector.similarity import unit_query

# pgvector'ün HNSW dizininin sınırı.
MAX_DIMENSIONS = 2000


class Pgvector(Handle):
    """PostgreSQL'de duran bir `VectorIndex`. Paketin `pgvector` ekiyle kurulmuş olması gerekir.

    Tablo yoksa kurar, varsa ayarlarını denetleyip kullanır. Kendi kurmadığı tabloya dokunmaz.
    İş parçacıkları ve çatallanan süreçler aynı nesneyi kullanabilir.

    Args:
        url: `postgresql://kullanıcı:parola@sunucu:kapı/veritabanı` biçiminde adres.
        name: Tablonun adı: küçük harf, rakam, `_` ve `-`.
        dimensions: Vektörlerin boyutu.
        build_memory: HNSW çizgesi kurulurken kullanılacak bellek, örneğin `"2GB"`. Verilmezse
            sunucunun `maintenance_work_mem` ayarı geçerlidir.
        **options: `psycopg.connect` işlevine geçer: `password`, `sslmode`, `sslrootcert` gibi.

    Raises:
        ConnectionError: Sunucuya bağlanılamıyorsa.
        ValueError: Bu adda başka bir tablo varsa ya da boyutu tutmuyorsa.

    Examples:
        >>> url = "postgresql://erisim:erisim@127.0.0.1:15432/postgres"
        >>> near = Pgvector(url, "ornek", dimensions=2)
        >>> near.add([{"id": "a", "bolge": 1}, {"id": "b", "bolge": 2}], [[1, 0], [3, 4]])
        >>> near.search([1, 0], where={"bolge": 2})
          sıra  id      puan
        ------  ----  ------
             1  b     0.6000
        >>> near.drop()
    """

    def __init__(
        self,
        url: str,
        name: str,
        dimensions: int,
        *,
        build_memory: str | None = None,
        **options: Any,
    ) -> None:
        if build_memory is not None and not re.fullmatch(r"[1-9]\d*[MG]B", str(build_memory)):
            raise ValueError(f"build_memory '512MB' ya da '2GB' gibi olmalı: {build_memory!r}")
        self._build_memory = build_memory
        self._name, self._dimensions = (
            checked_name(name),
            check_integer("dimensions", dimensions, 1),
        )
        if self._dimensions > MAX_DIMENSIONS:
            raise ValueError(
                f"pgvector en çok {MAX_DIMENSIONS} boyutu dizinler; verilen: {dimensions}"
            )
        self._database = Database(url, options)
        try:
            with self._database.transaction() as connection:
                Tables(connection, name).create_or_check(self._dimensions)
        except BaseException:
            self.close()
            raise

    def add(self, records: Iterable[Record], vectors: Iterable[ArrayLike]) -> None:
        """Kayıtları yığın yığın yükler; aynı kimlikli eski kayıtların yerini alırlar.

        Bir belgenin önceki sürümünden kalan pasajlar silinir. Hata çıkarsa önceki yığınlar
        yüklenmiş kalır; çağrıyı baştan yinelemek güvenlidir.

        Args:
            records: Kayıtlar; bir üreteç de olabilir.
            vectors: Kayıt başına bir satır; bir dizi ya da üreteç.
        """
        if (
            isinstance(records, Sized)
            and isinstance(vectors, Sized)
            and len(records) != len(vectors)
        ):
            raise ValueError(f"{len(records)} kayıt için {len(vectors)} vektör verildi")
        rows, added = iter(vectors), 0
        for batch in batches(records):
            units = self._units(batch, list(islice(rows, len(batch))))
            with self._tables() as tables:
                tables.insert(batch, units)
            added += len(batch)
        with self._tables() as tables:
            tables.lock()
            # Çizgeyi yükleme bittikten sonra kurmak, kayıtları ona birer birer eklemekten hızlıdır.
            if (
                not tables.has_graph()
                and tables.count(limit=planning.SCANNED + 1) > planning.SCANNED
            ):
                tables.build_graph(self._build_memory)
            if added >= BATCH_RECORDS:
                tables.analyse()
        if next(rows, None) is not None:
            raise ValueError(f"{added} kayıt yüklendi, ama vektörler kayıtlardan fazla")

    def get(self, id: Id) -> Record | None:
        """Bu kimlikli kayıt; yoksa `None`."""
        with self._tables(reading=True) as tables:
            return tables.get(key_of_id(id))

    def delete(self, ids: Iterable[Id] | None = None, *, where: Where | None = None) -> int:
        """Kayıtları, pasajlarıyla birlikte siler ve kaç kayıt sildiğini döndürür.

        Args:
            ids: Kimlikler; olmayanlar atlanır.
            where: Kimliklerin yerine bir süzgeç. Boş olamaz.
        """
        tree = deletion_filter(ids, where)
        with self._tables() as tables:
            tables.lock()
            chosen = key_batches(tables.keys(tables.passing(tree)) if ids is None else ids)
            return sum(tables.delete(relatives_of(keys)) for keys in chosen)

    def search(
        self,
        vector: ArrayLike,
        k: int | None = 10,
        *,
        where: Where | None = None,
        plan: Literal["auto", "scan"] = "auto",
    ) -> Results:
        """Sorguya kosinüsle en benzer kayıtlar. Süzgeçten k kayıt geçiyorsa k sonuç döner.

        Args:
            vector: Sorgu vektörü. Sıfır vektörü hiçbir kaydı bulmaz.
            k: En çok kaç sonuç döneceği; `None` hepsi demektir.
            where: Süzgeç.
            plan: `"auto"`, süzgeçten az kayıt geçiyorsa tarar, yoksa çizgede yürür. `"scan"` hep
                tarar ve kesindir; kendi verinizdeki anmayı ölçmek için ikisini karşılaştırın.
        """
        check_known("plan", plan, ("auto", "scan"))
        k = None if k is None else check_integer("k", k)
        query = unit_query(vector, self._dimensions)
        with self._tables(reading=True) as tables:
            test = tables.test(tables.passing(parse_optional(where)))
            if query is None:
                return Results([], "scan", _total=0)
            ranked, taken, passing = planning.nearest(tables, query.fast, k, test, plan == "scan")
            records = tables.records_at([place for _, place in ranked])
        hits = [
            Hit(records[place]["id"], min(max(0.0 - distance, -1.0), 1.0), None, records[place])
            for distance, place in ranked
        ]
        total = LazyCount(partial(self._count, test)) if passing is None else passing
        return Results(hits, taken, _total=total)

    def __len__(self) -> int:
        return self._count(("true", []))

    def drop(self) -> None:
        """Tabloyu, bütün kayıtlarıyla sunucudan siler ve bağlantıları kapatır."""
        with self._database.transaction() as connection:
            Tables(connection, self._name).drop()
        self.close()

    def close(self) -> None:
        """Bağlantıları kapatır. Sonraki çağrı yenisini açar."""
        self._database.close()

    def __repr__(self) -> str:
        return f"Pgvector({self._database.address!r}, {self._name!r}, {self._dimensions})"

    @contextmanager
    def _tables(self, *, reading: bool = False) -> Iterator[Tables]:
        with self._database.transaction(reading=reading) as connection:
            tables = Tables(connection, self._name)
            if not reading and not tables.exist():
                raise LookupError(
                    f"{self._database.address} içindeki {self._name!r} tablosu silinmiş"
                )
            self._database.learn_vectors(connection)
            yield tables

    def _count(self, test: Sql) -> int:
        with self._tables(reading=True) as tables:
            return tables.count(test)

    def _units(self, batch: list[Outgoing], rows: list[ArrayLike]) -> Floats:
        if len(rows) < len(batch):
            raise ValueError(
                f"{batch[len(rows)].record['id']!r} kaydına gelindiğinde vektörler bitti"
            )
        units = np.zeros((len(batch), self._dimensions), np.float32)
        for each, row, unit in zip(batch, rows, units, strict=True):
            name = f"{each.record['id']!r} kaydının vektörü"
            if found := unit_query(row, self._dimensions, name):
                unit[:] = found.fast
        return units
