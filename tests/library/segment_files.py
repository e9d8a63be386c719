"""Reads and forges a saved folder from the format's page alone, without erisim."""

import hashlib
import json
import struct
import sys
import zlib
from itertools import accumulate

from msgspec import msgpack

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


RAW = {"vectors", "bucket centres", "records dictionary"}


def manifest(folder):
    return json.loads((folder / "erisim.json").read_bytes())


def path_of(folder, entry):
    return folder / f"{entry['sha256'][:32]}.{entry['kind']}"


def sections(folder, number=0):
    """Each section's width and its blocks: how many items, and their bytes uncompressed."""
    segment = manifest(folder)["segments"][number]
    data, (size, crc) = path_of(folder, segment["file"]).read_bytes(), segment["seal"]
    assert zlib.crc32(data[-size:]) == crc
    found, covered = {}, size
    for name, (offset, middle, end, crc, total, width) in msgpack.decode(data[-size:]).items():
        table = data[middle:end]
        assert zlib.crc32(table) == crc
        blocks, counted, start = [], 0, 0
        for count, stop, crc in struct.iter_unpack("<3q", table):
            block = data[offset + start : offset + stop]
            assert zlib.crc32(block) == crc
            own = block if name in RAW else zstd.decompress(block, _dictionary(found, name))
            blocks.append((count - counted, own))
            counted, start = count, stop
        assert (counted, offset + start) == (total, middle)
        found[name], covered = (width, blocks), covered + end - offset
    assert covered == len(data)
    return found


def _dictionary(sections, name):
    own = sections.get(f"{name} dictionary")
    return own and zstd.ZstdDict(own[1][0][1])


def items(section):
    return [item for _, block in section[1] for item in msgpack.decode(block)]


def numbers(section, rising=False):
    (width, blocks), found = section, []
    for count, block in blocks:
        own = [int.from_bytes(block[at::count], "little") for at in range(count)]
        found += [each % 256**width for each in accumulate(own)] if rising else own
    return found


def everything(folder):
    """All the bytes that someone who copied the folder could get out of it."""
    segments = manifest(folder)["segments"]
    named = {path_of(folder, each["file"]) for each in segments}
    assert set(folder.glob("*.segment")) == named
    inside = (sections(folder, number).items() for number in range(len(segments)))
    expanded = [name.encode() + b for own in inside for name, (_, all_) in own for _, b in all_]
    return b"\n".join([*expanded, *(path.read_bytes() for path in folder.iterdir())])


def rewrite(folder, change):
    """Changes the manifest so that its checksum still fits."""
    content = manifest(folder)
    del content["checksum"]
    change(content)
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    content["checksum"] = hashlib.sha256(canonical.encode()).hexdigest()
    (folder / "erisim.json").write_text(json.dumps(content))


def forge(folder, changed):
    """Writes the first segment anew with these sections, and returns the name that it gets."""
    data, contents = b"", {}
    for name, (width, blocks) in changed.items():
        offset, table, counted = len(data), b"", 0
        for count, block in blocks:
            data += (stored := block if name in RAW else zstd.compress(block))
            counted += count
            table += struct.pack("<3q", counted, len(data) - offset, zlib.crc32(stored))
        contents[name] = offset, len(data), len(data + table), zlib.crc32(table), counted, width
        data += table
    data += (last := msgpack.encode(contents))
    entry = {"kind": "segment", "sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
    path_of(folder, entry).write_bytes(data)
    seal = len(last), zlib.crc32(last)
    rewrite(folder, lambda content: content["segments"][0].update(file=entry, seal=seal))
    return path_of(folder, entry).name
