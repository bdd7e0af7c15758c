"""Removes what the current view no longer needs. It can be stopped at any point."""

import re
from collections.abc import Sequence

from litsift.store.batches import delete_batches
from litsift.store.catalogue import Catalogue
from litsift.store.commit import FINDINGS
from litsift.store.disk import UNFINISHED_SUFFIX
from litsift.store.jsonl import json_lines, read_rows
from litsift.store.ledger import current_documents
from litsift.store.output import OutputFolder
from litsift.store.rows import Row

_UNFINISHED = re.compile(rf"/\.[0-9a-f]{{32}}{re.escape(UNFINISHED_SUFFIX)}$")


def compact(folder: OutputFolder) -> int:
    """The number of rows removed. The caller holds the lock.

    Current rows never move, so an export can run meanwhile. Documents rows go first, because
    findings without one are invisible.
    """
    removed = 0
    attempts: dict[str, str] = {}
    for shard, current in current_documents(folder):
        attempts.update((row["source"], row["attempt"]) for row in current)
        removed += _keep(folder, shard.location, read_rows(shard.location), current)
    for table in FINDINGS:
        for shard in folder.shards(table):
            rows = read_rows(shard.location)
            current = [row for row in rows if attempts.get(row["source"]) == shard.attempt]
            removed += _keep(folder, shard.location, rows, current)
    Catalogue(folder.path("archives"), writable=True).compact()
    delete_batches(folder)
    for name in ("documents", *FINDINGS, "plans", "archives", "models"):
        for entry in folder.storage.walk(folder.path(name)):
            if _UNFINISHED.search(entry.location):
                folder.storage.delete(entry.location)
    return removed


def _keep(folder: OutputFolder, location: str, rows: Sequence[Row], current: Sequence[Row]) -> int:
    if not current:
        folder.storage.delete(location)
    elif len(current) < len(rows):
        folder.storage.write(location, json_lines(current))
    return len(rows) - len(current)
