"""Silme işaretleri dosyada nasıl durur? Her kayıt için bir bit."""

from collections.abc import Mapping
from io import BufferedReader

import numpy as np

from erisim.index.file.blocks import damaged
from erisim.index.folder.blobs import Blob
from erisim.support.arrays import Mask, packed_bits, unpacked_bits


def written_marks(live: Mask) -> bytes:
    return packed_bits(~live).tobytes()


def read_live(blob: Blob | None, files: Mapping[Blob, BufferedReader], count: int) -> Mask:
    if blob is None:
        return np.ones(count, np.bool_)
    if len(data := blob.read(files[blob])) != (count + 7) // 8:
        raise damaged(files[blob].name, "biçime uymuyor (silme işaretleri)")
    live = ~unpacked_bits(np.frombuffer(data, np.uint8), count)
    return live
