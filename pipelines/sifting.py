"""`litsift run` from start to end: lock, plan, hand to a runner, and record what happened."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from litsift.articles.errors import LitsiftError
from litsift.pipelines.collection import ReadFile, read_tasks
from litsift.pipelines.progress import Progress
from litsift.pipelines.run_models import ModelChoice, RunModels
from litsift.pipelines.runners import Runner
from litsift.pipelines.terminal import say
from litsift.store import lock
from litsift.store.batches import cut, delete_batches, save_batches
from litsift.store.catalogue import Catalogue
from litsift.store.commit import clear_orphans
from litsift.store.inputs import Inputs
from litsift.store.job import Job, Settings
from litsift.store.job_models import store_models
from litsift.store.ledger import read_ledger
from litsift.store.output import OutputFolder
from litsift.store.plan import Plan, make_plan
from litsift.store.runs import (
    RunRecord,
    State,
    Tally,
    latest_record,
    next_run_number,
    now,
    save_record,
)
from litsift.store.storage import absolute

# Training holds its articles in memory, and learns little from more.
MOST_TRAINING_FILES = 1000
_RESUME = "Finished batches are kept: run the same command again to go on."


@dataclass(frozen=True, kw_only=True)
class Request:
    inputs: Sequence[str]
    output: str
    runner: Runner
    models: ModelChoice
    settings: Settings
    workers: int | None = None
    retry_failed: bool = False


def dry_run(request: Request) -> Plan:
    folder, inputs, models = _checked(request)
    return _plan(request, folder, inputs, models, Catalogue(folder.path("archives")))


def run(request: Request) -> RunRecord:
    folder, inputs, models = _checked(request)
    folder.create()
    with lock.hold(folder, "run"):
        _close_killed_run(folder)
        models.train(lambda: _training_sample(request, folder, inputs))
        record, job = _prepare(request, folder, inputs, models)
        return _execute(request.runner, job, record)


def _checked(request: Request) -> tuple[OutputFolder, Inputs, RunModels]:
    folder = OutputFolder(absolute(request.output))
    folder.exists()
    inputs = Inputs(request.inputs, request.settings.limits, folder.location)
    return folder, inputs, RunModels(request.models, folder)


def _plan(
    request: Request, folder: OutputFolder, inputs: Inputs, models: RunModels, catalogue: Catalogue
) -> Plan:
    settings = models.named_in(request.settings)
    ledger = read_ledger(folder)
    return make_plan(inputs, settings, ledger, catalogue, retry_failed=request.retry_failed)


def _training_sample(request: Request, folder: OutputFolder, inputs: Inputs) -> list[ReadFile]:
    catalogue = Catalogue(folder.path("archives"), writable=True)
    tasks = make_plan(inputs, request.settings, {}, catalogue).tasks
    if len(tasks) > MOST_TRAINING_FILES:
        say(f"Training uses {MOST_TRAINING_FILES:,} of {len(tasks):,} articles, evenly spread.")
        picks = (n * len(tasks) // MOST_TRAINING_FILES for n in range(MOST_TRAINING_FILES))
        tasks = [tasks[pick] for pick in picks]
    return read_tasks(tasks, request.settings, request.workers)


def _prepare(
    request: Request, folder: OutputFolder, inputs: Inputs, models: RunModels
) -> tuple[RunRecord, Job]:
    record = RunRecord(run=next_run_number(folder), runner=request.runner.name)
    save_record(folder, record)
    catalogue = Catalogue(folder.path("archives"), writable=True)
    try:
        plan = _plan(request, folder, inputs, models, catalogue)
        batches = list(cut(plan.tasks, request.runner.lanes))
        job = Job(
            output=folder.location,
            run=record.run,
            batches=len(batches),
            settings=models.named_in(request.settings),
            topics=models.topics,
        )
        store_models(job, models.files)
        save_batches(folder, job.run, batches)
    except BaseException as error:
        _record_failure(folder, record, error)
        raise
    record = replace(
        record,
        inputs=plan.inputs,
        unchanged=plan.unchanged,
        known_bad=plan.known_bad,
        ignored=plan.ignored,
        batches=job.batches,
    )
    save_record(folder, record)
    return record, job


def _execute(runner: Runner, job: Job, record: RunRecord) -> RunRecord:
    folder, tally = job.folder, Tally(job.folder, record)
    try:
        if job.batches:
            say(f"Run {job.run}: {record.due:,} of {record.inputs:,} files to do.")
            progress = Progress(record.due, lambda: tally.refreshed().reached)
            with contextlib.closing(progress):
                counters = runner.execute(job, progress.tick)
            record = replace(tally.refreshed(), counters=counters)
        if missing := job.batches - len(folder.shards("documents", job.run)):
            raise LitsiftError(f"The runner ended with {missing:,} batches not done.")
    except BaseException as error:
        _record_failure(folder, tally.refreshed(), error)
        if isinstance(error, LitsiftError):
            raise LitsiftError(f"{error} {_RESUME}") from error
        say(_RESUME)
        raise
    return _close(folder, record, "finished")


def _record_failure(folder: OutputFolder, record: RunRecord, error: BaseException) -> None:
    # On a full disk even this may fail. The next run then closes the record.
    with contextlib.suppress(OSError):
        if isinstance(error, KeyboardInterrupt):
            _close(folder, record, "stopped")
        else:
            _close(folder, replace(record, error=str(error)), "failed")


def _close_killed_run(folder: OutputFolder) -> None:
    record = latest_record(folder)
    if record and record.state == "running":
        _close(folder, record, "stopped")


def _close(folder: OutputFolder, record: RunRecord, state: State) -> RunRecord:
    if record.batches:
        clear_orphans(folder, record.run)
    delete_batches(folder)
    if state == "finished":
        # An unlisted older version counts only if a newer one did supersede it.
        record = replace(record, inputs=record.unchanged + record.known_bad + record.reached)
    record = replace(record, state=state, ended_at=now())
    save_record(folder, record)
    return record
