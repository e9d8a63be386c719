"""Bildirim: dizinin şu anda hangi dosyalardan oluştuğunu söyleyen tek dosya."""

import json
import unicodedata
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from erisim.collection.segments.building import ANALYSIS_VERSION
from erisim.collection.storage.blobs import NAME, Blob, damaged, open_plain
from erisim.documents.lines import from_line, to_line
from erisim.text.normalising import normalise
from erisim.text.spelling import chunks, key_of, piece_texts

MANIFEST = "erisim.json"
FORMAT, VERSION = "erisim-collection", 2

_PROBE = (
    "IŞIK İzmir'de Kur’an kâğıt e-posta T.B.M.M. AB-300'ün 2.500,75 12:30 --help a@b.com.tr "
    "https://a.b/c_d m² CO₂ ½ ﬁlm I\u0307s\u0327 ki\u00adtap kütüp-\nhane C++ %66'sı Ελλάς 東京"
)


@dataclass(frozen=True)
class StoredSegment:
    records: int
    blobs: dict[str, Blob]


@dataclass(frozen=True)
class Manifest:
    """`generation` her kayıtta artar; eski hâline dönen dizin de değişmiş olarak tanınır.

    `model`, vektörü olmayan dizinde None; adı bilinmeyen bir gömme işlevinde boş metindir.
    `former`, silinen kayıtların alan adlarının özetleridir.
    """

    generation: int
    fields: list[str]
    synonyms: list[list[str]]
    typos: bool
    model: str | None
    analysis: dict[str, Any]
    segments: list[StoredSegment]
    former: list[str]
    version: int = VERSION

    @property
    def blobs(self) -> list[Blob]:
        return [blob for segment in self.segments for blob in segment.blobs.values()]

    def encoded(self) -> bytes:
        segments = [
            {
                "records": each.records,
                "files": {k: {"sha256": b.digest, "size": b.size} for k, b in each.blobs.items()},
            }
            for each in self.segments
        ]
        content = {"format": FORMAT, **vars(self), "segments": segments}
        content = json.loads(to_line(content))
        content["checksum"] = _checksum(content)
        return json.dumps(content, ensure_ascii=False, indent=1).encode() + b"\n"


@cache
def analysis() -> dict[str, Any]:
    """Bu kurulum metni nasıl böler? Örnek metin, sürümü artırılmamış bir değişikliği de yakalar."""
    found = [chunk for piece in piece_texts(_PROBE) for chunk in chunks(piece)]
    spellings = [word.text for chunk in found for word in (chunk.whole, *chunk.words)]
    probe = to_line([[each, normalise(each), key_of(each)] for each in spellings])
    return {
        "version": ANALYSIS_VERSION,
        "unicode": unicodedata.unidata_version,
        "probe": sha256(probe).hexdigest(),
    }


def read_manifest(folder: Path) -> bytes | None:
    try:
        with open_plain(folder / MANIFEST) as file:
            return file.read()
    except FileNotFoundError:
        return None


def marked_content(data: bytes) -> dict[str, Any] | None:
    """Dosya, sürümü ne olursa olsun, bir Erişim bildirimiyse içeriği."""
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return content if isinstance(content, dict) and content.get("format") == FORMAT else None


def parse_manifest(data: bytes, folder: Path) -> Manifest:
    path = folder / MANIFEST
    if (content := marked_content(data)) is None:
        raise damaged(path, "yarım kalmış ya da bir Erişim bildirimi değil")
    if type(version := content.get("version")) is int and version > VERSION:
        raise ValueError(
            f"{path} daha yeni bir Erişim ile yazılmış: biçim sürümü {version}, bu kurulumun "
            f"açabildiği en yenisi {VERSION}. Erişim'i güncelleyin"
        )
    if content.pop("checksum", None) != _checksum(content):
        raise damaged(path, "içeriği, kaydedildiği andakiyle aynı değil")
    try:
        return _manifest(from_line(json.dumps(content).encode()))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise damaged(path, f"biçime uymuyor ({error})") from None


def _manifest(content: dict[str, Any]) -> Manifest:
    expected = {"generation": int, "fields": list, "synonyms": list, "typos": bool}
    expected |= {"analysis": dict, "segments": list, "version": int, "former": list}
    if content["version"] == 1:
        content["former"] = []
    for name, kind in expected.items():
        if type(content[name]) is not kind:
            raise ValueError(name)
    if content["version"] < 1 or not isinstance(content["model"], str | None):
        raise ValueError("version, model")
    if not all(isinstance(each, str) for each in content["former"]):
        raise ValueError("former")
    needed = {"records", "words", "postings", *["vectors"] * (content["model"] is not None)}
    segments = [_segment(each, needed) for each in content["segments"]]
    named = ("generation", "fields", "synonyms", "typos", "model", "analysis", "former", "version")
    return Manifest(**{name: content[name] for name in named}, segments=segments)


def _segment(content: dict[str, Any], needed: set[str]) -> StoredSegment:
    blobs = {kind: Blob(kind, f["sha256"], f["size"]) for kind, f in content["files"].items()}
    if blobs.keys() - {"deleted", "windows"} != needed or type(content["records"]) is not int:
        raise ValueError("segments")
    if not all(NAME.fullmatch(blob.name) for blob in blobs.values()):
        raise ValueError("sha256")
    return StoredSegment(content["records"], blobs)


def _checksum(content: dict[str, Any]) -> str:
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
