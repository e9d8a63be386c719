"""Kendi belgelerimi nasıl okurum?"""

import unicodedata
import warnings
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from erisim.documents.cells import whole
from erisim.documents.dates import day_comes_first
from erisim.documents.reading.delimited import holds_table, read_delimited
from erisim.documents.reading.documents import FORMATTED, PLAIN, as_document, read_formatted
from erisim.documents.reading.folder import read_folder
from erisim.documents.reading.formats.excel import read_excel
from erisim.documents.reading.guards import OLD_FORMATS, check_size, old_format
from erisim.documents.reading.header import Header
from erisim.documents.reading.structured import Located, read_json, read_json_lines
from erisim.documents.reading.text import check_not_packed, read_text
from erisim.documents.records import FileRecord, Origin, rows_by_id
from erisim.support.checks import check_integer, check_known

_STRUCTURED = {".json": read_json, ".jsonl": read_json_lines, ".ndjson": read_json_lines}
_DELIMITED = (".csv", ".tsv")
_TYPES = (*_DELIMITED, ".xlsx", *_STRUCTURED, *PLAIN, *FORMATTED)


def read_records(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8",
    id_field: str | None = None,
    delimiter: str | None = None,
    decimal: Literal[",", "."] | None = None,
    day_first: bool | None = None,
    skip_lines: int = 0,
    quoted: bool | None = None,
    sheet: str | None = None,
    header: bool | Sequence[str] | None = None,
) -> list[dict[str, Any]]:
    """Bir tabloyu, JSON dosyasını, belgeyi ya da belge klasörünü kayıtlara çevirir.

    Tablonun (CSV, TSV, `.xlsx`, sekmeyle ayrılmış `.txt`) her satırı bir kayıttır. Metin
    dosyalarında hücreler yazıldığı gibi, metin olarak kalır; `007` bozulmaz. Bir süzgeç ya da ek
    puan sayı istediğinde hücre o an sayıya çevrilir. Excel'in sayıları ve tarihleri türünü korur.

    JSON dosyası bir kayıt listesidir ya da içinde tek bir kayıt listesi bulunan bir nesnedir.

    Her belge (`.txt`, `.md`, `.html`, `.htm`, `.pdf`, `.docx`) bir kayıttır: `id` göreli yolu, `ad`
    uzantısız adı, `metin` içeriğidir. Klasör, alt klasörleriyle okunur. Okunmayan dosyaları ve
    metinsiz PDF sayfalarını tek bir uyarı sayar; adı noktayla başlayanlar ve Office'in kilit
    dosyaları gizli sayılır. Excel, Word, PDF ve HTML için `files` eki gerekir. 2 GiB ve üstü,
    okunmadan reddedilir.

    Args:
        path: Dosya ya da klasör.
        encoding: Metnin kodlaması. Türkçe Excel'in düz CSV'si için `"windows-1254"`, "Unicode
            Metin" biçimi için `"utf-16"`. Kodlamasını bildiren HTML sayfasında kullanılmaz.
        id_field: Kimliği taşıyan alan. Verilmezse `id` (ya da `ID`) alanı kullanılır; o da yoksa
            kayıtlar `"1"`, `"2"` diye numaralanır.
        delimiter: Hücre ayırıcısı; verilmezse sütun adlarından anlaşılır.
        decimal: Ondalık ayırıcısı. Yalnız `1.234` gibi iki türlü okunabilen sayılar için gerekir.
        day_first: `01/02/2024` gibi bir tarihte gün önce mi yazılmış? Yalnız dosyanın hiçbir
            hücresi bunu belli etmiyorsa gerekir. Noktalı tarihte gün hep öndedir.
        skip_lines: Tabloda, sütun adlarından önce atlanacak satır sayısı.
        quoted: CSV ve TSV'de tırnak hücreyi sarıyorsa `True`, metnin bir parçasıysa `False`.
            Yalnız dosya iki türlü de okunabiliyorsa gerekir.
        sheet: Okunacak Excel çalışma sayfasının adı. Birden çok dolu sayfa varsa gerekir.
        header: Tabloda sütun adı yoksa adların listesi; `False` verirseniz `sutun1`, `sutun2`
            diye adlandırılırlar. Sütun adları bir kayda benziyorsa `True`.

    Raises:
        ValueError: Dosya belirsiz ya da bozuksa. İleti dosyayı, yeri ve nedeni söyler.
        ImportError: Dosyanın türü `files` ekini gerektiriyor ve ek kurulu değilse.

    Examples:
        >>> _ = Path("kitaplar.csv").write_text("ad;raf\\nÇalıkuşu;007\\n", encoding="utf-8")
        >>> read_records("kitaplar.csv")
        [{'id': '1', 'ad': 'Çalıkuşu', 'raf': '007'}]
    """
    path = Path(path)
    check_known("ondalık ayırıcısı", decimal, (None, ",", "."))
    check_known("day_first değeri", day_first, (None, True, False))
    check_known("quoted değeri", quoted, (None, True, False))
    check_integer("skip_lines", skip_lines)
    if not isinstance(header, bool | None) and (
        not isinstance(header, (list, tuple)) or not all(isinstance(n, str) for n in header)
    ):
        raise TypeError(f"header True, False ya da bir ad listesi olmalı; verilen: {header!r:.60}")
    if delimiter is not None and len(delimiter) != 1:
        raise ValueError(f"delimiter tek bir karakter olmalı; verilen: {delimiter!r}")
    if not path.exists():
        raise FileNotFoundError(f"{path}: böyle bir dosya ya da klasör yok")
    if sheet is not None and path.suffix.lower() != ".xlsx":
        raise ValueError(f"{path}: sheet yalnız bir .xlsx dosyasıyla verilebilir")

    notes: list[str] = []
    if path.is_dir():
        located = list(read_folder(path, encoding, notes))
    else:
        located = list(
            _read_file(path, encoding, delimiter, skip_lines, quoted, sheet, header, notes)
        )
    if not located:
        raise ValueError("\n".join([f"{path}: okunacak kayıt yok", *notes]))

    id_field = _id_field(path, (fields for _, fields in located), id_field)
    if day_first is None:  # Bir süzgeç, bunu gösteren kayıtları sonradan eleyebilir.
        day_first = day_comes_first(cell for _, fields in located for cell in fields.values())
    records: list[Any] = []
    for number, (place, fields) in enumerate(located, 1):
        id_ = str(number) if id_field is None else fields.get(id_field)
        record = FileRecord({"id": None, **fields}, Origin(place, decimal, day_first))
        record["id"] = id_.strip() if isinstance(id_, str) else whole(id_)
        records.append(record)
    rows_by_id(records)
    if notes:
        warnings.warn("\n".join(notes), stacklevel=2)
    return records


def _read_file(
    path: Path,
    encoding: str,
    delimiter: str | None,
    skip_lines: int,
    quoted: bool | None,
    sheet: str | None,
    header: Header,
    notes: list[str],
) -> Located:
    suffix = path.suffix.lower()
    if suffix in OLD_FORMATS:
        raise ValueError(f"{path}: {old_format(suffix)}")
    check_not_packed(path)
    check_known(f"dosya türü ({path})", suffix, _TYPES)
    check_size(path, [path])
    if suffix == ".xlsx":
        return read_excel(path, sheet, skip_lines, header, notes)
    text = (
        read_formatted(path, encoding, notes) if suffix in FORMATTED else read_text(path, encoding)
    )
    if suffix in _STRUCTURED:
        return _STRUCTURED[suffix](path, text)
    if suffix in _DELIMITED:
        return read_delimited(path, text, delimiter, skip_lines, quoted, header, notes)
    if suffix == ".txt" and (
        delimiter or header is not None or holds_table(path, text, encoding, skip_lines)
    ):
        return read_delimited(path, text, delimiter or "\t", skip_lines, quoted, header, notes)
    return iter([(str(path), as_document(unicodedata.normalize("NFC", path.name), text))])


def _id_field(path: Path, rows: Iterable[dict[str, Any]], chosen: str | None) -> str | None:
    names = dict.fromkeys(name for fields in rows for name in fields)
    if chosen is None:
        return next((name for name in ("id", "ID", "Id", "İD", "İd") if name in names), None)
    check_known(f"kimlik alanı ({path})", chosen, names)
    if chosen != "id" and "id" in names:
        raise ValueError(f"{path}: 'id' alanı zaten var; id_field={chosen!r} onun üzerine yazardı")
    return chosen
