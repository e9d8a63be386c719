"""Bir koleksiyon nasıl değişir? Yazanlar sıraya girer; her değişiklik tek bir atamayla görünür."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock
from typing import Any

from erisim.collection.meaning import Embed, Meaning
from erisim.collection.segments.batch import Batch
from erisim.collection.segments.building import build
from erisim.collection.segments.live import LiveTable
from erisim.collection.segments.merging import merged, settled
from erisim.collection.segments.segment import LiveSegment, Segment
from erisim.collection.segments.union import Union
from erisim.collection.settings import Settings
from erisim.collection.storage.opening import open_folder
from erisim.collection.storage.saving import Contents, Seen, save
from erisim.collection.synonyms import Synonyms
from erisim.collection.view import View
from erisim.documents.frames import records_of
from erisim.documents.nesting import check_field, field_names, has_field, name_digest
from erisim.documents.records import Record
from erisim.documents.versions import document_key, outdated, updated
from erisim.query.filters import Filter
from erisim.query.recent import passing_mask
from erisim.support.forks import PerProcess


@dataclass
class _State:
    """Görünüm ilk aramada kurulur; art arda yapılan değişiklikler onun bedelini ödemez.

    `former`, silinen kayıtların alan adlarının özetleridir; o alanlar geçerli kalır.
    """

    parts: tuple[LiveSegment, ...]
    former: frozenset[str]
    known: Union | None = None
    view: View | None = None


class Writer:
    def __init__(
        self,
        settings: Settings,
        meaning: Meaning | None,
        parts: Sequence[LiveSegment] = (),
        former: Iterable[str] = (),
        seen: Seen | None = None,
    ) -> None:
        self._settings, self._meaning, self._seen = settings, meaning, seen or Seen({}, {})
        # Çatallanan süreçte yarım kalan değişiklik hiç görünmemiştir; kilidi de orada tutulmaz.
        self._state, self._turn = _State(tuple(parts), frozenset(former)), PerProcess(Lock)

    @classmethod
    def empty(
        cls, fields: Sequence[str], synonyms: Synonyms, typos: bool, embedder: Embed | None
    ) -> "Writer":
        settings = Settings.of(fields, synonyms, typos, None)
        if embedder is None:
            return cls(settings, None)
        meaning = Meaning(embedder, settings.fields)
        return cls(settings._replace(model=meaning.model), meaning)

    @classmethod
    def open(cls, folder: str | os.PathLike[str], embedder: Embed | None) -> "Writer":
        opened = open_folder(path := _path(folder))
        settings, parts, meaning = opened.settings, opened.parts, None
        if embedder is not None:
            meaning = Meaning(embedder, settings.fields)
            if settings.model is None:
                parts = [meaning.embedded(merged(parts))] if parts else []
            else:
                meaning.check_is(settings.model, parts, is_truncated=opened.is_truncated)
                parts = list(map(meaning.completed, parts)) if opened.is_truncated else parts
            settings = settings._replace(model=meaning.model)
        elif settings.model is not None:
            raise ValueError(
                f"{path} dizininde {settings.model or 'bir işlev'} ile üretilmiş vektörler "
                "var; aynı modeli verin: Collection.open(klasör, embedder=...)"
            )
        return cls(settings, meaning, parts, opened.former, opened.seen)

    def __reduce__(self) -> tuple[Any, ...]:
        """Kilit kopyalanamaz; kopya kendi kilidini alır."""
        state = self._state
        return Writer, (self._settings, self._meaning, state.parts, state.former, self._seen.copy())

    def table(self) -> LiveTable:
        return LiveTable(self._state.parts)

    def view(self) -> View:
        state = self._state
        if state.view is None:
            parts = state.parts or [LiveSegment.whole(build(Batch.of([]), self._settings.fields))]
            state.view, state.known = View.of(
                parts, state.former, self._settings, self._meaning, state.known
            )
        return state.view

    def add(self, records: Iterable[Record], *, is_first: bool = False) -> None:
        batch = Batch.of(records_of(records, is_first=is_first))
        if is_first or not (self._state.parts or self._state.former):
            self._check_fields(batch.copies(), is_first)
        segment = self._built(batch)
        with self._turn.get():
            documents = dict.fromkeys(
                map(document_key, batch.copies()) if self._state.parts else ()
            )
            others = [
                each for each in self._relatives(documents) if str(each["id"]) not in batch.rows
            ]
            self._replace([*batch.rows, *outdated(others, batch.copies())], segment)

    def update(self, key: str, changes: Record) -> None:
        with self._turn.get():
            batch = Batch.of(updated(self._relatives([key]), key, changes))
            self._replace(batch.rows, self._built(batch))

    def delete(self, keys: Iterable[str], tree: Filter | None) -> int:
        keys = list(keys)
        with self._turn.get():
            if tree is not None:
                table = self.view().table
                rows = passing_mask(tree, table).nonzero()[0].tolist()
                keys = [str(table.record(row)["id"]) for row in rows]
            gone = dict.fromkeys(str(record["id"]) for record in self._relatives(keys))
            self._replace(gone, None)
            return len(gone)

    def save(self, folder: str | os.PathLike[str], overwrite: bool, purge: bool) -> None:
        path = _path(folder)
        with self._turn.get():
            # Hiç yazılmadan silinen kayıt diske inmez; belki de saklanamadığı için silinmiştir.
            parts = tuple(
                part if part.is_whole or (part.segment.stored and not purge) else merged([part])
                for part in self._state.parts
            )
            self._become(parts, former := self._state.former)
            save(
                path,
                Contents(parts, former, self._settings),
                self._seen,
                overwrite=overwrite,
                purge=purge,
            )

    def _check_fields(self, records: Sequence[Record], is_first: bool) -> None:
        """Tek bir kayıtta alan eksik olabilir; kurarken hiçbirinde yoksa adı yanlış yazılmıştır."""
        fields = self._settings.fields
        missing = [name for name in fields if not any(has_field(each, name) for each in records)]
        if missing and (is_first or len(missing) == len(fields)):
            check_field(records, missing[0])

    def _built(self, batch: Batch) -> Segment:
        segment = build(batch, self._settings.fields)
        if self._meaning is None:
            return segment
        return replace(segment, vectors=self._meaning.of_records(batch, self._state.parts))

    def _relatives(self, keys: Collection[str]) -> list[Record]:
        return [record for part in self._state.parts for record in part.relatives(keys)]

    def _replace(self, keys: Collection[str], segment: Segment | None) -> None:
        state, names = self._state, set[str]()
        for part in state.parts:
            for row in part.rows_of(keys):
                names.update(field_names(part.segment.records.copy(row)))
        kept = [part.without(keys) for part in state.parts]
        parts = settled([*kept, LiveSegment.whole(segment)] if segment else kept)
        new = set(map(name_digest, names)) - state.former
        self._become(parts, state.former | new if new else state.former)

    def _become(self, parts: tuple[LiveSegment, ...], former: frozenset[str]) -> None:
        if parts != self._state.parts:
            self._state = _State(parts, former, self._state.known)


def _path(folder: str | os.PathLike[str]) -> Path:
    if not isinstance(folder, (str, os.PathLike)) or folder == "":
        raise TypeError(f"folder bir klasörün yolu olmalı; verilen: {folder!r:.60}")
    return Path(folder).expanduser().resolve()
