"""Chooses where a job runs, from the Beam options on the command line."""

import argparse
import logging
from collections.abc import Callable, Sequence
from typing import Protocol

from litsift.articles.errors import UsageError
from litsift.pipelines.local_runner import LocalRunner, usable_cores
from litsift.store.job import Job

# Beam's own DirectRunner would download a program. These names all mean our local run.
_LOCAL = {"direct", "fnapi", "switchingdirect", "bundlebaseddirect"}


class Runner(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def lanes(self) -> int:
        """How many batches it can work on at once."""

    def execute(self, job: Job, tick: Callable[[], None]) -> dict[str, int]:
        """Run the job to its end, calling `tick` meanwhile, and give Beam's counters."""


def choose_runner(beam_options: Sequence[str], workers: int | None) -> Runner:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--runner", default="DirectRunner")
    parser.add_argument("--direct_num_workers", type=int)
    parser.add_argument("--direct_running_mode")
    try:
        chosen, others = parser.parse_known_args(beam_options)
    except argparse.ArgumentError as error:
        raise UsageError(f"{error}. See 'litsift run --help'.") from error
    if chosen.runner.lower().removesuffix("runner") not in _LOCAL:
        raise UsageError(f"litsift cannot use --runner {chosen.runner}. Choose DirectRunner.")
    if others:
        _check_known(others)
    return LocalRunner(workers or max(chosen.direct_num_workers or 0, 0) or usable_cores(), others)


def _check_known(options: Sequence[str]) -> None:
    """Beam drops what it does not know, and a mistyped option must not pass in silence."""
    logging.disable(logging.WARNING)
    from apache_beam.options.pipeline_options import PipelineOptions

    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for group in {group.__name__: group for group in PipelineOptions.__subclasses__()}.values():
        group._add_argparse_args(parser)
    try:
        unknown = parser.parse_known_args(options)[1]
    except argparse.ArgumentError as error:
        raise UsageError(f"{error}. See Beam's pipeline options.") from error
    if unknown:
        raise UsageError(
            f"Neither litsift nor Beam knows '{' '.join(unknown)}'. See 'litsift run --help'."
        )
