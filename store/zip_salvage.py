"""Reads a zip from the front, for one whose directory at the end is cut off."""

import struct
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_SIGNATURE = b"PK\x03\x04"
_ENCRYPTED, _SIZES_FOLLOW, _UTF8_NAME = 0x1, 0x8, 0x800
_STORED, _DEFLATED = 0, 8
_LONGEST_DESCRIPTOR = 24


class Salvaged(NamedTuple):
    name: str
    start: int
    data: bytes


def salvage(stream: IO[bytes], most_bytes: int) -> Iterator[Salvaged]:
    """The whole members that precede the damage."""
    start = 0
    while member := member_at(stream, start, most_bytes):
        yield member
        end = stream.tell()
        gap = stream.read(_LONGEST_DESCRIPTOR + len(_SIGNATURE)).find(_SIGNATURE)
        if gap < 0:
            return
        start = end + gap


def member_at(stream: IO[bytes], start: int, most_bytes: int) -> Salvaged | None:
    """None unless the member is whole and matches its checksum. Leaves `stream` at its end."""
    stream.seek(start)
    header = stream.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    signature, flags, method, crc, _, size, name_size, extra_size = _HEADER.unpack(header)
    if signature != _SIGNATURE or flags & _ENCRYPTED or method not in (_STORED, _DEFLATED):
        return None
    name = stream.read(name_size).decode("utf-8" if flags & _UTF8_NAME else "cp437", "replace")
    stream.read(extra_size)
    data = _inflate(stream, most_bytes) if method else stream.read(min(size, most_bytes))
    if data is None:
        return None
    end = stream.tell()
    if flags & _SIZES_FOLLOW:
        crc = int.from_bytes(stream.read(8).removeprefix(b"PK\x07\x08")[:4], "little")
        stream.seek(end)
    return Salvaged(name, start, data) if zlib.crc32(data) == crc else None


def _inflate(stream: IO[bytes], most_bytes: int) -> bytes | None:
    inflater, data = zlib.decompressobj(-zlib.MAX_WBITS), bytearray()
    while not inflater.eof:
        chunk = stream.read(16384)
        if not chunk or len(data) > most_bytes:
            return None
        try:
            data += inflater.decompress(chunk)
        except zlib.error:
            return None
    stream.seek(-len(inflater.unused_data), 1)
    return bytes(data)
