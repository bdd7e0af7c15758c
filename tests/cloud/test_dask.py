"""A real scheduler with two worker processes, all on loopback."""

import contextlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import buckets
import dumps
import pytest
from loopback import wait_for

distributed = pytest.importorskip("distributed", reason="needs the dask extra")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
# Leaves a file for each batch that a worker commits, and fails for one output folder.
WITNESS = """
import os, pathlib
from litsift.store import commit
from litsift.transforms import steps

def witnessed(job, batch):
    if job.output.endswith("/full"):
        raise OSError(28, "No space left on device")
    if won := commit.commit_batch(job, batch):
        pathlib.Path({folder!r}, f"{{os.getpid()}}-{{batch.number}}").touch()
    return won

steps.commit_batch = witnessed
"""


@pytest.fixture
def cluster(gs, tmp_path):
    """The scheduler, its file, the workers by process id, and the folder of their commits."""
    file, commits = tmp_path / "scheduler.json", tmp_path / "commits"
    commits.mkdir()
    (tmp_path / "witness.py").write_text(WITNESS.format(folder=str(commits)))
    with contextlib.ExitStack() as stack:

        def start(program, *words):
            words = [f"distributed.cli.dask_{program}", "--scheduler-file", file, *LOOPBACK, *words]
            process = subprocess.Popen([sys.executable, "-m", *words], stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        alone = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        workers = [start("worker", *alone, "--preload", tmp_path / "witness.py") for _ in range(2)]
        wait_for(file.exists)
        with distributed.Client(scheduler_file=str(file)) as client:
            client.wait_for_workers(2, timeout=180)
        yield scheduler, file, {worker.pid: worker for worker in workers}, commits


def committers(commits):
    return {int(name.partition("-")[0]) for name in os.listdir(commits)}


def test_two_workers_give_the_local_rows_also_when_one_is_killed(
    cluster, gs, tmp_path, examples, command
):
    scheduler, file, workers, commits = cluster
    dask = ["--runner", "DaskRunner", "--dask_scheduler_file", file]
    files = buckets.mixed_dump(examples, loose=20, packed=40)
    expected = buckets.local_rows(tmp_path, files)

    root = buckets.upload(f"{gs}/in", files)
    command("run", root, "--output", f"{gs}/out", *dask)
    assert buckets.rows(f"{gs}/out", root) == expected
    assert committers(commits) == set(workers)

    def kill_a_worker():
        wait_for(lambda: committers(commits) == set(workers))
        workers[min(workers)].kill()
        return len(os.listdir(commits))

    for path in commits.iterdir():
        path.unlink()
    root, out = tmp_path / "in", tmp_path / "shared"
    with ThreadPoolExecutor(1) as pool:
        committed_at_the_kill = pool.submit(kill_a_worker)
        command("run", root, "--output", out, *dask)
    assert committed_at_the_kill.result() < len(os.listdir(out / "documents/run-000001")) - 1
    assert buckets.rows(out, root) == expected
    stored = sum(len(shard.read_bytes().splitlines()) for shard in out.glob("sentences/*/*"))
    assert stored == len(expected["sentences"])

    failed = command("run", root, "--output", tmp_path / "full", *dask, code=1)
    assert "No space left on device" in failed.stderr

    # This path is another folder for each process, as one that is not shared would be.
    dumps.write(tmp_path / "own", {"a.xml": dumps.study(1)})
    with contextlib.chdir(tmp_path / "own"):
        failed = command("run", "a.xml", "--output", "/proc/self/cwd/out", *dask, code=1)
    assert "a folder that every worker has" in failed.stderr

    def kill_the_scheduler():
        wait_for((tmp_path / "cut/documents").exists)
        scheduler.kill()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(kill_the_scheduler)
        words = ["--output", tmp_path / "cut", *dask, "--dask_connection_timeout", 10]
        assert "The Dask job failed" in command("run", root, *words, code=1).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give --dask_client_address or --dask_scheduler_file"),
        (["--dask_scheduler_file", "missing.json"], "Start the scheduler first"),
        (["--dask_adress", "a"], "Neither litsift nor Beam knows"),
    ],
)
def test_a_missing_cluster_is_refused_before_anything_is_written(
    tmp_path, examples, command, words, message
):
    words = ["--output", tmp_path / "out", "--runner", "DaskRunner", *words]
    assert message in command("run", examples / "articles", *words, code=2).stderr
    assert not (tmp_path / "out").exists()
