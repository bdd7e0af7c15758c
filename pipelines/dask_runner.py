"""Runs a job on a `dask.distributed` cluster, through Beam's DaskRunner."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from litsift.articles.errors import LitsiftError, UsageError
from litsift.pipelines import beam_options
from litsift.pipelines.terminal import say
from litsift.store.batches import load_batch
from litsift.store.job import Job
from litsift.store.storage import missing_extra, storage_for

_POLL_SECONDS = 0.1
# A lane starts a parser and opens its archives once. More lanes than cores let Dask even out
# slow workers, and use those that join later.
_LANES_PER_CORE = 4
_BATCHES_PER_LANE = 16


class DaskRunner:
    """Making one reaches the scheduler, so that a wrong address stops the run before it writes."""

    name = "dask"

    def __init__(self, options: Sequence[str], cores: int | None) -> None:
        beam_options.silence_logs()
        if not find_spec("distributed"):
            raise missing_extra("DaskRunner", "dask")
        # Beam learns of the --dask options by this import.
        from apache_beam.runners.dask.dask_runner import DaskOptions  # noqa: F401

        given = beam_options.parsed(options)
        if not given.address and not given.scheduler_file:
            raise UsageError(
                "DaskRunner needs a cluster: give --dask_client_address or --dask_scheduler_file."
                " For this machine alone, leave out --runner."
            )
        if given.npartitions or given.partition_size:
            raise UsageError("litsift chooses Dask's partitions. Give --workers instead.")
        self._options, self._given = options, given
        with self._client() as client:
            threads = sum(client.nthreads().values())
        self.lanes: int = cores or threads or 1

    def execute(self, job: Job, tick: Callable[[], None]) -> dict[str, int]:
        """Beam's DaskRunner keeps no counters."""
        import apache_beam as beam
        from apache_beam.options.pipeline_options import PipelineOptions
        from apache_beam.runners.dask import dask_runner

        from litsift.pipelines import graph

        self._check_workers(job)
        lanes = min(
            job.batches, max(self.lanes * _LANES_PER_CORE, job.batches // _BATCHES_PER_LANE)
        )
        options = PipelineOptions([*self._options, "--dask_partition_size=1"])
        pipeline = beam.Pipeline(dask_runner.DaskRunner(), options)
        graph.sift_fused(pipeline | "Lanes" >> beam.Create(range(lanes)), job, lanes)
        with _explained():
            result = pipeline.run()
        with closing(result.client):  # which also cancels the lanes that have not started
            while not all(future.done() for future in result.futures):
                time.sleep(_POLL_SECONDS)
                tick()
            with _explained():
                result.client.gather(result.futures)
        return {}

    @contextmanager
    def _client(self) -> Iterator[Any]:
        from distributed import Client

        address, file = self._given.address, self._given.scheduler_file
        if file and not storage_for(file).stat(file):  # Dask would wait for it for ever
            raise UsageError(f"There is no scheduler file {file}. Start the scheduler first.")
        patience = {"timeout": self._given.timeout} if self._given.timeout else {}
        try:
            client = Client(address, scheduler_file=file, **patience)
        except (OSError, ValueError, RuntimeError) as error:
            raise UsageError(
                f"Cannot reach the Dask scheduler {address or file} ({error}). Check that it runs."
            ) from error
        with client:
            yield client

    def _check_workers(self, job: Job) -> None:
        with self._client() as client:
            answers = client.run(_inspect_worker, job, on_error="return")
        if not answers:
            say("The cluster has no workers yet. The run waits for them.")
        for worker, answer in answers.items():
            if isinstance(answer, OSError):
                raise LitsiftError(
                    f"The Dask worker {worker} cannot read {answer.filename}: {answer.strerror}."
                    " Use gs://, or a folder that every worker has under the same path."
                )
            if answer != version("litsift"):
                raise LitsiftError(
                    f"The Dask worker {worker} cannot run litsift {version('litsift')}"
                    f" (it answers: {answer}). Install the same one there."
                )


def _inspect_worker(job: Job) -> str:
    """Runs on each worker, and gives its version of litsift if it can see the plan."""
    load_batch(job.folder, job.run, 0)
    return version("litsift")


@contextmanager
def _explained() -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except LitsiftError:
        raise
    except KilledWorker as error:
        raise LitsiftError(
            "Dask workers died again and again on one lane. Give them more memory."
        ) from error
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise LitsiftError(f"The Dask job failed: {type(error).__name__}: {cause}.") from error
