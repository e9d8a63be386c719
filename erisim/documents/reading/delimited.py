"""CSV ve TSV: hücreler yazıldığı gibi kalır. Onları hangi ayırıcı bölüyor?"""

import codecs
import csv
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from erisim.documents.reading.header import Header
from erisim.documents.reading.quoting import settle_quotes, split_rows
from erisim.documents.reading.structured import Located
from erisim.documents.reading.table import SAMPLED_ROWS, read_table

DELIMITERS = (";", ",", "\t", "|")


def read_delimited(
    path: Path,
    text: str,
    delimiter: str | None,
    skip_lines: int,
    quoted: bool | None,
    header: Header,
    notes: list[str],
) -> Located:
    """Her satırın yeri ve hücreleri."""
    if declared := re.match(r"sep=(.)\n", text):  # Excel'in ayırıcıyı bildiren ilk satırı.
        delimiter, skip_lines = delimiter or declared[1], max(skip_lines, 1)
    text = _blank_first(text, skip_lines)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    delimiter = delimiter or _delimiter(path, text, quoted is not False, notes)
    if quoted is None:
        return read_table(str(path), settle_quotes(path, text, delimiter, notes), header, notes)
    return read_table(str(path), list(split_rows(path, text, delimiter, quoted)), header, notes)


def holds_table(path: Path, text: str, encoding: str, skip_lines: int) -> bool:
    """Bir `.txt` dosyası düzyazı mı, Excel'in sekmeyle ayırdığı bir tablo mu?"""
    text = _blank_first(text, skip_lines)
    lines = islice(filter(str.strip, text.split("\n")), SAMPLED_ROWS)
    tabbed = ["\t" in line.lstrip() for line in lines]
    if len(tabbed) > 1 and tabbed[0]:
        return True
    even = [d for d in _evenly_splitting(_widths(path, text, quoted=True)) if d != "\t"]
    # Tek sütunlu bir "Unicode Metin" tablosunda hiç sekme olmaz.
    is_unicode_text = "utf-16" in codecs.lookup(encoding).name
    if even or skip_lines or is_unicode_text or 2 * sum(tabbed) > len(tabbed):
        delimiter = even[0] if even else "\t"
        raise ValueError(
            f"{path}: tablo mu, düzyazı mı belirsiz. Tabloysa delimiter={delimiter!r} verin; tek "
            "bir belgeyse bir klasöre koyup klasörü okuyun"
        )
    return False


def _blank_first(text: str, count: int) -> str:
    """Atlanan satırlar boş kalır ki iletilerdeki satır numaraları dosyayı tutsun."""
    parts = text.split("\n", count)
    return "\n" * (len(parts) - 1) + "".join(parts[count:])


def _widths(path: Path, text: str, quoted: bool) -> dict[str, list[int]]:
    """Her ayırıcı, ilk satırları kaçar hücreye bölüyor?"""
    widths: dict[str, list[int]] = {delimiter: [] for delimiter in DELIMITERS}
    for delimiter, found in widths.items():
        with suppress(ValueError):  # Yanlış ayırıcıyla tırnaklar bozuk görünebilir.
            for _, cells in islice(split_rows(path, text, delimiter, quoted), SAMPLED_ROWS):
                found.append(len(cells))
    return widths


def _evenly_splitting(widths: dict[str, list[int]]) -> list[str]:
    return [d for d, found in widths.items() if len(found) > 1 and 1 < min(found) == max(found)]


def _delimiter(path: Path, text: str, quoted: bool, notes: list[str]) -> str:
    """Sütun adlarını bölen ayırıcı. Birkaçı bölüyorsa satırları da eşit bölen seçilir."""
    widths = _widths(path, text, quoted)
    splitting = [delimiter for delimiter, found in widths.items() if found and found[0] > 1]
    even = _evenly_splitting(widths)
    if path.suffix.lower() == ".tsv":
        if not splitting or "\t" in splitting or (not even and max(widths["\t"], default=0) > 1):
            return "\t"
        # Tek sütun ya da adı yanlış konmuş bir CSV. Ardından boşluk gelen virgül düzyazıdır.
        header = text.lstrip().partition("\n")[0]
        chosen = next((d for d in even if f"{d} " not in header), "\t")
        notes.append(
            f"{path}: sütun adlarında sekme yok; ayırıcı {chosen!r} sayıldı. Dosya tek sütunsa "
            f"delimiter='\\t', değilse delimiter={(even or splitting)[0]!r} verin"
        )
        return chosen
    if len(even) > 1:
        raise ValueError(f"{path}: ayırıcı belirsiz, {even} olabilir. delimiter= ile belirtin")
    if splitting:
        return even[0] if even else max(splitting, key=lambda delimiter: widths[delimiter][0])
    # Tek sütun ya da başlık. Alttaki satırların çoğunu bölen ayırıcı, başlığı ele verir.
    for delimiter, found in widths.items():
        if 2 * sum(width > 1 for width in found) >= len(found) > 0:
            return delimiter
    return ","
