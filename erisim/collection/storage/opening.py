"""Açmak: bildirimdeki her dosya okunur ve doğrulanır. Okuyan kilit almaz, hiçbir şey yazmaz."""

import os
import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

import numpy as np

from erisim.collection.segments.building import build
from erisim.collection.segments.segment import LiveSegment, Segment
from erisim.collection.settings import Settings
from erisim.collection.storage import layout
from erisim.collection.storage.blobs import Blob, damaged, open_plain, signature
from erisim.collection.storage.manifest import (
    MANIFEST,
    Manifest,
    StoredSegment,
    analysis,
    parse_manifest,
    read_manifest,
)
from erisim.collection.storage.records_file import read_records
from erisim.collection.storage.saving import Seen, stamp
from erisim.documents.nesting import field_names, name_digest

T = TypeVar("T")


class Opened(NamedTuple):
    settings: Settings
    parts: list[LiveSegment]
    former: set[str]
    seen: Seen
    is_truncated: bool
    """İlk biçimde, modele sığmayan metnin yalnız başı gömülmüştür."""


def open_folder(folder: Path) -> Opened:
    if not folder.is_dir():
        raise FileNotFoundError(f"{folder} diye bir klasör yok")
    while True:
        if (data := read_manifest(folder)) is None:
            raise FileNotFoundError(f"{folder} bir Erişim dizini değil: {MANIFEST} dosyası yok")
        manifest = parse_manifest(data, folder)
        with ExitStack() as stack:
            try:  # Açılmış dosya, bu arada bir yazan onu silse de okunabilir.
                files = {
                    b: stack.enter_context(open_plain(folder / b.name)) for b in manifest.blobs
                }
            except FileNotFoundError as error:
                if read_manifest(folder) != data:
                    continue  # Bir yazan, bildirimi okuduğumuz sırada yenisini koymuş.
                raise FileNotFoundError(
                    f"{error.filename} eksik. Dizini yedeğinden alın ya da yeniden kurun"
                ) from None
            checked = {folder / b.name: signature(os.fstat(f.fileno())) for b, f in files.items()}
            settings, parts = _settings(manifest, folder), _parts(manifest, files, folder)
            seen = Seen({folder: (stamp(data),)}, checked)
            return Opened(settings, parts, _former(manifest, parts), seen, manifest.version == 1)


def _former(manifest: Manifest, parts: list[LiveSegment]) -> set[str]:
    """İlk biçim bu adları ayrıca saklamaz; silme işareti konmuş kayıtlardan okunurlar."""
    names = set[str]()
    for part in parts if manifest.version == 1 else ():
        for row in (~part.live).nonzero()[0].tolist():
            names.update(field_names(part.segment.records.copy(row)))
    return {*manifest.former, *map(name_digest, names)}


def _settings(manifest: Manifest, folder: Path) -> Settings:
    try:
        return Settings.of(manifest.fields, manifest.synonyms, manifest.typos, manifest.model)
    except (TypeError, ValueError) as error:
        raise damaged(folder / MANIFEST, str(error)) from None


def _parts(manifest: Manifest, files: Mapping[Blob, BinaryIO], folder: Path) -> list[LiveSegment]:
    if manifest.analysis != analysis() and manifest.segments:
        warnings.warn(
            f"{folder}, sözcükleri başka türlü bölen bir Erişim ya da Python sürümüyle "
            "kaydedilmiş; dizin, kayıtlardan yeniden kuruluyor. Her açılışta beklememek için "
            "yeniden kaydedin",
            stacklevel=5,
        )
    return [_part(each, manifest, files) for each in manifest.segments]


def _part(stored: StoredSegment, manifest: Manifest, files: Mapping[Blob, BinaryIO]) -> LiveSegment:
    def read(kind: str, parse: Callable[..., T], *arguments: object) -> T:
        blob = stored.blobs[kind]
        data = blob.read(files[blob])
        try:
            return parse(data, *arguments)
        except ValueError as error:
            raise damaged(files[blob].name, f"biçime uymuyor ({error})") from None

    count = stored.records
    records = read("records", read_records, count)
    starts = (
        read("windows", layout.read_windows, count)
        if "windows" in stored.blobs
        else np.arange(count + 1)
    )
    vectors = None if manifest.model is None else read("vectors", layout.read_vectors, starts)
    if manifest.analysis == analysis():
        words = read("words", layout.read_words)
        index = read("postings", layout.read_postings, words, manifest.fields, count)
        known = {k: (b.digest, b.size) for k, b in stored.blobs.items() if k != "deleted"}
        segment = Segment(records, *index, vectors, known)
    else:
        segment = build(records, manifest.fields, vectors)
    if "deleted" not in stored.blobs:
        return LiveSegment.whole(segment)
    return LiveSegment(segment, read("deleted", layout.read_deleted, count))
