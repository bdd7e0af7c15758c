"""The output folder: its format version, and where everything lies in it."""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from litsift.articles.errors import UsageError
from litsift.store.jsonl import json_line
from litsift.store.rows import Table
from litsift.store.storage import Storage, absolute, storage_for

FORMAT_VERSION = 1
_MARKER = "litsift.json"
_SHARD = re.compile(r"/run-(\d+)/batch-(\d+)(?:-([0-9a-f]+))?\.jsonl$")


class Shard(NamedTuple):
    run: int
    batch: int
    attempt: str  # empty for a documents shard, which has one name whoever writes it
    location: str


@dataclass(frozen=True)
class OutputFolder:
    location: str

    @property
    def storage(self) -> Storage:
        return storage_for(self.location)

    def path(self, name: str) -> str:
        return f"{self.location}/{name}"

    def shard(self, table: Table, run: int, batch: int, attempt: str = "") -> str:
        suffix = f"-{attempt}" if attempt else ""
        return self.path(f"{table}/run-{run:06d}/batch-{batch:06d}{suffix}.jsonl")

    def shards(self, table: Table, run: int | None = None) -> list[Shard]:
        """Oldest first."""
        folder = self.path(table if run is None else f"{table}/run-{run:06d}")
        matches = (_SHARD.search(entry.location) for entry in self.storage.walk(folder))
        return sorted(Shard(int(m[1]), int(m[2]), m[3] or "", m.string) for m in matches if m)

    def exists(self) -> bool:
        """Whether a run has used the folder. Raises `UsageError` for a format we cannot read."""
        marker = self.path(_MARKER)
        if self.storage.stat(self.location):
            raise UsageError(f"{self.location} is a file. Give a folder for the output.")
        if not self.storage.stat(marker):
            return False
        try:
            version = int(json.loads(self.storage.read(marker))["format_version"])
        except (ValueError, LookupError, TypeError) as error:
            raise UsageError(f"{marker} is damaged. Restore it from a backup.") from error
        if version > FORMAT_VERSION:
            raise UsageError(
                f"{self.location} has output format {version}, and this litsift reads up to"
                f" {FORMAT_VERSION}. Upgrade litsift."
            )
        return True

    def create(self) -> None:
        if not self.exists():
            try:
                self.storage.create(
                    self.path(_MARKER), json_line({"format_version": FORMAT_VERSION})
                )
            except OSError as error:
                raise UsageError(
                    f"Cannot write to {self.location}: {error.strerror or error}."
                    " Choose another --output."
                ) from error


def open_output(location: str) -> OutputFolder:
    """An output folder that a run has made."""
    folder = OutputFolder(absolute(location))
    if not folder.exists():
        raise UsageError(
            f"{location} is not a litsift output folder: it has no {_MARKER}."
            " Give the folder that 'litsift run' had as --output."
        )
    return folder
