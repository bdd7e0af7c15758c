"""The Beam graphs. Each is one straight chain, of a size that no number of files changes."""

import pickle
from collections import Counter
from collections.abc import Iterator
from functools import partial

import apache_beam as beam
from apache_beam.metrics import MetricsFilter
from apache_beam.runners.runner import PipelineResult

from litsift.store.documents import Batch
from litsift.store.job import Job
from litsift.store.job_models import sifter_for
from litsift.transforms import steps

Steps = dict[str, beam.DoFn]


def spread_lanes(pipeline: beam.Pipeline, job: Job) -> beam.PCollection:
    """A lane for each batch. Without the shuffle, Dataflow would fuse them all onto one worker."""
    return (
        pipeline
        | "Batch count" >> beam.Create([job.batches])
        | "Lanes" >> beam.FlatMap(_lane_numbers)
        | "Spread" >> beam.Reshuffle()
    )


def read(lanes: beam.PCollection, job: Job, count: int, claims: str | None) -> beam.PCollection:
    """Lane numbers, each below `count`, to batches of articles."""
    return _chain(lanes, _reading(job, count, claims))


def sift(articles: beam.PCollection, job: Job) -> beam.PCollection:
    """The rest of `litsift run`."""
    return _chain(articles, _sifting(job))


def sift_fused(lanes: beam.PCollection, job: Job, count: int) -> beam.PCollection:
    """`read` and `sift` as one step, for Dask, which keeps each step's whole output in memory."""
    chain = _reading(job, count, None) | _sifting(job)
    return lanes | "Read and sift" >> beam.ParDo(steps.Fused(list(chain.values())))


def _lane_numbers(count: int) -> Iterator[int]:
    yield from range(count)


def _reading(job: Job, count: int, claims: str | None) -> Steps:
    return {
        "Deal batches": steps.DealBatches(job, count, claims),
        "Extract": steps.Extract(job.settings.options, job.settings.limits),
        "Sentences and citations": steps.SplitSentences(),
    }


def _sifting(job: Job) -> Steps:
    sifter = partial(sifter_for, job)
    return {
        "Featurise": steps.Featurise(sifter),
        "Classify": steps.Classify(sifter),
        "Commit": steps.Commit(job),
    }


def _chain(elements: beam.PCollection, chain: Steps) -> beam.PCollection:
    for label, step in chain.items():
        elements = elements | label >> beam.ParDo(step)
    return elements


def collect(articles: beam.PCollection, job: Job) -> beam.PCollection:
    """The rest of reading for training: batches go to the launcher, through its private folder."""
    return articles | "Hand over" >> beam.Map(_hand_over, job)


def _hand_over(batch: Batch, job: Job) -> None:
    job.folder.storage.write(job.folder.path(f"read/{batch.number}"), pickle.dumps(batch))


def counters(result: PipelineResult) -> dict[str, int]:
    totals: Counter[str] = Counter()
    ours = MetricsFilter().with_namespace(steps.COUNTERS)
    for counter in result.metrics().query(ours)["counters"]:
        totals[counter.key.metric.name] += counter.result
    return dict(totals)
