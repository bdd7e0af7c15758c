"""Remembers what each archive holds, so that an unchanged one is never opened for planning."""

import hashlib
import json
import time
import uuid
from typing import Any

from litsift.store.archive_listing import Contents, list_archive
from litsift.store.items import Item
from litsift.store.jsonl import json_line
from litsift.store.limits import Limits
from litsift.store.seek_index import build_index
from litsift.store.storage import storage_for

_LISTING, _INDEX = ".listing", ".gzidx"
_SAVE_EVERY_SECONDS = 10
_FEWEST_INDEXED_MEMBERS = 10  # an archive of one article is read in one go anyway


class ArchiveUnavailableError(Exception):
    """The disk or the network would not give the archive. That says nothing of its content."""


class Catalogue:
    """A cache in `folder`, which is safe to delete. Without a folder, nothing is remembered.

    A listing file has a line for each archive: a hash of its location, a hash of its state and
    its contents as JSON. Many archives share a file, as a dump may have one for each article.
    """

    def __init__(self, folder: str = "", *, writable: bool = False) -> None:
        self._folder, self._writable = folder, writable
        self._storage = storage_for(folder)
        self._files = [entry.location for entry in self._storage.walk(folder)] if folder else []
        self._indexes = {name for name in self._files if name.endswith(_INDEX)}
        self._known: dict[bytes, bytes] = {}
        for listing in sorted(name for name in self._files if name.endswith(_LISTING)):
            for line in self._storage.read(listing).splitlines(keepends=True):
                self._known[line.partition(b" ")[0]] = line
        self._unsaved: list[bytes] = []
        self._saved_at = time.monotonic()

    def contents(self, archive: Item, limits: Limits) -> Contents:
        place = _hash(archive.source)
        state = _hash(
            archive.source,
            archive.size,
            archive.stamp,
            limits.max_expanded_bytes,
            limits.max_archive_depth,
        )
        index = f"{self._folder}/{state}{_INDEX}"
        prefix = f"{place} {state} ".encode()
        line = self._known.pop(place.encode(), b"")
        if line.startswith(prefix):
            stored, ignored = json.loads(line[len(prefix) :])
            items = [_restored(fields, archive.source) for fields in stored]
        else:
            items, ignored = self._list(archive, limits, index)
            stored = [_shortened(item, archive.source) for item in items]
            self._unsaved.append(prefix + json_line([stored, ignored]))
            if time.monotonic() - self._saved_at > _SAVE_EVERY_SECONDS:
                self.save()
        if index in self._indexes:
            items = [item._replace(seek_index=index) for item in items]
        return Contents(items, ignored)

    def save(self) -> None:
        if self._unsaved and self._writable:
            name = f"{time.time_ns():020d}-{uuid.uuid4().hex[:8]}{_LISTING}"
            self._storage.write(f"{self._folder}/{name}", b"".join(self._unsaved))
        self._unsaved, self._saved_at = [], time.monotonic()

    def compact(self) -> None:
        """Keep the newest listing and index of each archive only."""
        self._unsaved = list(self._known.values())
        states = {line.split(b" ", 2)[1].decode() for line in self._unsaved}
        self.save()
        for location in self._files:
            name = location.rpartition("/")[2]
            if name.endswith((_LISTING, _INDEX)) and name.removesuffix(_INDEX) not in states:
                self._storage.delete(location)

    def _list(self, archive: Item, limits: Limits, index_location: str) -> Contents:
        try:
            with storage_for(archive.source).open(archive.source) as stream:
                contents = list_archive(stream, archive, limits)
                whole = all(item.source != archive.source for item in contents.items)
                wanted = self._writable and whole and len(contents.items) >= _FEWEST_INDEXED_MEMBERS
                index = build_index(stream, archive.size) if wanted else None
        except OSError as error:
            raise ArchiveUnavailableError(error.strerror or str(error)) from error
        if index:
            self._storage.write(index_location, index)
            self._indexes.add(index_location)
        return contents


def _hash(*parts: object) -> str:
    return hashlib.sha256(json_line(parts)).hexdigest()[:24]


def _shortened(item: Item, archive: str) -> list[object]:
    name = item.source.removeprefix(archive)
    return [name, item.size, item.stamp, item.status, item.reason, item.route, item.modified]


def _restored(fields: list[Any], archive: str) -> Item:
    name, size, stamp, status, reason, route, modified = fields
    steps = tuple(map(tuple, route))
    return Item(archive + name, size, stamp, status, reason, archive, steps, "", modified)
