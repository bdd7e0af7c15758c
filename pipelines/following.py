"""Follows a run from outside, as `status` does, and as `run` does once Dataflow has its job."""

import contextlib
import time
from dataclasses import replace

from litsift.articles.errors import LitsiftError
from litsift.pipelines.progress import Progress
from litsift.pipelines.terminal import say
from litsift.store import lock
from litsift.store.endings import fate
from litsift.store.output import OutputFolder
from litsift.store.runs import RunRecord, Tally, latest_record, load_record

_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 15


def present_state(folder: OutputFolder) -> tuple[str | None, RunRecord | None]:
    """Who holds the folder, and the latest run with its counts so far."""
    holder, record = lock.holder(folder), latest_record(folder)
    if not record or record.state != "running":
        return holder, record
    if holder := holder or lock.holder(folder):
        return holder, Tally(folder, record).refreshed()
    record = load_record(folder, record.run)  # it may have ended just now
    if record.state != "running":
        return None, record
    try:
        record = fate(folder, record)
    except LitsiftError as unanswered:
        record = replace(record, error=str(unanswered))
    if record.state == "running":
        return str(record.dataflow), Tally(folder, record).refreshed()
    return None, _ended(folder, record)


def wait_for_dataflow(folder: OutputFolder, record: RunRecord) -> RunRecord:
    tally, pause = Tally(folder, record), _FIRST_PAUSE
    try:
        with contextlib.closing(
            Progress(record.due, lambda: tally.refreshed().reached)
        ) as progress:
            while (record := fate(folder, record)).state == "running":
                progress.tick()
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
    except BaseException:
        say(f"The job goes on. Follow it with 'litsift status', or cancel {record.dataflow}.")
        raise
    return _ended(folder, record)


def _ended(folder: OutputFolder, record: RunRecord) -> RunRecord:
    """Taking the lock ends a detached run's record. If we cannot, the next command will."""
    if record.dataflow:
        with contextlib.suppress(LitsiftError, OSError), lock.hold(folder, "status"):
            return load_record(folder, record.run)
    return Tally(folder, record).refreshed()
