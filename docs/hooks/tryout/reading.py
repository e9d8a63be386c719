"""From the bytes of a reader's file to records, or to a ValueError that says why not."""

import codecs
import hashlib
import json
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from erisim import read_records
from erisim.documents.reading.files import _read_file
from erisim.documents.records import FileRecord, Origin, Record
from tryout import limits
from tryout.advice import Options
from tryout.corpus import Source
from tryout.flattening import flat

OWN_ID = "id (dosyadaki)"

_RENUMBERED = "kimlikler yinelendiği ya da kullanılamadığı için kayıtlar baştan numaralandı"
_ID_FAULTS = ("kimliği iki kez geçiyor", "'id' dolu bir metin ya da tam sayı olmalı")


def read(name: str, content: bytes, options: Options) -> tuple[list[Record], Source, list[str]]:
    """Last come the warnings. No message begins with the file's name: the page adds it."""
    limits.check_file(name, len(content))
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        options = {"encoding": "utf-16", **options}
    elif b"\0" in content:  # Or the advice would be to try other encodings on a picture.
        raise ValueError("bu bir metin dosyasına benzemiyor. CSV ya da JSON olarak kaydedin")
    is_table = limits.suffix_of(name) in limits.TABLES
    if is_table:
        rows = sum(map(bool, content.splitlines())) - 1
        limits.check_count(rows, limits.MAX_ROWS, "satır")
    else:
        limits.check_depth(content.decode(options.get("encoding", "utf-8"), "ignore"))

    with TemporaryDirectory() as folder:  # In a browser, this folder is only in memory.
        path = Path(folder, f"dosya{limits.suffix_of(name)}")
        path.write_bytes(content)

        def unnamed(message: object) -> str:
            return str(message).replace(f"{path}, ", "").replace(f"{path}: ", "")

        try:
            records, notes = _records(path, options)
        except ValueError as error:
            raise ValueError(unnamed(error)) from None

    limits.check_count(len(records), limits.MAX_ROWS, "kayıt")
    # JSON's numbers become text below, and they are written with a point.
    decimal, day_first = options.get("decimal", None if is_table else "."), options.get("day_first")
    flattened: list[Record] = [
        FileRecord(
            flat(each) | {"id": str(each["id"])},  # As a TREC file has it.
            Origin(unnamed(each.origin.place), decimal, day_first),
        )
        for each in records
    ]
    fields = {field for each in flattened for field in each} - {"id"}
    limits.check_count(len(fields), limits.MAX_FIELDS, "alan")
    source: Source = {
        "key": _key(content, flattened),
        "file": name,
        "options": options,
        "renumbered": _RENUMBERED in notes,
    }
    return flattened, source, [unnamed(note) for note in notes]


def _key(content: bytes, records: list[Record]) -> str:
    """The same for the same bytes under any name, unless an option has changed the ids."""
    digest = hashlib.sha256(content)
    digest.update(json.dumps([each["id"] for each in records]).encode())
    return digest.hexdigest()


def _records(path: Path, options: Options) -> tuple[list[FileRecord], list[str]]:
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            records = read_records(path, **options)
    except ValueError as error:
        if not any(fault in str(error) for fault in _ID_FAULTS):
            raise
        return _numbered(path, options)
    notes = [line for each in caught for line in str(each.message).splitlines()]
    return [each for each in records if isinstance(each, FileRecord)], notes


def _numbered(path: Path, options: Options) -> tuple[list[FileRecord], list[str]]:
    """`read_records` has no way to overlook an id column, so this goes one step beneath it."""
    notes = [_RENUMBERED]
    located = _read_file(
        path,
        encoding=options.get("encoding", "utf-8"),
        delimiter=options.get("delimiter"),
        skip_lines=options.get("skip_lines", 0),
        quoted=options.get("quoted"),
        sheet=None,
        header=options.get("header"),
        notes=notes,
    )
    records = []
    for number, (place, fields) in enumerate(located, 1):
        kept = {OWN_ID if name == "id" else name: value for name, value in fields.items()}
        records.append(FileRecord({"id": str(number), **kept}, Origin(place)))
    return records, notes
