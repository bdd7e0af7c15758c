"""Lets one run at a time write to an output folder.

A command holds the folder through a lock. A Dataflow job outlives its command, and holds the
folder through its run's record, for as long as Dataflow says that it runs.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from litsift.store.disk_lock import DiskLock
from litsift.store.endings import close, fate
from litsift.store.holder import InUseError
from litsift.store.output import OutputFolder
from litsift.store.runs import Tally, latest_record, record_location
from litsift.store.storage import is_remote


class Lock(Protocol):
    def acquire(self, command: str) -> None:
        """Raises `InUseError`, which names the holder."""

    def confirm(self) -> None:
        """Raises `LitsiftError` if the lock was lost. It is cheap."""

    def release(self) -> None: ...

    def holder(self) -> str | None: ...


@contextmanager
def hold(folder: OutputFolder, command: str) -> Iterator[Lock]:
    """Take the folder, and end the record of a run that could not do so itself."""
    lock = _lock(folder)
    lock.acquire(command)
    try:
        _close_last_run(folder)
        yield lock
    finally:
        lock.release()


def holder(folder: OutputFolder) -> str | None:
    """The command that holds the folder now, in words."""
    return _lock(folder).holder()


def _lock(folder: OutputFolder) -> Lock:
    if not is_remote(folder.location):
        return DiskLock(folder)
    from litsift.store.bucket_lock import BucketLock

    return BucketLock(folder)


def _close_last_run(folder: OutputFolder) -> None:
    record = latest_record(folder)
    if not record or record.state != "running":
        return
    record = fate(folder, record)
    if record.state != "running":
        close(folder, Tally(folder, record).refreshed())
    elif record.dataflow and record.dataflow.id:
        raise InUseError(folder.location, str(record.dataflow), "Wait for it to end, or cancel it.")
    else:
        remedy = f"Launch it from its template, or delete {record_location(folder, record.run)}."
        raise InUseError(folder.location, str(record.dataflow), remedy)
