"""The Beam graphs. Each is one straight chain, of a size that no number of files changes."""

import pickle
from collections import Counter
from functools import partial

import apache_beam as beam
from apache_beam.metrics import MetricsFilter
from apache_beam.runners.runner import PipelineResult

from litsift.store.documents import Batch
from litsift.store.job import Job
from litsift.store.job_models import sifter_for
from litsift.transforms import steps


def read(lanes: beam.PCollection, job: Job, count: int, claims: str | None) -> beam.PCollection:
    """Lane numbers, each below `count`, to batches of articles."""
    return (
        lanes
        | "Deal batches" >> beam.ParDo(steps.DealBatches(job, count, claims))
        | "Extract" >> beam.ParDo(steps.Extract(job.settings.options, job.settings.limits))
        | "Sentences and citations" >> beam.ParDo(steps.SplitSentences())
    )


def sift(articles: beam.PCollection, job: Job) -> beam.PCollection:
    """The rest of `litsift run`."""
    sifter = partial(sifter_for, job)
    return (
        articles
        | "Featurise" >> beam.ParDo(steps.Featurise(sifter))
        | "Classify" >> beam.ParDo(steps.Classify(sifter))
        | "Commit" >> beam.ParDo(steps.Commit(job))
    )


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
