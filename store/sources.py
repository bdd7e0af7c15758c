"""Fetches an input's bytes: from a disk, a bucket or the inside of an archive."""

import io
import zlib
from collections import OrderedDict
from functools import lru_cache
from typing import IO

from litsift.articles.errors import DocumentError
from litsift.store.archive_listing import checksum_stamp, list_archive
from litsift.store.archives import DAMAGE, GZIP_MARK, Archive, gunzip
from litsift.store.items import Item
from litsift.store.limits import Limits, too_large
from litsift.store.names import is_archive
from litsift.store.seek_index import open_indexed
from litsift.store.storage import Entry, storage_for

_OPEN_ARCHIVES = 2  # an article's editions may lie in a baseline and in an increment


class Fetcher:
    """Keeps archives open between calls, so that a worker passes through each only once."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open: OrderedDict[str, tuple[IO[bytes], Archive]] = OrderedDict()

    def fetch(self, item: Item) -> bytes:
        """Raises `DocumentError` for a fault of the file, and `OSError` for one that may pass."""
        limits = self._limits
        if item.size > limits.max_bytes:
            raise DocumentError("too_large", too_large("The file", "--max-bytes", limits.max_bytes))
        data = self._member(item) if item.route else storage_for(item.source).read(item.source)
        if data.startswith(GZIP_MARK):
            data = _expanded(data, limits.max_expanded_bytes)
        if data[257:262] == b"ustar":
            raise DocumentError("unsupported", "It is an archive. Name it .tar or .tar.gz.")
        return data

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1][0].close()

    def _member(self, item: Item) -> bytes:
        try:
            data = self._archive(item).read(*item.route[0])
            for step in item.route[1:]:
                data = Archive(io.BytesIO(data), self._limits.max_expanded_bytes).read(*step)
        except NotImplementedError as error:
            reason = f"The archive packs it in a way that we cannot read ({error}). Unpack it."
            raise DocumentError("unsupported", reason) from error
        except RuntimeError as error:
            reason = "The archive has a password. Unpack it, and give the folder."
            raise DocumentError("encrypted", reason) from error
        except (KeyError, *DAMAGE) as error:
            self.close()
            # An archive with an index was whole when it was listed, so its faults may pass too.
            if isinstance(error, OSError) and (error.errno or item.seek_index):
                raise
            reason = f"It is damaged inside its archive ({error}). Download the archive again."
            raise DocumentError("unreadable", reason) from error
        if not item.stamp.startswith(checksum_stamp(zlib.crc32(data))):
            self.close()
            raise OSError("its archive changed during the run")
        return data

    def _archive(self, item: Item) -> Archive:
        if item.archive not in self._open:
            if len(self._open) == _OPEN_ARCHIVES:
                self._open.popitem(last=False)[1][0].close()
            stream: IO[bytes] = storage_for(item.archive).open(item.archive)
            content = stream
            if item.seek_index:
                content = open_indexed(stream, storage_for(item.seek_index).read(item.seek_index))
            self._open[item.archive] = stream, Archive(content, self._limits.max_expanded_bytes)
        self._open.move_to_end(item.archive)
        return self._open[item.archive][1]


def read_source(source: str) -> bytes:
    """The content behind a row's `source`. Raises `OSError` or `DocumentError` when it is gone."""
    if entry := storage_for(source).stat(source):
        return Fetcher(Limits()).fetch(Item(source, entry.size))
    parts = source.split("/")
    for end in range(1, len(parts)):
        location = "/".join(parts[:end])
        if is_archive(location) and (entry := storage_for(location).stat(location)):
            members, fetcher = _browsed(entry)
            if source in members:
                return fetcher.fetch(members[source])
    raise FileNotFoundError(f"{source} is no longer there")


@lru_cache(maxsize=1)
def _browsed(archive: Entry) -> tuple[dict[str, Item], Fetcher]:
    with storage_for(archive.location).open(archive.location) as stream:
        items = list_archive(stream, Item(archive.location), Limits()).items
    return {item.source: item for item in items}, Fetcher(Limits())


def _expanded(data: bytes, most_bytes: int) -> bytes:
    try:
        content = gunzip(data, most_bytes)
    except DAMAGE as error:
        reason = f"The compressed file is damaged ({error}). Download it again."
        raise DocumentError("unreadable", reason) from error
    if content is None:
        reason = too_large("Unpacked, the file", "--max-expanded-bytes", most_bytes)
        raise DocumentError("too_large", reason)
    return content
