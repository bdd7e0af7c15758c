"""The real command, with real processes, under real faults."""

import contextlib
import json
import random
import resource
import signal
import subprocess
import sys
import time

import dumps
import faults
import psutil
import pytest
from dumps import studies, study


@pytest.fixture
def hanging(tmp_path, monkeypatch):
    return faults.install(tmp_path / "faults", monkeypatch)


def start(*words):
    command = [sys.executable, "-m", "litsift.pipelines.cli", "run", *map(str, words)]
    return psutil.Popen(command, stderr=subprocess.PIPE, text=True)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)


def is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def summary(out, run):
    record = json.loads((out / f"runs/run-{run:06}.json").read_text())
    assert record["inputs"] == record["done"] + record["skipped"] + record["failed"]
    return record


def test_kills_at_seeded_moments_change_nothing_in_the_end(tmp_path, hanging, litsift):
    files = {name: data + b"<!-- SLOW -->" for name, data in studies(120).items()}
    loose, packed = dict(list(files.items())[:40]), dict(list(files.items())[40:])
    root, out = (
        dumps.write(tmp_path / "in", loose | {"z.tar.gz": dumps.tar(packed)}),
        tmp_path / "a",
    )
    moments = random.Random(6)
    for run in (1, 2, 3):
        launcher, batches = start(root, "--output", out, "--workers", 2), moments.randint(1, 4)
        shards = out / f"documents/run-{run:06}"
        wait_for(lambda: len(list(shards.glob("*.jsonl"))) >= batches)  # noqa: B023
        time.sleep(moments.random() / 10)
        family = launcher.children(recursive=True)
        # The launcher alone, and then all at once, as when the power fails.
        for process in [launcher, *(family if run == 2 else [])]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        launcher.communicate()
        wait_for(lambda: all(map(is_gone, family)))  # noqa: B023
    assert "It was killed" in litsift("status", out).stdout

    litsift("run", root, "--output", out, "--workers", 2)
    dumps.run(root, tmp_path / "undisturbed")
    assert dumps.views(out) == dumps.views(tmp_path / "undisturbed")
    assert len(dumps.errors(out, root)) == 120
    done = [summary(out, run)["done"] for run in (1, 2, 3, 4)]
    assert all(done)
    assert sum(done) == 120
    stored = sum(len(shard.read_bytes().splitlines()) for shard in out.glob("sentences/*/*.jsonl"))
    assert stored == 120


def test_parser_faults_cost_one_file_each(tmp_path, hanging, litsift):
    files = {"a.xml": b"SEGFAULT", "b.xml": b"HANG", "c.xml": b"GLUTTON", "d.xml": study(1)}
    root, out = dumps.write(tmp_path / "in", files), tmp_path / "out"
    limits = ["--timeout", 3, "--max-memory", "200MB", "--max-failures", 2]
    result = litsift("run", root, "--output", out, "--workers", 1, *limits, code=3)
    assert list(dumps.statuses(out, root).values()) == ["unreadable", "timeout", "too_large", "ok"]
    assert "3 failed, and --max-failures is 2" in result.stderr
    assert summary(out, 1)["counters"]["documents_timeout"] == 1


@pytest.mark.parametrize(
    ("victim", "sent", "code", "message"),
    [
        ("launcher", signal.SIGINT, 130, "stopped"),
        ("launcher", signal.SIGTERM, 143, "stopped"),
        ("worker", signal.SIGKILL, 1, "A worker died (signal 9"),
    ],
)
def test_a_signal_ends_the_run_whole_and_resumable(tmp_path, hanging, victim, sent, code, message):
    root, out = dumps.write(tmp_path / "in", studies(2) | {"z.xml": b"HANG"}), tmp_path / "out"
    launcher = start(root, "--output", out, "--workers", 1, "--timeout", 1000)
    wait_for(hanging.exists)
    family = launcher.children(recursive=True)
    (launcher if victim == "launcher" else launcher.children()[0]).send_signal(sent)
    stderr = launcher.communicate(timeout=120)[1]

    assert launcher.returncode == code
    assert message in stderr
    assert "Traceback" not in stderr
    wait_for(lambda: all(map(is_gone, family)))
    assert summary(out, 1)["skipped_because"]["not_reached"] == 1
    dumps.write(root, {"z.xml": study(9)})
    assert dumps.run(root, out).done == 1


def test_a_running_job_holds_the_folder_shows_its_state_and_opens_no_port(
    tmp_path, hanging, litsift
):
    root, out = dumps.write(tmp_path / "in", studies(2) | {"z.xml": b"HANG"}), tmp_path / "out"
    launcher = start(root, "--output", out, "--runner", "DirectRunner", "--workers", 1)
    try:
        wait_for(hanging.exists)
        for command in (["run", root, "--output", out], ["compact", out]):
            assert f"process {launcher.pid} of" in litsift(*command, code=1).stderr
        status = json.loads(litsift("status", out, "--json").stdout)
        assert (status["latest_run"]["state"], status["latest_run"]["done"]) == ("running", 2)
        assert "2 of 3 files" in litsift("status", out).stdout
        family = [launcher, *launcher.children(recursive=True)]
        assert len(family) == 3
        assert [port for process in family for port in process.net_connections("inet")] == []
    finally:
        launcher.terminate()
        launcher.communicate()


def test_a_disk_that_takes_no_more_ends_the_run_resumably(tmp_path, litsift):
    root, out = dumps.write(tmp_path / "in", studies(1)), tmp_path / "out"
    dumps.run(root, out, all_sentences=True)
    long = study(7).replace(b"<p>", b"<p>" + b"Nothing else happened on that day. " * 500)
    dumps.write(root, {"long.xml": long})

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    words = ["run", root, "--output", out, "--all-sentences"]
    result = litsift(*words, code=1, preexec_fn=fill_the_disk)
    assert "File too large" in result.stderr
    assert "run the same command again" in result.stderr
    assert "Traceback" not in result.stderr
    assert dumps.run(root, out, all_sentences=True).done == 1
    assert not list(out.rglob("*.unfinished"))
