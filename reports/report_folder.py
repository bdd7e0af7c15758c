"""The report's folder, and the parts in which its lists are stored.

A page that is opened from disk may not fetch data, but it may load scripts. So each part of a
list is a script, loaded when a page of the list or a search gets to it.
"""

import json
import re
from collections import Counter

from litsift.articles.errors import UsageError
from litsift.store.rows import Row
from litsift.store.storage import absolute, storage_for

ITEMS_A_PART = 1000
GENERATOR = '<meta name="generator" content="litsift">'
_OUR_FILE = re.compile(r"(?:parts/[a-z]+-\d+\.js|crops/[0-9a-f]{16}\.(?:png|pdf))")


class ReportFolder:
    def __init__(self, location: str) -> None:
        self.location = absolute(location)
        self._storage = storage_for(self.location)
        self._written: set[str] = set()
        index = f"{self.location}/index.html"
        if self._storage.stat(self.location):
            raise UsageError(f"{location} is a file. The report is a folder: give --to one.")
        if self._storage.stat(index) and GENERATOR.encode() not in self._storage.read(index):
            raise UsageError(f"{location} has an index.html of its own. Give --to a new folder.")

    def write(self, name: str, data: bytes) -> None:
        if name not in self._written:
            self._storage.write(f"{self.location}/{name}", data)
            self._written.add(name)

    def remove_leftovers(self) -> None:
        """Of an earlier report in the same place."""
        for subfolder in ("parts", "crops"):
            for entry in list(self._storage.walk(f"{self.location}/{subfolder}")):
                name = entry.location.removeprefix(f"{self.location}/")
                if _OUR_FILE.fullmatch(name) and name not in self._written:
                    self._storage.delete(entry.location)


class PartWriter:
    """Writes items, which come in order of source, as the parts of one list."""

    def __init__(self, folder: ReportFolder, name: str) -> None:
        self._folder, self._name = folder, name
        self._items: list[Row] = []
        self._parts: list[Row] = []

    def add(self, item: Row) -> None:
        self._items.append(item)
        if len(self._items) == ITEMS_A_PART:
            self._flush()

    def finish(self) -> list[Row]:
        """What each part holds, so that a filter can pass over those that cannot match."""
        self._flush()
        return self._parts

    def _flush(self) -> None:
        items, self._items = self._items, []
        if not items:
            return
        name = f"{self._name}-{len(self._parts)}"
        # Browsers parse a JSON string faster than the same data as a literal.
        content = json.dumps(json.dumps(items, separators=(",", ":")))
        self._folder.write(f"parts/{name}.js", f'receivePart("{name}", {content});\n'.encode())
        tags = Counter(f"{key}:{value}" for item in items for key, value in item["tags"].items())
        ends = {"first": items[0]["source"], "last": items[-1]["source"]}
        self._parts.append({"name": name, "count": len(items), "tags": tags, **ends})
