"""Asks Dataflow about a run's job, which outlives the command that submitted it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import google.auth
from google.api_core import exceptions, retry
from google.auth.credentials import AnonymousCredentials
from google.auth.exceptions import GoogleAuthError
from google.cloud import dataflow_v1beta3 as dataflow

from litsift.articles.errors import LitsiftError
from litsift.store.runs import DataflowJob, RunRecord, State

_ENDINGS: dict[int, State] = {
    dataflow.JobState.JOB_STATE_DONE: "finished",
    dataflow.JobState.JOB_STATE_FAILED: "failed",
    dataflow.JobState.JOB_STATE_CANCELLED: "stopped",
    dataflow.JobState.JOB_STATE_DRAINED: "stopped",
    dataflow.JobState.JOB_STATE_UPDATED: "stopped",
}
_LAUNCH_WINDOW = timedelta(days=1)  # how long a template holds the folder without a job
_PATIENT = {"retry": retry.Retry(initial=0.25, timeout=60), "timeout": 60}
_FAULTS = (exceptions.GoogleAPIError, GoogleAuthError, OSError)
_GOOGLES_HOST = re.compile(r"[a-z0-9.-]+\.googleapis\.com")
_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]


class NoAnswerError(LitsiftError):
    """Dataflow could not be asked."""


def as_dataflow_sees_it(record: RunRecord, job: DataflowJob) -> RunRecord:
    """The record with its job's id, state, end and error."""
    try:
        found = _by_id(job) if job.id else _by_name(job)
    except _FAULTS as error:
        cause = str(error).partition("\n")[0].partition(". ")[0]
        raise NoAnswerError(f"Cannot ask about {job}: {cause}.") from error
    if found is None:
        waited = datetime.now(UTC) - datetime.fromisoformat(job.recorded_at)
        if job.template and waited < _LAUNCH_WINDOW:
            return record
        return replace(record, state="stopped", error=f"Dataflow does not know {job}.")
    job = replace(job, id=found.id)
    record = replace(record, dataflow=job, state=_ENDINGS.get(found.current_state, "running"))
    if record.state == "running":
        return record
    why = f"{_last_error(job)} See {job}." if record.state == "failed" else None
    ended_at = found.current_state_time.isoformat(timespec="milliseconds")
    return replace(record, ended_at=ended_at, error=why)


def _by_id(job: DataflowJob) -> Any:
    request = {"project_id": job.project, "location": job.region, "job_id": job.id}
    try:
        return _client(dataflow.JobsV1Beta3Client, job.endpoint).get_job(request, **_PATIENT)
    except exceptions.NotFound:  # Dataflow forgets old jobs
        return None


def _by_name(job: DataflowJob) -> Any:
    """A schedule gives every job the same name, but two of one name never run at once.

    So ours is the first that had not ended when we recorded it. A Flex Template's job exists by
    then, and any other starts later.
    """
    request = {"project_id": job.project, "location": job.region, "name": job.name, "filter": "ALL"}
    listed: Iterable[Any] = _client(dataflow.JobsV1Beta3Client, job.endpoint).list_jobs(
        request, **_PATIENT
    )
    recorded = datetime.fromisoformat(job.recorded_at)
    candidates = (
        found
        for found in listed
        if found.name == job.name
        and found.create_time < recorded + _LAUNCH_WINDOW
        and (found.current_state not in _ENDINGS or found.current_state_time > recorded)
    )
    return min(candidates, key=lambda found: found.create_time, default=None)


def _last_error(job: DataflowJob) -> str:
    request = {"project_id": job.project, "location": job.region, "job_id": job.id}
    try:
        messages = _client(dataflow.MessagesV1Beta3Client, job.endpoint).list_job_messages(
            request | {"minimum_importance": "JOB_MESSAGE_ERROR"}, **_PATIENT
        )
        texts = [message.message_text.strip() for message in messages]
    except _FAULTS:
        texts = []
    # A worker's traceback says more than the "Workflow failed" that follows it.
    texts = [text for text in texts if "Traceback" in text] or texts
    return texts[-1].rpartition("\n")[2].rstrip(".") + "." if texts else "The job failed."


@cache
def _client(kind: Any, endpoint: str | None) -> Any:
    """The endpoint comes from a file in the bucket, so credentials go to none but Google's."""
    address = urlsplit(endpoint or "")
    if address.hostname == "localhost":  # a stand-in, as Beam takes it too
        credentials, host = AnonymousCredentials(), f"{address.scheme}://localhost:{address.port}"
    else:
        credentials = google.auth.default(_SCOPES)[0]
        host = address.netloc if _GOOGLES_HOST.fullmatch(address.netloc) else ""
    options = {"api_endpoint": host} if host else None
    return kind(credentials=credentials, transport="rest", client_options=options)
