"""The steps of a run. Each is a thin wrapper around a plain function of `litsift.store`."""

import contextlib
import copy
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.metrics import Metrics

from litsift.articles.options import ReadOptions
from litsift.models.sifter import Sifter
from litsift.store import stages
from litsift.store.batches import load_batch
from litsift.store.commit import commit_batch, is_committed
from litsift.store.documents import Batch
from litsift.store.extraction import Extractor
from litsift.store.items import Task
from litsift.store.job import Job
from litsift.store.limits import Limits
from litsift.transforms.batch_coder import BatchCoder

COUNTERS = "litsift"

beam.coders.registry.register_coder(Batch, BatchCoder)


class Planned(NamedTuple):
    number: int
    tasks: Sequence[Task]


class DealBatches(beam.DoFn):
    """A lane's number to its batches, read one at a time from the stored plan.

    Lanes deal round-robin. Given a folder of `claims` that they all can reach, each takes the
    next free batch instead, which evens out fast and slow cores.
    """

    def __init__(self, job: Job, lanes: int, claims: str | None = None) -> None:
        self._job, self._lanes, self._claims = job, lanes, claims

    def process(self, lane: int) -> Iterator[Planned]:
        job = self._job
        for number in self._claimed() if self._claims else range(lane, job.batches, self._lanes):
            # A runner that retries a lane starts it from the beginning.
            if not is_committed(job, number):
                yield Planned(number, load_batch(job.folder, job.run, number))

    def _claimed(self) -> Iterator[int]:
        for number in range(self._job.batches):
            with contextlib.suppress(FileExistsError):
                os.mkdir(f"{self._claims}/{number}")
                yield number


class Extracting(beam.DoFn):
    """A step that keeps a parser's process, and its open archives, from element to element."""

    def __init__(self, options: ReadOptions, limits: Limits) -> None:
        self._options, self._limits = options, limits

    def setup(self) -> None:
        self._extractors: dict[threading.Thread, Extractor] = {}

    def teardown(self) -> None:
        while self._extractors:
            self._extractors.popitem()[1].close()

    def extractor(self) -> Extractor:
        # A runner may hand this object from thread to thread, and an extractor belongs to one.
        thread = threading.current_thread()
        if thread not in self._extractors:
            self.teardown()
            self._extractors[thread] = Extractor(self._options, self._limits)
        return self._extractors[thread]


class Extract(Extracting):
    """Fetch and parse each file, in a child process with a deadline and a memory cap."""

    def process(self, planned: Planned) -> Iterator[Batch]:
        extractor = self.extractor()
        documents = tuple(found for task in planned.tasks for found in extractor.extract(task))
        Metrics.counter(COUNTERS, "bytes_read").inc(sum(d.item.size for d in documents if d.sha256))
        yield Batch(planned.number, documents)


class SplitSentences(beam.DoFn):
    """Find the sentences, and the references that each cites."""

    def process(self, batch: Batch) -> Iterator[Batch]:
        batch = stages.apply(stages.split, batch)
        articles = [article for document in batch.documents for article in document.articles]
        Metrics.counter(COUNTERS, "articles").inc(len(articles))
        Metrics.counter(COUNTERS, "sentences").inc(sum(len(a.sentences) for a in articles))
        yield batch


class Featurise(beam.DoFn):
    """`sifter` loads the models on the worker, which keeps them out of the graph."""

    def __init__(self, sifter: Callable[[], Sifter]) -> None:
        self._sifter = sifter

    def process(self, batch: Batch) -> Iterator[Batch]:
        yield stages.apply(partial(stages.featurise, self._sifter()), batch)


class Classify(beam.DoFn):
    """Run the sentence models and the comment-on model."""

    def __init__(self, sifter: Callable[[], Sifter]) -> None:
        self._sifter = sifter

    def process(self, batch: Batch) -> Iterator[Batch]:
        yield stages.apply(partial(stages.classify, self._sifter()), batch)


class Commit(beam.DoFn):
    """Write the batch's shards, and give its number if this attempt is the one that counts."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def process(self, batch: Batch) -> Iterator[int]:
        if not commit_batch(self._job, batch):
            Metrics.counter(COUNTERS, "batches_done_twice").inc()
            return
        Metrics.counter(COUNTERS, "batches").inc()
        for document in batch.documents:
            Metrics.counter(COUNTERS, f"documents_{document.status}").inc()
        yield batch.number


class Fused(beam.DoFn):
    """Passes each output of a step through the later ones before asking it for the next."""

    def __init__(self, steps: Sequence[beam.DoFn]) -> None:
        self._steps = steps

    def process(self, element: Any) -> Iterator[Any]:
        elements: Iterable[Any] = [element]
        # Dask calls no `teardown` after an error, which would leave the parser's process behind.
        with contextlib.ExitStack() as stack:
            for step in map(copy.copy, self._steps):
                step.setup()
                stack.callback(step.teardown)
                elements = chain.from_iterable(map(step.process, elements))
            yield from elements
