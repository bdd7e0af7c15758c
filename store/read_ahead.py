"""Hides a bucket's delay, by asking for many files at once."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from litsift.store.storage import is_remote

Content = TypeVar("Content")
_AT_ONCE = 10  # the connections that Google's client keeps open


def read_ahead(read: Callable[[str], Content], locations: Sequence[str]) -> Iterator[Content]:
    """As `map`, with a bounded number of results in memory."""
    if not locations or not is_remote(locations[0]):
        yield from map(read, locations)
        return
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        pending: deque[Future[Content]] = deque()
        for location in locations:
            pending.append(pool.submit(read, location))
            if len(pending) == _AT_ONCE:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
