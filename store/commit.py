"""A batch is the unit of commit: of several attempts at it, exactly one counts, and whole."""

import uuid
from collections.abc import Mapping, Sequence

from litsift.store.documents import Batch
from litsift.store.job import Job
from litsift.store.jsonl import json_lines, read_rows
from litsift.store.output import OutputFolder
from litsift.store.read_ahead import read_ahead
from litsift.store.rows import Table
from litsift.store.tabulate import comment_rows, document_row, sentence_rows

FINDINGS: tuple[Table, ...] = ("sentences", "comments")
Rows = Sequence[Mapping[str, object]]


def is_committed(job: Job, number: int) -> bool:
    return job.folder.storage.stat(job.folder.shard("documents", job.run, number)) is not None


def commit_batch(job: Job, batch: Batch) -> bool:
    """False when another attempt got there first."""
    documents = batch.documents
    tables: dict[Table, Rows] = {
        "sentences": [row for document in documents for row in sentence_rows(document)],
        "comments": [row for document in documents for row in comment_rows(document)],
        "documents": [
            document_row(document, job.run, job.settings.recipe(document.status), job.topics)
            for document in documents
        ],
    }
    return commit_rows(job.folder, job.run, batch.number, tables)


def commit_rows(folder: OutputFolder, run: int, batch: int, tables: Mapping[Table, Rows]) -> bool:
    """Findings go under the attempt's own name; creating the documents shard makes them count."""
    # The letter keeps pandas from taking a name that happens to be all digits for a number.
    attempt = "a" + uuid.uuid4().hex[:15]

    def content(table: Table) -> bytes:
        return json_lines({**row, "attempt": attempt} for row in tables[table])

    for table in FINDINGS:
        if tables[table]:
            folder.storage.write(folder.shard(table, run, batch, attempt), content(table))
    return folder.storage.create(folder.shard("documents", run, batch), content("documents"))


def clear_orphans(folder: OutputFolder, run: int) -> None:
    """Delete the findings of a run's attempts that lost or were killed."""
    shards = [shard for table in FINDINGS for shard in folder.shards(table, run)]
    ledgers = {shard.batch: folder.shard("documents", run, shard.batch) for shard in shards}
    for batch in ledgers.keys() - {shard.batch for shard in folder.shards("documents", run)}:
        # Take the batch first, so that a worker that is somehow still alive cannot commit it
        # after its findings are gone.
        folder.storage.create(ledgers[batch], b"")
    committed = read_ahead(read_rows, list(ledgers.values()))
    winners = {row["attempt"] for rows in committed for row in rows}
    for shard in shards:
        if shard.attempt not in winners:
            folder.storage.delete(shard.location)
