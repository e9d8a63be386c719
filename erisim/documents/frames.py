"""Kayıtlar bir liste, bir üreteç ya da bir pandas tablosu olarak gelebilir."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from erisim.documents.cells import is_blank, whole
from erisim.documents.records import Record


def records_of(given: Iterable[Record], *, is_first: bool = True) -> Iterable[Record]:
    """`is_first` değilse kayıtlar, başka kayıtları olabilecek bir dizine ekleniyordur."""
    if isinstance(given, (Mapping, str)):
        raise TypeError("records bir kayıt listesi olmalı; tek kayıt için [kayıt] yazın")
    frame_type = getattr(sys.modules.get("pandas"), "DataFrame", ())
    if not isinstance(given, frame_type):
        return given
    frame: Any = given
    if not is_first and "id" not in frame.columns and not any(frame.index.names):
        raise ValueError(
            "eklenen tabloda 'id' sütunu yok; satır numaraları önceki kayıtların yerini alırdı. "
            "Satır etiketleri gerçekten kimlikse tabloyu rename_axis('id') ile verin"
        )
    return _rows(frame)


def _rows(frame: Any) -> Iterator[Record]:
    """Kimlik `id` sütunudur; öyle bir sütun yoksa satır etiketleridir. Boş hücre None olur."""
    if named := [name for name in frame.index.names if name is not None]:
        frame = frame.reset_index([name for name in named if name not in frame.columns])
    names = [str(name) for name in frame.columns]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"tabloda {repeated[0]!r} sütun adı yineleniyor")
    for label, *cells in frame.itertuples(name=None):
        record = {"id": label, **dict(zip(names, map(from_pandas, cells), strict=True))}
        yield record | {"id": whole(record["id"])}


def from_pandas(cell: Any) -> Any:
    if not isinstance(cell, str) and is_blank(cell):
        return None
    if isinstance(cell, datetime) and hasattr(cell, "to_pydatetime"):
        return cell.to_pydatetime(warn=False)
    if isinstance(cell, timedelta) and hasattr(cell, "to_pytimedelta"):
        return cell.to_pytimedelta()
    return cell
