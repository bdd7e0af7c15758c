"""The documents shards are the ledger: a source's newest row says what was done with it."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

from litsift.store.jsonl import read_rows
from litsift.store.output import OutputFolder, Shard
from litsift.store.read_ahead import read_ahead
from litsift.store.rows import Row


class LedgerEntry(NamedTuple):
    size: int
    stamp: str
    recipe: str
    status: str
    wants_ocr: bool


def is_failure(status: str) -> bool:
    return status not in ("ok", "skipped")


def current_documents(folder: OutputFolder) -> Iterator[tuple[Shard, list[Row]]]:
    """Every documents shard, newest first, with those of its rows that nothing supersedes."""
    seen: set[str] = set()
    shards = folder.shards("documents")[::-1]
    contents = read_ahead(_rows_if_any, [shard.location for shard in shards])
    for shard, rows in zip(shards, contents, strict=True):
        current = [row for row in rows if row["source"] not in seen]
        seen.update(row["source"] for row in current)
        yield shard, current


def read_ledger(folder: OutputFolder) -> dict[str, LedgerEntry]:
    return {
        row["source"]: LedgerEntry(
            row["size"],
            row["stamp"],
            sys.intern(row["recipe"]),
            sys.intern(row["status"]),
            row["status"] == "no_text" or any("--ocr" in warning for warning in row["warnings"]),
        )
        for _, rows in current_documents(folder)
        for row in rows
    }


def _rows_if_any(location: str) -> list[Row]:
    try:
        return read_rows(location)
    except FileNotFoundError:
        return []  # compaction may remove a shard at any time, but only one without current rows
