"""Cuts a plan into batches, and stores them where the workers find them."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from litsift.store.items import Item, Task
from litsift.store.jsonl import json_line
from litsift.store.limits import MB
from litsift.store.output import OutputFolder

# These bound a worker's memory, and the work that a kill loses.
MOST_TASKS = 200
MOST_BYTES = 32 * MB
_BATCHES_PER_LANE = 16  # so that the lanes of a small job end at about the same time
_PARALLEL_WRITES = 16  # a bucket answers slowly, but many at once


def cut(tasks: Sequence[Task], lanes: int) -> Iterator[Sequence[Task]]:
    """Batches keep the tasks' order, so that each covers one stretch of an archive."""
    share = lanes * _BATCHES_PER_LANE
    most_tasks = min(MOST_TASKS, len(tasks) // share + 1)
    most_bytes = min(MOST_BYTES, sum(task[0].size for task in tasks) // share + 1)
    start = size = 0
    for end, task in enumerate(tasks, 1):
        size += task[0].size
        if end - start >= most_tasks or size >= most_bytes or end == len(tasks):
            yield tasks[start:end]
            start, size = end, 0


def save_batches(folder: OutputFolder, run: int, batches: Sequence[Sequence[Task]]) -> None:
    def save(number: int) -> None:
        folder.storage.write(_location(folder, run, number), json_line(batches[number]))

    pool = ThreadPoolExecutor(_PARALLEL_WRITES)
    try:
        list(pool.map(save, range(len(batches))))
    finally:
        pool.shutdown(cancel_futures=True)


def load_batch(folder: OutputFolder, run: int, number: int) -> list[Task]:
    tasks = json.loads(folder.storage.read(_location(folder, run, number)))
    return [tuple(map(Item.from_json, task)) for task in tasks]


def delete_batches(folder: OutputFolder) -> None:
    """Of every run: a plan is of no use once its run is over."""
    storage = folder.storage
    plans = [entry.location for entry in storage.walk(folder.path("plans"))]
    with ThreadPoolExecutor(_PARALLEL_WRITES) as pool:
        list(pool.map(storage.delete, (name for name in plans if name.endswith(".batch"))))


def _location(folder: OutputFolder, run: int, number: int) -> str:
    return folder.path(f"plans/{run:06d}-{number:06d}.batch")
