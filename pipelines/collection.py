"""Reads a whole collection into memory, for training and evaluation, with the run's own steps."""

import pickle
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from litsift.articles import Article
from litsift.pipelines.local_runner import LocalRunner, usable_cores
from litsift.pipelines.progress import Progress
from litsift.store.batches import cut, save_batches
from litsift.store.catalogue import Catalogue
from litsift.store.inputs import Inputs
from litsift.store.items import Task
from litsift.store.job import Job, Settings
from litsift.store.output import OutputFolder
from litsift.store.plan import make_plan
from litsift.store.storage import absolute


@dataclass(frozen=True, kw_only=True)
class ReadFile:
    """An input file with its articles, or the reason why it has none."""

    source: str
    status: str
    reason: str = ""
    sha256: str | None = None
    articles: tuple[Article, ...] = ()


def read_collection(inputs: Sequence[str], workers: int | None = None) -> list[ReadFile]:
    """Every file of `inputs`, ordered by source."""
    settings = Settings()
    with tempfile.TemporaryDirectory(prefix="litsift-") as scratch:
        catalogue = Catalogue(absolute(scratch), writable=True)
        plan = make_plan(Inputs(inputs, settings.limits), settings, {}, catalogue)
        return read_tasks(plan.tasks, settings, workers)


def read_tasks(tasks: Sequence[Task], settings: Settings, workers: int | None) -> list[ReadFile]:
    runner = LocalRunner(workers or usable_cores(), collect=True)
    batches = list(cut(tasks, runner.lanes))
    # Only this user can write to the folder, so the pickles in it are our own.
    with tempfile.TemporaryDirectory(prefix="litsift-") as scratch:
        folder = OutputFolder(absolute(scratch))

        def finished() -> list[str]:
            names = (entry.location for entry in folder.storage.walk(folder.path("read")))
            return [name for name in names if name.rpartition("/")[2].isdigit()]

        def count() -> int:
            return sum(len(batches[int(name.rpartition("/")[2])]) for name in finished())

        save_batches(folder, 1, batches)
        job = Job(output=folder.location, run=1, batches=len(batches), settings=settings)
        with closing(Progress(len(tasks), count)) as progress:
            runner.execute(job, progress.tick)
        files = [
            ReadFile(
                source=document.item.source,
                status=document.status,
                reason=document.reason,
                sha256=document.sha256,
                articles=document.articles,
            )
            for name in finished()
            for document in pickle.loads(folder.storage.read(name)).documents
        ]
    return sorted(files, key=lambda file: file.source)
