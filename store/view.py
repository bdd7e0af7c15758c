"""The current view: each source once, with its newest result, in order of source."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime

from litsift.articles.errors import LitsiftError, UsageError
from litsift.store.duplicates import Originals
from litsift.store.jsonl import read_rows
from litsift.store.ledger import current_documents
from litsift.store.output import OutputFolder, open_output
from litsift.store.read_ahead import read_ahead
from litsift.store.rows import Row, Table
from litsift.store.runs import run_numbers


def current_view(
    folder: str, table: Table, *, run: int | None = None, since: datetime | None = None
) -> Iterator[Row]:
    """The current rows of a table. This is safe while a run is writing.

    Args:
        folder: What `litsift run` had as `--output`.
        table: "documents", "sentences" or "comments".
        run: Only what this run added; -1 is the latest run.
        since: Only what was processed at or after this time (local time, if it has no zone).
    """
    output = open_output(folder)
    documents = _documents(output, _resolved(output, run), since and since.astimezone())
    rows = documents if table == "documents" else _findings(output, table, documents)
    return map(_without_attempt, rows)


def _resolved(output: OutputFolder, run: int | None) -> int | None:
    if run is None:
        return None
    latest = max(run_numbers(output), default=0)
    if run != -1 and not 1 <= run <= latest:
        raise UsageError(f"{output.location} has no run {run}. Its latest run is {latest}.")
    return latest if run == -1 else run


def _documents(output: OutputFolder, run: int | None, since: datetime | None) -> Iterator[Row]:
    originals = Originals()
    for row in _by_source(row for _, rows in current_documents(output) for row in rows):
        row["duplicate_of"] = originals.original_of(row)
        if run in (None, row["run"]) and (
            since is None or datetime.fromisoformat(row["processed_at"]) >= since
        ):
            yield row


def _findings(output: OutputFolder, table: Table, documents: Iterable[Row]) -> Iterator[Row]:
    current: dict[str, tuple[str, str | None]] = {}
    promised: dict[str, str] = {}
    for document in documents:
        current[document["source"]] = document["attempt"], document["duplicate_of"]
        if document["hits" if table == "sentences" else "links"]:
            promised[document["attempt"]] = document["source"]
    attempts = {attempt for attempt, _ in current.values()}
    shards = [shard for shard in output.shards(table) if shard.attempt in attempts]
    if lost := promised.keys() - {shard.attempt for shard in shards}:
        attempt = min(lost)
        raise LitsiftError(
            f"The {table} shard *-{attempt}.jsonl, with the rows of {promised[attempt]}, is missing"
            f" from {output.location}. Restore it, or run again into a new folder."
        )
    yield from _by_source(
        row | {"duplicate_of": current[row["source"]][1]}
        for rows in read_ahead(read_rows, [shard.location for shard in shards])
        for row in rows
        if row["source"] in current and current[row["source"]][0] == row["attempt"]
    )


def _by_source(rows: Iterable[Row]) -> Iterator[Row]:
    """A stable sort in flat memory: SQLite spills to a temporary file."""
    try:
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE rows (source BLOB, row TEXT)")
            database.executemany(
                "INSERT INTO rows VALUES (?, ?)",
                ((row["source"].encode("utf-8", "surrogatepass"), json.dumps(row)) for row in rows),
            )
            database.execute("CREATE INDEX by_source ON rows (source)")
            for (row,) in database.execute("SELECT row FROM rows ORDER BY source, rowid"):
                yield json.loads(row)
    except sqlite3.OperationalError as error:
        raise LitsiftError(
            f"Sorting the rows failed: {error}. Point TMPDIR at a disk with more room."
        ) from error


def _without_attempt(row: Row) -> Row:
    del row["attempt"]
    return row
