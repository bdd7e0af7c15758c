"""Submits a job to Dataflow, or writes it as a template."""

import tempfile
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from litsift.articles.errors import LitsiftError, UsageError
from litsift.pipelines import beam_options
from litsift.pipelines.worker_wheel import build_wheel
from litsift.store.job import Job
from litsift.store.runs import DataflowJob
from litsift.store.storage import is_remote, missing_extra

_REQUIRED = ("project", "region", "temp_location")
_CORES_TO_PLAN_FOR = 64  # only small jobs feel this: it makes their batches smaller


class DataflowRunner:
    """Making one checks the options, so that a wrong one stops the run before it writes."""

    name = "dataflow"
    lanes = _CORES_TO_PLAN_FOR

    def __init__(self, options: Sequence[str], workers: int | None) -> None:
        try:
            from litsift.store import dataflow_jobs  # noqa: F401
        except ImportError as error:
            raise missing_extra("DataflowRunner", "gcp") from error
        given = self._given = beam_options.parsed(options)
        if missing := [f"--{name}" for name in _REQUIRED if not getattr(given, name)]:
            raise UsageError(f"DataflowRunner needs {' and '.join(missing)}. See docs/cloud.md.")
        self.refuse_local(filter(None, (given.temp_location, given.staging_location)))
        if given.streaming or given.update:
            raise UsageError("litsift is a batch job. Leave out --streaming and --update.")
        self._flags = list(options)
        self._settled: dict[str, object] = {
            "job_name": given.job_name or f"litsift-{uuid.uuid4().hex[:12]}",
            "max_num_workers": given.max_num_workers or workers,
            "save_main_session": False,
        }
        self._pipeline()
        if not given.no_auth:
            self._check_credentials()

    @property
    def writes_template(self) -> bool:
        return bool(self._given.template_location)

    @property
    def has_own_image(self) -> bool:
        return bool(self._given.sdk_container_image)

    def refuse_local(self, locations: Iterable[str]) -> None:
        for location in locations:
            if not is_remote(location):
                raise UsageError(
                    f"Dataflow's workers cannot reach {location} on this machine."
                    " Give a gs:// location."
                )

    def planned_job(self) -> DataflowJob:
        given = self._given
        return DataflowJob(
            project=given.project,
            region=given.region,
            name=str(self._settled["job_name"]),
            template=given.template_location,
            endpoint=given.dataflow_endpoint,
        )

    def submit(self, job: Job, planned: DataflowJob) -> DataflowJob | None:
        """Stage everything, and submit it or write the template. None for Beam's `--dry_run`."""
        from litsift.pipelines import graph

        with tempfile.TemporaryDirectory(prefix="litsift-") as folder:
            # An image of the user's own has its versions, and perhaps no way to fetch others.
            wheel = build_wheel(Path(folder), pinned=not self.has_own_image)
            pipeline = self._pipeline(
                extra_packages=[*(self._given.extra_packages or []), str(wheel)],
                # That log comes from `pip freeze`, and not every environment has pip.
                experiments=[
                    *(self._given.experiments or []),
                    "disable_logging_submission_environment",
                ],
            )
            graph.sift(graph.read(graph.spread_lanes(pipeline, job), job, job.batches, None), job)
            try:
                result = pipeline.run()
            except Exception as error:
                cause = str(error).strip().partition("\n")[0].rstrip(".")
                raise LitsiftError(f"The Dataflow job was not submitted: {cause}.") from error
        if self._given.dry_run:
            return None
        return replace(planned, id=result.job_id()) if result.has_job else planned

    def _pipeline(self, **more: object) -> Any:
        import apache_beam as beam
        from apache_beam.options.pipeline_options import PipelineOptions, TestOptions

        # As a dry run, Beam checks the options without asking the bucket about its settings,
        # which takes half a minute where there are no credentials.
        options = PipelineOptions(self._flags, **self._settled, **more, dry_run=True)
        try:
            pipeline = beam.Pipeline("DataflowRunner", options)
        except ValueError as error:
            raise UsageError(" ".join(str(error).splitlines()[1:]) or str(error)) from error
        pipeline.options.view_as(TestOptions).dry_run = self._given.dry_run
        return pipeline

    def _check_credentials(self) -> None:
        import google.auth
        from google.auth.exceptions import DefaultCredentialsError

        from litsift.store.bucket import no_credentials

        try:
            google.auth.default()
        except DefaultCredentialsError as error:
            if not self.writes_template and not self._given.dry_run:
                raise no_credentials("DataflowRunner") from error
            self._settled["no_auth"] = True  # nothing is submitted, and an emulator needs none
