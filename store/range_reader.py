"""A seekable stream over something that is fetched in ranges, at a high cost for each request."""

import errno
import io
from collections.abc import Callable

_SMALLEST_FETCH = 256 << 10
_LARGEST_FETCH = 16 << 20


class RangeReader(io.BufferedIOBase):
    """Fetches ever more while reading goes straight on, and little again after a jump.

    That suits both a pass through a tar and a pick from a zip. `fetch` takes a start and an end.
    """

    def __init__(self, size: int, fetch: Callable[[int, int], bytes]) -> None:
        self._size, self._fetch = size, fetch
        self._position = self._start = 0
        self._fetched = b""
        self._failure: OSError | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        origin = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}[whence]
        if origin + offset < 0:
            raise OSError("A seek went before the start of the file")
        self._position = origin + offset
        return self._position

    def read(self, size: int | None = -1, /) -> bytes:
        # zipfile takes a failed read for a damaged archive, and must not be allowed to go on.
        if self._failure:
            raise self._failure
        end = self._size if size is None or size < 0 else min(self._position + size, self._size)
        pieces = []
        while self._position < end:
            if not 0 <= self._position - self._start < len(self._fetched):
                self._refill(end)
            pieces.append(self._fetched[self._position - self._start : end - self._start])
            self._position += len(pieces[-1])
        return b"".join(pieces)

    read1 = read

    def _refill(self, least_end: int) -> None:
        gap = self._position - self._start - len(self._fetched)
        goes_on = 0 <= gap < _SMALLEST_FETCH
        ahead = min(max(2 * len(self._fetched) * goes_on, _SMALLEST_FETCH), _LARGEST_FETCH)
        end = min(max(self._position + ahead, least_end), self._size)
        try:
            self._start, self._fetched = self._position, self._fetch(self._position, end)
            if not self._fetched:
                raise OSError(errno.EIO, "The file ends early")
        except OSError as error:
            self._failure = error
            raise
