"""A bucket's lock: an object that its holder keeps renewing, and that lapses if it does not.

Every write names the generation that it replaces, so of several rivals exactly one succeeds.
"""

import contextlib
import json
import threading
import time
import uuid

from litsift.articles.errors import LitsiftError
from litsift.store.bucket import ABSENT, buckets
from litsift.store.holder import InUseError, described, has_died, this_process
from litsift.store.jsonl import json_line
from litsift.store.output import OutputFolder
from litsift.store.rows import Row

_RENEW_SECONDS = 20
_LAPSE_SECONDS = 120  # allows for failed renewals, and for clocks that differ by a minute


class BucketLock:
    def __init__(self, folder: OutputFolder) -> None:
        self._folder, self._location, self._buckets = folder, folder.path("lock.json"), buckets()
        self._who: Row = {}
        self._writer = uuid.uuid4().hex
        self._generation: int | None = None  # None while we do not hold it
        self._renewed = 0.0  # by the wall clock, which goes on while a laptop sleeps
        self._one_write = threading.Lock()
        self._released = threading.Event()
        self._renewer = threading.Thread(target=self._keep, name="litsift-lock", daemon=True)

    def acquire(self, command: str) -> None:
        self._who = this_process(command)
        while self._generation is None:
            generation, holder = self._present()
            if holder:
                remedy = (
                    "Wait for it to end, or choose another output folder. If it was killed, its"
                    f" lock lapses within {_LAPSE_SECONDS} seconds."
                )
                raise InUseError(self._folder.location, holder, remedy)
            self._write(generation)
        self._renewer.start()

    def confirm(self) -> None:
        with self._one_write:
            if self._generation is not None and time.time() - self._renewed >= _RENEW_SECONDS:
                self._write(self._generation)
        if self._generation is None:
            raise LitsiftError(
                f"Another command took over {self._folder.location} while this one was suspended"
                " or cut off. Wait for it to end."
            )

    def release(self) -> None:
        self._released.set()
        self._renewer.join()
        if self._generation is not None:
            with contextlib.suppress(OSError):  # then it lapses
                self._buckets.delete(self._location, self._generation)

    def holder(self) -> str | None:
        return self._present()[1]

    def _present(self) -> tuple[int, str | None]:
        """The generation, and the holder if there is a live one."""
        with contextlib.suppress(FileNotFoundError):
            if entry := self._buckets.stat(self._location):
                who = json.loads(self._buckets.read(self._location))
                # A note without a time was copied here with a folder from a disk.
                free = time.time() > who.get("lapses", 0) or has_died(who)
                return int(entry.stamp), None if free else described(who)
        return ABSENT, None

    def _write(self, generation: int) -> None:
        moment = time.time()
        note = json_line(self._who | {"lapses": moment + _LAPSE_SECONDS})
        self._generation = self._buckets.write_if(self._location, note, generation, self._writer)
        self._renewed = moment

    def _keep(self) -> None:
        while not self._released.wait(_RENEW_SECONDS / 4):
            # The holder meets the same fault when it confirms.
            with contextlib.suppress(OSError, LitsiftError):
                self.confirm()
