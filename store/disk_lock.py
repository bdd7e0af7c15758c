"""A folder's lock. The operating system keeps it, so it always ends with its process."""

import json

from filelock import FileLock, Timeout

from litsift.store.holder import InUseError, described, this_process
from litsift.store.jsonl import json_line
from litsift.store.output import OutputFolder

_PATIENCE_SECONDS = 1  # `status` takes the lock for an instant, to see whether it is free


class DiskLock:
    def __init__(self, folder: OutputFolder) -> None:
        self._folder, self._note = folder, folder.path("lock.json")
        self._lock = FileLock(folder.path("lock"))

    def acquire(self, command: str) -> None:
        try:
            self._lock.acquire(timeout=_PATIENCE_SECONDS)
        except Timeout:
            raise InUseError(self._folder.location, self._described()) from None
        try:
            self._folder.storage.write(self._note, json_line(this_process(command)))
        except BaseException:
            self._lock.release()
            raise

    def confirm(self) -> None:
        """Nobody can take this lock away."""

    def release(self) -> None:
        self._folder.storage.delete(self._note)
        self._lock.release()

    def holder(self) -> str | None:
        if not self._folder.storage.stat(self._note):
            return None
        try:
            with self._lock.acquire(timeout=0):
                return None
        except (Timeout, PermissionError):
            return self._described()

    def _described(self) -> str:
        try:
            return described(json.loads(self._folder.storage.read(self._note)))
        except FileNotFoundError:
            return "another litsift process"
