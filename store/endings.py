"""Ends a run's record, also for a run whose own command is gone."""

from dataclasses import replace

from litsift.articles.errors import LitsiftError
from litsift.store.batches import delete_batches
from litsift.store.commit import clear_orphans
from litsift.store.output import OutputFolder
from litsift.store.runs import RunRecord, now, record_location, save_record


def close(folder: OutputFolder, record: RunRecord) -> RunRecord:
    """Tidy up after a record that has its final state and counts. The caller holds the lock."""
    if record.batches:
        clear_orphans(folder, record.run)
    delete_batches(folder)
    if record.state == "finished":
        # An unlisted older version counts only if a newer one did supersede it.
        record = replace(record, inputs=record.unchanged + record.known_bad + record.reached)
    record = replace(record, ended_at=record.ended_at or now())
    save_record(folder, record)
    return record


def batches_left(folder: OutputFolder, record: RunRecord) -> int:
    return record.batches - len(folder.shards("documents", record.run))


def fate(folder: OutputFolder, record: RunRecord) -> RunRecord:
    """What became of a run that says "running", while no command holds the lock for it."""
    if not record.dataflow:
        return replace(record, state="stopped", error="It was killed: run it again to go on.")
    from litsift.store.dataflow_jobs import NoAnswerError, as_dataflow_sees_it

    try:
        record = as_dataflow_sees_it(record, record.dataflow)
    except NoAnswerError as error:
        if batches_left(folder, record):
            raise LitsiftError(
                f"{error} Get the role roles/dataflow.viewer. Or, if the job has ended, delete"
                f" {record_location(folder, record.run)}."
            ) from error
        return replace(record, state="finished")
    if record.state == "running" and record.dataflow and record.dataflow.id:
        return record
    left = batches_left(folder, record)
    if not left:  # also when its template was launched under another name
        return replace(record, state="finished", error=None)
    if record.state == "finished":
        return replace(record, state="failed", error=f"The job left {left:,} batches not done.")
    return record
