"""Zip and tar archives as streams: their members in order, or one member by its position."""

import bz2
import calendar
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, NamedTuple, cast

from litsift.store import zip_salvage

GZIP_MARK = b"\x1f\x8b"
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)
_CHUNK = 1 << 20


class Member(NamedTuple):
    """A file in an archive. Its content must be taken before the next member is."""

    name: str
    start: int
    size: int
    modified: int
    content: Callable[[], Iterator[bytes]]
    crc: int | None = None  # where the archive records one


class ChecksumError(OSError):
    """The archive unpacks, but to other bytes than were packed. Any member may be wrong."""


class Archive:
    """Reading members in rising order of position never goes back in a compressed stream."""

    def __init__(self, stream: IO[bytes], most_bytes: int) -> None:
        mark = stream.read(6)
        stream.seek(0)
        self._is_zip = mark.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        self._stream = _decompressed(stream, mark)
        self._most_bytes = most_bytes
        self._zip = _zip_directory(stream) if self._is_zip else None
        self._zip_entries = {e.header_offset: e for e in self._zip.infolist()} if self._zip else {}

    def members(self) -> Iterator[Member]:
        """Raises one of `DAMAGE` on reaching a fault, after the members that precede it."""
        if self._zip:
            return self._zip_members()
        return self._salvaged_members() if self._is_zip else self._tar_members()

    def read(self, start: int, size: int) -> bytes:
        if self._zip:
            return self._zip.read(self._zip_entries[start])
        if self._is_zip:
            member = zip_salvage.member_at(self._stream, start, self._most_bytes)
            return member.data if member else b""
        self._stream.seek(start)
        return self._stream.read(size)

    def _zip_members(self) -> Iterator[Member]:
        for start, entry in self._zip_entries.items():
            if not entry.is_dir():
                year, month, *rest = entry.date_time
                modified = calendar.timegm((year, min(max(month, 1), 12), *rest))
                content = partial(self._whole, start, entry.file_size)
                yield Member(entry.filename, start, entry.file_size, modified, content, entry.CRC)

    def _salvaged_members(self) -> Iterator[Member]:
        for name, start, data in zip_salvage.salvage(self._stream, self._most_bytes):
            if not name.endswith("/"):
                yield Member(name, start, len(data), 0, [data].__iter__, zlib.crc32(data))
        raise zipfile.BadZipFile("its directory is missing")

    def _whole(self, start: int, size: int) -> Iterator[bytes]:
        yield self.read(start, size)

    def _tar_members(self) -> Iterator[Member]:
        stream = _Watched(self._stream)
        with tarfile.TarFile(fileobj=cast(IO[bytes], stream)) as tar:
            while entry := tar.next():
                vars(tar)["members"].clear()  # or every header would stay in memory
                if entry.isfile():
                    content = partial(self._chunks, entry.offset_data, entry.size)
                    yield Member(
                        entry.name, entry.offset_data, entry.size, int(entry.mtime), content
                    )
        # tarfile takes a cut or garbled header for the end of the archive.
        if stream.last_read != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError("it breaks off before its end mark")
        self._check_remainder()

    def _chunks(self, start: int, size: int) -> Iterator[bytes]:
        self._stream.seek(start)
        while size:
            chunk = self._stream.read(min(size, _CHUNK))
            if not chunk:
                raise EOFError("it ends inside a file")
            size -= len(chunk)
            yield chunk

    def _check_remainder(self) -> None:
        try:
            while chunk := self._stream.read(_CHUNK):
                if chunk.strip(b"\0"):
                    raise tarfile.ReadError("there is more data after its end mark")
        except gzip.BadGzipFile as error:
            if "CRC" in str(error):
                raise ChecksumError("its checksum is wrong") from error
            raise


class _Watched:
    """A stream that remembers what was last read from it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._read, self.seek, self.tell = stream.read, stream.seek, stream.tell
        self.last_read = b""

    def read(self, size: int) -> bytes:
        self.last_read = self._read(size)
        return self.last_read


def gunzip(data: bytes, most_bytes: int) -> bytes | None:
    """None when the content is larger than `most_bytes`."""
    content = io.BytesIO()
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        while chunk := stream.read(_CHUNK):
            content.write(chunk)
            if content.tell() > most_bytes:
                return None
    return content.getvalue()


def _decompressed(stream: IO[bytes], mark: bytes) -> IO[bytes]:
    if mark.startswith(GZIP_MARK):
        return cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
    if mark.startswith(b"BZh"):
        return bz2.BZ2File(stream)
    if mark.startswith(b"\xfd7zXZ"):
        return lzma.LZMAFile(stream)
    return stream


def _zip_directory(stream: IO[bytes]) -> zipfile.ZipFile | None:
    try:
        directory = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return None
    # A cut can expose the directory of a zip stored inside, which lists only that one's files.
    first = min((entry.header_offset for entry in directory.infolist()), default=0)
    return directory if first == 0 else None
