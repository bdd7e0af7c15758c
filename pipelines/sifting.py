"""`litsift run` from start to end: lock, plan, hand to a runner, and record what happened."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from litsift.articles.errors import LitsiftError, UsageError
from litsift.pipelines.collection import ReadFile, read_tasks
from litsift.pipelines.dataflow_runner import DataflowRunner
from litsift.pipelines.following import wait_for_dataflow
from litsift.pipelines.progress import Progress
from litsift.pipelines.run_models import ModelChoice, RunModels
from litsift.pipelines.runners import Runner
from litsift.pipelines.terminal import say
from litsift.store import lock
from litsift.store.batches import cut, save_batches
from litsift.store.catalogue import Catalogue
from litsift.store.endings import batches_left, close
from litsift.store.inputs import Inputs
from litsift.store.job import Job, Settings
from litsift.store.job_models import store_models
from litsift.store.ledger import read_ledger
from litsift.store.lock import Lock
from litsift.store.output import OutputFolder
from litsift.store.plan import Plan, make_plan
from litsift.store.runs import RunRecord, Tally, next_run_number, save_record
from litsift.store.storage import absolute

# Training holds its articles in memory, and learns little from more.
MOST_TRAINING_FILES = 1000
_OTHER_URL = re.compile(r"(?!gs:)[A-Za-z][A-Za-z0-9+]+://")
_RESUME = "Finished batches are kept: run the same command again to go on."


@dataclass(frozen=True, kw_only=True)
class Request:
    inputs: Sequence[str]
    output: str
    runner: Runner | DataflowRunner
    models: ModelChoice
    settings: Settings
    workers: int | None = None  # for reading the training sample, which is always done here
    retry_failed: bool = False
    detach: bool = False


def dry_run(request: Request) -> Plan:
    folder, inputs, models = _checked(request)
    return _plan(request, folder, inputs, models, Catalogue(folder.path("archives")))


def run(request: Request) -> RunRecord:
    """The record still says "running" when Dataflow goes on without us."""
    folder, inputs, models = _checked(request)
    folder.create()
    with lock.hold(folder, "run") as held:
        models.train(lambda: _training_sample(request, folder, inputs))
        record, job = _prepare(request, folder, inputs, models, held)
        if job.batches:
            say(f"Run {job.run}: {record.due:,} of {record.inputs:,} files to do.")
        if not isinstance(request.runner, DataflowRunner):
            return _execute(request.runner, job, record, held)
        record = _submit(request.runner, job, record, held)
    if record.state != "running" or request.detach or request.runner.writes_template:
        return record
    record = wait_for_dataflow(folder, record)
    if record.state != "finished":
        raise LitsiftError(f"{record.error or 'The job was cancelled.'} {_RESUME}")
    return record


def _checked(request: Request) -> tuple[OutputFolder, Inputs, RunModels]:
    if _OTHER_URL.match(request.output):
        raise UsageError(f"litsift cannot write to {request.output}. Give a folder or gs:// URL.")
    if isinstance(request.runner, DataflowRunner):
        named = (given for given in request.inputs if not given.startswith("@"))
        request.runner.refuse_local([*named, request.output])
        if request.settings.options.ocr and not request.runner.has_own_image:
            raise UsageError(
                "--ocr needs Tesseract, which Dataflow's workers lack. Build the image of"
                " deploy/dataflow/Dockerfile, and give it as --sdk_container_image."
            )
    elif request.detach:
        raise UsageError("--detach needs --runner DataflowRunner: other runs end with the command.")
    folder = OutputFolder(absolute(request.output))
    folder.exists()
    inputs = Inputs(request.inputs, request.settings.limits, folder.location)
    return folder, inputs, RunModels(request.models, folder)


def _plan(
    request: Request, folder: OutputFolder, inputs: Inputs, models: RunModels, catalogue: Catalogue
) -> Plan:
    settings = models.named_in(request.settings)
    ledger = read_ledger(folder)
    plan = make_plan(inputs, settings, ledger, catalogue, retry_failed=request.retry_failed)
    if isinstance(request.runner, DataflowRunner):  # a list of inputs may name anything
        items = (item for task in plan.tasks for item in task)
        request.runner.refuse_local(item.source for item in items if not item.status)
    return plan


def _training_sample(request: Request, folder: OutputFolder, inputs: Inputs) -> list[ReadFile]:
    catalogue = Catalogue(folder.path("archives"), writable=True)
    tasks = make_plan(inputs, request.settings, {}, catalogue).tasks
    if len(tasks) > MOST_TRAINING_FILES:
        say(f"Training uses {MOST_TRAINING_FILES:,} of {len(tasks):,} articles, evenly spread.")
        picks = (n * len(tasks) // MOST_TRAINING_FILES for n in range(MOST_TRAINING_FILES))
        tasks = [tasks[pick] for pick in picks]
    return read_tasks(tasks, request.settings, request.workers)


def _prepare(
    request: Request, folder: OutputFolder, inputs: Inputs, models: RunModels, held: Lock
) -> tuple[RunRecord, Job]:
    held.confirm()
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
        held.confirm()
        store_models(job, models.files)
        save_batches(folder, job.run, batches)
    except BaseException as error:
        _record_failure(folder, record, error, held)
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


def _execute(runner: Runner, job: Job, record: RunRecord, held: Lock) -> RunRecord:
    folder, tally = job.folder, Tally(job.folder, record)
    progress = Progress(record.due, lambda: tally.refreshed().reached)

    def tick() -> None:
        held.confirm()
        progress.tick()

    try:
        if job.batches:
            with contextlib.closing(progress):
                counters = runner.execute(job, tick)
            record = replace(tally.refreshed(), counters=counters)
        if missing := batches_left(folder, record):
            raise LitsiftError(f"The runner ended with {missing:,} batches not done.")
    except BaseException as error:
        with contextlib.suppress(OSError):
            _record_failure(folder, tally.refreshed(), error, held)
        if isinstance(error, LitsiftError):
            raise LitsiftError(f"{error} {_RESUME}") from error
        say(_RESUME)
        raise
    held.confirm()
    return close(folder, replace(record, state="finished"))


def _submit(runner: DataflowRunner, job: Job, record: RunRecord, held: Lock) -> RunRecord:
    folder, planned = job.folder, runner.planned_job()
    # A Flex Template's launch fails without a job, so it gets one even with nothing to do.
    if job.batches or runner.writes_template:
        try:
            held.confirm()
            save_record(folder, replace(record, dataflow=planned))
            record = replace(record, dataflow=runner.submit(job, planned))
        except BaseException as error:
            # Should the job exist after all, it fails for want of its plan.
            _record_failure(folder, record, error, held)
            raise
    held.confirm()
    if not job.batches:
        return close(folder, replace(record, state="finished"))
    if not record.dataflow:
        return close(folder, replace(record, state="stopped", error="Beam only checked the job."))
    save_record(folder, record)
    if planned.template:
        say(f"Wrote the template {planned.template}, for {planned}.")
    else:
        say(f"Submitted {record.dataflow}.")
    return record


def _record_failure(
    folder: OutputFolder, record: RunRecord, error: BaseException, held: Lock
) -> None:
    # On a full disk even this may fail, and without the lock the folder is not ours to tidy.
    # The next run then closes the record.
    with contextlib.suppress(OSError, LitsiftError):
        held.confirm()
        if isinstance(error, KeyboardInterrupt):
            close(folder, replace(record, state="stopped"))
        else:
            close(folder, replace(record, state="failed", error=str(error)))
