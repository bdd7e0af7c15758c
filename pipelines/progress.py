"""Live progress on standard error: a bar on a terminal, plain lines in a log."""

import shutil
import sys
import time
from collections.abc import Callable

_BAR_WIDTH = 24
_TERMINAL_SECONDS, _LOG_SECONDS = 0.25, 30
_FIRST_LINE_SECONDS = 2


class Progress:
    """`count` gives the files finished so far. It may be slow, so it is asked sparingly."""

    def __init__(self, total: int, count: Callable[[], int]) -> None:
        self._total, self._count = total, count
        self._terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._next = self._started + (0 if self._terminal else _FIRST_LINE_SECONDS)

    def tick(self) -> None:
        asked = time.monotonic()
        if asked < self._next:
            return
        self._show(self._count())
        now = time.monotonic()
        # A log gets lines often at first, and then ever less so.
        pause = _TERMINAL_SECONDS if self._terminal else min(now - self._started, _LOG_SECONDS)
        self._next = now + max(pause, 50 * (now - asked))

    def close(self) -> None:
        if self._terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _show(self, done: int) -> None:
        line = progress_line(done, self._total, time.monotonic() - self._started)
        if self._terminal:
            filled = _BAR_WIDTH * done // max(self._total, 1)
            line = f"[{'#' * filled:<{_BAR_WIDTH}}] {line}"
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{line[:width]}\x1b[K", end="", file=sys.stderr, flush=True)
        elif done:
            print(line, file=sys.stderr, flush=True)


def progress_line(done: int, total: int, seconds: float) -> str:
    line = f"{done:,} of {total:,} files"
    if not done or seconds <= 0:
        return line
    rate = done / seconds
    return f"{line}, {rate:,.1f} a second, about {duration((total - done) / rate)} left"


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
