"""Parses in a long-lived child process, so that a hang, crash or memory blow-up costs one file."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from typing import IO, cast

import psutil

from litsift.articles.draft import Draft
from litsift.articles.errors import DocumentError, LitsiftError
from litsift.articles.options import ReadOptions

_WATCH_SECONDS = 0.05
_READS_BETWEEN_CHECKS = 20
_BLOATED_BYTES = 300_000_000  # C libraries keep what they once needed


class IsolatedParser:
    """Use it from the thread that made it: on Linux the child ends with that thread."""

    def __init__(self, options: ReadOptions, timeout: float, max_memory: int) -> None:
        self._options, self._timeout, self._max_memory = options, timeout, max_memory
        self._child: _Child | None = None

    def read(self, data: bytes) -> list[Draft]:
        """As `read_drafts`; a breach of the limits or a crash is a `DocumentError` too."""
        try:
            return self._attempt(data)
        except _CrashError:
            pass  # Something outside may have killed the child, so the file gets a second one.
        try:
            return self._attempt(data)
        except _CrashError as crash:
            raise DocumentError(
                "unreadable",
                f"The parser crashed on it twice ({crash}). Save or download the file again.",
            ) from None

    def close(self) -> None:
        if self._child:
            self._child.stop()
            self._child = None

    def _attempt(self, data: bytes) -> list[Draft]:
        child = self._child = self._child or _Child(self._timeout, self._max_memory)
        try:
            answer = child.ask((data, self._options, self._timeout))
        except BaseException:
            self.close()
            raise
        if isinstance(answer, MemoryError) or child.is_worn():
            self.close()
        if isinstance(answer, MemoryError):
            raise _out_of_memory(self._max_memory)
        if isinstance(answer, LitsiftError):
            raise answer
        return cast(list[Draft], answer)


class _CrashError(Exception):
    pass


class _Child:
    """The process, and a thread that kills it when a request breaks a limit."""

    def __init__(self, timeout: float, max_memory: int) -> None:
        self._timeout, self._max_memory = timeout, max_memory
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "litsift.articles.parser_child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=child_environment(),
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._stopped = threading.Event()
        self._asked_at: float | None = None
        self._breach: DocumentError | None = None
        self._requests_served = 0
        self._was_slow = False
        try:
            self._handle = psutil.Process(self._process.pid)
            pickle.load(self._answers)
        except (EOFError, psutil.Error):
            self.stop()
            raise LitsiftError(
                f"The parser process does not start. Run '{sys.executable} -m"
                " litsift.articles.parser_child' to see why."
            ) from None
        threading.Thread(target=self._watch, name="litsift-parser-watch", daemon=True).start()

    def ask(self, request: object) -> object:
        self._asked_at = time.monotonic()
        self._requests_served += 1
        try:
            pickle.dump(request, self._requests, pickle.HIGHEST_PROTOCOL)
            self._requests.flush()
            return pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._kill()
            raise self._breach or _CrashError(ending(self._process.wait())) from None
        finally:
            self._asked_at = None

    def is_worn(self) -> bool:
        """Whether the next file might be blamed for memory that earlier ones took."""
        if self._breach:
            return True
        if not self._was_slow and self._requests_served % _READS_BETWEEN_CHECKS:
            return False
        self._was_slow = False
        return self._memory() > min(_BLOATED_BYTES, self._max_memory // 2)

    def stop(self) -> None:
        self._stopped.set()
        self._kill()
        self._process.wait()
        for pipe in (self._requests, self._answers):
            with contextlib.suppress(OSError):
                pipe.close()

    def _watch(self) -> None:
        while not self._stopped.wait(_WATCH_SECONDS):
            asked_at = self._asked_at
            if asked_at is None or time.monotonic() - asked_at < _WATCH_SECONDS:
                continue
            self._was_slow = True
            if self._memory() > self._max_memory:
                self._breach = _out_of_memory(self._max_memory)
            elif time.monotonic() - asked_at > self._timeout:
                reason = f"Parsing took over {self._timeout:g} seconds. Raise --timeout to read it."
                self._breach = DocumentError("timeout", reason)
            else:
                continue
            self._kill()
            return

    def _memory(self) -> int:
        try:
            return self._handle.memory_info().rss
        except psutil.Error:
            return 0

    def _kill(self) -> None:
        if self._process.poll() is None:
            kill_descendants(self._process.pid)  # such as Tesseract
            self._process.kill()


def child_environment() -> dict[str, str]:
    """For a Python child that imports what we import, and keeps to one core."""
    one_thread = {"OMP_NUM_THREADS": "1", "OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}
    return one_thread | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}


def kill_descendants(pid: int) -> None:
    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()


def ending(code: int) -> str:
    """A process's return code in words."""
    return f"signal {-code}, {signal.strsignal(-code)}" if code < 0 else f"exit code {code}"


def _out_of_memory(limit: int) -> DocumentError:
    reason = f"Parsing needed over {limit:,} bytes of memory. Raise --max-memory to read it."
    return DocumentError("too_large", reason)
