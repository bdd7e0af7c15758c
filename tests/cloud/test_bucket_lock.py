"""The lock in a bucket, against a server that enforces generation preconditions."""

import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import dumps
import pytest
from loopback import wait_for

from litsift.articles.errors import LitsiftError
from litsift.store import lock
from litsift.store.output import OutputFolder

IN, OUT, NOTE = "gs://papers/in", "gs://papers/out", "out/lock.json"
FOLDER = OutputFolder(OUT)
HOLD = f"""
from litsift.store import lock, output
with lock.hold(output.OutputFolder("{OUT}"), "run"):
    input()
"""


def leave_note(strict, seconds):
    """As a launcher on another machine would. No process here has its id."""
    who = {"command": "run", "user": "ada", "host": "far", "machine": "", "pid": 2**22 + 1}
    note = who | {"since": "noon", "lapses": time.time() + seconds}
    strict.put({NOTE: json.dumps(note).encode()})


@pytest.mark.parametrize("lapsed_lock", [False, True])
def test_of_many_rivals_one_gets_the_lock_and_the_rest_learn_who(strict, lapsed_lock):
    if lapsed_lock:
        leave_note(strict, -1)
    start, end = threading.Barrier(8), threading.Barrier(8, timeout=60)

    def rival(_):
        start.wait()
        with contextlib.ExitStack() as stack:
            try:
                stack.enter_context(lock.hold(FOLDER, "run"))
                return "won"
            except LitsiftError as error:
                return str(error)
            finally:
                end.wait()

    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(rival, range(8)))
    assert outcomes.count("won") == 1
    assert sum(f"'litsift run' (process {os.getpid()} of" in text for text in outcomes) == 7
    assert NOTE not in strict.objects


def test_a_holder_on_another_machine_is_respected_until_its_lock_lapses(strict, command):
    FOLDER.create()
    leave_note(strict, 100)
    assert "of ada on far" in command("compact", OUT, code=1).stderr
    assert "In use by 'litsift run'" in command("status", OUT).stdout
    leave_note(strict, -1)
    command("compact", OUT)


def test_a_holder_killed_on_this_machine_frees_the_lock_at_once(strict):
    with subprocess.Popen([sys.executable, "-c", HOLD], stdin=subprocess.PIPE) as holder:
        wait_for(lambda: NOTE in strict.objects)
        assert f"process {holder.pid} of" in lock.holder(FOLDER)
        holder.kill()
    assert json.loads(strict.objects[NOTE].data)["lapses"] > time.time()
    with lock.hold(FOLDER, "compact"):
        assert "litsift compact" in lock.holder(FOLDER)


def test_the_holder_keeps_renewing_through_lost_answers(strict, monkeypatch):
    monkeypatch.setattr("litsift.store.bucket_lock._RENEW_SECONDS", 0.02)
    strict.fault = lambda r: (
        (r.action == "upload" and strict.count("upload") % 2 and "lose") or None
    )
    with lock.hold(FOLDER, "run") as held:
        first = json.loads(strict.objects[NOTE].data)["lapses"]
        wait_for(lambda: strict.count("upload") > 8)
        held.confirm()
        assert json.loads(strict.objects[NOTE].data)["lapses"] > first
    assert NOTE not in strict.objects


def test_a_run_that_lost_its_lock_stops_and_leaves_the_folder_to_the_new_holder(
    strict, monkeypatch
):
    monkeypatch.setattr("litsift.store.bucket_lock._RENEW_SECONDS", 0.02)
    strict.put({"in/a.xml": dumps.study(1)})

    class Suspended(dumps.PlainRunner):
        def execute(self, job, tick):
            leave_note(strict, 100)
            strict.put({"out/plans/000002-000000.batch": b"[]"})
            wait_for(tick)

    with pytest.raises(LitsiftError, match="Another command took over"):
        dumps.run(IN, OUT, runner=Suspended())
    assert "out/plans/000002-000000.batch" in strict.objects
    assert "of ada on far" in lock.holder(FOLDER)
