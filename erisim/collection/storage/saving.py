"""Kaydetmek: önce yeni dosyalar, sonra tek hamlede bildirim, en son artıkların silinmesi."""

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from erisim.collection.segments.segment import LiveSegment, Segment
from erisim.collection.settings import Settings
from erisim.collection.storage import disk
from erisim.collection.storage.blobs import NAME, Blob, Checked, Chunks, signature
from erisim.collection.storage.disk import LOCK, UNFINISHED, ConflictError
from erisim.collection.storage.layout import segment_files, write_deleted
from erisim.collection.storage.manifest import (
    MANIFEST,
    Manifest,
    StoredSegment,
    analysis,
    marked_content,
    read_manifest,
)

Files = dict[Blob, Chunks]

# İşletim sistemlerinin ve git'in, boş bir klasöre de koyduğu adlar.
_LITTER = {".gitkeep", ".keep", ".gitignore", ".ds_store", "desktop.ini", "thumbs.db", "lost+found"}


class Seen(NamedTuple):
    """`stamps`: her klasör için, koleksiyonun orada açtığı ya da yazdığı son bildirimin özeti."""

    stamps: dict[Path, tuple[bytes, ...]]
    checked: Checked

    def copy(self) -> "Seen":
        return Seen(self.stamps.copy(), self.checked.copy())


class Contents(NamedTuple):
    parts: Sequence[LiveSegment]
    former: Collection[str]
    settings: Settings


def save(folder: Path, contents: Contents, seen: Seen, *, overwrite: bool, purge: bool) -> None:
    _check_is_ours(folder)
    if overwrite:  # Diskin kendisi bozulduysa dosyanın tarihi değişmez.
        seen.checked.clear()
    # Saklanamayan değer, klasöre dokunulmadan ortaya çıksın.
    files: Files = {}
    is_there = partial(Blob.is_in, folder=folder, checked=seen.checked)
    manifest = _manifest(contents, is_there, files)
    manifest.encoded()
    disk.make_folder(folder)
    with disk.locked(folder):
        old = read_manifest(folder)
        if old is not None and not overwrite:
            _check_is_current(folder, old, seen.stamps.get(folder, ()))
        if not all(blob in files or is_there(blob) for blob in manifest.blobs):
            manifest = _manifest(contents, is_there, files)  # Az önce biri silmiş.
        new = replace(manifest, generation=_generation(old) + 1).encoded()
        # Hata, bildirim değiştikten sonra da gelebilir; ikisi de bu koleksiyonun geçmişidir.
        seen.stamps[folder] = (stamp(old or b""), stamp(new))
        _commit(folder, files, new)
        seen.stamps[folder] = (stamp(new),)
        keep = {blob.name for blob in manifest.blobs}
        for path in [path for path in seen.checked if path.name not in keep]:
            del seen.checked[path]
        seen.checked.update({folder / b.name: signature((folder / b.name).stat()) for b in files})
        try:
            _sweep(folder, keep)
        except OSError as error:
            if purge:
                raise OSError(
                    f"{folder} kaydedildi, ama eski bir dosyası silinemedi ({error}); silinen "
                    "kayıtların metni orada duruyor olabilir. save çağrısını yineleyin"
                ) from error


def stamp(manifest: bytes) -> bytes:
    return sha256(manifest).digest()


def _manifest(contents: Contents, is_there: Callable[[Blob], bool], files: Files) -> Manifest:
    """Yazılması gereken dosyaların baytları `files` içine konur."""
    segments, settings = [], contents.settings
    for part in contents.parts:
        blobs = _blobs(part.segment, is_there, files)
        if not part.is_whole:
            marks = write_deleted(part.live)
            blobs["deleted"] = blob = Blob.of("deleted", marks)
            if not is_there(blob):
                files[blob] = marks
        segments.append(StoredSegment(len(part.live), blobs))
    fields, groups, former = (
        list(settings.fields),
        settings.thesaurus.groups,
        sorted(contents.former),
    )
    return Manifest(0, fields, groups, settings.typos, settings.model, analysis(), segments, former)


def _blobs(segment: Segment, is_there: Callable[[Blob], bool], files: Files) -> dict[str, Blob]:
    blobs = {kind: Blob(kind, *known) for kind, known in segment.stored.items()}
    if not blobs or not all(map(is_there, blobs.values())):
        for kind, chunks in segment_files(segment).items():
            blobs[kind] = Blob.of(kind, chunks)
            files[blobs[kind]] = chunks
        segment.stored.update({kind: (each.digest, each.size) for kind, each in blobs.items()})
    return blobs


def _commit(folder: Path, files: Files, manifest: bytes) -> None:
    before = set(filter(NAME.fullmatch, os.listdir(folder)))
    try:
        for blob, chunks in files.items():
            disk.write_whole(folder / blob.name, chunks)
        disk.sync_folder(folder)
        disk.write_whole(folder / MANIFEST, [manifest])
    except BaseException:
        # Dolu disk, yarım dosyalarla dolu kalmasın. Ctrl-C ise bildirimden hemen sonra da gelir.
        with suppress(OSError):
            if read_manifest(folder) != manifest:
                _sweep(folder, keep=before)
        raise
    disk.sync_folder(folder)


def _sweep(folder: Path, keep: Collection[str]) -> None:
    for name in os.listdir(folder):
        if _is_data(name) and name not in keep:
            disk.patiently(os.unlink, folder / name)


def _is_data(name: str) -> bool:
    return name == MANIFEST + UNFINISHED or bool(NAME.fullmatch(name.removesuffix(UNFINISHED)))


def _check_is_ours(folder: Path) -> None:
    """Klasör yok, boş, bir dizin ya da yarım kalmış bir ilk kayıt olmalıdır."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise FileExistsError(f"{folder} bir dosya; dizin bir klasöre kaydedilir")
    names = os.listdir(folder)
    others = sorted(
        name for name in names if not _is_data(name) and name.lower() not in {LOCK, *_LITTER}
    )
    if MANIFEST in others and (
        any(map(_is_data, names)) or marked_content(read_manifest(folder) or b"")
    ):
        return
    if others:
        raise FileExistsError(
            f"{folder} bir Erişim dizini değil ve boş da değil (içinde {others[0]!r} var). "
            "Boş ya da yeni bir klasör verin"
        )


def _check_is_current(folder: Path, found: bytes, stamps: tuple[bytes, ...]) -> None:
    if not stamps:
        raise ConflictError(
            f"{folder} içinde başka bir dizin var. Değiştirmek için Collection.open ile açın; "
            "silip yerine bunu yazmak için overwrite=True verin"
        )
    if stamp(found) not in stamps:
        raise ConflictError(
            f"{folder}, bu koleksiyon onu açtıktan ya da kaydettikten sonra değişmiş. "
            "Yeniden açın ve değişikliklerinizi yeniden uygulayın"
        )


def _generation(manifest: bytes | None) -> int:
    generation = (marked_content(manifest or b"") or {}).get("generation")
    return generation if isinstance(generation, int) else 0
