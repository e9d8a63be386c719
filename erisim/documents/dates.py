"""Bir metin hangi anı gösteriyor? Bütün anlar Türkiye saatine çevrilip öyle karşılaştırılır."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone
from typing import NamedTuple

TURKEY = timezone(timedelta(hours=3))
# İki basamaklı yıl, bu yıldan başlayan yüzyılın içindedir.
FIRST_SHORT_YEAR = 1950

_PLAIN_LETTERS = str.maketrans("İIıŞşĞğÜüÇç", "iiissgguucc")
_MONTHS = {
    name[:length]: number
    for names in (
        "ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik",
        "january february march april may june july august september october november december",
    )
    for number, name in enumerate(names.split(), 1)
    for length in (3, None)
}
_LONGEST_MONTH = max(map(len, _MONTHS))
_WEEKDAYS = (
    "pazartesi pazar sali carsamba persembe cumartesi cuma pzt paz sal car per cmt cum "
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun"
)
_WEEKDAY = re.compile(rf"[\s,]*\(?\b({'|'.join(_WEEKDAYS.split())})\b[.,)]*")
_THEN_CLOCK = r"(?:[\st,-]+(?:saat )?(?P<clock>\d.*))?"
_YEAR, _NAME = r"(?P<year>\d{4}|\d\d)", r"(?P<name>[a-z]{3,9})\.?"
_DAY_AND_MONTH = r"(?P<day>\d\d?)(?P<mark>[-./])(?P<month>\d\d?)(?P=mark)"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<year>\d{{4}})[-./](?P<month>\d\d?)[-./](?P<day>\d\d?){_THEN_CLOCK}",
        rf"{_DAY_AND_MONTH}{_YEAR}{_THEN_CLOCK}",
        rf"(?P<day>\d\d?)[\s.-]+{_NAME}[\s,-]+{_YEAR}{_THEN_CLOCK}",
        rf"{_NAME}\s+(?P<day>\d\d?),?\s+(?P<year>\d{{4}}){_THEN_CLOCK}",
        rf"{_NAME}[\s-]+(?P<year>\d{{4}})",
        r"(?P<month>\d\d?)/(?P<year>\d{4})",
    )
]
_SLASHED = re.compile(r"\s*\d\d?[-/]\d\d?[-/]\d{4}")
_CLOCK = re.compile(r"(\d\d?)[:.](\d\d)(\S*?)\s*(AM|PM|ÖÖ|ÖS)?\s*(UTC|GMT|Z|[-+][\d:]+)?")
_DURATION = re.compile(r"(-?)(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")


class Moment(NamedTuple):
    """Gün öndeyse `turkish`, ay öndeyse `english`. Okunamayan taraf None olur.

    `is_loose`: `1.2.10` gibi, bir sürüm ya da bölüm numarası da olabilir.
    """

    turkish: datetime | None
    english: datetime | None
    is_loose: bool = False


def read_moment(text: str) -> Moment | None:
    """Saati olmayan tarih günün, günü olmayan tarih ayın başıdır."""
    text = _WEEKDAY.sub("", text.translate(_PLAIN_LETTERS).lower()).strip()
    if not (found := next(filter(None, (each.fullmatch(text) for each in _SPELLINGS)), None)):
        return None
    parts = found.groupdict()
    year, day = int(parts["year"]), int(parts.get("day", 1))
    month = _MONTHS.get(parts["name"], 0) if "name" in parts else int(parts["month"])
    if is_short := len(parts["year"]) == 2:
        year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
    turkish = english = _moment(year, month, day, parts.get("clock"))
    if (mark := parts.get("mark")) in ("-", "/"):  # Noktalı tarihte gün hep öndedir.
        english = _moment(year, day, month, parts.get("clock"))
    is_loose = is_short and (mark == "-" or (mark == "." and found.end("year") < len("31.12.23")))
    return Moment(turkish, english, is_loose) if turkish or english else None


def read_seconds(text: str) -> float | None:
    """Günün bir saati ya da bir süre: `9:30`, `2:30 PM`, `36:15:00`."""
    if found := _DURATION.fullmatch(text):
        seconds = 3600 * int(found[2]) + 60 * int(found[3]) + float(found[4] or 0)
        return -seconds if found[1] else seconds
    try:
        return seconds_of(_clock(text)) if ":" in text else None
    except ValueError:
        return None


def read_month(text: str) -> int | None:
    if len(text) > _LONGEST_MONTH + len("."):
        return None
    return _MONTHS.get(text.translate(_PLAIN_LETTERS).lower().removesuffix("."))


def seconds_of(value: time | timedelta) -> float:
    if isinstance(value, timedelta):
        return value.total_seconds()
    return 3600 * value.hour + 60 * value.minute + value.second + value.microsecond / 10**6


def moment_of(value: date) -> datetime:
    """Saat dilimi yazmayan an, zaten Türkiye saatindedir."""
    if not isinstance(value, datetime):
        return datetime.combine(value, time())
    moment = datetime.combine(value.date(), value.timetz())  # pandas'ın alt sınıfı kalmasın.
    return moment.astimezone(TURKEY).replace(tzinfo=None) if moment.tzinfo else moment


def day_comes_first(cells: Iterable[object]) -> bool | None:
    """Dosyadaki 30/06/2026 gibi bir hücre, 01/02/2026'nın da nasıl okunacağını gösterir."""
    slashed = {
        each[0] for cell in cells if isinstance(cell, str) and (each := _SLASHED.match(cell))
    }
    moments = filter(None, map(read_moment, slashed))
    orders = {each.english is None for each in moments if not (each.turkish and each.english)}
    return orders.pop() if len(orders) == 1 else None


def _moment(year: int, month: int, day: int, clock: str | None) -> datetime | None:
    try:
        return moment_of(datetime.combine(date(year, month, day), _clock(clock or "00:00")))
    except (ValueError, OverflowError):
        return None


def _clock(text: str) -> time:
    found = _CLOCK.fullmatch(text.upper())
    if not found:
        return time.fromisoformat(text.upper())
    hour, half = int(found[1]), found[4]
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half in ("PM", "ÖS"))
    zone = re.sub("UTC|GMT", "Z", found[5] or "")
    seconds = re.sub(r"^\.", ":", found[3])  # Türkçede saat 14.30.15 diye de yazılır.
    return time.fromisoformat(f"{hour:02}:{found[2]}{seconds}{zone}")
