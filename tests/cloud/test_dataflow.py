"""Beam's real submission, to a stand-in for the service. The tests play the workers."""

import json
import sys

import buckets
import dumps
import pytest
from dumps import studies

from litsift.pipelines import dataflow_runner
from litsift.store.storage import storage_for

CLOUD = ["--project=my-project", "--region=europe-west1", "--temp_location=gs://papers/tmp"]


@pytest.fixture
def jobs(monkeypatch):
    """What each submission told the workers."""
    submitted, real = [], dataflow_runner.DataflowRunner.submit

    def submit(runner, job, planned):
        submitted.append(job)
        return real(runner, job, planned)

    monkeypatch.setattr(dataflow_runner.DataflowRunner, "submit", submit)
    return submitted


@pytest.fixture
def run(gs, command, dataflow):
    buckets.upload(f"{gs}/in", studies(3))
    return lambda *words, **options: command(
        "run", f"{gs}/in", "--output", f"{gs}/out", *dataflow.options, *words, **options
    )


def work(job):
    dumps.PlainRunner().execute(job, None)


def saved(gs, run=1):
    return json.loads(storage_for(gs).read(f"{gs}/out/runs/run-{run:06}.json"))


def test_waiting_prints_the_link_and_ends_with_the_local_rows(gs, run, dataflow, jobs, tmp_path):
    def finish(job_id):
        if dataflow.jobs[job_id]["currentState"] == "JOB_STATE_RUNNING":
            work(jobs[0])
            work(jobs[0])  # every batch is tried twice
            dataflow.become(job_id, "DONE")

    dataflow.when_asked = finish
    said = run("--workers", 7).stderr
    link = "https://console.cloud.google.com/dataflow/jobs/europe-west1/job-1?project=my-project"
    assert link in said
    assert (saved(gs)["state"], saved(gs)["done"]) == ("finished", 3)
    assert len(buckets.names(f"{gs}/out/sentences")) == 3
    assert buckets.rows(f"{gs}/out", f"{gs}/in") == buckets.local_rows(tmp_path, studies(3))
    (pool,) = dataflow.jobs["job-1"]["environment"]["workerPools"]
    assert pool["autoscalingSettings"]["maxNumWorkers"] == 7

    run()
    assert len(dataflow.jobs) == 1, "with nothing to do, no job is paid for"


def test_a_detached_job_holds_the_folder_until_it_has_ended(gs, run, dataflow, jobs, command):
    out = f"{gs}/out"
    assert f"litsift status {out}" in run("--detach").stderr
    work(jobs[0])
    for words in (["compact", out], ["run", f"{gs}/in", "--output", out]):
        assert "in use by the Dataflow job" in command(*words, code=1).stderr
    status = json.loads(command("status", out, "--json").stdout)
    assert "job-1" in status["held_by"]
    assert (status["latest_run"]["state"], status["latest_run"]["done"]) == ("running", 3)

    dataflow.become("job-1", "DONE")
    assert "Run 1: finished" in command("status", out).stdout
    assert (saved(gs)["state"], saved(gs)["done"]) == ("finished", 3)
    assert not buckets.names(f"{out}/plans")
    command("compact", out)


@pytest.mark.parametrize(
    ("ending", "state"), [("CANCELLED", "stopped"), ("FAILED", "failed"), ("DONE", "failed")]
)
def test_the_next_run_takes_over_from_a_job_that_left_work(gs, run, dataflow, ending, state):
    run("--detach")
    dataflow.become("job-1", ending)
    assert dumps.run(f"{gs}/in", f"{gs}/out").done == 3
    assert (saved(gs)["state"], saved(gs)["skipped_because"]["not_reached"]) == (state, 3)


def test_a_failed_job_gives_the_workers_error(run, dataflow):
    dataflow.errors = ["Traceback (most recent call last):\nOSError: No room", "Workflow failed."]
    dataflow.when_asked = lambda job_id: dataflow.become(job_id, "FAILED")
    assert "litsift: OSError: No room. See the Dataflow job" in run(code=1).stderr


def test_ctrl_c_leaves_the_job_running_and_holding_the_folder(gs, run, command, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("litsift.pipelines.progress.Progress.tick", interrupt)
    assert "The job goes on" in run(code=130).stderr
    assert "job-1" in command("compact", f"{gs}/out", code=1).stderr


def test_beams_dry_run_submits_nothing_and_frees_the_folder(gs, run, dataflow):
    assert "Beam only checked the job" in run("--dry_run=True").stderr
    assert (dataflow.jobs, saved(gs)["state"]) == ({}, "stopped")


def test_a_refused_submission_frees_the_folder(gs, run, dataflow):
    dataflow.refuses = 403
    assert "was not submitted" in run(code=1).stderr
    assert saved(gs)["state"] == "failed"
    assert dumps.run(f"{gs}/in", f"{gs}/out").done == 3


def test_when_dataflow_cannot_be_asked_only_finished_work_frees_the_folder(
    gs, run, dataflow, jobs, command
):
    run("--detach")
    dataflow.refuses = 403
    assert "roles/dataflow.viewer" in command("compact", f"{gs}/out", code=1).stderr
    status = command("status", f"{gs}/out").stdout
    assert "Run 1: running" in status
    assert "Cannot ask about" in status
    work(jobs[0])
    command("compact", f"{gs}/out")
    assert saved(gs)["state"] == "finished"


def test_a_template_launched_under_another_name_frees_the_folder_by_its_work(
    gs, run, jobs, command
):
    run(f"--template_location={gs}/template")
    work(jobs[0])
    assert "Run 1: finished" in command("status", f"{gs}/out").stdout


def test_a_nightly_template_tells_its_own_job_from_the_last_and_the_next(
    gs, run, dataflow, command
):
    template = ["--job_name=nightly", f"--template_location={gs}/template"]
    dataflow.become(dataflow.start("nightly"), "FAILED")
    run(*template)
    assert "Launch it from its template" in command("compact", f"{gs}/out", code=1).stderr
    dataflow.start("nightly")
    assert "job-2" in command("compact", f"{gs}/out", code=1).stderr

    dataflow.become("job-2", "CANCELLED")
    dataflow.start("nightly")  # a Flex Template's job exists before its launcher runs
    run(*template)
    assert (saved(gs)["state"], saved(gs)["dataflow"]["id"]) == ("stopped", "job-2")
    assert "job-3" in command("status", f"{gs}/out").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("{gs}/in --output {gs}/out", "needs --project and --region and --temp_location"),
        ("{local} --output {gs}/out {cloud}", "cannot reach {local}"),
        ("@{local} --output {gs}/out {cloud}", "cannot reach {local}"),
        ("{gs}/in --output out {cloud}", "cannot reach out"),
        ("{gs}/in --output {gs}/out {cloud} --temp_location=tmp", "cannot reach tmp"),
        ("{gs}/in --output {gs}/out {cloud} --job_name=My_Job", "Invalid job_name"),
        ("{gs}/in --output {gs}/out {cloud} --max_wokers=3", "Neither litsift nor Beam"),
        ("{gs}/in --output {gs}/out {cloud} --ocr", "--sdk_container_image"),
        ("{gs}/in --output {gs}/out {cloud} --streaming", "is a batch job"),
    ],
)
def test_what_cannot_work_is_refused_before_submission(
    gs, dataflow, command, jobs, tmp_path, words, message
):
    local = tmp_path / "list.txt"
    local.write_text(str(local))
    buckets.upload(f"{gs}/in", studies(1))
    # Should a refusal fail, Beam's own dry run still keeps the job from going anywhere.
    names = {"gs": gs, "local": local, "cloud": " ".join([*CLOUD, "--dry_run=True"])}
    words = ["run", *words.format(**names).split(), "--runner=DataflowRunner"]
    (line,) = command(*words, code=2).stderr.splitlines()
    assert message.format(**names) in line
    assert not jobs


def test_without_credentials_or_the_extra_one_line_says_what_to_do(gs, command, monkeypatch):
    words = ["run", f"{gs}/in", "--output", f"{gs}/out", "--runner=DataflowRunner", *CLOUD]
    assert "gcloud auth application-default login" in command(*words, code=2).stderr
    monkeypatch.setitem(sys.modules, "litsift.store.dataflow_jobs", None)
    monkeypatch.delattr("litsift.store.dataflow_jobs")
    assert "pip install '.[gcp]'" in command(*words, code=2).stderr
