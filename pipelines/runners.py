"""Chooses where a job runs, from the Beam options on the command line."""

import argparse
from collections.abc import Callable, Sequence
from typing import Protocol

from litsift.articles.errors import UsageError
from litsift.pipelines import beam_options
from litsift.pipelines.dask_runner import DaskRunner
from litsift.pipelines.dataflow_runner import DataflowRunner
from litsift.pipelines.local_runner import LocalRunner, usable_cores
from litsift.store.job import Job

# Beam's own DirectRunner would download a program. These names all mean our local run.
_LOCAL = {"direct", "fnapi", "switchingdirect", "bundlebaseddirect"}


class Runner(Protocol):
    """Does a job while the command lives. Dataflow is not one, as its jobs go on by themselves."""

    @property
    def name(self) -> str: ...

    @property
    def lanes(self) -> int:
        """How many batches it can work on at once."""

    def execute(self, job: Job, tick: Callable[[], None]) -> dict[str, int]:
        """Run the job to its end, calling `tick` meanwhile, and give Beam's counters."""


def choose_runner(options: Sequence[str], workers: int | None) -> Runner | DataflowRunner:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--runner", default="DirectRunner")
    parser.add_argument("--direct_num_workers", type=int)
    parser.add_argument("--direct_running_mode")
    try:
        chosen, others = parser.parse_known_args(options)
    except argparse.ArgumentError as error:
        raise UsageError(f"{error}. See 'litsift run --help'.") from error
    name = chosen.runner.rpartition(".")[2].lower().removesuffix("runner")
    if name == "dataflow":
        return DataflowRunner(others, workers)
    if name == "dask":
        return DaskRunner(others, workers)
    if name not in _LOCAL:
        raise UsageError(
            f"litsift cannot use --runner {chosen.runner}."
            " Choose DirectRunner, DataflowRunner or DaskRunner."
        )
    if others:
        beam_options.parsed(others)
    return LocalRunner(workers or max(chosen.direct_num_workers or 0, 0) or usable_cores(), others)
