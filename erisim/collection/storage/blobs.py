"""Adını içeriğinden alan dosyalar: bir kez yazılır, okunurken doğrulanır, hiç değişmez."""

import os
import re
import stat
from collections.abc import Sequence
from hashlib import file_digest, sha256
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO, NamedTuple

NAME = re.compile(r"[0-9a-f]{32}\.(records|words|postings|vectors|windows|deleted)")

Chunks = Sequence[bytes | memoryview]

Checked = dict[Path, tuple[int, ...]]
"""Sağlam olduğu bilinen dosyalar ve o andaki `signature` değerleri."""

# Bağlantı klasörün dışını gösterebilir; adlandırılmış boru ise açılırken sonsuza dek bekletir.
_CAUTIOUS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Blob(NamedTuple):
    kind: str
    digest: str
    size: int

    @classmethod
    def of(cls, kind: str, chunks: Chunks) -> "Blob":
        digest = sha256()
        for chunk in chunks:
            digest.update(chunk)
        return cls(kind, digest.hexdigest(), sum(map(len, chunks)))

    @property
    def name(self) -> str:
        return f"{self.digest[:32]}.{self.kind}"

    def is_in(self, folder: Path, checked: Checked) -> bool:
        """Dosya, en son okunduğundan ya da yazıldığından beri değiştiyse yeniden doğrulanır."""
        try:
            with open_plain(path := folder / self.name) as file:
                now = signature(os.fstat(file.fileno()))
                if checked.get(path) != now:
                    if file_digest(file, "sha256").hexdigest() != self.digest:
                        return False
                    checked[path] = now
        except (FileNotFoundError, ValueError):
            return False
        return True

    def read(self, file: BinaryIO) -> bytes:
        if (size := os.fstat(file.fileno()).st_size) != self.size:
            raise damaged(file.name, f"{self.size} bayt olmalıydı, {size} bayt")
        file.seek(0)  # İçeriği aynı olan iki bölüt, dosyayı paylaşır.
        data = file.read()
        if sha256(data).hexdigest() != self.digest:
            raise damaged(file.name, "içeriği, kaydedildiği andakiyle aynı değil")
        return data


def signature(found: os.stat_result) -> tuple[int, ...]:
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def open_plain(path: Path) -> BufferedReader:
    """Yalnız düz dosyayı açar."""
    if not stat.S_ISREG(path.lstat().st_mode):
        raise damaged(path, "düz bir dosya değil; bağlantılar izlenmez")
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | _CAUTIOUS))


def damaged(path: str | Path, reason: str) -> ValueError:
    return ValueError(f"{path} bozuk: {reason}. Dizini yedeğinden alın ya da yeniden kurun")
